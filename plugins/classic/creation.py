"""C1 to C7 and C18: three dice, and points for skills and powers."""

from dplus import Budget, Character, CreationPlan, Game, Pools, Rules, hookimpl, message


@hookimpl
def creation_plan(character: Character, game: Game, rules: Rules) -> CreationPlan:
    game.require_options(["creation_dice"])
    dice, bonuses = character.characteristics, character.skills.values()
    cap = rules["creation_skill_cap"]
    points = Budget(
        "skill_points",
        message("Skill points"),
        total=(dice["mental"] + dice["social"]) // rules["skill_points_divisor"],
        spent=sum(bonuses) + sum(game.power_tiers(character)) * rules["power_points_per_tier"],
        rule="C2, C4",
    )
    best_skills = Budget(
        "best_skills",
        message("Skills above +{cap}", cap=cap),
        total=rules["creation_best_skills"],
        spent=sum(bonus > cap for bonus in bonuses),
        rule="C3",
        optional=True,
    )
    return CreationPlan(
        dice=(tuple(rules["creation_dice"]),),
        skill_bonuses=tuple(range(max(cap, rules["creation_best_skill_cap"]) + 1)),
        budgets=(points, best_skills),
        rules={"dice": "C1", "skill_bonuses": "C3", "trades": "C6, C7", "will": "C18"},
    )


@hookimpl
def derive_pools(character: Character, game: Game, rules: Rules) -> Pools:
    """C6, C7: life is physique × 4 and will is mental × 2. C18: powers lower will for good."""
    dice = character.characteristics
    powers = sum(game.power_tiers(character)) * rules["power_will_per_tier"]
    return Pools(
        life=dice["physique"] * rules["life_per_physique"],
        will=dice["mental"] * rules["will_per_mental"] - powers,
    )
