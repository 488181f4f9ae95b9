"""A brilliant attack multiplies its damage dice, and a critical failure is a fumble."""

from collections.abc import Generator

from dplus import Damage, Game, Referee, Roll, Rolled, Rules, hookimpl, message


@hookimpl(wrapper=True)
def roll_damage(damage: Damage, referee: Referee, rules: Rules) -> Generator[None, int, int]:
    amount = yield
    multiplier: int = rules["brilliant_multiplier"]
    referee.label(message("brilliant hit (×{multiplier})", multiplier=multiplier))
    return amount * multiplier if damage.weapon and damage.outcome == "brilliant" else amount


@hookimpl
def after_roll(roll: Roll, rolled: Rolled, referee: Referee, game: Game, rules: Rules) -> None:
    table = rules["fumble_table"]
    if table and rolled.forced == "critical_failure" and roll.kind in rules["fumble_rolls"]:
        if table not in game.content.tables:
            referee.note(message("This universe has no table “{table}”.", table=table))
            table = "criticals_slips"
        referee.draw(table, roll.who, roll.target)


@hookimpl
def validate_options(game: Game, rules: Rules) -> dict[str, object] | None:
    table, tables = rules["fumble_table"], game.content.tables
    # A universe need not have the usual table.
    if table in ("", "fumble", *tables):
        return None
    fault = message(
        "this game has no table “{table}”. "
        "Leave it empty for no fumbles, or write one of: {tables}.",
        table=table,
        tables=", ".join(sorted(tables)),
    )
    return {"fumble_table": fault}
