"""The rules that both editions share. Registered first, so any pack can replace or wrap them."""

from dplus import (
    Damage,
    Dice,
    Fighter,
    Formula,
    Game,
    Modifier,
    Outcome,
    Referee,
    Roll,
    Rolled,
    Rules,
    Skill,
    hookimpl,
    message,
    stepped,
)

from .options import validate_options as validate_options


@hookimpl
def roll_formula(sides: int) -> Formula:
    """V9, C8: the characteristic's own die."""
    return Formula(f"d{sides}")


@hookimpl
def judge_check(rolled: Rolled, difficulty: int) -> Outcome:
    """V9, C8: reach the difficulty, unless the die itself has decided."""
    return rolled.forced or ("success" if rolled.total >= difficulty else "failure")


@hookimpl
def roll_initiative(fighter: Fighter, steps: int, dice: Dice, rules: Rules) -> int:
    """V22, C16: the physique die plus the mental die."""
    sizes = [fighter.characteristic(id) for id in rules["initiative_dice"]]
    return sum(dice.roll(stepped(sides, 0 if at else steps)) for at, sides in enumerate(sizes))


@hookimpl
def initiative_modifiers(fighter: Fighter, game: Game, rules: Rules) -> list[Modifier]:
    """V33: a flat bonus counts on every roll of its characteristic."""
    return [
        Modifier(bonus, message("{characteristic} bonus", characteristic=game.term(id)))
        for id, bonus in fighter.character.bonuses.items()
        if id in rules["initiative_dice"]
    ]


@hookimpl
def order_initiative(fighters: tuple[Fighter, ...], referee: Referee) -> list[list[Fighter]]:
    """V22: highest first, and equal scores act simultaneously."""
    by_score: dict[int, list[Fighter]] = {}
    for fighter in fighters:
        by_score.setdefault(referee.initiative(fighter), []).append(fighter)
    return [by_score[score] for score in sorted(by_score, reverse=True)]


@hookimpl
def choose_defence(attack: Roll, target: Fighter, skill: Skill | None, rules: Rules) -> Roll | int:
    """V24: physique plus the dodge skill or an equivalent; else a fixed difficulty."""
    if skill is None:
        return int(rules["undefended_difficulty"])
    parrying = target.weapon if target.weapon.skill == skill.id else None
    characteristic = rules["defence_characteristic"]
    return Roll("defence", target, characteristic, skill, attack.who, parrying, dodging=True)


@hookimpl
def roll_damage(damage: Damage, dice: Dice) -> int:
    """V28, C17: the dice of the class, as many times as the magnitude."""
    assert damage.damage_class
    return dice.total(damage.damage_class.dice, damage.magnitude)


@hookimpl
def settle_damage(amount: int) -> int:
    """V28: all of it comes off life."""
    return amount


@hookimpl
def spell_cost(tier: int, rules: Rules) -> int:
    """V18, C18: so much will for each tier."""
    return int(tier * rules["spell_will_per_tier"])


# No hook here reads an attack's margin, so the odds may count all its hits as one.
IGNORES_MARGIN = True
