"""Real play along every face of every die, with no stage and no guess at what was read."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from math import prod

from dplus.dice.sources import DiceSource
from dplus.rules.actions.base import perform
from dplus.rules.mechanics import fights
from dplus.rules.mechanics.turns import start_fight, take_phase
from dplus.rules.runtime.play import Play


class Odometer(DiceSource):
    """Every sequence of faces in turn."""

    def __init__(self):
        self.dice, self.at = [], 0

    def roll(self, sides):
        return self.choose([(face, Fraction(1, sides)) for face in range(1, sides + 1)])

    def choose(self, chances):
        if self.at == len(self.dice):
            self.dice.append(list(chances))
        self.at += 1
        return self.dice[self.at - 1][-1][0]

    def chances(self, deed):
        """Of each value that the deed gives."""
        found = Counter()
        while True:
            self.at = 0
            value = deed()
            found[value] += prod(left[-1][1] for left in self.dice)
            while self.dice and len(self.dice[-1]) == 1:
                self.dice.pop()
            if not self.dice:
                return found
            self.dice[-1].pop()


def performed(table, action):
    """The chance of each result, and by name of each loss of life, as the table plays it."""
    game, dice = table.game, Odometer()
    exact, people = table.prepare(action)

    def life(who):
        return game.pools(who).life - who.state.life_lost

    def once():
        result = perform(game, exact, people, dice)
        return result, tuple(life(it) - life(result.characters.get(it.name, it)) for it in people)

    results, lost = Counter(), {it.name: Counter() for it in people}
    for (result, losses), chance in dice.chances(once).items():
        results[result] += chance
        for who, loss in zip(people, losses, strict=True):
            lost[who.name][loss] += chance
    return results, {name: it for name, it in lost.items() if name in exact.names() or any(it)}


def fought(table, fight):
    """The chance of each ending, and the expected "rounds", by the loop of `fights.fight`."""
    fight, people = table.prepare(fight)
    dice = Odometer()
    play = Play(table.game, people, dice, explain=False)
    sides = fight.sides(play)

    rehearsal = Play(table.game, people, faces := Odometer(), explain=False)
    act = partial(fights.act, *fight.sides(rehearsal), rehearsal)

    @cache
    def deeds(seat, states, chain):
        """So that two at once take the product of their outcomes, and not of their faces."""

        def once():
            rehearsal.states, rehearsal.changes, rehearsal.chain = list(states), [], chain
            rehearsal.effect_steps = 0
            act(rehearsal.seats[seat])
            return tuple(rehearsal.changes)

        return faces.chances(once).items()

    def take_turn(play, who):
        for change in dice.choose(deeds(who.seat, tuple(play.states), play.chain)):
            play.record(change)

    @cache
    def onward(phase, moment, states):
        def once():
            play.states, play.changes, play.effect_steps = list(states), [], 0
            if phase == "advance":
                return "act", fights.advance(play, *sides, moment), tuple(play.states)
            if phase == "start":
                start_fight(play, play.fighters)
            else:
                take_phase(play, moment.acting, take_turn)
            return "advance", moment, tuple(play.states)

        return [(it, float(chance)) for it, chance in dice.chances(once).items()]

    found, mass = Counter(), {("start", fights.Moment(), tuple(play.states)): 1.0}
    for _step in range(1_000):
        before, mass = mass, Counter()
        for (phase, moment, states), chance in before.items():
            if not isinstance(moment, fights.Moment):
                found[moment] += chance
                continue
            found["rounds"] += chance * (phase == "act" and moment.opens)
            for position, share in onward(phase, moment, states):
                mass[position] += chance * share
        if sum(mass.values()) < 1e-12:
            break
    return found
