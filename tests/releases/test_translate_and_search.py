import shutil
import tomllib

import pytest

BODY = """
[skills.oar]
name = "Oar"
description = '''Two
lines'''
characteristic = "physique"
[skills.sword]
name = "Épée de Cœur"
characteristic = "physique"
[tables.catch]
rows = { "1" = "Weed.", "2" = "An eel." }
"""


def test_translate_keeps_the_file_and_lists_the_rest(cli, examples, tmp_path):
    folder = shutil.copytree(examples / "corsairs", tmp_path / "corsairs")
    file = folder / "locale/fr.toml"
    before = file.read_text("utf-8")
    missing = cli("pack", "translate", folder, "fr", "--json").json["missing"]
    after = file.read_text("utf-8")
    assert {"skills.helm.name", "tables.plunder.rows.1-3"} <= set(missing)
    assert "skills.cutlass.name" not in missing
    assert set(before.splitlines()) <= set(after.splitlines())
    assert 'name = "" # Helm' in after
    assert cli("pack", "translate", folder, "fr", "--json").json["missing"] == missing
    assert file.read_text("utf-8") == after
    assert cli("pack", "check", folder, "--strict").status == 0
    assert (
        cli("pack", "show", folder, "--lang", "fr", "--json").json["skills"]["helm"]["name"]
        == "Helm"
    )


@pytest.mark.parametrize(
    "written",
    [
        '[skills.oar]\nname = "Rame"',
        '[skills]\noar.name = "Rame"\n[pack]\nname = "Île"',
        'skills.oar.name = "Rame"',
        '[skills]\noar = { name = "Rame" }',
        'skills = { oar = { name = "Rame" } }',
        '[skills.oar]\nname = "Rame"\n[tables.catch.rows]\n1 = "Algue."\n[skills.sword]',
        '[tables]\ncatch.rows.1 = "Algue."\n[skills]\noar.name = "Rame"\nsword.name = ""',
    ],
)
def test_translate_extends_any_layout(cli, write_pack, written):
    folder = write_pack("isle", BODY, files={"locale/fr.toml": written})
    assert cli("pack", "translate", folder, "fr").status == 0
    data = tomllib.loads((folder / "locale/fr.toml").read_text("utf-8"))
    assert data["skills"] == {"oar": {"name": "Rame", "description": ""}, "sword": {"name": ""}}
    assert (set(data["tables"]["catch"]["rows"]), set(data)) == (
        {"1", "2"},
        {"pack", "skills", "tables"},
    )


def test_translate_leaves_a_broken_file_and_bundled_packs_alone(cli, write_pack):
    folder = write_pack("isle", BODY, files={"locale/fr.toml": "[skills"})
    assert "fr.toml:1" in cli("pack", "translate", folder, "fr").err
    assert (folder / "locale/fr.toml").read_text() == "[skills"
    assert "--output" in cli("pack", "translate", "core", "de").err
    assert cli("pack", "translate", folder, "../x").status == 2


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("epee", ["sword"]),
        ("COEUR épée", ["sword"]),
        ("eel", ["catch"]),
        ("oar lines", ["oar"]),
        ("oar eel", []),
    ],
)
def test_search_is_blind_to_case_and_accents(cli, write_pack, words, found):
    run = cli("search", *words.split(), "--pack", write_pack("isle", BODY), "--json")
    assert [hit["id"] for hit in run.json["results"]] == found


def test_search_reads_effects_and_puts_names_first(cli, corsairs):
    results = cli("search", "dodge", "--universe", "corsairs", "--json").json["results"]
    assert results[0]["id"] == "dodge"
    assert "+1 to Dodge rolls." in next(it for it in results if it["id"] == "sea_legs")["text"]
    french = cli("search", "manoeuvre", "--universe", "corsairs", "--json").json["results"]
    assert [hit["id"] for hit in french] == ["rigging"]


def test_a_new_locale_file_names_its_schema_if_the_pack_has_schemas(cli, write_pack, tmp_path):
    folder = write_pack("marsh", BODY)
    cli("pack", "translate", folder, "de")
    assert "#:schema" not in (folder / "locale/de.toml").read_text("utf-8")
    cli("pack", "schema", folder)
    for _again in range(2):
        assert cli("pack", "translate", folder, "fr").status == 0
    text = (folder / "locale/fr.toml").read_text("utf-8")
    assert text.startswith("#:schema ../.schemas/locale.json\n\n[pack]")
    assert text.count("#:schema") == 1
    cli("pack", "translate", folder, "it", "--output", tmp_path / "it.toml")
    assert "#:schema" not in (tmp_path / "it.toml").read_text("utf-8")
