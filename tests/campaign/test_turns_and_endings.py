"""Who is passed in a shared step, and what becomes of the beaten."""

import pytest

from dplus import DplusError


@pytest.fixture
def tied(named):
    scores = dict.fromkeys(("Anne", "Jean", "Marine"), 5)
    named.do("start_combat", who=list(scores), initiative=scores)
    return named


def test_the_terminal_says_who_was_passed(tied, cli):
    tied.do("attack", [2, 7], who="Anne", targets="Jean")
    assert "Passed without acting: Jean, Marine." in cli("combat", "next").out


def test_one_fighter_s_turn_can_end_alone(tied):
    heads = [tied.do("next_turn", who=who).facts for who in ("Anne", "Marine", "Jean")]
    assert [(it["round"], it["turn"][0]) for it in heads] == [(1, "Jean"), (1, "Jean"), (2, "Anne")]
    tied.do("spawn", who="deckhand")
    with pytest.raises(DplusError, match="not the turn of Deckhand"):
        tied.do("next_turn", who="Deckhand")


def test_the_terminal_hints_at_dismissing_the_beaten_even_by_a_held_hit(tied, cli):
    tied.do("hurt", who="Jean", amount=5)
    tied.do("overrule", who="Marine", what="life", value=1)
    tied.do("attack", [9, 3], who="Anne", targets="Marine", undefended=True)
    assert "still in the cast: Marine." in " ".join(cli("combat", "end").out.split())
    assert not tied.campaign.view().retired


def test_an_extra_named_like_several_of_the_cast_points_to_them(saga):
    saga.do("spawn", who="2 marines")
    assert "Marine 1, Marine 2" in str(saga.do("hurt", who="marine", amount=1).warnings[-1])


def test_ending_and_dismissing_are_one_undo(tied, cli):
    for who in ("Jean", "Marine"):
        tied.do("hurt", who=who, amount=20)
    before = tied.documents
    assert cli("combat", "end", "--dismiss").status == 0
    assert (tied.fight, list(tied.campaign.view().retired)) == (None, ["Marine"])
    tied.campaign.undo()
    assert tied.documents == before
