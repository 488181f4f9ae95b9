"""What a character's sheet lists beyond what they chose, on paper and on screen alike."""

from collections.abc import Iterable, Iterator

from dplus.packs.entries import Condition, Counter, Spell, Usable
from dplus.publish.paper.wording import conditions_named, effect_verbs
from dplus.rules.character import Character
from dplus.rules.sheet import Sheet, known


def listed_skills(character: Character) -> dict[str, int]:
    """Each bonus, best first. A skill of their own making is theirs even at +0."""
    bonuses = dict(character.skills) | {
        id: 0 for id in character.invented if id not in character.skills
    }
    return dict(sorted(bonuses.items(), key=lambda pair: -pair[1]))


def known_spells(sheet: Sheet) -> list[Spell]:
    """By school, then by tier."""
    spells = sheet.game.content.spells.values()
    castable = (it for it in spells if it.school in sheet.character.skills)
    return sorted(castable, key=lambda it: (it.school, it.tier))


def kept_counters(sheet: Sheet) -> tuple[Counter, ...]:
    """Those that their belongings use, that have moved, or that everyone keeps, such as money."""
    content, character = sheet.game.content, sheet.character
    used = (id for entry in _owned(sheet, character.items) for id in _counters_of(entry))
    stocked = (it.id for it in content.counters.values() if it.maximum is None and it.start)
    return known(content.counters, (*used, *stocked, *dict(character.state.counters)))


def mentioned_conditions(sheet: Sheet) -> list[Condition]:
    """Those that their belongings and their own conditions name, so that a sheet stands alone."""
    content, state = sheet.game.content, sheet.character.state
    borne = known(content.conditions, (it.id for it in state.conditions))
    return conditions_named(content, *_owned(sheet, sheet.items(state.used_up)), *borne)


def _owned(sheet: Sheet, items: Iterable[str]) -> tuple[Usable, ...]:
    carried = known(sheet.game.content.items, items)
    return (*sheet.powers, *sheet.weapons, *carried, *known_spells(sheet))


def _counters_of(entry: Usable) -> Iterator[str]:
    yield from entry.cost
    for node in effect_verbs(entry.effect):
        if node.section == "counters" and node.who == "self":
            yield node.id
