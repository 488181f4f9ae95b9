"""Pédro against Rufus, modelled by hand in icepool. With an argument, Rufus has Last stand."""

import json
import sys
from functools import cache
from typing import NamedTuple

from icepool import Die, Reroll, d
from icepool import map as map_dice


class Duellist(NamedTuple):
    physique: int
    mental: int
    cutlass: int
    dodge: int
    last_stand: bool = False

    @property
    def life(self):
        return self.physique * 4

    def wounds(self, life):
        return -min((self.life - life) // self.physique, 3)

    def attack_bonus(self, life):
        desperate = self.last_stand and life * 2 <= self.life
        return self.cutlass + self.wounds(life) + 2 * desperate


PEDRO = Duellist(physique=10, mental=6, cutlass=4, dodge=1)
RUFUS = Duellist(physique=8, mental=10, cutlass=3, dodge=3, last_stand=len(sys.argv) > 1)


@cache
def blow(attack_die, defence_die, advantage):
    return (d(attack_die) + advantage > d(defence_die)).if_else(3 @ d(6), 0)


def damage(attacker, life, defender, their_life):
    advantage = attacker.attack_bonus(life) - defender.dodge - defender.wounds(their_life)
    return blow(attacker.physique, defender.physique, advantage)


@cache
def after_round(lead, pedro, rufus):
    """Both lives after one round. `lead` is 1 if Pédro acts first, -1 if Rufus does, else 0."""
    by_pedro, by_rufus = damage(PEDRO, pedro, RUFUS, rufus), damage(RUFUS, rufus, PEDRO, pedro)

    def rufus_answers(taken):
        if (left := rufus - taken) <= 0:
            return pedro, 0
        return damage(RUFUS, left, PEDRO, pedro).map(lambda it: (max(pedro - it, 0), left))

    def pedro_answers(taken):
        if (left := pedro - taken) <= 0:
            return 0, rufus
        return damage(PEDRO, left, RUFUS, rufus).map(lambda it: (left, max(rufus - it, 0)))

    if lead:
        return by_pedro.map(rufus_answers) if lead > 0 else by_rufus.map(pedro_answers)
    return map_dice(lambda a, b: (max(pedro - a, 0), max(rufus - b, 0)), by_rufus, by_pedro)


@cache
def ending(lead, pedro, rufus):
    if not (pedro and rufus):
        return Die(["first" if pedro else "second" if rufus else "both_down"])

    def go_on(*lives):
        return Reroll if lives == (pedro, rufus) else ending(lead, *lives)

    return after_round(lead, pedro, rufus).map(go_on, star=True).simplify()


def initiative(who):
    return d(who.physique) + d(who.mental)


if __name__ == "__main__":
    leads = (initiative(PEDRO) - initiative(RUFUS)).sign()
    endings = leads.map(lambda lead: ending(lead, PEDRO.life, RUFUS.life))
    print(json.dumps({"odds": {it: float(endings.probability(it)) for it in endings}}))
