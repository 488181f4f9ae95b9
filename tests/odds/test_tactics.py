from dataclasses import replace

import pytest

from dplus.base.errors import DplusError
from dplus.dice.sources import RandomDice
from dplus.rules.character.state import ActiveCondition
from dplus.rules.mechanics.purposes import purpose_of
from dplus.rules.mechanics.tactics import Tactics, choose_deed
from dplus.rules.runtime.play import Play
from tests.odds.writing import entry, npc


def spell(id, tier, effect):
    return entry("spells", id, school="arts", tier=tier, difficulty=5, effect=effect)


PACK = "".join(
    [
        entry("schools", "arts", characteristic="mental"),
        entry("conditions", "stunned", prevents=["action", "defence"]),
        entry("conditions", "warded", effect="on hurt: add -1"),
        spell("spark", 1, "damage target 1"),
        spell("blast", 2, "damage target lethal"),
        spell("daze", 3, "apply stunned to target for 2 rounds"),
        spell("mend", 1, "heal target 1d4"),
        spell("ward", 1, "apply warded to target for 3 rounds"),
        spell("light", 1, "restore target 1"),
        entry("items", "tonic", used_up=True, effect="heal self 2"),
        npc("mage", life=10, will=10, skills={"arts": 2}, items=["tonic"]),
        npc("friend", life=10),
        npc("foe", will=3),
    ]
)
HURT, STUNNED = {"life_lost": 5}, {"conditions": (ActiveCondition("stunned"),)}
WARDED = {"conditions": (ActiveCondition("warded"),)}


@pytest.fixture
def choice(arena):
    def choose(tactics, theirs=Tactics(), ruleset="classic", **states):
        roster = arena(PACK, ruleset)
        people = [roster.character(name) for name in ("mage", "friend", "foe")]
        people = [replace(it, state=it.state._replace(**states.get(it.name, {}))) for it in people]
        play = Play(roster.game, people, RandomDice(0), explain=False)
        mage, friend, foe = play.fighters
        move = choose_deed(play, mage, foe, (mage, friend), tactics, theirs)
        return move.means.id, move.target.name, move.will, move.their_will

    return choose


def test_purposes_are_read_from_effects(arena):
    content = arena(PACK).game.content
    purposes = {id: purpose_of(content, it) for id, it in content.spells.items()}
    assert {id: it and it.kind for id, it in purposes.items()} == {
        **dict.fromkeys(("spark", "blast", "daze"), "harm"),
        **{"mend": "heal", "ward": "boost", "light": None},
    }


@pytest.mark.parametrize(
    ("tactics", "states", "expected"),
    [
        (Tactics(), {"mage": HURT}, ("fists", "foe")),
        (Tactics(cast="harm"), {"friend": HURT}, ("daze", "foe")),
        (Tactics(cast="harm"), {"foe": STUNNED}, ("blast", "foe")),
        (Tactics(cast="harm"), {"mage": {"will_spent": 5}}, ("spark", "foe")),
        (Tactics(cast="harm"), {"mage": {"will_spent": 8}}, ("fists", "foe")),
        (Tactics(cast="harm", only="Spark"), {}, ("spark", "foe")),
        (Tactics(cast="always"), {"friend": HURT}, ("mend", "friend")),
        (Tactics(cast="heal", heal_at=49), {"friend": HURT}, ("fists", "foe")),
        (Tactics(cast="heal"), {"friend": {"life_lost": 11}}, ("fists", "foe")),
        (Tactics(cast="always"), {}, ("ward", "mage")),
        (Tactics(cast="always"), {"mage": WARDED}, ("daze", "foe")),
        (Tactics(use="heal"), {"mage": HURT}, ("tonic", "mage")),
        (Tactics(use="heal"), {"friend": HURT}, ("fists", "foe")),
        (Tactics(use="heal"), {"mage": {**HURT, "used_up": ("tonic",)}}, ("fists", "foe")),
    ],
)
def test_what_is_chosen(choice, tactics, states, expected):
    assert choice(tactics, **states)[:2] == expected


def test_will_follows_the_edition_and_what_is_left(choice):
    eager = Tactics(will="always", will_steps=3)
    assert choice(eager, eager)[2:] == (6, 2)
    assert choice(eager, eager, "v2")[2:] == (1, 1)
    assert choice(Tactics(will="defence"), Tactics(will="attack"))[2:] == (0, 0)
    assert choice(eager, eager, foe=STUNNED)[2:] == (6, 0)
    # The blast itself takes 6 of the mage's 10.
    assert choice(replace(eager, cast="harm", only="blast"))[2] == 4


@pytest.mark.parametrize(
    "wrong", [{"cast": "often"}, {"heal_at": 100}, {"will_steps": 0}, {"only": "spark"}]
)
def test_senseless_tactics_are_refused(wrong):
    with pytest.raises(DplusError):
        Tactics(**wrong)


def test_an_unknown_spell_is_refused(choice):
    with pytest.raises(DplusError, match="spark"):
        choice(Tactics(cast="harm", only="sparc"))
