"""One budget in place of the edition's creation. A universe's wrapper still applies over it."""

from itertools import combinations_with_replacement

from dplus import LADDER, Budget, Character, CreationPlan, Game, Rules, hookimpl, message


@hookimpl
def creation_plan(character: Character, game: Game, rules: Rules) -> CreationPlan:
    tiers = sum(game.power_tiers(character)) + sum(character.trades.values())
    spent = sum(character.characteristics.values()) + sum(character.skills.values())
    # A further characteristic comes with its default die, so only the difference is paid.
    further = game.content.characteristics.values()
    spent += tiers * rules["points_per_tier"] - sum(it.default for it in further)
    dice = [sides for sides in LADDER if sides in rules["dice_for_sale"]]
    if not dice:
        game.require_options(["dice_for_sale"])
    # A shorter set is completed with default dice, which need not be for sale.
    usual = [it.default for it in further if not it.fixed]
    counts = range(len(usual) if set(usual) <= set(dice) else 0, len(usual) + 1)
    return CreationPlan(
        dice=tuple(it for more in counts for it in combinations_with_replacement(dice, 3 + more)),
        skill_bonuses=tuple(range(1, rules["best_skill_for_sale"] + 1)),
        # Only an edition that has trades gives them any effect.
        trades=tuple(rules.get("trade_gains", {}).values()),
        # Under the classic edition's id, so that a universe which adds skill points adds them here.
        budgets=(Budget("skill_points", message("Points"), rules["creation_points"], spent),),
    )


@hookimpl
def validate_options(rules: Rules) -> dict[str, object] | None:
    dice, points = rules["dice_for_sale"], rules["creation_points"]
    if not set(dice) <= set(LADDER):
        sizes = ", ".join(map(str, LADDER))
        return {"dice_for_sale": message("a die has one of these sizes: {sizes}.", sizes=sizes)}
    if points >= (least := 3 * min(dice)):
        return None
    fault = message(
        "the three cheapest dice would cost {least} points, out of {points}. "
        "Give more points, or sell smaller dice.",
        least=least,
        points=points,
    )
    return {"creation_points": fault, "dice_for_sale": fault}
