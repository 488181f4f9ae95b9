import pytest

from dplus import DplusError, Roster
from dplus.rules.actions.gm.pools import Hurt


def test_hurt_bypasses_effects_and_heal_stops_at_the_maximum(saga):
    saga.do("give", who="Anne", what="Buff coat")
    saga.do("hurt", who="Anne", amount=3)
    assert saga.life("Anne") == 4
    assert saga.do("hurt", [2], who="Anne", amount="1d4+1").facts == {"amount": 3}
    saga.do("heal", who="Anne", amount=50)
    assert saga.life("Anne") == 7


def test_the_gm_needs_no_campaign(saga):
    roster = Roster(saga.campaign.game)
    roster.perform(Hurt("deckhand", 2))
    assert roster.characters["Deckhand"].state.life_lost == 2


@pytest.mark.parametrize(
    ("action", "fields", "refusal"),
    [
        ("hurt", {"amount": -1}, "out of range"),
        ("heal", {"amount": 10**12}, "cannot be played"),
        ("move_counter", {"counter": "coins", "amount": -4}, "only 3"),
        ("apply_condition", {"condition": "shakn"}, "Did you mean shaken"),
        ("apply_condition", {"condition": "shaken", "rounds": 1, "days": 1}, "Choose one"),
        ("apply_condition", {"condition": "shaken", "rounds": 0}, "out of range"),
        ("clear_condition", {"condition": "shaken"}, "does not have"),
        ("give", {"what": "cutlass"}, "already carries"),
        ("give", {"what": "tonic", "in_hand": True}, "no weapon"),
        ("take", {"what": "tonic"}, "does not have"),
        ("overrule", {"what": "life", "value": 8}, "from 0 to 7"),
        ("overrule", {"what": "physique", "value": 7}, "sizes"),
        ("overrule", {"what": "coins", "value": 11}, "from 0 to 10"),
        ("overrule", {"what": "lif", "value": 1}, "Did you mean life"),
        ("edit_character", {"name": "JEAN"}, "already has Jean"),
        ("edit_character", {"notes": "\x1b[2J"}, "control character"),
    ],
)
def test_a_refusal_changes_nothing(saga, action, fields, refusal):
    before = saga.campaign.path.read_bytes()
    with pytest.raises(DplusError, match=refusal):
        saga.do(action, who="Anne", **fields)
    assert saga.campaign.path.read_bytes() == before


def test_gear_comes_and_goes(saga):
    saga.do("give", who="Anne", what="tonic", count=3)
    saga.do("give", who="Anne", what="pistol", in_hand=True)
    saga.do("use", who="Anne", what="tonic")
    saga.do("take", who="Anne", what="tonic")
    assert saga.sheet("Anne")["items"] == ["tonic"]
    assert saga.sheet("Anne")["weapons"] == ["pistol", "cutlass"]


def test_a_condition_keeps_the_longer_duration(saga):
    saga.do("apply_condition", who="Anne", condition="shaken", scenes=2)
    saga.do("apply_condition", who="Anne", condition="shaken", rounds=5)
    saga.do("end_scene")
    assert saga.sheet("Anne")["conditions"] == {"shaken": {"left": 1, "unit": "scenes"}}
    saga.do("clear_condition", who="Anne", condition="Shaken")
    assert saga.sheet("Anne")["conditions"] == {}


@pytest.mark.parametrize(
    ("what", "before", "value", "path"),
    [
        ("VIE", 7, 2, ["life"]),
        ("will", 4, 0, ["will"]),
        ("max_life", 7, 12, ["max_life"]),
        ("max will", 4, 9, ["max_will"]),
        ("xp", 0, 5, ["xp"]),
        ("social", 8, 12, ["characteristics", "social"]),
        ("social_bonus", 0, 1, ["bonuses", "social"]),
        ("Dodge", 4, 5, ["skills", "dodge"]),
        ("coins", 3, 9, ["counters", "coins"]),
    ],
)
def test_any_number_can_be_overruled_and_the_log_says_so(saga, what, before, value, path):
    saga.do("overrule", who="Anne", what=what, value=value)
    found = saga.sheet("Anne")
    for key in path:
        found = found[key]
    assert found == value
    told = str(saga.campaign.events()[-1].summary)
    assert told.startswith("The GM overrules Anne") and told.endswith(f"{before} → {value}.")


def test_only_overruling_brings_back_the_dead(saga):
    saga.do("kill", who="Jean")
    saga.do("rest", days=9)
    assert saga.sheet("Jean")["status"] == "dead"
    saga.do("overrule", who="Jean", what="life", value=1)
    assert (saga.life("Jean"), saga.sheet("Jean")["status"]) == (1, "ok")


def test_an_item_for_its_user_alone_says_so_when_it_is_aimed(saga):
    saga.do("give", who="Anne", what="tonic")
    event = saga.do("use", who="Anne", what="tonic", targets="Jean")
    assert "Tonic acts on Anne alone, whatever its target." in map(str, event.warnings)
