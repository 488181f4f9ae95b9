"""Changing an author's TOML while keeping its comments and layout."""

from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import InlineTable, Item


def inline(value: Any) -> Item:
    """A value as it is written after an equals sign."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: inline(inner) for key, inner in value.items()})
        return table
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(value, multiline=True)
    item: Item = tomlkit.item(value)
    return item


def table_at(document: tomlkit.TOMLDocument, path: Sequence[str]) -> tuple[Any, bool]:
    """The table at that path, made if need be, and whether it lies within braces."""
    table: Any = document
    in_braces = False
    for name in path:
        if name not in table:
            table[name] = tomlkit.inline_table() if in_braces else tomlkit.table()
        table = table[name]
        in_braces = in_braces or isinstance(table, InlineTable)
    return table, in_braces
