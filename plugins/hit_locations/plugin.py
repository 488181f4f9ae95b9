"""A die says where a weapon lands. That scales the damage, and may apply struck_PLACE."""

from collections.abc import Generator
from math import ceil

from dplus import Damage, Dice, Game, Referee, Rules, hookimpl, message


@hookimpl(wrapper=True)
def roll_damage(
    damage: Damage, dice: Dice, referee: Referee, game: Game, rules: Rules
) -> Generator[None, int, int]:
    amount = yield
    faces = [place for place, count in rules["location_faces"].items() for _ in range(count)]
    if not (damage.weapon and faces):
        return amount
    place = faces[dice.roll(len(faces)) - 1]
    referee.note(message("Location: {place}", place=game.term(place)))
    if f"struck_{place}" in game.content.conditions:
        referee.apply(damage.target, f"struck_{place}", rules["location_rounds"])
    percent: int = rules["location_damage"].get(place, 100)
    referee.label(message("{place} ({percent}%)", place=game.term(place), percent=percent))
    return ceil(amount * percent / 100)


@hookimpl
def validate_options(game: Game, rules: Rules) -> dict[str, object]:
    faults: dict[str, object] = {**game.stray_keys("location_damage", rules["location_faces"])}
    if not any(rules["location_faces"].values()):
        faults["location_faces"] = message("the die would have no face. Give a location 1 or more.")
    return faults


# No hook here reads an attack's margin, so the odds may count all its hits as one.
IGNORES_MARGIN = True
