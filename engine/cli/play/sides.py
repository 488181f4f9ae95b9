"""The two sides of a fight, and their tactics, on the command line."""

from dataclasses import dataclass
from typing import Annotated, Literal

from dplus.base.i18n import _
from dplus.cli.parameters import Argument, Option
from dplus.rules.actions.combat import Fight
from dplus.rules.tactics import Tactics

Focus = Literal["first", "weakest", "strongest", "random"]


@dataclass(frozen=True)
class FightWords:
    side: Annotated[list[str], Argument("WHO", _("The first side. “3 bandits” brings in three."))]
    against: Annotated[list[str], Option("--against", _("The second side."), "WHO")]
    focus: Annotated[
        Focus,
        Option(
            "--focus", _("Whom the first side attacks: first, weakest, strongest or random."), "HOW"
        ),
    ] = "first"
    their_focus: Annotated[
        Focus, Option("--their-focus", _("The same for the second side."), "HOW")
    ] = "first"
    rounds: Annotated[int, Option("--rounds", _("Stop after this many (100)."), "N")] = 100

    def action(self) -> Fight:
        return Fight(
            tuple(self.side),
            tuple(self.against),
            tactics=Tactics(target=self.focus),
            their_tactics=Tactics(target=self.their_focus),
            rounds=self.rounds,
        )
