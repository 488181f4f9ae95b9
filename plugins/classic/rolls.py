"""C8 to C13: a plain die, will for a bonus, and wounds that weigh on every roll."""

from collections.abc import Generator

from dplus import (
    Damage,
    Dice,
    Fighter,
    Game,
    Health,
    Modifier,
    Referee,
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
def throw_die(sides: int, dice: Dice) -> Throw:
    """C8: no criticals."""
    return Throw(dice.roll(sides))


@hookimpl
def judge_opposition(actor: Rolled, reactor: Rolled) -> Winner:
    """C9: the one who reacts wins a tie."""
    return "actor" if actor.total > reactor.total else "reactor"


@hookimpl
def will_spending(rules: Rules) -> WillSpending:
    return WillSpending(rules["will_per_bonus"], rules["will_limit"] or None, "C13")


@hookimpl
def roll_modifiers(roll: Roll, game: Game, rules: Rules) -> list[Modifier]:
    modifiers = [_wounds(roll.who, rules)]
    if roll.will:
        label = message("{amount} {will} spent", amount=roll.will, will=game.term("will"))
        modifiers.append(Modifier(roll.will // rules["will_per_bonus"], label, "C13"))
    return modifiers


def _wounds(fighter: Fighter, rules: Rules) -> Modifier:
    """C10, C11: −1 for each full threshold of life lost, down to −3."""
    lost = max(fighter.max_life - fighter.life, 0)
    thresholds = lost * rules["wound_thresholds"] // max(fighter.max_life, 1)
    return Modifier(-min(thresholds, rules["worst_wound_penalty"]), message("wounds"), "C10")


@hookimpl
def initiative_modifiers(fighter: Fighter, rules: Rules) -> list[Modifier]:
    """C11, as an option."""
    return [_wounds(fighter, rules)] if rules["wounds_on_every_roll"] else []


@hookimpl(wrapper=True)
def roll_damage(damage: Damage, referee: Referee, rules: Rules) -> Generator[None, int, int]:
    """C11, as an option."""
    amount = yield
    if rules["wounds_on_every_roll"] and damage.source:
        wounds = _wounds(damage.source, rules)
        referee.label(wounds.label)
        return amount + wounds.value
    return amount


@hookimpl
def judge_life(life: int) -> Health:
    """C12: dying at exactly 0, dead below."""
    return Health(life, "ok" if life > 0 else "dying" if life == 0 else "dead")
