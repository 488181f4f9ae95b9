"""A character file, described for editors. The engine reads it without pydantic, for speed."""

from typing import Any

from pydantic import Field, create_model

from dplus.packs.models import Many, Positive
from dplus.packs.validation import Model
from dplus.packs.values import Bonus, Characteristic, Count, DieValue, Name, Prose, Tag
from dplus.rules.character_file.shape import FIELDS

_Table = dict[str, Any]
_REQUIRED = ("name", "universe", "characteristics")
_MEANINGS: dict[str, tuple[Any, str]] = {
    "name": (Name, "What people call them."),
    "universe": (Name, "The id of their universe."),
    "ruleset": (Name, "Their edition. By default, the universe's first."),
    "house_rules": (Many[Name], "The house rules that they were made under."),
    "kind": (Name, "pc, or npc to lift the creation rules."),
    "description": (Prose, "A few words for the table."),
    "notes": (Prose, "The player's own notes."),
    "tags": (Many[Tag], "Free words that effects test with `has`."),
    "characteristics": (
        dict[Characteristic, DieValue],
        'The die of physique, social and mental: 8, "D8" or "D6+1".',
    ),
    "skills": (dict[Name, Bonus], "Skills and schools, each with a bonus or a named level."),
    "invented": (
        dict[Name, Name | _Table] | list[Name] | Name,
        "Skills of their own, each with its name or its characteristic.",
    ),
    "powers": (Many[Name], "Their powers."),
    "trades": (dict[Name, Count], "The life or will gained by trading skill slots."),
    "choices": (dict[Name, Name], "Answers to the questions that a plugin asks at creation."),
    "weapons": (Many[Name], "Their weapons. The first is the default."),
    "items": (Many[Name], "Their items."),
    "life": (Positive, "Maximum life, in place of what the edition derives."),
    "will": (Count, "Maximum will, in place of what the edition derives."),
    "xp": (Count, "Unspent experience."),
    "advances": (list[_Table], "What their experience has bought. dplus keeps it."),
    "state": (_Table, "Wounds, conditions and counters. dplus keeps it."),
    "origin": (_Table, "The game that they were made in. dplus keeps it."),
    "dormant": (list[_Table], "What this game has no place for. dplus keeps it."),
    "traces": (list[_Table], "Where each entry came from. dplus keeps it."),
}


def character_model() -> type[Model]:
    """It has each key that the engine reads."""
    fields: dict[str, Any] = {}
    for key in FIELDS:
        kind, meaning = _MEANINGS[key]
        fields[key] = (kind, Field(... if key in _REQUIRED else None, description=meaning))
    return create_model("CharacterFile", __base__=Model, __doc__="A character.", **fields)
