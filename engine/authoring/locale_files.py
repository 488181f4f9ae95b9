"""Writing or refreshing a pack's locale file. What is there stays, comments included."""

import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit

from dplus.authoring.toml_edits import table_at
from dplus.packs.translations import Translatable


def refreshed_locale(text: str, strings: Iterable[Translatable]) -> str:
    """Add an empty line for each text that the file lacks, with the original beside it."""
    present = tomllib.loads(text)
    document = tomlkit.parse(text)
    for string in strings:
        if not _has(present, string.key):
            _add(document, string)
    return tomlkit.dumps(document)


def _has(data: Any, key: tuple[str, ...]) -> bool:
    return not key or (isinstance(data, Mapping) and key[0] in data and _has(data[key[0]], key[1:]))


def _add(document: tomlkit.TOMLDocument, string: Translatable) -> None:
    *tables, field = string.key
    table, in_braces = table_at(document, tables)
    blank = tomlkit.string("")
    if not in_braces:
        blank.comment(" ".join(string.original.split()))
    table[field] = blank
