"""The journal, undo and redo, and the guards that a server needs."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from dplus import DplusError, RandomDice, use_language
from dplus.campaign.campaign import StaleRevision
from dplus.campaign.exports import export_campaign, import_campaign
from dplus.campaign.registry import ACTIONS, action_schema, build_action
from dplus.campaign.storage import changes
from dplus.rules.actions.gm.pools import Hurt

WHO = st.sampled_from(["Anne", "jean", "marine", "Marine 1"])
SMALL = st.integers(1, 6)
GEAR = st.sampled_from(["tonic", "pistol", "cutlass"])
CONDITION = st.sampled_from(["shaken", "bleeding", "fever"])
NPC = {"name": "Cook", "universe": "corsairs", "kind": "npc"} | {
    "characteristics": {"physique": 6, "social": 6, "mental": 6}
}
FIELDS = {
    "roll": {"expression": "2d6"},
    "check": {"who": WHO, "skill": "dodge", "vs": SMALL, "will": st.integers(0, 1)},
    "oppose": {"who": WHO, "skill": "dodge", "other": WHO, "their_skill": "brawl"},
    "attack": {"who": WHO, "targets": WHO},
    "fight": {"side": WHO, "against": "2 deckhands"},
    "cast": {"who": "Anne", "spell": "drowning_word", "targets": WHO},
    "use": {"who": WHO, "what": "tonic"},
    "draw": {"table": "plunder", "who": WHO},
    **{name: {"who": WHO, "amount": SMALL} for name in ("hurt", "heal", "drain", "restore")},
    "move_counter": {"who": WHO, "counter": "coins", "amount": st.integers(-3, 3)},
    **{name: {"who": WHO} for name in ("kill", "retire", "recall", "join_combat", "leave_combat")},
    "apply_condition": {"who": WHO, "condition": CONDITION, "rounds": st.none() | SMALL},
    "clear_condition": {"who": WHO, "condition": CONDITION},
    "overrule": {
        "who": WHO,
        "what": st.sampled_from(["life", "dodge", "max_life"]),
        "value": SMALL,
    },
    **{name: {"who": WHO, "what": GEAR} for name in ("give", "take")},
    "award_xp": {"party": WHO, "amount": 20},
    "spend_xp": {"who": WHO, "what": st.sampled_from(["helm", "mental"])},
    "invent_skill": {"who": WHO, "name": "Fiddle", "characteristic": "social"},
    **{name: {} for name in ("end_scene", "next_turn", "end_combat")},
    **{name: {"days": SMALL} for name in ("pass_time", "rest")},
    "add_character": {"character": NPC},
    "spawn": {"who": "2 marines"},
    "edit_character": {"who": WHO, "notes": st.text("a\r\n'é", max_size=4)},
    "change_rules": {"options": st.fixed_dictionaries({"starting_pools.life": SMALL})},
    "note": {"text": st.text(min_size=1, max_size=5)},
    "start_combat": {"initiative": st.sampled_from([{}, {"Anne": 7, "Jean": 7}])},
    "set_initiative": {"who": WHO, "score": st.sampled_from([1, 7, 20])},
}


def actions(*names):
    def fields(name):
        given = FIELDS[name].items()
        return {key: it if isinstance(it, st.SearchStrategy) else st.just(it) for key, it in given}

    return st.one_of(st.tuples(st.just(it), st.fixed_dictionaries(fields(it))) for it in names)


def test_any_run_undone_gives_the_first_state_and_redone_the_last(start, tmp_path):
    files, played = count(), set()

    class History(RuleBasedStateMachine):
        """The model is a plain list of whole states."""

        def __init__(self):
            super().__init__()
            self.saga = start("v2", "anne", "jean", file=f"{next(files)}.dplus")
            self.past, self.future = [self.saga.documents], []

        @rule(run=st.lists(actions(*FIELDS), min_size=1, max_size=5), seed=st.integers(0, 99))
        def act(self, run, seed):
            for name, fields in run:
                try:
                    self.saga.do(name, RandomDice(seed), **fields)
                except DplusError as error:
                    assert "damaged" not in str(error)
                else:
                    played.add(name)
                    self.past, self.future = [*self.past, self.saga.documents], []

        @rule(
            opening=actions("start_combat"),
            run=st.lists(actions("attack", "next_turn", "join_combat", "cast"), max_size=4),
        )
        def fight(self, opening, run):
            self.act([opening, *run], len(run))

        @precondition(lambda self: len(self.past) > 1)
        @rule()
        def undo(self):
            self.saga.campaign.undo()
            self.future.append(self.past.pop())

        @precondition(lambda self: self.future)
        @rule()
        def redo(self):
            self.saga.campaign.redo()
            self.past.append(self.future.pop())

        @invariant()
        def agrees_with_the_model(self):
            assert self.saga.documents == self.past[-1]
            assert self.saga.campaign.view().can_redo == bool(self.future)
            assert len(self.saga.campaign.events(None)) == 2 + len(self.past) - 1

        def teardown(self):
            """All the way back and forth, on a copy that went through TOML."""
            export = tmp_path / "export.toml"
            export.write_bytes(export_campaign(self.saga.campaign).encode())
            self.saga.campaign = import_campaign(export, tmp_path / f"{next(files)}.dplus")
            while len(self.past) > 1:
                self.undo()
                assert self.saga.documents == self.past[-1]
            while self.future:
                self.redo()
                assert self.saga.documents == self.past[-1]

    run_state_machine_as_test(History, settings=settings(max_examples=15, stateful_step_count=15))
    assert len(played) >= 18


DOCUMENTS = st.dictionaries(
    st.sampled_from("abcd"),
    st.recursive(
        st.integers(0, 2), lambda it: st.dictionaries(st.sampled_from("abcd"), it), max_leaves=6
    ),
)


@given(DOCUMENTS, DOCUMENTS)
def test_changes_lead_from_either_side_to_the_other(before, after):
    changed = json.loads(json.dumps(changes.differences(before, after)))
    documents = json.loads(json.dumps(before))
    changes.apply(documents, changed, forward=True)
    assert documents == after
    changes.apply(documents, changed, forward=False)
    assert documents == before


def test_undo_puts_a_skill_back_in_its_place(saga):
    saga.do("overrule", who="Anne", what="dodge", value=0)
    saga.campaign.undo()
    assert list(saga.sheet("Anne")["skills"]) == ["cutlass", "dodge", "rigging", "tidecalling"]


def test_an_event_keeps_only_the_fields_that_changed(saga):
    saga.do("hurt", who="Anne", amount=1)
    event = saga.do("hurt", who="Anne", amount=2)
    with saga.campaign.database.reading() as tables:
        assert tables.event(event.id).record["changes"] == [
            {"path": ["character/1", "sheet", "state", "life_lost"], "before": 1, "after": 3}
        ]


def test_a_new_action_ends_the_redos_but_the_log_remembers(saga):
    campaign = saga.campaign
    saga.do("hurt", who="Anne", amount=1)
    campaign.undo()
    saga.do("hurt", who="Anne", amount=2)
    with pytest.raises(DplusError, match="nothing to redo"):
        campaign.redo()
    assert [it.undone for it in campaign.events(undone=True)] == [False, False, True, False]
    assert [campaign.undo().id for _thrice in range(3)] == [4, 2, 1]
    with pytest.raises(DplusError, match="nothing to undo"):
        campaign.undo()
    assert [campaign.redo().id for _thrice in range(3)] == [1, 2, 4]


def test_events_come_in_pages(saga):
    for number in range(5):
        saga.do("note", text=str(number))
    page = saga.campaign.events(3)
    assert [it.id for it in page] == [5, 6, 7]
    assert [it.id for it in saga.campaign.events(3, before=page[0].id)] == [2, 3, 4]


def test_a_stored_event_is_the_result_in_any_language(saga):
    result = saga.do("attack", [9, 2, 2], who="Anne", targets="Jean").result
    (event,) = saga.campaign.events(1)
    assert event.facts["damage"] == 2
    with use_language("fr"):
        assert "touche" in str(event.summary)
        assert [it.to_json() for it in event.steps] == [it.to_json() for it in result.steps]


def test_a_stale_revision_is_refused(saga):
    campaign, seen = saga.campaign, saga.campaign.revision
    campaign.perform(Hurt("Anne", 1), expected_revision=seen)
    with pytest.raises(StaleRevision):
        campaign.perform(Hurt("Anne", 1), expected_revision=seen)
    campaign.undo(expected_revision=seen + 1)
    with pytest.raises(StaleRevision):
        campaign.redo(expected_revision=seen)
    assert saga.life("Anne") == 7


def test_a_repeated_request_applies_nothing_twice(saga):
    campaign, seen = saga.campaign, saga.campaign.revision

    def click(_number):
        return campaign.perform(Hurt("Anne", 1), expected_revision=seen, request_id="a")

    with ThreadPoolExecutor(8) as pool:
        events = list(pool.map(click, range(8)))
    assert sorted(it.repeated for it in events) == [False] + [True] * 7
    assert (saga.life("Anne"), {it.id for it in events}) == (6, {3})
    assert [campaign.undo(request_id="b").id for _twice in range(2)] == [3, 3]
    assert len(campaign.events()) == 2
    with pytest.raises(DplusError, match="another action"):
        campaign.perform(Hurt("Anne", 2), request_id="a")


def test_the_game_is_loaded_again_only_when_the_settings_change(saga):
    game, view = saga.campaign.game, saga.campaign.view()
    saga.do("hurt", who="Anne", amount=1)
    assert saga.campaign.game is game
    assert view.characters["Anne"].state.life_lost == 0
    saga.do("change_rules", options={"round_seconds": 6})
    assert saga.campaign.game.rules["round_seconds"] == 6


@pytest.mark.parametrize(
    ("name", "data", "fault"),
    [
        ("hrut", {}, "Did you mean hurt"),
        ("hurt", {"who": "Anne"}, "amount: This field is missing"),
        ("hurt", {"who": "Anne", "amount": True}, "amount: This value is of the wrong kind"),
        ("hurt", {"who": "Anne", "amount": 1, "amout": 1}, "Did you mean amount"),
    ],
)
def test_unchecked_data_is_refused_by_field(name, data, fault):
    with pytest.raises(DplusError, match=fault):
        build_action(name, data)


def test_every_action_has_a_schema():
    assert {action_schema(name)["type"] for name in ACTIONS} == {"object"}
