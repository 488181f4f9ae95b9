"""The two sides of a fight, and their tactics, on the command line."""

from dataclasses import dataclass
from typing import Annotated

from dplus.base.i18n import _
from dplus.cli.parameters import Argument, Option
from dplus.rules.actions.combat import Fight
from dplus.rules.tactics import Focus, Occasion, Tactics, WillUse

_THEIRS = _("The same for the second side.")
_CAST = _("What the first side casts spells for: never, harm, heal, boost or always.")
_USE = _("What the first side uses powers and items for, in the same words.")
_ONLY = _("Limit the first side to this spell, power or item.")
_SPEND = _("The rolls on which the first side spends will: never, attack, defence or always.")
_HEAL_AT = _("Heal an ally who has this percentage of their life, or less (50).")
_WILL_STEPS = _("Spend this many times the smallest amount of will on a roll (1).")


@dataclass(frozen=True, kw_only=True)
class TacticsWords:
    """What each side does with its turns. A duel takes these too."""

    cast: Annotated[Occasion, Option("--cast", _CAST, "WHEN")] = "never"
    their_cast: Annotated[Occasion, Option("--their-cast", _THEIRS, "WHEN")] = "never"
    use: Annotated[Occasion, Option("--use", _USE, "WHEN")] = "never"
    their_use: Annotated[Occasion, Option("--their-use", _THEIRS, "WHEN")] = "never"
    only: Annotated[list[str] | None, Option("--only", _ONLY, "ID")] = None
    their_only: Annotated[list[str] | None, Option("--their-only", _THEIRS, "ID")] = None
    spend_will: Annotated[WillUse, Option("--spend-will", _SPEND, "WHEN")] = "never"
    their_spend_will: Annotated[WillUse, Option("--their-spend-will", _THEIRS, "WHEN")] = "never"
    will_steps: Annotated[int, Option("--will-steps", _WILL_STEPS, "N")] = 1
    heal_at: Annotated[int, Option("--heal-at", _HEAL_AT, "PERCENT")] = 50

    def tactics(self, focus: Focus = "first") -> Tactics:
        return self._tactics(focus, self.cast, self.use, self.only, self.spend_will)

    def their_tactics(self, focus: Focus = "first") -> Tactics:
        return self._tactics(
            focus, self.their_cast, self.their_use, self.their_only, self.their_spend_will
        )

    def _tactics(
        self, focus: Focus, cast: Occasion, use: Occasion, only: list[str] | None, will: WillUse
    ) -> Tactics:
        return Tactics(
            focus,
            cast=cast,
            use=use,
            only=tuple(only or ()),
            heal_at=self.heal_at,
            will=will,
            will_steps=self.will_steps,
        )


@dataclass(frozen=True)
class FightWords(TacticsWords):
    side: Annotated[list[str], Argument("WHO", _("The first side. “3 bandits” brings in three."))]
    against: Annotated[list[str], Option("--against", _("The second side."), "WHO", gathers=True)]
    focus: Annotated[
        Focus,
        Option(
            "--focus", _("Whom the first side attacks: first, weakest, strongest or random."), "HOW"
        ),
    ] = "first"
    their_focus: Annotated[Focus, Option("--their-focus", _THEIRS, "HOW")] = "first"
    rounds: Annotated[int, Option("--rounds", _("Stop after this many (100)."), "N")] = 100

    def action(self) -> Fight:
        return Fight(
            tuple(self.side),
            tuple(self.against),
            tactics=self.tactics(self.focus),
            their_tactics=self.their_tactics(self.their_focus),
            rounds=self.rounds,
        )
