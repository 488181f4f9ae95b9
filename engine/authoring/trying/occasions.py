"""The occasions on which an effect runs, with the facts that its tests ask for."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dplus.effects import tree
from dplus.effects.host import Trigger
from dplus.effects.program import Program
from dplus.packs.entries import Entry
from dplus.rules.game import Game


class Occasion(NamedTuple):
    """With no trigger, the entry is cast, used or drawn. Each fact is an id, if one is wanted."""

    trigger: Trigger | None
    roll: str = ""
    skill: str = ""
    characteristic: str = ""
    weapon: str = ""
    spell: str = ""
    damage: str = ""
    tags: tuple[str, ...] = ()


def occasions(program: Program, game: Game) -> list[Occasion]:
    """One for each line, so lines that ask for different rolls each get theirs."""
    return list(dict.fromkeys(_occasion(line, game) for line in program.tree))


def _occasion(line: tree.Line, game: Game) -> Occasion:
    if line.trigger is None:
        return Occasion(None)
    tagged: dict[str, Mapping[str, Entry]] = {
        "skill": game.skills,
        "weapon": game.content.weapons,
        "spell": game.content.spells,
    }
    facts: dict[str, str] = {}
    tags = []
    for test in _wanted(line):
        if test.verb == "is" and test.subject in Occasion._fields:
            facts.setdefault(test.subject, test.id)
        elif test.subject == "damage":
            tags.append(test.id)
        elif test.subject in tagged:
            bearers = (it.id for it in tagged[test.subject].values() if test.id in it.tags)
            facts.setdefault(test.subject, next(bearers, ""))
    return Occasion(line.trigger, tags=tuple(tags), **facts)


def _wanted(node: object) -> Iterator[tree.Test]:
    """The tests that had better be true, in the order written."""
    if isinstance(node, tree.Test):
        yield node
    elif isinstance(node, tuple) and not isinstance(node, tree.Not):
        for inner in node:
            yield from _wanted(inner)
