"""One field's value as the text of a cell, and back."""

import re
from typing import Any

from dplus.authoring.toml_edits import inline
from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.base.names import fold
from dplus.packs.schema.entries import CHARACTERISTICS
from dplus.packs.schema.fields import Kind
from dplus.packs.schema.values import given_twice, parse_switch
from dplus.packs.toml.documents import parse_document

_NUMBERS = ("number", "level", "difficulty", "die")
_FRENCH = {
    "combat": "fight",
    "jour": "day",
    "jamais": "never",
    "vie": "life",
    "volonte": "will",
}
_WHOLE = re.compile(r"(-?[0-9]{1,12})(?:[.,]0+)?")
_ITEM = re.compile(r"(?:[^,;\n{}]|\{[^{}]*\})+")
_PAIR = re.compile(r"([^:={]+)[:=](.+)|([^{]+?)\s+(\S+)")


def cell_text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return ", ".join(map(cell_text, value))
    if isinstance(value, dict):
        return _as_toml(value)
    return "" if value is None else str(value).strip()


def field_text(kind: Kind, value: Any) -> str:
    if kind.type == "option":
        return "" if value is None else _as_toml(value)
    if kind.keys and isinstance(value, dict):
        return ", ".join(f"{key}: {cell_text(inner)}" for key, inner in value.items())
    return cell_text(value)


def field_value(kind: Kind, text: str) -> Any:
    """What to write in the pack. It is judged afterwards, with the rest of the pack."""
    if kind.keys:
        return _pairs(kind.keys, kind, text)
    return [_value(kind, it) for it in _items(text)] if kind.many else _value(kind, text)


def _value(kind: Kind, text: str) -> Any:
    if kind.type == "switch":
        return text.lower() == "x" or parse_switch(text)
    if kind.type == "option":
        return _from_toml(text)
    if kind.type == "characteristic" and fold(text) in CHARACTERISTICS:
        return fold(text)
    if kind.type in ("choice", "pool"):
        return _FRENCH.get(fold(text), fold(text))
    return _number(text) if kind.type in _NUMBERS else text


def _items(text: str) -> list[str]:
    if set("{}") & set(_ITEM.sub("", text)):
        raise DplusError(_("A brace is not closed, or is misplaced. Remove it."))
    return [item.strip() for item in _ITEM.findall(text) if item.strip()]


def _pairs(keys: Kind, kind: Kind, text: str) -> dict[str, Any]:
    pairs: dict[str, Any] = {}
    for item in _items(text):
        if len(item) > 500 or (found := _PAIR.fullmatch(item)) is None:
            raise DplusError(_("“{item}” has no value. Write it like “dodge: 2”.", item=item[:80]))
        key, value = (part.strip() for part in found.groups() if part is not None)
        key = _value(keys, key)
        if key in pairs:
            raise DplusError(given_twice(key))
        pairs[key] = _value(kind, value)
    return pairs


def _number(text: str) -> Any:
    """A sign or a name is kept as it was typed: packs accept "+2" and "good"."""
    if whole := _WHOLE.fullmatch(text):
        return int(whole[1])
    return _from_toml(text) if text.startswith("{") else text


def _as_toml(value: Any) -> str:
    return inline(value).as_string()


def _from_toml(text: str) -> Any:
    document, _problems = parse_document(f"value = {text}", "")
    return document.data["value"] if document and len(document.data) == 1 else text
