"""The sections of a pack, and what to call them."""

from dplus.base.i18n import Text, _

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
