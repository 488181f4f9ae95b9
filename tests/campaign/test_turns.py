"""The tracker follows the turns that plugins plan, and shows what each drew for initiative."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from dplus import (
    Attack,
    Campaign,
    DplusError,
    PluginError,
    RandomDice,
    Setting,
    build_action,
    export_campaign,
    import_campaign,
    odds_of,
    use_language,
)
from tests.campaign.conftest import Saga

PACK = """
[items.tonic]
tags = ["potion"]
effect = "heal self 1"
[powers.quick]
tier = 1
effect = "on initiative: add 2"
[actions.call]
effect = "summon bo"
[conditions.hasted]
[traits.nimble]
effect = "on turn start: apply hasted to self for 1 round"
[schools.sparks]
characteristic = "mental"
[spells.spark]
school = "sparks"
tier = 1
difficulty = 2
""" + "".join(
    f"""[npcs.{id}]
characteristics = {{ physique = 8, social = 8, mental = 8 }}
skills = {{ brawl = 4, sparks = 2 }}
items = ["tonic"]
{more}
"""
    for id, more in {"ann": "", "bo": "", "cy": 'powers = ["quick"]\ntraits = ["nimble"]'}.items()
)
# In classic, a 5 hits one who does not defend, and the fist deals 1.
PUNCH = [5, 1]


@pytest.fixture
def play(tmp_path, house_rule, monkeypatch):
    def make(*house_rules, code="", **options):
        library = house_rule("mine", code, PACK)
        setting = Setting("core", "classic", (*house_rules, "mine"), options)
        saga = Saga(Campaign.create(tmp_path / "turns.dplus", setting, library))
        monkeypatch.setenv("DPLUS_CAMPAIGN", str(saga.campaign.path))
        for name in ("ann", "bo", "cy"):
            saga.do("spawn", who=name)
        return saga

    return make


def punch(saga, who, target, dice=PUNCH):
    return saga.do("attack", dice, who=who, targets=target, undefended=True)


def told(event, kind):
    return [str(step.text) for step in event.result.steps if step.kind == kind]


def left(saga):
    return {name: it["left"] for name, it in saga.fight["actions"].items()}


def exported(saga, tmp_path):
    (file := tmp_path / "export.toml").write_text(export_campaign(saga.campaign), encoding="utf-8")
    return Saga(import_campaign(file, tmp_path / "again.dplus"))


def test_a_fighter_has_acted_once_no_action_is_left(play, cli):
    saga = play("two_actions")
    saga.open_fight({"Ann": 9, "Bo": 1})
    assert "action 1 of 2" in cli("combat", "show").out
    first = punch(saga, "Ann", "Bo")
    assert (told(first, "warning"), told(first, "note")) == ([], ["Ann has 1 action left."])
    assert saga.fight["actions"] == {"Ann": {"planned": 2, "taken": 1, "left": 1}}
    assert saga.fight["acted"] == []
    assert "action 2 sur 2" in cli("combat", "show", "--lang", "fr").out
    assert told(punch(saga, "Ann", "Bo"), "warning") == []
    assert saga.fight["acted"] == ["Ann"]
    assert told(punch(saga, "Ann", "Bo"), "warning") == ["Ann has no action left this turn."]
    assert saga.life("Bo") == 32 - 3
    saga.do("next_turn")
    assert left(saga) == {"Bo": 2}


def test_a_shared_step_lands_when_all_are_done(play):
    saga = play("two_actions")
    saga.open_fight({"Ann": 5, "Bo": 5})
    for who, target in (("Ann", "Bo"), ("Bo", "Ann"), ("Ann", "Bo")):
        punch(saga, who, target)
        assert (saga.life("Ann"), saga.life("Bo")) == (32, 32)
    saga.do("next_turn", who="Bo")
    assert (saga.life("Ann"), saga.life("Bo"), saga.fight["round"]) == (31, 30, 2)


@pytest.mark.parametrize("bo", [1, 9])
def test_the_odds_and_the_roll_take_the_penalty_of_a_second_action(play, bo):
    saga = play("two_actions", further_action_penalty=2)
    saga.open_fight({"Ann": 9, "Bo": bo})

    def hit(who, target):
        return odds_of(saga.campaign.view().roster(), Attack(who, target, undefended=True)).hit

    assert hit("Ann", "Bo") == Fraction(6, 8)
    punch(saga, "Ann", "Bo")
    assert (hit("Ann", "Bo"), hit("Bo", "Ann")) == (Fraction(4, 8), Fraction(6, 8))
    steps = punch(saga, "Ann", "Bo", [4]).result.steps
    assert (-2, "Action number 2") in [(it.value, str(it.label)) for s in steps for it in s.parts]
    assert "actions_taken" not in str(saga.documents)
    saga.do("next_turn")
    assert hit("Ann", "Bo") == Fraction(6, 8)


def test_a_turn_survives_undo_an_export_and_a_recall(play, tmp_path):
    saga = play("two_actions", one_spell_a_turn=True)
    saga.open_fight({"Ann": 5, "Bo": 5})
    saga.do("cast", [4], who="Ann", spell="spark")
    punch(saga, "Ann", "Bo")
    saga.campaign.undo()
    saga.do("retire", who="Ann")
    saga.do("recall", who="Ann")
    saga = exported(saga, tmp_path)
    assert left(saga) == {"Ann": 1, "Bo": 2}
    improvised = saga.do("cast", [4], who="Ann", spell="sparks", tier=1, vs=5)
    assert told(improvised, "warning") == [
        "Sparks takes Ann past a limit of this turn (spell: 1 at most)."
    ]


def test_costs_are_counted_and_the_gm_is_only_warned(play):
    saga = play(code="@hookimpl\ndef plan_turn(): return Turn(2, {'spell': 2, 'potion': 0})")
    saga.open_fight({"Ann": 9, "Bo": 1})
    saga.do("use", who="Ann", what="tonic")
    assert left(saga) == {"Ann": 2}
    punch(saga, "Ann", "Bo")
    assert told(saga.do("cast", [4], who="Ann", spell="spark"), "warning") == [
        "Spark takes 2 actions, and Ann has 1 left this turn."
    ]
    assert "action" not in str(told(saga.do("use", who="Ann", what="tonic"), "warning"))


def test_a_wrapper_alone_sees_what_the_start_of_the_turn_did(play):
    saga = play(
        code="""
@hookimpl(wrapper=True)
def plan_turn(fighter):
    turn = yield
    return turn._replace(actions=turn.actions + fighter.has("hasted"))"""
    )
    saga.open_fight({"Ann": 5, "Cy": 5})
    assert left(saga) == {"Ann": 1, "Cy": 2}


def test_a_rolled_turn_is_rolled_once_and_none_keeps_nobody_waiting(play, cli):
    saga = play(code="@hookimpl\ndef plan_turn(dice): return Turn(dice.roll(3) - 1)")
    saga.open_fight({"Ann": 5, "Bo": 5}, dice=[2, 1])
    assert (left(saga), saga.fight["acted"]) == ({"Ann": 1, "Bo": 0}, ["Bo"])
    assert "no action" in cli("combat", "show").out
    punch(saga, "Ann", "Bo")
    assert saga.life("Bo") == 31
    assert "Ann’s turn" in cli("combat", "next", "--dice", "4").err


def test_a_game_without_these_hooks_stores_nothing_new(play):
    saga = play()
    saga.open_fight({"Ann": 9, "Bo": 1})
    punch(saga, "Ann", "Bo")
    assert not {"turns", "labels", "deal"} & saga.documents["encounter"].keys()
    assert saga.fight["actions"] == {"Ann": {"planned": 1, "taken": 1, "left": 0}}


@pytest.fixture
def dealt(play):
    """Ann has the 7 of clubs, and Bo the queen of spades."""
    saga = play("card_initiative")
    started = saga.do("start_combat", [7, 50], who=["Ann", "Bo"])
    assert "Order: Bo (Q♠), Ann (7♣)" in told(started, "outcome")
    return saga


def test_a_label_is_shown_translated_and_kept(dealt, cli, tmp_path):
    assert "Q♠ (12)" in cli("combat", "show").out
    again = exported(dealt, tmp_path)
    with use_language("fr"):
        assert again.fight["labels"] == {"Ann": "7♣", "Bo": "D♠"}


@pytest.mark.parametrize("faces", [[1, 50], [50, 1]])
def test_no_unseen_card_parts_two_scores_that_the_gm_made_equal(play, faces):
    saga = play("card_initiative")
    saga.open_fight({"Ann": 9, "Bo": 9}, faces)
    assert sorted(saga.fight["turn"]) == ["Ann", "Bo"]


def test_the_gm_gives_the_scores_of_a_new_round_and_of_no_other_turn(dealt):
    with pytest.raises(DplusError, match="No initiative is rolled now for Ann"):
        dealt.do("next_turn", initiative={"Ann": 13})
    dealt.do("next_turn")
    dealt.do("next_turn", [1, 1], initiative={"Ann": 13, "Bo": 4})
    assert (dealt.fight["round"], dealt.fight["turn"]) == (2, ["Ann"])
    assert (dealt.fight["initiative"], dealt.fight["labels"]) == ({"Ann": 13, "Bo": 4}, {})


def test_one_who_was_away_for_the_deal_draws_on_coming_back(dealt):
    dealt.do("retire", who="Ann")
    dealt.do("next_turn", [12])
    dealt.do("recall", [3], who="Ann")
    assert dealt.fight["labels"] == {"Bo": "Q♣", "Ann": "3♣"}
    assert dealt.fight["order"] == [["Bo"], ["Ann"]]


def test_each_round_deals_anew_and_undo_takes_it_back(dealt):
    dealt.do("next_turn")
    dealt.do("next_turn", [2, 12])
    assert dealt.fight["labels"] == {"Bo": "2♣", "Ann": "K♣"}
    dealt.campaign.undo()
    assert dealt.fight["labels"] == {"Ann": "7♣", "Bo": "Q♠"}


@pytest.mark.parametrize(
    ("face", "label", "score", "place"),
    [(7, "8♣", 10, 1), (4, "4♣", 6, 2), (17, "5♦", 7, 1), (50, "K♠", 15, 0)],
)
def test_a_newcomer_draws_one_of_the_cards_that_are_left(dealt, face, label, score, place):
    dealt.do("join_combat", [face], who="Cy")
    assert dealt.fight["labels"] == {"Ann": "7♣", "Bo": "Q♠", "Cy": label}
    assert dealt.fight["initiative"] == {"Ann": 7, "Bo": 12, "Cy": score}
    assert dealt.fight["order"].index(["Cy"]) == place


def test_one_who_leaves_and_comes_back_has_the_same_card(dealt):
    dealt.do("leave_combat", who="Ann")
    assert dealt.fight["labels"] == {"Bo": "Q♠"}
    dealt.do("join_combat", [7], who="Cy")
    dealt.do("join_combat", who="Ann")
    assert dealt.fight["labels"] == {"Ann": "7♣", "Bo": "Q♠", "Cy": "8♣"}
    assert dealt.fight["order"] == [["Bo"], ["Cy"], ["Ann"]]


def test_a_ruled_score_replaces_the_card(dealt):
    dealt.do("set_initiative", who="Ann", score=13)
    assert (dealt.fight["labels"], dealt.fight["order"]) == ({"Bo": "Q♠"}, [["Ann"], ["Bo"]])
    dealt.do("end_combat")
    dealt.do("start_combat", [1, 1], who=["Ann", "Bo"], initiative={"Ann": 5, "Bo": 9})
    dealt.do("join_combat", [3], who="Cy")
    assert dealt.fight["labels"] == {"Cy": "5♣"}
    assert dealt.fight["order"] == [["Bo"], ["Cy"], ["Ann"]]


def test_a_ruled_score_is_not_misled_by_the_summoned(dealt):
    dealt.do("use", who="Bo", what="call")
    dealt.do("join_combat", who="Cy", initiative={"Cy": 5})
    assert dealt.fight["order"] == [["Bo"], ["Bo 2"], ["Ann"], ["Cy"]]


TOKENS = """
@hookimpl
def order_initiative(fighters, dice, referee):
    drawn = {it: dice.total("2d6") for it in fighters}
    for who, total in drawn.items():
        referee.label_initiative(who, f"[b]<i>{total}")
    return [[it] for it in sorted(drawn, key=drawn.get)]
"""


def test_labels_without_scores_stay_text_and_place_a_newcomer(play, cli):
    saga = play(code=TOKENS)
    saga.do("start_combat", [4, 5, 1, 2], who=["Ann", "Bo"])
    joined = saga.do("join_combat", [3, 3], who="Cy")
    assert "Cy draws initiative: [b]<i>6" in told(joined, "note")
    assert (saga.fight["order"], saga.fight["initiative"]) == ([["Bo"], ["Cy"], ["Ann"]], {})
    assert "[b]<i>9" in cli("combat", "show").out


def test_only_the_order_can_label(play):
    saga = play(
        code="@hookimpl\ndef plan_turn(fighter, referee): referee.label_initiative(fighter, 'x')"
    )
    with pytest.raises(PluginError) as caught:
        saga.open_fight({"Ann": 9, "Bo": 1})
    assert "only order_initiative" in str(caught.value.problems[0].message)


@pytest.mark.parametrize("seed", range(4))
def test_any_fight_keeps_its_cards_in_order_and_its_turns_whole(play, tmp_path, seed):
    saga, random = play("two_actions", "card_initiative", suits_break_ties=seed < 2), Random(seed)
    saga.campaign.perform(build_action("start_combat", {}), RandomDice(seed))
    for _step in range(40):
        who, other = random.sample(sorted(saga.campaign.view().characters) * 2, 2)
        actor = random.choice(saga.fight["turn"] or [who])
        name, fields = random.choice(
            [
                *[("attack", {"who": actor, "targets": other})] * 3,
                *[("next_turn", {})] * 2,
                ("next_turn", {"who": who}),
                ("join_combat", {"who": who}),
                ("join_combat", {"who": "cy"}),
                ("join_combat", {"who": "2 bo"}),
                ("leave_combat", {"who": who}),
                ("set_initiative", {"who": who, "score": random.randint(1, 15)}),
            ]
        )
        with suppress(DplusError):
            saga.campaign.perform(build_action(name, fields), RandomDice(random.randrange(999)))
        fight = saga.fight
        scores = [fight["initiative"][it] for step in fight["order"] for it in step]
        assert scores == sorted(scores, reverse=True)
        assert len(set(fight["labels"].values())) == len(fight["labels"])
        assert set(fight["acted"]) == {it for it, count in left(saga).items() if not count}
    assert exported(saga, tmp_path).campaign.view().encounter == saga.campaign.view().encounter
