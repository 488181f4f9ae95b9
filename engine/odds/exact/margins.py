"""Telling when nothing can see by how much an attack hit, so that all its hits are one outcome."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from inspect import unwrap

from dplus.effects import tree
from dplus.effects.triggers import Rule
from dplus.packs.schema.entries import Effect, EffectEntry
from dplus.rules.character.holdings import known
from dplus.rules.game import Game
from dplus.rules.mechanics.contests import Obstacle, contest
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.values import Roll, Verdict

CONTEST = unwrap(contest)
# The hooks that are handed an attack's margin.
HOOKS = ("roll_damage", "settle_damage", "after_attack")


def contest_without_margins(
    play: Play, roll: Roll, obstacles: tuple[Obstacle, ...]
) -> tuple[Verdict, ...]:
    return tuple([Verdict(it.outcome) for it in CONTEST(play, roll, obstacles)])


def margin_counts(game: Game, fighters: Sequence[Fighter], roll: Roll) -> bool:
    """In doubt, it does. Damage that an effect deals carries the margin on, to anyone's `hurt`."""
    if roll.kind != "attack" or roll.weapon is None or _code_may_read(game):
        return True
    conditions = game.content.conditions.values()
    borne = [it for fighter in fighters for it in (fighter.weapon, *_carried(fighter))]
    return _read_on("damage dealt", (roll.weapon, *_carried(roll.who), *conditions)) or _read_on(
        "damage taken", (*borne, *conditions)
    )


def _carried(fighter: Fighter) -> tuple[EffectEntry, ...]:
    sheet = fighter.sheet
    return (*sheet.powers, *known(sheet.game.content.items, sheet.character.items))


def _read_on(rule: Rule, entries: Iterable[EffectEntry]) -> bool:
    return any(it.effect and rule in _readers(it.effect) for it in entries)


@lru_cache(maxsize=1024)
def _readers(effect: Effect) -> set[Rule | None]:
    """The rules during which one of its lines reads the margin."""
    return {
        line.moment.during
        for line in effect.program.tree
        if any(isinstance(it, tree.Reading) and it.word == "margin" for it in tree.walk(line))
    }


def _code_may_read(game: Game) -> bool:
    hooks = (getattr(game.plugins.hook, name) for name in HOOKS)
    return not all(it.plugin.IGNORES_MARGIN for hook in hooks for it in hook.get_hookimpls())
