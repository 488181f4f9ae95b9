"""V1 to V8: three dice, and six slots for skills, powers and trades."""

from collections import Counter

from dplus import Budget, Character, CreationPlan, Game, Pools, Problem, Rules, hookimpl, message

# V7: the slot that a power takes, by tier.
POWER_SLOTS = {1: "initiate", 2: "good", 3: "expert"}


@hookimpl
def creation_plan(character: Character, game: Game, rules: Rules) -> CreationPlan:
    game.require_options(["creation_dice"])
    used = _slots_used(character, game, rules)
    slots = tuple(
        Budget(
            level, message("{level} slots", level=game.term(level)), total, used[level], "V2, V8"
        )
        for level, total in reversed(rules["skill_slots"].items())
    )
    problems = []
    if rules["one_trade_in_all"] and len(character.trades) > 1:
        text = message("Only one slot may be traded in all (rule V5). Keep one of the two trades.")
        problems.append(Problem(text, field="trades"))
    return CreationPlan(
        dice=(tuple(rules["creation_dice"]),),
        skill_bonuses=tuple(rules["levels"].values()),
        trades=tuple(rules["trade_gains"].values()),
        budgets=slots,
        problems=tuple(problems),
        rules={"dice": "V1", "skill_bonuses": "V2", "trades": "V4, V5", "will": "V7"},
    )


def _slots_used(character: Character, game: Game, rules: Rules) -> Counter[str]:
    """V2 to V6: a skill, a school, a trade and a power each take a slot of their level."""
    skill_levels = {bonus: level for level, bonus in rules["levels"].items()}
    trade_levels = {gain: level for level, gain in rules["trade_gains"].items()}
    levels = [
        *map(skill_levels.get, character.skills.values()),
        *map(trade_levels.get, character.trades.values()),
        *map(POWER_SLOTS.get, game.power_tiers(character)),
    ]
    return Counter(filter(None, levels))


@hookimpl
def derive_pools(character: Character, game: Game, rules: Rules) -> Pools:
    """V4, V6: five of each, raised by trades. Powers lower will for good."""
    start, trades = rules["starting_pools"], character.trades
    powers = sum(game.power_tiers(character)) * rules["power_will_per_tier"]
    return Pools(
        life=start["life"] + trades.get("life", 0),
        will=start["will"] + trades.get("will", 0) - powers,
    )
