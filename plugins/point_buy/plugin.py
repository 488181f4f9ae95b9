"""One budget in place of the edition's creation. A universe's wrapper still applies over it."""

from itertools import combinations_with_replacement

from dplus import LADDER, Budget, Character, CreationPlan, Game, Rules, hookimpl, message


@hookimpl
def creation_plan(character: Character, game: Game, rules: Rules) -> CreationPlan:
    tiers = sum(game.power_tiers(character)) + sum(character.trades.values())
    spent = sum(character.characteristics.values()) + sum(character.skills.values())
    spent += tiers * rules["points_per_tier"]
    dice = [sides for sides in LADDER if sides in rules["dice_for_sale"]]
    return CreationPlan(
        dice=tuple(combinations_with_replacement(dice, 3)),
        skill_bonuses=tuple(range(1, rules["best_skill_for_sale"] + 1)),
        # Only an edition that has trades gives them any effect.
        trades=tuple(rules.get("trade_gains", {}).values()),
        # Under the classic edition's id, so that a universe which adds skill points adds them here.
        budgets=(Budget("skill_points", message("Points"), rules["creation_points"], spent),),
    )
