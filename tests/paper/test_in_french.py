"""Nothing printed in French holds a programmer's word."""

import re

import pytest

from dplus.base.i18n import use_language
from dplus.packs.content import Setting
from dplus.packs.library.library import Library
from dplus.packs.loading import load_content
from dplus.publish.paper.books import book
from dplus.publish.paper.rendering import to_html
from dplus.publish.paper.screens import screen
from dplus.publish.paper.sheets import sheet
from dplus.rules.character.character import from_profile
from dplus.rules.game import load_game
from tests.stray_words import every_bundled_setting, shown_text, stray_words


def game_of(setting):
    return load_game(setting.universe, setting.ruleset, house_rules=setting.house_rules)


def documents(game):
    content, blank = game.content, game.blank_character()
    yield from (book(content), screen(game), sheet(game, None))
    for kind, profiles in (("pc", content.archetypes), ("npc", content.npcs)):
        yield from (sheet(game, from_profile(it, kind, blank)) for it in profiles.values())


@pytest.mark.parametrize(
    "setting", every_bundled_setting(), ids=lambda it: f"{it.universe}-{it.ruleset}"
)
def test_the_book_the_screen_and_the_sheets(setting):
    with use_language("fr"):
        text = " ".join(shown_text(to_html(it)) for it in documents(game_of(setting)))
    assert "Écran du MJ" in text
    assert stray_words(text) == []


def test_a_pdf(pdf):
    game = load_game("medieval", "v2", house_rules=["mooks", "leeching"])
    with use_language("fr"):
        pages = [text for it in (book(game.content), screen(game)) for text in pdf(it).texts]
    text = re.sub(r"[-\xad]\n", "", "\n".join(pages))
    assert "Roturier" in text
    assert stray_words(text) == []


def test_an_untrusted_pack_s_booklet_names_no_command(html, write_pack):

    folder = write_pack("lande", files={"plugin.py": ""})
    with use_language("fr"):
        text = html(book(load_content(Setting("lande"), Library([folder])))).text
    assert "Le code de lande n’a pas votre confiance" in text
    assert stray_words(text) == []
