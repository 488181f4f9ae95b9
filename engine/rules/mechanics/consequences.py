"""The triggers that follow a change whatever its cause: `down`, `change`, `start` and `end`."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from dplus.effects.host import Situation
from dplus.effects.triggers import CHANGE, DOWN, END, START
from dplus.rules.character import state as fields
from dplus.rules.character.holdings import answers, known
from dplus.rules.character.state import GONE, ActiveCondition, Change
from dplus.rules.runtime.explanation import Cause
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.passives import Answer, fire_answers, triggered
from dplus.rules.runtime.play import SHARED_STEP, Play

_ON_CONDITIONS = ("apply", "clear", "end_turn", "period")
_ON_SHEET = (*_ON_CONDITIONS, "use_up", "items", "weapons")


class Before(NamedTuple):
    """Only what some line waits for is read, since the odds depend on all that is."""

    seat: int
    # What would answer their fall, if they stand.
    on_down: tuple[Answer, ...]
    conditions: tuple[ActiveCondition, ...] | None
    counters: tuple[tuple[str, int], ...]


def before(play: Play, who: Fighter, kind: str | None = None, id: str = "") -> Before | None:
    """Ahead of a change of that kind, or of any. In a shared step, they wait for it to land."""
    features = play.features
    if not features.follows_changes or SHARED_STEP in play.chain:
        return None
    may_fell = kind in (None, "life", "die") or (features.reshapes and kind in _ON_SHEET)
    on_down = triggered(play, who, DOWN, who.weapon) if may_fell else []
    sees_conditions = kind in (None, *_ON_CONDITIONS) and {"start", "end"} & features.triggers
    counters: Collection[str] = features.followed_counters
    if kind not in (None, "period"):
        counters = [id] if kind == "counter" and id in counters else []
    return Before(
        who.seat,
        tuple(on_down) if on_down and who.status == "ok" else (),
        play.read(who.seat, fields.CONDITIONS) if sees_conditions else None,
        tuple([(it, who.counter(it)) for it in counters]),
    )


def follow(play: Play, earlier: Iterable[Before | None], changes: Iterable[Change] = ()) -> None:
    """Fire what has happened to each since. `changes` say who felled them."""
    sources = {it.seat: it.source for it in changes if it.kind == "life" and it.source}
    # All is compared before any line runs: what the lines do has consequences of its own.
    due = [it for each in earlier if each for it in _due(play, each, sources.get(each.seat))]
    for situation, found in due:
        fire_answers(play, situation, found)


def has_fallen(play: Play, earlier: Before | None) -> bool:
    if not (earlier and earlier.on_down):
        return False
    who = play.seats[earlier.seat]
    return who.status != "ok" and play.read(who.seat, fields.STAY) != GONE


def _due(
    play: Play, earlier: Before, source: str | None
) -> Iterator[tuple[Situation[Fighter], list[Answer]]]:
    content, who = play.game.content, play.seats[earlier.seat]
    for id, value in earlier.counters:
        if who.counter(id) != value:
            yield Situation(who, before=value), [Answer(content.counters[id], who, CHANGE.word)]
    if earlier.conditions is not None:
        was = {it.id: it for it in earlier.conditions}
        now = {it.id: it for it in play.read(who.seat, fields.CONDITIONS)}
        for trigger, borne, others in ((END, was, now), (START, now, was)):
            moved = known(content.conditions, (id for id in borne if id not in others))
            for entry in sorted(moved, key=play.features.rank):
                if answers(entry, trigger.word):
                    situation = Situation(who, source=play.seated(borne[entry.id].source))
                    yield situation, [Answer(entry, who, trigger.word)]
    if has_fallen(play, earlier):
        yield Situation(who, play.seated(source)), list(earlier.on_down)


def change_and_follow(play: Play, change: Change, cause: Cause | None = None) -> None:
    earlier = before(play, play.seats[change.seat], change.kind, change.id)
    play.record(change, cause)
    follow(play, [earlier], [change])


@contextmanager
def followed(play: Play, fighters: Iterable[Fighter]) -> Iterator[list[Change]]:
    """Within the block, `play.record` or a new sheet. Put in the list the changes that landed."""
    earlier = [before(play, who) for who in fighters] if play.features.follows_changes else []
    changes: list[Change] = []
    yield changes
    follow(play, earlier, changes)
