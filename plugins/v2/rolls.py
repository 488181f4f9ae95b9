"""V10 to V17, V26 and V29: the die, its criticals, opposition, and falling."""

from dplus import (
    Dice,
    Health,
    Modifier,
    Roll,
    Rolled,
    Rules,
    Throw,
    WillSpending,
    Winner,
    hookimpl,
    message,
)


@hookimpl
def will_spending(rules: Rules) -> WillSpending:
    """V14, V15: one point a roll."""
    cost = rules["will_for_second_die"]
    return WillSpending(step=cost, maximum=cost, rule="V15")


@hookimpl
def roll_steps(roll: Roll, rules: Rules) -> list[Modifier]:
    steps = []
    if roll.skill and not roll.who.skill(roll.skill.id):
        steps.append(Modifier(-rules["unskilled_steps"], message("without the skill"), "V10"))
    if roll.dodging and (earlier := roll.who.dodges):
        label = message("dodge number {number} this round", number=earlier + 1)
        steps.append(Modifier(-rules["dodge_steps"] * earlier, label, "V26"))
    return steps


@hookimpl
def throw_die(roll: Roll, sides: int, dice: Dice, rules: Rules) -> Throw:
    natural = dice.roll(sides)
    if roll.will:  # V14
        natural = max(natural, dice.roll(sides))
    if natural == 1:  # V11
        return Throw(natural, "critical_failure" if dice.roll(sides) == 1 else "failure")
    if natural == sides and dice.roll(rules["brilliant_die"]) == rules["brilliant_die"]:  # V12
        return Throw(natural, "brilliant")
    return Throw(natural)


@hookimpl
def judge_opposition(actor: Rolled, reactor: Rolled) -> Winner:
    """V16: the higher result wins, and a tie is a status quo."""
    if _strength(actor) == _strength(reactor):
        return "tie"
    return "actor" if _strength(actor) > _strength(reactor) else "reactor"


def _strength(rolled: Rolled) -> tuple[int, int]:
    """V17: natural 1s are all alike and lowest; a brilliant success is above any ordinary total."""
    if rolled.forced in ("failure", "critical_failure"):
        return (0, 0)
    return (2 if rolled.forced == "brilliant" else 1, rolled.total)


@hookimpl
def judge_life(life: int) -> Health:
    """V29: life stops at 0, which is out of action."""
    return Health(life, "ok") if life > 0 else Health(0, "out")
