"""The terminal speaks to a GM of packs and fields by name, and to an author of files and keys."""

import re

import pytest

from dplus.base.i18n import Message, use_language

WEST = ["--universe", "western"]
FILE_AND_LINE = re.compile(r"\w+\.(py|toml):\d+")


@pytest.mark.parametrize(
    "words",
    [
        ["check", "bandit", "dodge", "--vs", "5"],
        ["oppose", "bandit", "dodge", "gunslinger", "dodge"],
        ["attack", "gunslinger", "bandit"],
    ],
)
def test_a_roll_names_its_pack_and_keeps_its_file_for_explain(cli, words):
    words = [*words, *WEST, "--ruleset", "classic", "--lang", "fr"]
    shown = cli(*words).out
    assert ("Système D+ classique" in shown, FILE_AND_LINE.search(shown)) == (True, None)
    assert re.search(r"classic/rolls\.py:\d+", cli(*words, "--explain").out)
    sources = [part["source"] for it in cli(*words, "--json").json["steps"] for part in it["parts"]]
    assert (sources[0]["pack"], sources[0]["file"]) == ("classic", "rolls.py")


def test_a_maximum_is_overruled_in_plain_french(cli):
    assert "maximum de VIE" in cli("overrule", "bandit", "max_life", 12, *WEST, "--lang", "fr").out


@pytest.mark.parametrize(
    ("word", "french"),
    [("Tir", "jets de Tir"), ("Esquive", "jets d’Esquive"), ("a de‿le b", "jets d’a de‿le b")],
)
def test_any_message_settles_its_own_liaisons_and_no_others(word, french):
    text = Message("{skill} rolls", (("skill", word),)).translated(fr="jets de‿{skill}")
    with use_language("fr"):
        assert str(text) == french


def test_a_fault_names_its_field_in_french_and_by_its_key_in_json(cli, tmp_path):
    dice = ["--physique", "12", "--social", "12", "--mental", "12"]
    words = ["character", "new", tmp_path / "a.toml", *WEST, "--name", "A", *dice]
    words += ["--skill", "dodge=9", "--lang", "fr"]
    shown = cli(*words).err
    assert "Caractéristiques\xa0: " in shown
    assert "Compétences (Esquive)\xa0: " in shown
    assert not re.search("characteristics|skills", shown)
    assert cli(*words, "--json").json["problems"][0]["message"].startswith("characteristics: ")


def test_a_number_past_the_limit_is_refused_without_its_key(cli, tmp_path):
    saga = ["--campaign", tmp_path / "saga.dplus"]
    cli("campaign", "new", saga[1], *WEST)
    refusal = cli("hurt", "bandit", "9" * 12, *saga, "--lang", "fr").err
    assert ("limite" in refusal, "amount" in refusal) == (True, False)
