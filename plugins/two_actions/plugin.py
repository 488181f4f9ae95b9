"""A turn gives several actions, of which the later ones may be harder."""

from dplus import Modifier, Roll, Rules, Turn, hookimpl, message


@hookimpl
def plan_turn(rules: Rules) -> Turn:
    limits = {"spell": 1} if rules["one_spell_a_turn"] else {}
    return Turn(rules["actions_per_turn"], limits=limits)


@hookimpl
def roll_modifiers(roll: Roll, rules: Rules) -> list[Modifier]:
    penalty = rules["further_action_penalty"]
    if penalty and roll.kind in ("attack", "cast") and (taken := roll.who.actions_taken):
        return [Modifier(-penalty * taken, message("Action number {number}", number=taken + 1))]
    return []
