"""What a character's sheet lists beyond what they chose, on paper and on screen alike."""

from collections.abc import Iterator

from dplus.effects import tree
from dplus.packs.entries import Counter, Spell, Usable
from dplus.publish.paper.wording import effect_nodes
from dplus.rules.sheet import Sheet, known


def known_spells(sheet: Sheet) -> list[Spell]:
    """By school, then by tier."""
    spells = sheet.game.content.spells.values()
    castable = (it for it in spells if it.school in sheet.character.skills)
    return sorted(castable, key=lambda it: (it.school, it.tier))


def kept_counters(sheet: Sheet) -> tuple[Counter, ...]:
    """Those that their belongings use, that have moved, or that everyone keeps, such as money."""
    content, character = sheet.game.content, sheet.character
    items = known(content.items, character.items)
    owned = (*sheet.powers, *sheet.weapons, *items, *known_spells(sheet))
    used = (id for entry in owned for id in _counters_of(entry))
    stocked = (it.id for it in content.counters.values() if it.maximum is None and it.start)
    return known(content.counters, (*used, *stocked, *dict(character.state.counters)))


def _counters_of(entry: Usable) -> Iterator[str]:
    yield from entry.cost
    for node in effect_nodes(entry.effect):
        if isinstance(node, tree.Count) and node.who == "self":
            yield node.counter
