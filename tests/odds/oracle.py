"""A classic duel between a viper and a troll, worked out from the rules with no engine code.

The viper has Last stand, and a hit that poisons for 2 rounds: 1 damage as each turn starts, and
-1 to rolls. The troll heals 1 as each turn ends. Both deal 1d4.
"""

from collections import Counter
from functools import cache
from itertools import product

VIPER, TROLL = 0, 1
DIE, SKILL, DODGE, MOST_LIFE = (6, 4), (1, 3), (1, 0), (8, 12)


def _wounds(who, life):
    return -min((MOST_LIFE[who] - life) * 4 // MOST_LIFE[who], 3)


@cache
def _blows(who, lives, poisoned):
    penalty = [_wounds(it, lives[it]) - (poisoned and it == TROLL) for it in (VIPER, TROLL)]
    bonus = SKILL[who] + penalty[who] + 2 * (who == VIPER and lives[who] * 2 <= MOST_LIFE[who])
    defence = DODGE[1 - who] + penalty[1 - who]
    faces = list(product(range(1, DIE[who] + 1), range(1, DIE[1 - who] + 1)))
    hit = sum(mine + bonus > theirs + defence for mine, theirs in faces) / len(faces)
    return [(0, 1 - hit), *((damage, hit / 4) for damage in (1, 2, 3, 4))]


@cache
def _step(actors, viper, troll, poison):
    """`poison` is None, or how many of the troll's turns it has yet to start."""
    if TROLL in actors and poison is not None:
        poison, troll = max(poison - 1, 0), troll - 1
    blows = [
        _blows(it, (viper, troll), poison is not None) if it in actors and troll > 0 else [(0, 1)]
        for it in (VIPER, TROLL)
    ]
    after = Counter()
    for (bite, one), (swipe, other) in product(*blows):
        life, left = troll - bite, 2 if bite else poison
        if TROLL in actors:
            life, left = min(life + 1, MOST_LIFE[TROLL]) if life > 0 else life, left or None
        after[viper - swipe, life, left] += one * other
    return after


def _orders():
    rolls = list(product(range(6), range(6), range(4), range(6)))
    leads = Counter((a + b > c + d) - (a + b < c + d) for a, b, c, d in rolls)
    steps = {1: ((VIPER,), (TROLL,)), -1: ((TROLL,), (VIPER,)), 0: ((VIPER, TROLL),)}
    return {steps[lead]: count / len(rolls) for lead, count in leads.items()}


def _round(order, states, found):
    found["rounds"] += sum(states.values())
    for actors in order:
        before, states = states, Counter()
        for state, chance in before.items():
            for (viper, troll, poison), share in _step(actors, *state).items():
                if viper > 0 and troll > 0:
                    states[viper, troll, poison] += chance * share
                else:
                    ending = "first" if viper > 0 else "second" if troll > 0 else "both_down"
                    found[ending] += chance * share
    return states


def solve(initiative_each_round):
    """The chance of each ending, and the expected "rounds"."""
    found, orders = Counter(), _orders()
    kept = [(orders, 1)] if initiative_each_round else [({it: 1}, p) for it, p in orders.items()]
    for possible, chance in kept:
        states = {(*MOST_LIFE, None): chance}
        while sum(states.values()) > 1e-14:
            before, states = states, Counter()
            for order, share in possible.items():
                states.update(_round(order, {it: p * share for it, p in before.items()}, found))
    return found
