"""What readers are told of traits, grants, actions and special rules."""

import pytest

from dplus import load_game, use_language
from dplus.present.presenter import Presenter
from dplus.publish.paper.books import book
from dplus.publish.paper.model import Heading
from dplus.publish.paper.rendering import to_html
from dplus.publish.paper.screens import screen
from dplus.publish.search import search
from tests.stray_words import shown_text


def plain(text):
    return " ".join(str(text).split())


def chapters(content):
    blocks = book(content).blocks
    return [str(it.text) for it in blocks if isinstance(it, Heading) and it.level == 1]


def test_a_trait_says_what_it_takes_and_what_it_grants(game):
    card = Presenter(game).card("traits", "wolf")
    assert card.figures() == "Species · 2 points · 6 XP · not with Frail"
    assert plain(card.rules) == (
        "VIE +3, VOL −1, Dodge +4, Bog −1. Your Physique die becomes a D12. "
        "You have the weapon Claws. You have the power Surge. You count as: beast."
    )
    assert Presenter(game).card("traits", "frail").figures("kind") == (
        "gives back 1 point · not with Wolf"
    )


def test_what_it_took_is_not_told_to_whoever_has_it(game):
    card = Presenter(game).card("traits", "wolf", game.blank_character("Ada"))
    assert card.figures() == "Species"


def test_traits_are_grouped_by_kind(game):
    groups = Presenter(game).groups("traits")
    assert [(str(it.heading), [card.id for card in it.cards]) for it in groups] == [
        ("Species (2 points)", ["wolf"]),
        ("Flaw", ["frail"]),
        ("Other traits", ["left_handed"]),
    ]


def test_a_booklet_has_their_chapters_only_if_the_pack_has_them(game, write_pack):
    new = ["Special rules", "Actions", "Traits"]
    found = chapters(game.content)
    assert found[found.index("Playing") + 1 : found.index("Skills")] == new
    bare = load_game("isle", "v2", packs=[write_pack("isle")])
    assert not set(new) & set(chapters(bare.content))


def test_a_booklet_tells_each_rule_and_no_priority(game):
    text = plain(shown_text(to_html(book(game.content))))
    assert "Catch your breath." in text and "on the side of whoever" in text
    assert "start of your turn" in text and "Priority" not in text


def test_the_screen_has_the_rules_and_actions_that_hold_for_all(game):
    text = shown_text(to_html(screen(game)))
    assert "Thick air." in text and "Brace." in text


@pytest.mark.parametrize(
    ("language", "words", "ids"),
    [("en", "breath", ["surge"]), ("fr", "souffle", ["surge"]), ("en", "species", ["wolf"])],
)
def test_search_reads_what_cards_show(game, language, words, ids):
    with use_language(language):
        hits = search(game.content, words)
    assert [it.entry.id for it in hits if it.section != "lore"] == ids


def test_a_requirement_reads_as_a_sentence(moor):
    more = "\n".join(
        f'{entry}.requires = "self has wolf"' for entry in ("traits.alpha", "actions.howl")
    )
    presenter = Presenter(load_game("moor", "v2", packs=[moor(more=more)]))
    trait, action = presenter.card("traits", "alpha"), presenter.card("actions", "howl")
    assert trait.rules.startswith("Prerequisite: the ") and "Wolf" in trait.rules
    assert action.rules.startswith("Only if you ") and "Wolf" in action.rules


def test_a_booklet_tells_what_a_skill_or_a_school_requires(moor):
    entries = ("skills.stalk", "schools.fog")
    more = "".join(
        f'[{it}]\ncharacteristic = "mental"\nrequires = "self has wolf"\n' for it in entries
    )
    content = load_game("moor", "v2", packs=[moor(more=more)]).content
    assert shown_text(to_html(book(content))).count("Prerequisite: the ") == 2


@pytest.mark.parametrize(
    ("money", "shown"),
    [('rules.currency = "dollars"\ncounters.dollars = {}', "4 dollars"), ("", "Price 4")],
)
def test_a_price_is_told_to_those_who_may_buy(moor, money, shown):
    game = load_game("moor", "v2", packs=[moor(more=f"items.rope.price = 4\n{money}")])
    assert plain(Presenter(game).card("items", "rope").figures()) == shown
    assert Presenter(game).card("items", "rope", game.blank_character("Ada")).figures() == ""
