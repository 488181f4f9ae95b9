"""Why a rest restored nothing, and what would. The edition is asked, on a copy."""

from bisect import bisect_left

from dplus.base.i18n import Text, _, joined, plural
from dplus.base.remedies import Remedy
from dplus.dice.sources import RandomDice
from dplus.rules import time
from dplus.rules.fighter import Fighter
from dplus.rules.play import Play
from dplus.rules.state import Pools

_MINUTES_TRIED = range(1, 366 * time.DAY // 60)


def rest_advice(play: Play, unhelped: list[Fighter], *, is_everyone: bool) -> list[Text]:
    """For those who regained nothing. The dead and the unhurt are news only if that is everyone."""
    living = [it for it in unhelped if it.status != "dead"]
    advice = [
        _advice(play, who, pool)
        for who in living
        for pool in Pools._fields
        if getattr(who, pool) < getattr(who, f"max_{pool}")
    ]
    if not is_everyone:
        return advice
    if living and not advice:
        names = joined(it.name for it in living)
        advice.append(
            plural(
                "{who} has nothing to recover.",
                "{who} have nothing to recover.",
                len(living),
                who=names,
            )
        )
    return advice + [Remedy.REVIVE(who=it.name) for it in unhelped if it not in living]


def _advice(play: Play, who: Fighter, pool: str) -> Text:
    def restores(minutes: int | None) -> bool:
        trial = Play(play.game, [play.character(who)], RandomDice(0), explain=False)
        (copy,) = trial.fighters
        if minutes is None:
            time.end_scene(trial, copy)
        else:
            time.elapse(trial, copy, minutes * 60, resting=True)
        return bool(getattr(copy, pool) > getattr(who, pool))

    word = play.game.term(pool)
    if restores(_MINUTES_TRIED[-1]):
        minutes = _MINUTES_TRIED[bisect_left(_MINUTES_TRIED, True, key=restores)]
        return _(
            "{who} regains no {pool} yet: that takes another {length} of rest.",
            who=who.name,
            pool=word,
            length=time.spell_out(minutes * 60),
        )
    if restores(None):
        return _(
            "{who} regains no {pool} by resting: some comes back when the scene ends.",
            who=who.name,
            pool=word,
        )
    return _(
        "{who} regains no {pool} by resting: that takes care, magic or the GM’s ruling.",
        who=who.name,
        pool=word,
    )
