"""The sections of a pack, and what to call them."""

from collections.abc import Iterable

from dplus.base.i18n import Text, _
from dplus.base.names import suggestion

# What one entry of each section is.
NOUNS: dict[str, Text] = {
    "skills": _("skill"),
    "schools": _("school"),
    "spells": _("spell"),
    "powers": _("power"),
    "damage": _("damage class"),
    "weapons": _("weapon"),
    "items": _("item"),
    "conditions": _("condition"),
    "counters": _("counter"),
    "tables": _("table"),
    "npcs": _("NPC"),
    "archetypes": _("archetype"),
    "options": _("option"),
    "verbs": _("verb"),
    "terms": _("term"),
    "concepts": _("concept"),
    "lore": _("lore entry"),
    "scenarios": _("scenario"),
}
SECTIONS = tuple(NOUNS)
PROFILE_SECTIONS = ("npcs", "archetypes")
# The fields that a locale file may translate, besides the rows of a table.
TEXT_FIELDS = ("name", "description", "text", "sentence")

KINDS: dict[str, Text] = {
    "universe": _("universe"),
    "house_rule": _("house rule"),
    "ruleset": _("edition"),
}


def namespace(section: str) -> tuple[str, ...]:
    """Where a reference to that section may land: a school is a skill like another."""
    return ("skills", "schools") if section == "skills" else (section,)


def unknown_section(name: str, known: Iterable[str]) -> Text:
    remedy = suggestion(name, known)
    return _("There is no section “{name}”. {remedy}", name=name[:80], remedy=remedy)


def default_name(id: str) -> str:
    return id.replace("_", " ").capitalize()
