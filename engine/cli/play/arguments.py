"""The words of an attack and of a fight, which differ from their fields."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from dplus.base.i18n import _
from dplus.cli.framework.action_words import ActionWords, spelling_of
from dplus.cli.framework.command import UsageError
from dplus.cli.framework.parameters import Argument, Option, Parameter
from dplus.rules.actions.combat import Fight
from dplus.rules.actions.declarations import Declared
from dplus.rules.mechanics.tactics import Focus, Occasion, Reacting, Tactics, WillUse

_THEIRS = _("The same for the second side.")
_CAST = _("What the first side casts spells for: never, harm, heal, boost or always.")
_USE = _("What the first side uses powers and items for, in the same words.")
_ONLY = _("Limit the first side to this spell, power or item.")
_SPEND = _("The rolls on which the first side spends will: never, attack, defence or always.")
_REACTIONS = _("Whether the first side takes the reactions that it can pay for: always or never.")
_HEAL_AT = _("Heal an ally who has this percentage of their life, or less (50).")
_WILL_STEPS = _("Spend this many times the smallest amount of will on a roll (1).")


class AttackWords(ActionWords):
    """Targets may also follow the attacker, with no flag."""

    def parameters(self) -> Iterator[Parameter]:
        who, *options = super().parameters()
        bare = Argument("TARGET", _("One or more, who each defend against one roll."))
        yield from (who, Parameter("bare_targets", list[str], bare, None))
        yield from (it._replace(default=None) for it in options)

    def build(self, values: Mapping[str, Any]) -> Declared:
        targets = [*(values["bare_targets"] or ()), *(values["targets"] or ())]
        if not targets:
            raise UsageError(_("TARGET is missing. Name whom to attack."))
        if values["defend"] and values["undefended"]:
            raise UsageError(_("--defend and --undefended exclude each other. Keep one."))
        return super().build({**values, "targets": targets})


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
    reactions: Annotated[Reacting, Option("--reactions", _REACTIONS, "WHEN")] = "always"
    their_reactions: Annotated[Reacting, Option("--their-reactions", _THEIRS, "WHEN")] = "always"
    will_steps: Annotated[int, Option("--will-steps", _WILL_STEPS, "N")] = 1
    heal_at: Annotated[int, Option("--heal-at", _HEAL_AT, "PERCENT")] = 50

    def tactics(self, focus: Focus = "first") -> Tactics:
        return self._tactics(focus, self.cast, self.use, self.only, self.spend_will, self.reactions)

    def their_tactics(self, focus: Focus = "first") -> Tactics:
        return self._tactics(
            focus,
            self.their_cast,
            self.their_use,
            self.their_only,
            self.their_spend_will,
            self.their_reactions,
        )

    def _tactics(
        self,
        focus: Focus,
        cast: Occasion,
        use: Occasion,
        only: list[str] | None,
        will: WillUse,
        react: Reacting,
    ) -> Tactics:
        return Tactics(
            focus,
            cast=cast,
            use=use,
            only=tuple(only or ()),
            heal_at=self.heal_at,
            will=will,
            will_steps=self.will_steps,
            react=react,
        )


@dataclass(frozen=True)
class FightWords(TacticsWords):
    side: Annotated[list[str], spelling_of(Fight, "side")]
    against: Annotated[list[str], spelling_of(Fight, "against")]
    focus: Annotated[
        Focus,
        Option(
            "--focus", _("Whom the first side attacks: first, weakest, strongest or random."), "HOW"
        ),
    ] = "first"
    their_focus: Annotated[Focus, Option("--their-focus", _THEIRS, "HOW")] = "first"
    rounds: Annotated[int, spelling_of(Fight, "rounds")] = 100

    def action(self) -> Fight:
        return Fight(
            tuple(self.side),
            tuple(self.against),
            tactics=self.tactics(self.focus),
            their_tactics=self.their_tactics(self.their_focus),
            rounds=self.rounds,
        )
