"""What a fighter does on their turn, when the engine plays them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from dplus.packs.entries import Weapon
from dplus.rules.attacks import attack, attack_roll, usual_defence
from dplus.rules.costs import can_pay
from dplus.rules.fighter import Fighter
from dplus.rules.play import Play


@dataclass(frozen=True)
class Tactics:
    """`target` picks among the enemies who stand, by their order or by the life they have left."""

    target: Literal["first", "weakest", "strongest", "random"] = "first"


def ready_weapon(play: Play, who: Fighter) -> Weapon:
    """Their first weapon whose cost they can pay, else the game's default."""
    for weapon in who.sheet.weapons:
        if can_pay(who, weapon):
            return weapon
    return play.game.content.weapons[play.game.rules["default_weapon"]]


def pick_target(play: Play, enemies: Sequence[Fighter], tactics: Tactics) -> Fighter:
    if tactics.target == "first" or len(enemies) == 1:
        return enemies[0]
    if tactics.target == "random":
        return enemies[play.dice.roll(len(enemies)) - 1]
    choose = min if tactics.target == "weakest" else max
    return choose(enemies, key=lambda enemy: enemy.life)


def take_turn(play: Play, who: Fighter, enemies: Sequence[Fighter], tactics: Tactics) -> None:
    standing = [enemy for enemy in enemies if enemy.status == "ok"]
    weapon = ready_weapon(play, who)
    if standing and can_pay(who, weapon):
        target = pick_target(play, standing, tactics)
        attack(play, attack_roll(play, who, target, weapon), (usual_defence(play, target),), None)
