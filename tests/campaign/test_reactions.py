"""Reactions that are asked for with an action, and those taken after it."""

from contextlib import suppress
from random import Random

import pytest

from dplus import Attack, DplusError, RandomDice, build_action
from dplus.base.i18n import use_language
from dplus.campaign.campaign import StaleRevision
from dplus.campaign.exports import export_campaign, import_bytes
from tests.campaign import warband

MISS, HIT_FOR_4 = [2, 7], [7, 2, 4]


def offered(event):
    return [it.react for it in event.offers]


def test_a_reaction_replaces_the_event_and_one_undo_goes_before_it(band):
    saga = band(Ada="", Bo="riposte")
    before, count = saga.documents, len(saga.campaign.events(None))
    assert offered(saga.do("attack", MISS, who="Ada", targets=["Bo"])) == ["Bo=riposte"]
    event = saga.do("react", HIT_FOR_4, react=["bo=Riposte"])
    assert (event.action, event.facts["hit"], saga.life("Ada")) == ("attack", False, 16)
    assert len(saga.campaign.events(None)) == count + 1
    saga.campaign.undo()
    assert saga.documents == before
    saga.campaign.redo()
    assert saga.life("Ada") == 16


def test_a_refused_reaction_leaves_the_action_standing(band):
    saga = band(Ada="", Bo="riposte")
    with pytest.raises(DplusError, match="offers no reaction"):
        saga.do("react", react=["Bo=riposte"])
    first = saga.do("attack", MISS, who="Ada", targets=["Bo"])
    revision, react = saga.campaign.revision, build_action("react", {"react": "Bo=riposte"})
    for typed, dice, reason in [
        ("Ada=riposte", [], "Choose from: Bo=riposte"),
        ("Bo=riposte", [7], "die number 2"),
        ("Bo=riposte", [*HIT_FOR_4, 1], "Too many"),
    ]:
        with pytest.raises(DplusError, match=reason):
            saga.do("react", dice, react=[typed])
    with pytest.raises(StaleRevision):
        saga.campaign.perform(react, expected_revision=revision - 1)
    assert (saga.campaign.events(1), saga.campaign.revision) == ([first], revision)
    for repeated in (False, True):
        event = saga.campaign.perform(react, HIT_FOR_4, request_id="once")
        assert (event.repeated, saga.life("Ada")) == (repeated, 16)


def test_earlier_reactions_are_kept_and_nobody_goes_back_past_one(band):
    saga = band(Ada="fate", Bo="riposte")
    assert offered(saga.do("attack", MISS, who="Ada", targets=["Bo"])) == ["Ada=fate", "Bo=riposte"]
    # Ada's defence against the riposte is her second occasion. Her first is gone.
    assert offered(saga.do("react", HIT_FOR_4, react=["Bo=riposte"])) == ["Ada=fate:2"]
    event = saga.do("react", [3, 1], react=["Ada=fate"])
    assert (saga.life("Ada"), offered(event)) == (19, [])


def test_an_offer_stays_while_no_die_has_been_seen_since(band):
    saga = band(Ada="", Bo="cheer", Cy="cheer")
    saga.do("check", [3], who="Ada", skill="blade", vs=7)
    assert offered(saga.do("react", react=["Cy=cheer"])) == ["Bo=cheer"]
    saga.do("react", react=["Bo=cheer"])
    assert (saga.notes("Bo"), saga.notes("Cy")) == (1, 1)


def test_extras_and_guests_react_whatever_the_language(band):
    saga = band(Ada="")
    guest = {"eve.toml": saga.campaign.view().roster().character("duellist")}
    saga.campaign.perform(Attack("Ada", "eve.toml"), MISS, guests=guest)
    saga.do("react", HIT_FOR_4, react=["Duellist=riposte"])
    with use_language("fr"):
        event = saga.do("attack", [2, 7, 7], who="Ada", targets=["2 duellists"])
    assert offered(event) == ["Duellist 1=riposte", "Duellist 2=riposte"]
    saga.do("react", HIT_FOR_4, react=["Duellist 2=riposte"])
    assert (saga.life("Ada"), list(saga.campaign.view().characters)) == (12, ["Ada"])


def test_the_tracker_offers_and_takes_reactions(band, cli):
    saga = band(Ada="rally ambush")
    saga.do("hurt", who="Ada", amount=9)
    event = saga.do("start_combat", [5, 5, 2, 2], who=["Ada", "orc"], react=["Ada=ambush"])
    assert (offered(event), saga.life("Orc")) == (["Ada=rally"], 19)
    assert cli("react", "Ada", "rally", "--dice", "3").status == 0
    assert (saga.life("Ada"), saga.life("Orc"), saga.fight["initiative"]["Ada"]) == (14, 19, 10)
    assert "Ada had no occasion for Rally" in cli("combat", "next", "--react", "Ada=rally").err
    assert "dplus react Ada=rally" in cli("combat", "next").out
    with pytest.raises(DplusError, match="Nobody in the cast"):
        saga.do("next_turn", react=["Zed=rally"])


def test_a_reaction_can_answer_the_landing_of_a_shared_step(band):
    saga = band(Ada="", Bo="grit")
    saga.do("overrule", who="Bo", what="life", value=4)
    saga.open_fight({"Ada": 9, "Bo": 9}, against=["Bo"])
    assert not saga.do("attack", HIT_FOR_4, who="Ada", targets=["Bo"]).offers
    assert offered(saga.do("attack", HIT_FOR_4, who="Bo", targets=["Ada"])) == ["Bo=grit"]
    saga.do("react", [3], react=["Bo=grit"])
    assert (saga.life("Ada"), saga.life("Bo")) == (16, 3)


def test_outside_a_campaign_the_terminal_says_what_to_repeat(cli, write_pack):
    words = ("attack", "orc", "duellist", "--pack", write_pack("warband", warband.PACK))
    assert "--dice 2,7,... --react Duellist=riposte" in cli(*words, "--dice", "2,7").out
    run = cli(*words, "--dice", "2,7,...", "--react", "Duellist=riposte")
    assert "Duellist reacts with Riposte" in run.out


def _any_action(view, offers, random):
    def one(choices):
        return random.choice(sorted(choices) or ["none"])

    who, other = one(view.characters), one([*view.characters, "shaman"])
    fighter = one(map(view.name_of, view.encounter.now)) if view.encounter else who
    scores = {it: random.randint(1, 3) for it in view.characters}
    condition = {"who": who, "condition": one(["charmed", "leeched"])}
    used = one(["call", "call", "charm", "gift"])
    return random.choice(
        [
            *[("react", {"react": it.react}) for it in offers[:2] * 4],
            *[("attack", {"who": fighter, "targets": [other]})] * 4,
            *[("use", {"who": fighter, "what": used, "targets": [other]})] * 3,
            *[("next_turn", {})] * 6,
            *[("start_combat", {"who": list(view.characters), "initiative": scores})] * 3,
            ("start_combat", {"who": [who], "against": [other]}),
            ("join_combat", {"who": [other], "side": random.randint(1, 3)}),
            ("set_side", {"who": who, "side": random.randint(1, 3)}),
            ("set_initiative", {"who": who, "score": 2}),
            *((it, {"who": [who]}) for it in ("leave_combat", "retire")),
            ("recall", {"who": [one(view.retired)]}),
            *((it, {"who": who, "amount": 12}) for it in ("hurt", "heal", "heal")),
            *((it, {"who": who, "what": "amulet"}) for it in ("give", "take")),
            ("apply_condition", {**condition, "source": other}),
            ("clear_condition", condition),
            ("edit_character", {"who": who, "name": f"Bo {random.randrange(99)}"}),
            ("change_rules", {"options": {"initiative_each_round": random.random() < 0.5}}),
            ("fight", {"side": [who], "against": [other], "rounds": 2}),
            *((it, {}) for it in ("end_combat", "end_scene")),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_any_play_can_be_undone_and_exported(band, tmp_path, seed):
    everything, random = " ".join(warband.POWERS), Random(seed)
    saga = band(("v2", "classic")[seed % 2], Ada=everything, Bo="call fate grit", Cy="rally")
    campaign, states, offers, played = saga.campaign, [saga.documents], (), set()
    for _try in range(150):
        name, fields = _any_action(campaign.view(), offers, random)
        with suppress(DplusError):
            event = campaign.perform(build_action(name, fields), RandomDice(random.random()))
            states[-1:] = [saga.documents] if name == "react" else [states[-1], saga.documents]
            offers, view = event.offers, campaign.view()
            played.add(name)
            # A replay that strayed would not reach its reaction.
            assert name != "react" or "no occasion" not in str(list(map(str, event.warnings)))
            assert set(view.sides) == set(view.encounter.fighters if view.encounter else ())
            assert not any(it.character.state.summons for it in view.members.values())
            assert all(it.character.state.stay != -1 for it in view.members.values())
        assert saga.documents == states[-1]
    assert {"react", "use", "next_turn"} <= played
    export = export_campaign(campaign)
    twin = import_bytes(export.encode(), "export", tmp_path / "twin.dplus")
    assert export_campaign(twin) == export
    for state in reversed(states[:-1]):
        campaign.undo()
        assert saga.documents == state
