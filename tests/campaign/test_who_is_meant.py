"""A typed name reaches the person whom the GM means, or nobody."""

import pytest

from dplus import DplusError


@pytest.fixture
def crew(named):
    named.do("edit_character", who="Jean", name="Guiscard le Cirier")
    return named


def cast_of(saga):
    return list(saga.campaign.view().characters)


@pytest.mark.parametrize("typed", ["guiscard", "GUI", "Guiscard le c"])
@pytest.mark.parametrize(
    "words",
    [
        "hurt WHO 1",
        "check WHO dodge --vs 5",
        "attack anne WHO",
        "odds attack anne WHO",
        "rest WHO --days 1",
        "combat start WHO",
        "character show WHO",
        "campaign retire WHO",
    ],
)
def test_a_first_word_or_a_start_will_do(crew, cli, words, typed):
    run = cli(*(typed if word == "WHO" else word for word in words.split()))
    assert (run.status, "Guiscard le Cirier" in run.out) == (0, True), run.err


def test_an_ambiguous_start_is_refused_with_the_candidates(crew):
    crew.do("edit_character", who="Anne", name="Guillemette")
    for action in ({"action": "hurt", "amount": 1}, {"action": "retire"}):
        with pytest.raises(DplusError, match=r"Several names.*Guillemette, Guiscard le Cirier"):
            crew.do(action.pop("action"), who="gui", **action)


def test_a_whole_name_then_a_whole_word_come_first(crew):
    crew.do("spawn", who="marine", name="Ann Lee")
    crew.do("hurt", who="ann", amount=1)
    # A start does not make a name taken.
    crew.do("spawn", who="marine", name="Ann")
    crew.do("hurt", who="ann", amount=2)
    assert [crew.life(it) for it in ("Anne", "Ann Lee", "Ann")] == [7, 4, 3]


def test_the_id_of_an_npc_keeps_its_meaning(crew):
    crew.do("edit_character", who="Anne", name="Marine Dubois")
    crew.do("hurt", who="marine", amount=1)
    crew.do("start_combat", who="marine", initiative={"Marine": 3})
    assert (crew.life("Marine Dubois"), crew.fight["order"]) == (7, [["Marine"]])


def test_a_number_is_never_completed(crew):
    crew.do("spawn", who="marine", name="Marine 12")
    with pytest.raises(DplusError, match="There is no character"):
        crew.do("hurt", who="marine 1", amount=1)


def test_the_start_of_a_retired_name_reaches_nobody_else(crew):
    crew.do("edit_character", who="Anne", name="Guiscardine")
    crew.do("retire", who="guiscard")
    with pytest.raises(DplusError, match="Guiscard le Cirier is retired"):
        crew.do("hurt", who="guiscard", amount=1)
    assert crew.do("recall", who="guiscard").facts["names"] == ["Guiscard le Cirier"]


def test_a_name_may_begin_with_a_number(crew):
    crew.do("edit_character", who="Anne", name="3 Fingered Jack")
    assert crew.do("award_xp", party="3 fing", amount=2).result.characters.keys() == {
        "3 Fingered Jack"
    }
    crew.do("edit_character", who="3", name="2 Marines")
    crew.do("retire", who="2 Marines")
    with pytest.raises(DplusError, match="2 Marines is retired"):
        crew.do("award_xp", party="2 marines", amount=2)


def test_newcomers_carry_on_the_numbering(crew):
    crew.do("spawn", who="3 marines")
    crew.do("spawn", who="marine")
    crew.do("edit_character", who="Marine 1", name="Sergeant")
    crew.do("retire", who="Marine 4")
    crew.do("start_combat", None, who=["marine", "2 marines"])
    assert cast_of(crew)[2:] == ["Sergeant", *(f"Marine {it}" for it in (2, 3, 5, 6, 7))]


def test_an_id_finds_the_member_who_came_in_under_another_language(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("DPLUS_CAMPAIGN", str(tmp_path / "west.dplus"))
    cli("campaign", "new", tmp_path / "west.dplus", "--universe", "western")
    cli("campaign", "spawn", "gunslinger", "--lang", "fr")
    assert list(cli("hurt", "gunslinger", 1, "--json").json["characters"]) == ["Pistolero"]
    fight = cli("combat", "start", "gunslinger", "--lang", "fr", "--json")
    assert fight.json["order"] == [["Pistolero"]]
    cli("campaign", "retire", "Pistolero")
    assert "Pistolero is retired" in cli("hurt", "gunslinger", 1).err


def test_the_id_of_an_npc_is_never_the_start_of_a_members_name(saga):
    saga.do("edit_character", who="Anne", name="Marine Queen")
    for action, more in (("retire", {}), ("edit_character", {"name": "Bob"})):
        with pytest.raises(DplusError, match="Did you mean Marine Queen"):
            saga.do(action, who="marine", **more)


def test_an_invented_skill_does_not_stand_in_for_a_counter(saga):
    saga.do("invent_skill", who="Anne", name="Coins", characteristic="social")
    with pytest.raises(DplusError, match=r"counters\.coins"):
        saga.do("overrule", who="Anne", what="coins", value=9)
