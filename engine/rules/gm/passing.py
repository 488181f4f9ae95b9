"""Ending a scene, letting time pass, and resting."""

from dataclasses import dataclass
from typing import Annotated

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _, joined
from dplus.rules import time
from dplus.rules.actions.base import Action, Result
from dplus.rules.actions.declarations import (
    About,
    Help,
    Names,
    Traits,
)
from dplus.rules.gm.resting import rest_advice
from dplus.rules.play import Play
from dplus.rules.time import spell_out

MOST_DAYS = 3_650

Party = Annotated[Names, About(_("Those concerned. By default, everyone."), "WHO", "person", "")]


@dataclass(frozen=True)
class EndScene(Action[Result]):
    """End the scene for those who were in it: by default, everyone at the table."""

    HELP = Help(_("End the scene."), "dplus scene end")
    TRAITS = Traits(rolls=True, passes="scene")

    party: Party = ()

    def run(self, play: Play) -> Result:
        for name in dict.fromkeys(self.party or play.named):
            time.end_scene(play, play.named[name])
        return Result(summary=_("The scene ends."))


@dataclass(frozen=True, kw_only=True)
class TimeResult(Result):
    seconds: Annotated[int, "The time that passed."]


@dataclass(frozen=True, kw_only=True)
class PassTime(Action[TimeResult]):
    """Time passes for everyone at the table. Outside a campaign, `party` brings them to it."""

    HELP = Help(_("Let game time pass, without rest."), "dplus wait --minutes 10")
    TRAITS = Traits(rolls=True, passes="seconds")

    party: Party = ()
    minutes: Annotated[int, About(_("For this many minutes."), "N")] = 0
    hours: Annotated[int, About(_("For this many hours."), "N")] = 0
    days: Annotated[int, About(_("For this many days."), "N")] = 0

    def run(self, play: Play) -> TimeResult:
        return self._run_at(play, 0)

    def _run_at(self, play: Play, clock: int) -> TimeResult:
        """The clock says when the days end."""
        seconds = (self.minutes + self.hours * 60) * 60 + self.days * time.DAY
        if min(self.minutes, self.hours, self.days) < 0 or not 0 < seconds <= MOST_DAYS * time.DAY:
            raise DplusError(
                _("Say how long, from 1 minute to the limit of {limit} days.", limit=MOST_DAYS)
            )
        for who in play.fighters:
            time.pass_time(play, who, clock, seconds, resting=self._rests(who.name))
        return TimeResult(seconds=seconds, summary=self._summary(spell_out(seconds)))

    def _rests(self, name: str) -> bool:
        return False

    def _summary(self, length: Text) -> Text:
        return _("Time passes: {length}.", length=length)


@dataclass(frozen=True, kw_only=True)
class Rest(PassTime):
    """Time passes, and `party` spends it resting and healing: by default, everyone does."""

    HELP = Help(
        _("Rest and heal."),
        "dplus rest --days 2",
        _("The same time passes for those who do not rest."),
    )

    def _run_at(self, play: Play, clock: int) -> TimeResult:
        before = {it: (it.life, it.will) for it in play.fighters if self._rests(it.name)}
        result = super()._run_at(play, clock)
        unhelped = [
            it for it, (life, will) in before.items() if it.life <= life and it.will <= will
        ]
        for text in rest_advice(play, unhelped, is_everyone=len(unhelped) == len(before)):
            play.tell("warning", text)
        return result

    def _rests(self, name: str) -> bool:
        return not self.party or name in self.party

    def _summary(self, length: Text) -> Text:
        if self.party:
            return _("Rest for {who}: {length}.", who=joined(self.party), length=length)
        return _("Everyone rests: {length}.", length=length)
