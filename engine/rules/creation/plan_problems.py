"""Where a new character departs from a creation plan, with the rule and the remedy."""

from collections.abc import Iterable, Iterator

from dplus.base.errors import Problem, Severity
from dplus.base.i18n import Text, _, joined
from dplus.base.remedies import Remedy
from dplus.rules.character.character import Character
from dplus.rules.creation.dice import dice_sets, shared_ids
from dplus.rules.creation.plan import Budget, CreationPlan
from dplus.rules.creation.reply_problems import reply_problems
from dplus.rules.game import Game

_MOST_LISTED = 6


def plan_problems(game: Game, plan: CreationPlan, character: Character) -> list[Problem]:
    """Dice, bonuses, trades and choices."""
    return [
        *_dice(game, plan, character),
        *_skills(plan, character),
        *_trades(game, plan, character),
        *reply_problems(game.content, plan, character),
    ]


def budget_problems(plan: CreationPlan) -> Iterator[Problem]:
    for budget in plan.budgets:
        if budget.spent > budget.total:
            remedy = _("Remove or lower something, to free {count}.", count=-left(budget))
            yield _cited(budget.field, _usage(budget), budget.rule, remedy)
        elif left(budget) and not budget.optional:
            remedy = _("You may still spend {count}.", count=left(budget))
            yield _cited(budget.field, _usage(budget), budget.rule, remedy, "warning")


def will_problem(game: Game, plan: CreationPlan, character: Character, will: int) -> Problem:
    fault = _("{will} would be {value}, and cannot go below 0", will=game.term("will"), value=will)
    field = "powers" if character.powers else "items" if character.items else ""
    return _cited(field, fault, plan.rules.get("will"), _("Give up something that lowers it."))


def left(budget: Budget) -> int:
    return budget.total - budget.spent


def _usage(budget: Budget) -> Text:
    return _(
        "{budget}: {spent} used, out of {total}",
        budget=budget.label,
        spent=budget.spent,
        total=budget.total,
    )


def _listed(dice: Iterable[int]) -> Text:
    return joined(f"D{sides}" for sides in dice)


def _dice_choices(sets: list[tuple[int, ...]]) -> Text:
    listed = [_listed(dice) for dice in sets[:_MOST_LISTED]]
    return joined(listed + ["…"] * (len(sets) > _MOST_LISTED), " / ")


def signed(amounts: tuple[int, ...]) -> Text:
    return joined(f"{amount:+}" for amount in sorted(set(amounts)))


def _cited(
    field: str, fault: Text, rule: str | None, remedy: Text, severity: Severity = "error"
) -> Problem:
    if rule:
        fault = _("{fault} (rule {rule})", fault=fault, rule=rule)
    return Problem(joined((fault, remedy), ". "), severity, field)


def _dice(game: Game, plan: CreationPlan, character: Character) -> Iterator[Problem]:
    rule, sets = plan.rules.get("dice"), dice_sets(game.content, plan)
    dice = [character.characteristics[id] for id in shared_ids(game.content)]
    if sorted(dice) not in map(sorted, sets):
        fault = _("A new character cannot have {dice}", dice=_listed(dice))
        remedy = _("Share these among the characteristics: {dice}.", dice=_dice_choices(sets))
        yield _cited("characteristics", fault, rule, remedy)
    for id, it in game.content.characteristics.items():
        if it.fixed and character.characteristics[id] != it.default:
            fault = _("Everyone starts with a D{sides} in {name}", sides=it.default, name=it.name)
            yield _cited(f"characteristics.{id}", fault, None, _("Give it that die."))
    for id, bonus in character.bonuses.items():
        if bonus:
            fault = _("A flat bonus is only bought with XP")
            yield _cited(f"characteristics.{id}", fault, rule, Remedy.RECORD_PURCHASE())


def _skills(plan: CreationPlan, character: Character) -> Iterator[Problem]:
    for id, bonus in character.skills.items():
        if bonus not in plan.skill_bonuses:
            fault = _("A new character cannot have {bonus} in a skill", bonus=signed((bonus,)))
            remedy = _("Choose from: {choices}.", choices=signed(plan.skill_bonuses))
            yield _cited(f"skills.{id}", fault, plan.rules.get("skill_bonuses"), remedy)


def _trades(game: Game, plan: CreationPlan, character: Character) -> Iterator[Problem]:
    for pool, gain in character.trades.items():
        if gain in plan.trades:
            continue
        if plan.trades:
            fault = _(
                "A trade cannot give {gain} {pool}", gain=signed((gain,)), pool=game.term(pool)
            )
            remedy = _("Choose from: {choices}.", choices=signed(plan.trades))
        else:
            fault = _("In this game, nothing is traded for {pool}", pool=game.term(pool))
            remedy = _("Remove the trade.")
        yield _cited(f"trades.{pool}", fault, plan.rules.get("trades"), remedy)
