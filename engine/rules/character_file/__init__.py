"""Characters as TOML files, and as plain data in the same layout."""

from dplus.rules.character_file.files import (
    CharacterFile,
    character_toml,
    load_character,
    parse_character_file,
    read_character_file,
    readable_toml,
    save_character,
)
from dplus.rules.character_file.layout import character_from_data, character_to_data

__all__ = [
    "CharacterFile",
    "character_from_data",
    "character_to_data",
    "character_toml",
    "load_character",
    "parse_character_file",
    "read_character_file",
    "readable_toml",
    "save_character",
]
