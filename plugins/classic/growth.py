"""C12, C14 and C19: the dying, rest and experience."""

from dplus import (
    LADDER,
    Advance,
    Character,
    DplusError,
    Elapsed,
    Fighter,
    Recovery,
    Rules,
    hookimpl,
    message,
    stepped,
)


@hookimpl
def recovery(fighter: Fighter, elapsed: Elapsed, rules: Rules) -> Recovery:
    if fighter.status == "dying" and not elapsed.scene:  # C12
        return Recovery(dies=fighter.dying_seconds + elapsed.seconds >= rules["dying_minutes"] * 60)
    needed = rules["will_rest_hours"] * 3600
    if elapsed.resting and fighter.rested_seconds % needed + elapsed.seconds >= needed:  # C14
        return Recovery(will=fighter.max_will - fighter.will)
    return Recovery()


@hookimpl
def price_advance(character: Character, id: str, rules: Rules) -> Advance:
    """C19: +n in a skill costs 2n, and the next die costs twice its size."""
    if id in character.characteristics:
        sides = character.characteristics[id]
        if sides == LADDER[-1]:
            raise DplusError(message("No die is larger than a D12 (rule C19)."))
        larger = stepped(sides, 1)
        return Advance("die", id, sides, larger, larger * rules["characteristic_xp_per_side"])
    bonus = character.skills.get(id, 0)
    if bonus >= rules["skill_maximum"]:
        raise DplusError(
            message("No skill goes past +{most} (rule C19).", most=rules["skill_maximum"])
        )
    return Advance("skill", id, bonus, bonus + 1, (bonus + 1) * rules["skill_xp_per_point"])
