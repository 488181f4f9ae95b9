"""Enumeration that trusts nothing: a stage is remembered only for the very same whole state."""

from collections import Counter
from math import prod

from dplus.dice.sources import DiceSource
from dplus.odds.exact.pools import totals
from dplus.rules.runtime.play import Play


class Plain(Play, DiceSource):
    def __init__(self, game, characters, depth):
        super().__init__(game, characters, self, explain=False)
        self.depth, self.known = depth, {}

    def choose(self, chances):
        if self.at == len(self.path):
            self.path.append(list(chances))
        self.at += 1
        return self.path[self.at - 1][-1][0]

    def roll(self, sides):
        return self.choose((face, 1 / sides) for face in range(1, sides + 1))

    def pool(self, pool):
        found = totals(pool, self.depth)
        return self.choose(zip(found.outcomes, found.probabilities, strict=True))

    def run_stage(self, rule, arguments):
        key = (rule, arguments, *self.states)
        if key not in self.known:
            outer = self.path, self.at, self.states, self.changes
            self.known[key] = self.outcomes(rule, arguments, self.states)
            self.path, self.at, self.states, self.changes = outer
        answer, changes = self.choose(self.known[key].items())
        for change in changes:
            self.record(change)
        return answer

    def outcomes(self, rule, arguments, states):
        """The chance of each answer with its changes."""
        found, path = Counter(), []
        while True:
            self.path, self.at, self.states, self.changes = path, 0, list(states), []
            self.effect_steps = 0
            answer = rule(self, *arguments)
            found[answer, tuple(self.changes)] += prod(left[-1][1] for left in path)
            while path and len(path[-1]) == 1:
                path.pop()
            if not path:
                return found
            path[-1].pop()
