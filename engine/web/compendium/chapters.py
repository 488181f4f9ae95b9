"""The chapters of the compendium, and the order of the entries in each."""

from dataclasses import replace
from typing import Any

from dplus.base.i18n import Localized, Text, _
from dplus.packs.content import Content
from dplus.packs.entries import CHARACTERISTICS
from dplus.publish.paper.summary import rules_lore, rules_text, setting_lore
from dplus.publish.paper.wording import by_name
from dplus.rules.game import Game

TITLES: dict[str, Text] = {
    "lore": _("The setting"),
    "rules": _("Rules"),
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


def with_rules_filled_in(content: Content) -> Content:
    """The summary of the rules names options. This gives it their values, in today's language."""
    filled = {
        it.id: replace(it, text=Localized("\n\n".join(rules_text(content, it))))
        for it in rules_lore(content)
    }
    return replace(content, lore={**content.lore, **filled})


def entries_of(content: Content, chapter: str) -> list[Any]:
    """Each chapter is a section, except that the lore makes two."""
    if chapter in ("lore", "rules"):
        return (setting_lore if chapter == "lore" else rules_lore)(content)
    return list(getattr(content, chapter).values())


def groups(game: Game, section: str, entries: list[Any]) -> list[tuple[Text, list[Any]]]:
    """The entries under their headings. A chapter that needs none has one blank heading."""
    named = by_name(entries)
    headings: dict[Any, Text]
    match section:
        case "lore" | "rules" | "scenarios":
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
