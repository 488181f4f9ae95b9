"""V30 to V33: recovery and experience."""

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

DAY = 24 * 60 * 60


@hookimpl
def recovery(fighter: Fighter, elapsed: Elapsed, rules: Rules) -> Recovery:
    """V30: 1 will per scene, 1 life per day of healing."""
    if elapsed.scene:
        return Recovery(will=rules["will_per_scene"])
    if not elapsed.resting:
        return Recovery()
    days = (fighter.rested_seconds % DAY + elapsed.seconds) // DAY
    return Recovery(life=min(days * rules["life_per_day"], max(fighter.max_life - fighter.life, 0)))


@hookimpl
def price_advance(character: Character, id: str, rules: Rules) -> Advance:
    if id in character.characteristics:
        return _raise_characteristic(character, id, rules)
    # V31: one level at a time.
    bonus = character.skills.get(id, 0)
    levels = sorted((value, level) for level, value in rules["levels"].items())
    for value, level in levels:
        if value > bonus and level in rules["skill_xp"]:
            return Advance("skill", id, bonus, value, rules["skill_xp"][level])
    raise DplusError(message("This skill is already at the highest level (rule V31)."))


def _raise_characteristic(character: Character, id: str, rules: Rules) -> Advance:
    """V32, V33: twice the die buys a flat +1 or, as an option, the next die."""
    sides = character.characteristics[id]
    cost = sides * rules["characteristic_xp_per_side"]
    if not rules["advance_by_die_size"]:
        bonus = character.bonuses.get(id, 0)
        return Advance("bonus", id, bonus, bonus + 1, cost)
    if sides == LADDER[-1]:
        raise DplusError(message("No die is larger than a D12 (rule V33)."))
    return Advance("die", id, sides, stepped(sides, 1), cost)
