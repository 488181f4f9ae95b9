"""Scenes, rest and the passing of days."""

from dplus.base.i18n import Text, _, joined, plural
from dplus.effects.triggers import DAY_END, SCENE_END
from dplus.rules import hooks
from dplus.rules.character import state as fields
from dplus.rules.character.state import Change
from dplus.rules.mechanics.consequences import followed
from dplus.rules.runtime.explanation import Cause
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.passives import fire
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.values import Elapsed

DAY = 24 * 60 * 60


def spell_out(seconds: int) -> Text:
    """Such as "2 days 3 hours"."""
    days, seconds = divmod(seconds, DAY)
    hours, seconds = divmod(seconds, 3600)
    minutes, seconds = divmod(seconds, 60)
    parts = (
        (days, plural("{count} day", "{count} days", days)),
        (hours, plural("{count} hour", "{count} hours", hours)),
        (minutes, plural("{count} minute", "{count} minutes", minutes)),
        (seconds, plural("{count} second", "{count} seconds", seconds)),
    )
    return joined([text for count, text in parts if count] or [parts[-1][1]], " ")


def _recover(play: Play, fighter: Fighter, elapsed: Elapsed) -> None:
    recovery = hooks.recovery(play, fighter=fighter, elapsed=elapsed)
    cause = Cause(_("Recovery"))
    if recovery.dies:
        play.change(Change(fighter.seat, "die"))
    if recovery.life:
        play.change(Change(fighter.seat, "life", recovery.life), cause)
    if recovery.will:
        play.change(Change(fighter.seat, "will", recovery.will), cause)


def drop_round_conditions(play: Play, fighter: Fighter) -> None:
    """Outside a fight nobody has turns, so what lasts for rounds is soon over."""
    for active in play.read(fighter.seat, fields.CONDITIONS):
        if active.unit == "rounds":
            play.change(Change(fighter.seat, "clear", id=active.id))
    if fighter.character.state.stay is not None:
        play.change(Change(fighter.seat, "leave"))


def end_scene(play: Play, fighter: Fighter) -> None:
    if fighter.status != "dead":
        _end_period(play, fighter, "scene")
        _recover(play, fighter, Elapsed(scene=True))


def end_day(play: Play, fighter: Fighter) -> None:
    if fighter.status != "dead":
        _end_period(play, fighter, "day")


def _end_period(play: Play, fighter: Fighter, period: fields.Period) -> None:
    """What the period's own effects apply starts with the next period, and is not counted down."""
    play.effect_steps = 0
    mark = len(play.changes)
    fire(play, SCENE_END if period == "scene" else DAY_END, fighter)
    applied = [change for change in play.changes[mark:] if change.kind == "apply"]
    with followed(play, [fighter]):
        play.record(Change(fighter.seat, "period", id=period))
        for change in applied:
            play.record(change)


def elapse(play: Play, fighter: Fighter, seconds: int, *, resting: bool) -> None:
    if fighter.status != "dead":
        _recover(play, fighter, Elapsed(seconds=seconds, resting=resting))
        play.change(Change(fighter.seat, "rest" if resting else "wait", seconds))


def pass_time(play: Play, fighter: Fighter, clock: int, seconds: int, *, resting: bool) -> None:
    """`clock` is the game time in seconds. A day ends each time it reaches a multiple of a day."""
    drop_round_conditions(play, fighter)
    play.change(Change(fighter.seat, "period", id="round"))
    end = clock + seconds
    while clock < end and fighter.status != "dead":
        stretch = min(end - clock, DAY - clock % DAY)
        elapse(play, fighter, stretch, resting=resting)
        clock += stretch
        if clock % DAY == 0:
            end_day(play, fighter)
