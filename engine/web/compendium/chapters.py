"""The chapters of the compendium, and the order of the entries in each."""

from collections.abc import Iterable
from typing import Any

from dplus.base.i18n import Text, _
from dplus.base.names import fold
from dplus.packs.entries import CHARACTERISTICS, Entry
from dplus.rules.game import Game

TITLES: dict[str, Text] = {
    "lore": _("The setting"),
    "scenarios": _("Scenarios"),
    "archetypes": _("Archetypes"),
    "npcs": _("Bestiary"),
    "skills": _("Skills"),
    "schools": _("Schools"),
    "spells": _("Spells"),
    "powers": _("Powers"),
    "weapons": _("Weapons"),
    "items": _("Items"),
    "damage": _("Damage classes"),
    "conditions": _("Conditions"),
    "counters": _("Counters"),
    "tables": _("Random tables"),
    "options": _("Rule options"),
    "verbs": _("Effect words"),
}


def by_name(entries: Iterable[Any]) -> list[Any]:
    return sorted(entries, key=lambda it: fold(str(it.name)))


def groups(game: Game, section: str) -> list[tuple[Text, list[Entry]]]:
    """The entries under their headings. A chapter that needs none has one blank heading."""
    entries = list(getattr(game.content, section).values())
    named = by_name(entries)
    headings: dict[Any, Text]
    match section:
        case "lore":
            return [("", sorted(entries, key=lambda it: it.order))]
        case "scenarios":
            return [("", entries)]
        case "skills":
            field, headings = "characteristic", {id: game.term(id) for id in CHARACTERISTICS}
        case "spells":
            field, headings = "school", {it.id: it.name for it in by_name(game.skills.values())}
            named.sort(key=lambda it: it.tier)
        case "powers":
            tiers = sorted({it.tier for it in entries})
            field, headings = "tier", {it: _("Tier {tier}", tier=it) for it in tiers}
        case _:
            return [("", named)]
    found = (
        (heading, [it for it in named if getattr(it, field) == key])
        for key, heading in headings.items()
    )
    return [(heading, members) for heading, members in found if members]
