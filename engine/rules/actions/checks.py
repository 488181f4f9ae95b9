"""Rolling dice, a skill against a difficulty, and a skill against another's."""

from dataclasses import KW_ONLY, dataclass

from dplus.base.i18n import _
from dplus.effects.dice_expression import parse_dice
from dplus.rules import contests
from dplus.rules.actions.base import Action, Result
from dplus.rules.actions.naming import rolled_with, ruled_difficulty
from dplus.rules.costs import require_conscious
from dplus.rules.explanation import Cause
from dplus.rules.fighter import Fighter
from dplus.rules.narration import OUTCOMES
from dplus.rules.play import Play
from dplus.rules.rolls import make_roll, roll_heading, rolled_name
from dplus.rules.values import Outcome, Roll, Winner


@dataclass(frozen=True, kw_only=True)
class DiceResult(Result):
    total: int


@dataclass(frozen=True)
class RollDice(Action[DiceResult]):
    """Roll an expression such as "2d6+1"."""

    expression: str

    def run(self, play: Play) -> DiceResult:
        expression = parse_dice(self.expression)
        total = play.dice.total(expression)
        summary = _("{expression} = {total}", expression=self.expression.strip(), total=total)
        if story := play.story:
            story.tell("roll", summary, story.part(total, Cause(expression.text), "base"))
        return DiceResult(total=total, summary=summary)


def _check_roll(who: Fighter, skill: str, characteristic: str | None) -> Roll:
    require_conscious(who)
    return Roll("check", who, *rolled_with(who, skill, characteristic))


@dataclass(frozen=True, kw_only=True)
class CheckResult(Result):
    """With no difficulty there is no margin, and no outcome unless the die itself decides."""

    outcome: Outcome | None
    total: int
    difficulty: int | None
    margin: int | None


@dataclass(frozen=True)
class Check(Action[CheckResult]):
    """Roll a skill, or a characteristic alone, against a difficulty if there is one."""

    PEOPLE = ("who",)

    who: str
    skill: str
    vs: int | str | None = None
    _: KW_ONLY
    characteristic: str | None = None
    modifier: int = 0
    will: int = 0

    def run(self, play: Play) -> CheckResult:
        difficulty = None if self.vs is None else ruled_difficulty(play, self.vs)
        roll = _check_roll(play.named[self.who], self.skill, self.characteristic)
        roll = roll._replace(modifier=self.modifier, will=self.will)
        rolled = make_roll(play, roll)
        if difficulty is None:
            outcome, margin, summary = rolled.forced, None, roll_heading(play, roll, rolled)
        else:
            outcome, margin = contests.judge(play, roll, rolled, difficulty)
            summary = _(
                "{who}, {skill} against {difficulty}: {outcome}.",
                who=self.who,
                skill=rolled_name(play, roll),
                difficulty=difficulty,
                outcome=OUTCOMES[outcome],
            )
        return CheckResult(
            outcome=outcome,
            total=rolled.total,
            difficulty=difficulty,
            margin=margin,
            summary=summary,
        )


@dataclass(frozen=True, kw_only=True)
class OpposeResult(Result):
    winner: Winner
    total: int
    their_total: int


@dataclass(frozen=True)
class Oppose(Action[OpposeResult]):
    """`who` acts, and `other` reacts."""

    PEOPLE = ("who", "other")

    who: str
    skill: str
    other: str
    their_skill: str
    _: KW_ONLY
    characteristic: str | None = None
    modifier: int = 0
    will: int = 0
    their_characteristic: str | None = None
    their_modifier: int = 0
    their_will: int = 0

    def run(self, play: Play) -> OpposeResult:
        who, other = play.named[self.who], play.named[self.other]
        roll = _check_roll(who, self.skill, self.characteristic)
        roll = roll._replace(target=other, modifier=self.modifier, will=self.will)
        reaction = _check_roll(other, self.their_skill, self.their_characteristic)
        reaction = reaction._replace(target=who, modifier=self.their_modifier, will=self.their_will)
        actor = make_roll(play, roll)
        winner, reactor = contests.oppose(play, roll, actor, reaction)
        if winner == "tie":
            summary = _("{who} and {other} tie.", who=who.name, other=other.name)
        else:
            first, second = (who, other) if winner == "actor" else (other, who)
            summary = _("{winner} beats {loser}.", winner=first.name, loser=second.name)
        return OpposeResult(
            winner=winner, total=actor.total, their_total=reactor.total, summary=summary
        )
