"""A tag or an option's word has no declaration, yet readers see it: it can be translated."""

import pytest

BODY = """
[items.dart]
tags = ["author_s_note"]
effect.v2 = "damage target 2 as venom, fire"
effect.classic = "if target has bog_born { damage target 5 as acid }"
[npcs.toad]
characteristics = { physique = 6, social = 4, mental = 4 }
tags = ["bog_born"]
[options.tides]
default = { ebb = 1, flood = 3 }
[options.moon]
default = "waxing"
choices = ["waxing", "dodge"]
"""
WORDS = ["acid", "bog_born", "ebb", "flood", "venom", "waxing"]


@pytest.fixture
def fen(write_pack):
    return write_pack("fen", BODY)


def missing_words(cli, folder):
    missing = cli("pack", "translate", folder, "fr", "--json").json["missing"]
    return [key.split(".")[1] for key in missing if key.startswith("terms.")]


def test_translate_lists_the_words_that_are_shown_and_have_no_name(cli, fen):
    assert missing_words(cli, fen) == WORDS
    assert '"" # bog born' in (fen / "locale/fr.toml").read_text("utf-8")
    assert cli("pack", "check", fen, "--strict").status == 0


def test_their_translations_are_used_in_every_edition(cli, write_pack):
    locale = '[terms]\nvenom.name = "venin"\nacid.name = "acide"\nebb.name = "jusant"'
    fen = write_pack("fen", BODY, files={"locale/fr.toml": locale})

    def found(words, *flags):
        return cli("search", words, "--universe", "fen", "--pack", fen, *flags).out

    assert cli("pack", "check", fen, "--strict").status == 0
    assert "venin et feu" in found("dart", "--lang", "fr")
    assert "acide" in found("dart", "--lang", "fr", "--ruleset", "classic")
    assert "venom and fire" in found("dart")
    assert missing_words(cli, fen) == ["bog_born", "flood", "waxing"]


def test_a_word_that_the_pack_never_uses_is_still_a_slip(cli, write_pack):
    fen = write_pack("fen", BODY, files={"locale/fr.toml": '[terms]\nvenon.name = "venin"'})
    run = cli("pack", "check", fen, "--strict")
    assert run.status == 1 and "matches nothing" in run.out + run.err


@pytest.mark.parametrize("pack", ["western", "medieval", "futurist", "hit_locations"])
def test_a_bundled_pack_leaves_no_word_untranslated(cli, pack, tmp_path):
    run = cli("pack", "translate", pack, "fr", "--output", tmp_path / "fr.toml", "--json")
    assert run.json["missing"] == []
