import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from dplus.authoring.editor_schemas.files import schemas
from dplus.authoring.editor_schemas.linking import kinds_of, schema_files
from dplus.packs.library.library import Library
from dplus.packs.sources.folders import read_folder

ROOT = Path(__file__).resolve().parents[2]
TOPS = ("universes", "plugins", "tests/examples")
PACKS = sorted(path.parent for top in TOPS for path in (ROOT / top).rglob("pack.toml"))
SOMEONE = 'format = 1\nname = "A"\nuniverse = "u"\ncharacteristics = { physique = "D8" }\n'


@pytest.fixture(scope="module")
def faults():
    validators = {kind: Draft7Validator(schema) for kind, schema in schemas().items()}
    for validator in validators.values():
        Draft7Validator.check_schema(validator.schema)
    return lambda kind, text: [
        it.message for it in validators[kind].iter_errors(tomllib.loads(text))
    ]


@pytest.mark.parametrize("folder", PACKS, ids=lambda folder: folder.name)
def test_real_packs_validate(folder):
    source = read_folder(folder)
    written = schema_files(source, Library())
    for path, kind in kinds_of(source).items():
        validator = Draft7Validator(json.loads(written[f".schemas/{kind}.json"]))
        faults = validator.iter_errors(tomllib.loads(source.files[path].decode()))
        assert [it.message for it in faults] == [], path


def test_real_characters_validate(faults, examples):
    texts = [it.read_text(encoding="utf-8") for it in (examples / "characters").iterdir()]
    assert [faults("character", text) for text in texts] == [[]] * 4


@pytest.mark.parametrize(
    "text",
    [
        'powers.a = { tags = "fire", tier = "+2" }',
        "powers.a.tier = { v2 = 1, classic = 2 }",
        'items.a.used_up = "Oui"',
        'patch.weapons.fists.name = "Paws"',
        "patch.npcs.a.classic.life = 3",
        'renamed = { "skills.a" = "b", powers.c = "d" }',
        "rules.v2.dodge_steps = 0",
    ],
)
def test_lenient_spellings_validate(faults, text):
    assert faults("content", text) == []


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("content", 'skils.a.characteristic = "social"'),
        ("content", 'skills.a.name = "No characteristic"'),
        ("content", 'skills.Bad-Id.characteristic = "social"'),
        ("content", "powers.a.tier = 4"),
        ("content", 'powers.a.tier = { v2 = "high" }'),
        ("content", 'items.a.used_up = "maybe"'),
        ("content", 'patch.weapons.a.damge = "lethal"'),
        ("content", "npcs.a.classic.lif = 3"),
        ("content", "npcs.a.skils = { dodge = 2 }"),
        ("content", 'counters.a.reset = "week"'),
        ("pack", 'format = 1\npack = { id = "a", name = "A", version = 1.0 }'),
        ("pack", 'pack = { id = "a", name = "A", version = "1" }'),
        ("test", '[[test]]\nname = "a"\natack = "b"'),
        ("test", '[[test]]\nname = "a"\nroll = "1d6"\nexpect.totl = 3'),
        ("locale", 'skills.a.characteristic = "social"'),
        ("character", SOMEONE + 'weapon = "sword"'),
    ],
)
def test_typical_mistakes_do_not(faults, kind, text):
    assert faults(kind, text)


def test_pack_schema_links_each_file_once_and_keeps_its_bytes(cli, write_pack):
    folder = write_pack("old", files={"locale/fr.toml": '[pack]\nname = "Vieux"\n'})
    (folder / "a.toml").write_bytes(b"\xef\xbb\xbf[powers.a]\r\ntier = 1\r\n")
    assert len(cli("pack", "schema", folder, "--json").json["linked"]) == 3
    linked = b"\xef\xbb\xbf#:schema ./.schemas/content.json\r\n\r\n[powers.a]\r\ntier = 1\r\n"
    (folder / ".schemas/locale.json").unlink()
    assert cli("pack", "schema", folder, "--json").json["linked"] == []
    assert (folder / "a.toml").read_bytes() == linked
    named = (folder / "locale/fr.toml").read_text(encoding="utf-8").split()[1]
    assert (folder / "locale" / named).is_file()
    assert cli("pack", "check", folder, "--strict").status == 0
    (folder / "wide.toml").write_text("[powers.b]", encoding="utf-16")
    assert "wide.toml:1: warning" in cli("pack", "schema", folder).err
    assert "no pack.toml" in cli("pack", "schema", folder / "locale").err
