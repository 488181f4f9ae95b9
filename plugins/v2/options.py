"""The values of this edition's options that make no sense."""

from dplus import Game, Pools, Rules, hookimpl, message


@hookimpl
def validate_options(game: Game, rules: Rules) -> dict[str, object]:
    faults: dict[str, object] = {**game.stray_keys("starting_pools", Pools._fields)}
    for option in ("skill_slots", "trade_gains", "skill_xp"):
        faults |= game.stray_keys(option, rules["levels"])
    if rules["starting_pools"]["life"] < 1:
        faults["starting_pools.life"] = message("with no life, nobody could stand. Give 1 or more.")
    return faults
