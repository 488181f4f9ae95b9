from dataclasses import replace

import pytest

from dplus.base.errors import DplusError
from dplus.dice.sources import RandomDice
from dplus.rules.actions.combat import Attack, Fight
from dplus.rules.actions.magic import Use
from dplus.rules.mechanics.tactics import Tactics
from tests.odds.writing import entry, npc

SAPPER = entry("items", "sap", effect="on roll: drain target 1") + npc("a", items=["sap"])


def told(result):
    return [str(step.text) for step in result.steps]


def test_an_ally_who_starts_down_and_is_healed_takes_turns(arena):
    salve = entry("items", "salve", used_up=True, effect="heal target 99")
    roster = arena(salve + npc("a", life=99, items=["salve"]) + npc("b") + npc("foe", life=99))
    down = roster.character("b")
    roster.characters["b"] = replace(down, state=down.state._replace(life_lost=24))
    fight = Fight(("a", "b"), "foe", tactics=Tactics(use="heal"), rounds=2)
    assert any(it.startswith("b attacks foe") for it in told(roster.perform(fight, RandomDice(1))))


def test_a_defence_spends_what_a_drain_leaves(arena):
    """Of 4 will, 1 is drained. Will goes in twos, so 2 buy the +1 that ties the dodge."""
    roster = arena(SAPPER + npc("b", will=4))
    assert not roster.perform(Attack("a", "b", their_will=4), [4, 3]).hit
    assert roster.characters["b"].state.will_spent == 3


def test_a_defence_that_was_never_affordable_is_refused(arena):
    with pytest.raises(DplusError, match="needs 6"):
        arena(SAPPER + npc("b", will=4)).perform(Attack("a", "b", their_will=6), [4, 3])


def test_a_drain_does_not_refuse_the_fight(arena):
    roster = arena(SAPPER + npc("b", will=1), "v2")
    fight = Fight("a", "b", their_tactics=Tactics(will="defence"))
    assert roster.perform(fight, RandomDice(1)).ending != "unfinished"


@pytest.mark.parametrize(
    ("effect", "value"), [("heal self 1d4", 24), ("restore self 1d4", 12), ("gain 1d4 luck", 2)]
)
def test_a_full_pool_is_said_to_stay_as_it_is(arena, effect, value):
    pack = entry("counters", "luck", start=2, maximum=2) + entry("items", "tonic", effect=effect)
    result = arena(pack + npc("a", items=["tonic"])).perform(Use("a", "tonic"), [3])
    last = result.steps[-1]
    assert str(last.text).endswith(f"stays at {value}")
    assert [die.face for part in last.parts for die in part.dice] == [3]
