"""The odds of an action are those of really playing it, whatever state the fight is in."""

import json
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from dplus import DplusError
from dplus.campaign.draft import Draft
from dplus.campaign.playing import play
from dplus.campaign.registry import build_action
from dplus.dice.sources import DiceSource, RandomDice
from dplus.odds.action_odds import odds_of


class OneMoreDieError(BaseException):
    pass


class Faces(DiceSource):
    def __init__(self, faces):
        self.left = list(faces)

    def roll(self, sides):
        if not self.left:
            raise OneMoreDieError(sides)
        return self.left.pop(0)


def played_every_way(view, library, action):
    """Each result's chance, by playing on the campaign with every face of every die."""
    found, pending = Counter(), [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        try:
            found[play(Draft(view, view.pinned, Faces(faces), library, {}), action)] += chance
        except OneMoreDieError as wanted:
            (sides,) = wanted.args
            pending += [((*faces, face + 1), chance / sides) for face in range(sides)]
    return dict(found)


def answer(ask, *arguments):
    try:
        return ask(*arguments)
    except DplusError as error:
        return str(error)


def deed(random, who, other):
    return random.choice(
        [
            ("attack", {"who": who, "targets": other, "weapon": "fists"}),
            ("attack", {"who": who, "targets": other, "weapon": "fists"}),
            ("check", {"who": who, "skill": "mental", "vs": 5, "will": 2 if who == "Rufus" else 0}),
            ("oppose", {"who": who, "skill": "social", "other": other, "their_skill": "social"}),
            ("use", {"who": who, "what": "tonic"}),
        ]
    )


def stir(saga, random, names):
    who, other = random.sample(names, 2)
    scores = {name: random.choice((1, 1, 2)) for name in names}
    action, fields = random.choice(
        [
            *(deed(random, who, other) for _likelier in range(8)),
            *[("start_combat", {"who": names, "initiative": scores})] * 3,
            *((it, {"who": who}) for it in ("retire", "recall", "recall", "leave_combat")),
            ("join_combat", {"who": who, "initiative": {who: 1}}),
            ("give", {"who": who, "what": "tonic"}),
            ("heal", {"who": who, "amount": 9}),
            ("next_turn", {}),
            ("end_combat", {}),
        ]
    )
    with suppress(DplusError):
        saga.do(action, RandomDice(random.random()), **fields)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("cast", [("v2", "anne", "jean"), ("classic", "pedro", "rufus")])
def test_odds_are_the_enumeration_of_play_in_any_state(start, library, cast, seed):
    saga, random = start(*cast), Random(seed)
    saga.do("spawn", who="marine")
    names = list(saga.campaign.view().characters)
    for name in names:
        saga.do("give", who=name, what="tonic")
    saga.do("start_combat", initiative=dict.fromkeys(names, 1))
    weighed = 0
    for _state in range(8):
        for _action in range(2):
            stir(saga, random, names)
        view = saga.campaign.view()
        acted = list(map(view.name_of, view.encounter.acted)) if view.encounter else []
        who = random.choice(acted or names)
        name, fields = deed(random, who, random.choice([it for it in names if it != who]))
        # Doing a thing twice is what most depends on the state.
        if random.random() < 0.5:
            with suppress(DplusError):
                saga.do(name, RandomDice(random.random()), **fields)
        view, action = saga.campaign.view(), build_action(name, fields)
        odds = answer(lambda it, asked: odds_of(it.roster(), asked).results, view, action)
        assert odds == answer(played_every_way, view, library, action), action
        weighed += isinstance(odds, dict)
    assert weighed >= 2


def test_the_terminal_counts_a_held_dodge_like_any_other(named, cli):
    def second_attack(score):
        named.do("start_combat", initiative={"Anne": score, "Jean": 1})
        named.do("attack", [2, 7], who="Anne", targets="Jean")
        odds = json.loads(cli("odds", "attack", "Anne", "Jean", "--json").out)
        named.do("end_combat")
        return odds["hit"]

    assert second_attack(1) == second_attack(9)


def test_a_whole_fight_is_weighed_once_the_step_has_landed(saga):
    saga.do("start_combat", initiative={"Anne": 1, "Jean": 1})
    saga.do("attack", [9, 2, 2], who="Anne", targets="Jean")
    fight = build_action("fight", {"side": "Anne", "against": "Jean"})
    _exact, (_anne, jean) = saga.campaign.view().roster().prepare(fight)
    assert (jean.state.life_lost, saga.life("Jean")) == (2, 5)
