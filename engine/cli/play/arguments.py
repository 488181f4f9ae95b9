"""Each action's words on the command line. Playing it and asking its odds take the same ones."""

from dataclasses import asdict, dataclass
from typing import Annotated

from dplus.base.i18n import _
from dplus.cli.command import UsageError
from dplus.cli.options import Who
from dplus.cli.parameters import Argument, Option
from dplus.rules.actions.checks import Check, Oppose, RollDice
from dplus.rules.actions.combat import Attack
from dplus.rules.actions.magic import Cast, Draw, Use

Characteristic = Annotated[
    str | None, Option("--characteristic", _("Roll this die instead of the skill’s own."), "C")
]
Modifier = Annotated[int, Option("--modifier", _("The GM’s bonus or penalty."), "N")]
Will = Annotated[int, Option("--will", _("Will to spend on the roll."), "N")]
TheirModifier = Annotated[
    int, Option("--their-modifier", _("The GM’s bonus or penalty for the one who reacts."), "N")
]
TheirWill = Annotated[int, Option("--their-will", _("Will that the one who reacts spends."), "N")]
Magnitude = Annotated[
    int | None, Option("--magnitude", _("Roll the damage class this many times."), "X")
]
Targets = Annotated[
    list[str] | None, Option("--target", _("One target or more."), "WHO", gathers=True)
]
Skill = Annotated[str, Argument("SKILL", _("A skill, or a characteristic to roll alone."))]
_DIFFICULTY = Option("--vs", _("A number, or easy, medium, hard or very_hard."), "DIFFICULTY")


@dataclass(frozen=True)
class RollWords:
    expression: Annotated[
        list[str], Argument("EXPRESSION", _("Dice such as 2d6+1, 4d6kh3, 1d6! or d%."))
    ]

    def action(self) -> RollDice:
        return RollDice(" ".join(self.expression))


@dataclass(frozen=True)
class CheckWords:
    who: Who
    skill: Skill
    vs: Annotated[str | None, _DIFFICULTY] = None
    characteristic: Characteristic = None
    modifier: Modifier = 0
    will: Will = 0

    def action(self) -> Check:
        return Check(**asdict(self))


@dataclass(frozen=True)
class OpposeWords:
    who: Who
    skill: Skill
    other: Annotated[str, Argument("OTHER", _("The one who reacts."))]
    their_skill: Annotated[str, Argument("THEIR_SKILL", _("What they react with."))]
    characteristic: Characteristic = None
    modifier: Modifier = 0
    will: Will = 0
    their_characteristic: Annotated[
        str | None, Option("--their-characteristic", _("The die of the one who reacts."), "C")
    ] = None
    their_modifier: TheirModifier = 0
    their_will: TheirWill = 0

    def action(self) -> Oppose:
        return Oppose(**asdict(self))


@dataclass(frozen=True)
class AttackWords:
    who: Who
    targets: Annotated[
        list[str] | None, Argument("TARGET", _("One or more, who each defend against one roll."))
    ] = None
    more_targets: Targets = None
    weapon: Annotated[str | None, Option("--weapon", _("By default, their first."), "ID")] = None
    defend: Annotated[
        str | None, Option("--defend", _("The target’s defence. By default, a dodge."), "SKILL")
    ] = None
    undefended: Annotated[bool, Option("--undefended", _("The target does not defend."))] = False
    characteristic: Characteristic = None
    modifier: Modifier = 0
    will: Will = 0
    their_modifier: TheirModifier = 0
    their_will: TheirWill = 0
    magnitude: Magnitude = None

    def action(self) -> Attack:
        values = asdict(self)
        values["targets"] = (*(self.targets or ()), *(values.pop("more_targets") or ()))
        if not values["targets"]:
            raise UsageError(_("TARGET is missing. Name whom to attack."))
        if self.defend and self.undefended:
            raise UsageError(_("--defend and --undefended exclude each other. Keep one."))
        return Attack(**values)


@dataclass(frozen=True)
class CastWords:
    who: Who
    spell: Annotated[str, Argument("SPELL", _("A spell, or a school in which to improvise one."))]
    targets: Targets = None
    tier: Annotated[int | None, Option("--tier", _("Its strength, from 1 to 3."), "N")] = None
    vs: Annotated[str | None, _DIFFICULTY] = None
    opposed_by: Annotated[
        str | None, Option("--opposed-by", _("The skill with which targets resist it."), "SKILL")
    ] = None
    characteristic: Characteristic = None
    modifier: Modifier = 0
    will: Will = 0
    their_modifier: TheirModifier = 0
    their_will: TheirWill = 0
    magnitude: Magnitude = None

    def action(self) -> Cast:
        return Cast(**asdict(self))


@dataclass(frozen=True)
class UseWords:
    who: Who
    what: Annotated[str, Argument("POWER_OR_ITEM", _("One that they have."))]
    targets: Targets = None
    magnitude: Magnitude = None

    def action(self) -> Use:
        return Use(self.who, self.what, tuple(self.targets or ()), magnitude=self.magnitude)


@dataclass(frozen=True)
class DrawWords:
    table: Annotated[str, Argument("TABLE", _("A random table."))]
    who: Annotated[str | None, Argument("WHO", _("The one to whom the row’s effect applies."))] = (
        None
    )
    # WHO may follow the flag, which therefore takes one name.
    targets: Annotated[list[str] | None, Option("--target", _("A target."), "WHO")] = None
    modifier: Modifier = 0
    magnitude: Magnitude = None

    def action(self) -> Draw:
        return Draw(**asdict(self))
