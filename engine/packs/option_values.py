"""A value for an option, from TOML or typed text, brought to the type of its default."""

import re
from collections.abc import Mapping
from typing import Any

from dplus.base.i18n import _
from dplus.packs.entries import Option
from dplus.packs.values import (
    InvalidValue,
    Terminology,
    parse_number,
    parse_switch,
    parse_text,
    resolve_term,
    shown,
    within,
)


def coerce(option: Option, value: object, words: Terminology) -> Any:
    """For a table option, `value` is that of one key. Raises InvalidValue."""
    default = option.default
    if isinstance(default, tuple):
        items = _items(value)
        if default and not items:
            raise InvalidValue(_("This cannot be empty. Fill it in, or remove it."))
        sample = default[0] if default else ""
        return tuple(_scalar(option, sample, item, words) for item in items)
    return _scalar(option, 0 if isinstance(default, Mapping) else default, value, words)


def table_items(value: object) -> dict[str, Any]:
    """A table, or the text "easy=4, hard=9"."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, str):
        pairs = [pair.partition("=") for pair in value.strip("{} ").split(",")]
        if all(key.strip() and sign for key, sign, _number in pairs):
            return {key.strip(): number for key, _sign, number in pairs}
    raise InvalidValue(_("Expected a table of key = value, not {value}.", value=shown(value)))


def _items(value: object) -> list[Any]:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, str):
        items = (item.strip().strip("\"'") for item in re.split(r"[,;]", value.strip("[] ")))
        return [item for item in items if item]
    raise InvalidValue(_("Expected a list in [ ], not {value}.", value=shown(value)))


def _scalar(option: Option, sample: object, value: object, words: Terminology) -> bool | int | str:
    if isinstance(sample, bool):
        return parse_switch(value)
    if isinstance(sample, int):
        return within(parse_number(value), option.minimum, option.maximum)
    text = parse_text(value)
    return resolve_term(text, option.choices, words, _("choice")) if option.choices else text
