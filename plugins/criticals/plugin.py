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
        if (id := _table_named(table, game)) is None:
            referee.note(message("This universe has no table “{table}”.", table=table))
        referee.draw(id or "criticals_slips", roll.who, roll.target)


def _table_named(typed: str, game: Game) -> str | None:
    """By its id, else by its name in any language."""
    tables = game.content.tables
    named = (id for id in tables if typed.lower() in map(str.lower, tables[id].name.spellings()))
    return typed if typed in tables else next(named, None)


@hookimpl
def validate_options(game: Game, rules: Rules) -> dict[str, object] | None:
    table, tables = rules["fumble_table"], game.content.tables
    # A universe need not have the usual table.
    if table in ("", "fumble") or _table_named(table, game):
        return None
    # As fields, the names take the language of whoever reads them.
    names = {f"table_{id}": it.name for id, it in tables.items()}
    fields = ", ".join(f"{{{field}}}" for field in names)
    fault = message(
        "this game has no table “{table}”. "
        "Leave it empty for no fumbles, or write one of: {tables}.",
        table=table,
        tables=message(fields, **names),
    )
    return {"fumble_table": fault}


# No hook here reads an attack's margin, so the odds may count all its hits as one.
IGNORES_MARGIN = True
