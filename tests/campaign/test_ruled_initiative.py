"""The GM's scores hold, and every die is shown, whatever `order_initiative` does."""

import pytest

from dplus.campaign.campaign import Campaign
from dplus.dice.sources import RandomDice

HOOK = "@hookimpl\ndef order_initiative(fighters, dice, referee):\n    return "
CARDS = "[[it] for it in sorted(fighters, key=lambda it: -dice.roll(54))]"
HOOKS = [
    CARDS,
    "[[it] for it in sorted(fighters, key=lambda it: it.name)]",
    "[[it] for it in sorted(fighters, key=lambda it: (referee.initiative(it) * 0, dice.roll(54)))]",
]


@pytest.fixture
def under(saga, house_rule):
    def make(answer):
        saga.campaign = Campaign.open(saga.campaign.path, house_rule("order", HOOK + answer))
        saga.do("change_rules", add="order")
        saga.do("spawn", who="marine")
        return saga

    return make


def order(saga):
    return [name for step in saga.fight["order"] for name in step]


@pytest.mark.parametrize("hook", HOOKS)
@pytest.mark.parametrize(("score", "place"), [(99, 0), (0, -1)])
def test_a_score_holds_at_the_start_in_the_fight_and_on_joining(under, hook, score, place):
    saga = under(hook)
    for seed, who in enumerate(("Anne", "Jean", "Marine")):
        saga.do("start_combat", RandomDice(seed), initiative={who: score})
        assert (order(saga)[place], saga.fight["initiative"][who]) == (who, score)
        saga.campaign.undo()
        saga.do("start_combat", RandomDice(seed))
        others = [name for name in order(saga) if name != who]
        # With no face given, any die would be refused.
        saga.do("set_initiative", who=who, score=score)
        assert order(saga) == ([who, *others] if place == 0 else [*others, who])
        saga.do("leave_combat", who=who)
        saga.do("join_combat", who=who, initiative={who: score})
        assert order(saga) == ([who, *others] if place == 0 else [*others, who])
        saga.do("end_combat")


def test_a_newcomer_s_draw_is_shown_and_passes_no_ruling(under):
    saga = under(CARDS)
    saga.do("start_combat", [30, 20, 10])
    saga.do("set_initiative", who="Marine", score=99)
    event = saga.do("join_combat", [5, 6, 54], who="deckhand")
    assert [die.face for it in event.steps for part in it.parts for die in part.dice] == [5, 6, 54]
    assert order(saga) == ["Marine", "Deckhand", "Anne", "Jean"]


def test_the_retired_come_back_to_their_place_without_a_draw(under):
    saga = under(CARDS)
    saga.do("start_combat", [30, 10, 20])
    saga.do("retire", who="Marine")
    saga.do("recall", who="Marine")
    assert order(saga) == ["Anne", "Marine", "Jean"]


def test_a_hook_that_reads_scores_its_own_way_is_obeyed(under):
    saga = under("[[it] for it in sorted(fighters, key=referee.initiative)]")
    saga.do("start_combat", initiative={"Anne": 5, "Jean": 3, "Marine": 9})
    saga.do("set_initiative", who="Jean", score=99)
    assert order(saga) == ["Anne", "Marine", "Jean"]
