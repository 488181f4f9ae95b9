"""A pack's own fields: their types, their faults, their layers and their tools."""

import csv

import pytest
from openpyxl import Workbook

from dplus import load_game
from dplus.base.i18n import use_language
from dplus.packs.checking import check_pack
from dplus.packs.content import Setting
from dplus.packs.library.library import Library
from dplus.packs.loading import load_content
from dplus.packs.schema.entries import values_of
from dplus.packs.schema.sections import BUILT_IN
from dplus.packs.sources.folders import read_folder
from dplus.present.presenter import Presenter

# Its first line is line 6 of pack.toml.
WEIGHT = '[fields.weight]\nsections = ["items"]\ndefault = 0\n'
GEAR = """[items.anvil]
weight = 40
metal = "Cold iron"
rarity = "VERY rare"
fragile = false
roles = ["Door stop", "Heavy, blunt"]
[items.feather]
[fields]
weight = { sections = "items", default = 1, minimum = 0, description = "In pounds." }
metal = { sections = "items", default = "tin" }
rarity = { sections = "items", default = "", choices = ["common", "Very rare"] }
fragile = { sections = "items", default = true }
roles = { sections = "items", default = [] }
"""
FRENCH = """[items]
anvil.metal = "Fer froid"
[fields]
weight.name = "Poids"
metal.name = "Métal"
rarity.name = "Rareté"
roles.name = "Emplois"
[terms]
very_rare.name = "Très rare"
door_stop.name = "Cale-porte"
tin.name = "étain"
"""


def phrases(content, section, id):
    card = Presenter(content).card(section, id)
    return [str(it).replace("\xa0", " ") for it in card.phrases()]


@pytest.fixture
def forge(write_pack):
    return write_pack("forge", GEAR, files={"locale/fr.toml": FRENCH})


def test_each_type_is_printed_and_translated(forge):
    report = check_pack(read_folder(forge))
    assert report.problems == []
    content = report.contents["v2"]
    assert phrases(content, "items", "anvil") == [
        *("Weight 40", "Metal: Cold iron", "Rarity: Very rare", "Fragile: no"),
        "Roles: Door stop, Heavy, blunt",
    ]
    with use_language("fr"):
        assert phrases(content, "items", "feather") == ["Poids 1", "Métal : étain", "Fragile"]
        assert phrases(content, "items", "anvil") == [
            *("Poids 40", "Métal : Fer froid", "Rareté : Très rare", "Fragile : non"),
            "Emplois : Cale-porte, Heavy, blunt",
        ]


def test_translate_lists_their_labels_and_words(cli, forge):
    missing = cli("pack", "translate", forge, "de", "--json").json["missing"]
    wanted = "fields.weight.name fields.weight.description items.anvil.metal terms.very_rare.name"
    assert {*wanted.split(), "terms.heavy_blunt.name", "terms.tin.name"} <= set(missing)
    file = forge / "locale" / "de.toml"
    file.write_text(file.read_text("utf-8").replace('= ""', '= "x"'), "utf-8")
    assert cli("pack", "check", forge, "--strict").status == 0


def test_show_leaves_out_a_default_that_is_not_used(cli, forge):
    lines = cli("pack", "show", forge, "--section", "items").out.splitlines()
    assert ["feather", "Feather"] in [it.split() for it in lines]
    assert cli("pack", "show", forge, "--json").json["items"]["feather"]["weight"] == 1


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        (WEIGHT + '[items.a]\nweight = "heavy"', 10, "Expected a whole number"),
        (WEIGHT + "[items.a]\nwieght = 1", 10, "Did you mean weight?"),
        (WEIGHT + "[powers.a]\nweight = 1", 10, "Unknown key"),
        (WEIGHT + "maximum = 5\n[items.a]\nweight = 6", 11, "Use 5 or less"),
        (WEIGHT + "minimum = 1", 8, "Use 1 or more"),
        (WEIGHT + "minimum = 0\nmaximum = -1", 10, "below the minimum"),
        (WEIGHT + 'choices = ["a"]', 9, "choices is for texts"),
        (WEIGHT.replace("0", '""') + "minimum = 1", 9, "minimum is for numbers"),
        (WEIGHT.replace("0", '"c"') + 'choices = ["a", "b"]', 8, "Choose from: a, b"),
        (WEIGHT.replace("0", '"b"') + 'refers_to = "items"\n[items.a]', 8, "no item “b”"),
        (WEIGHT.replace("0", "0.5") + "[items.a]\nweight = 1.5", 8, "Numbers are whole"),
        (WEIGHT.replace("0", "{ v2 = 1, classic = true }"), 8, "Expected a whole number"),
        (WEIGHT.replace("default = 0\n", "") + "[items.a]\nweight = 1", 6, "default is required"),
        (WEIGHT.replace('"items"', '"itmes"') + "[items.a]\nweight = 1", 7, "Did you mean items?"),
        (WEIGHT.replace('"items"', ""), 7, "Name the sections"),
        (WEIGHT.replace("weight", "price"), 6, "“price” already has a meaning in [items]"),
        (WEIGHT.replace("weight", "source"), 6, "already has a meaning"),
        (WEIGHT.replace("weight", "copy"), 6, "already has a meaning"),
        (WEIGHT + '[renamed]\n"fields.mass" = "weight"', 10, "cannot be removed or renamed"),
    ],
)
def test_a_fault_is_told_once_at_its_line(write_pack, body, line, words):
    [problem] = check_pack(read_folder(write_pack("mine", body))).problems
    assert (problem.line, problem.severity) == (line, "error")
    assert words in str(problem)


def test_a_default_may_differ_by_edition(write_pack):
    body = WEIGHT.replace("0", "{ v2 = 1, classic = 2 }") + "[items.a]"
    contents = check_pack(read_folder(write_pack("mine", body))).contents
    assert {id: values_of(it.items["a"])["weight"] for id, it in contents.items()} == {
        "v2": 1,
        "classic": 2,
    }


def test_a_house_rule_adds_a_field_to_a_universe(write_pack):
    body = f'kind = "house_rule"\nextends = {{ medieval = "*" }}\n{WEIGHT}'
    rule = write_pack("load", body + "[patch.items.gambeson]\nweight = 6")
    items = load_game("medieval", house_rules=["load"], packs=[rule]).content.items
    assert [values_of(items[id])["weight"] for id in ("gambeson", "door_penny")] == [6, 0]
    assert load_content(Setting("medieval")).schema is BUILT_IN


def test_a_pack_patches_the_field_of_its_base(write_pack, forge):
    body = 'extends = { forge = "*" }\n[patch.fields.weight]\nname = "Bulk"\ndefault = 2\n'
    body += 'sections = ["items", "powers"]\n[powers.wings]\nweight = 7'
    content = load_game("more", packs=[forge, write_pack("more", body)]).content
    with use_language("fr"):
        assert phrases(content, "items", "feather")[0] == "Bulk 2"
        assert "Bulk 7" in phrases(content, "powers", "wings")


def test_two_packs_that_declare_one_field_differently_are_both_named(cli, write_pack):
    rules = [
        write_pack(id, 'kind = "house_rule"\n' + WEIGHT.replace("0", default))
        for id, default in (("one", "0"), ("same", "0"), ("two", "1"))
    ]
    common = ("pack", "show", "core", *(word for it in rules for word in ("--pack", it)))
    assert cli(*common, "--house-rule", "one", "--house-rule", "same").status == 0
    refused = cli(*common, "--house-rule", "one", "--house-rule", "two")
    assert refused.status == 1 and "Conflict: one" in refused.err and "two" in refused.err


def test_a_slip_beside_a_declaration_is_the_only_problem(write_pack):
    pack = write_pack("mine", "[items.a]\nweight = 1", files={"z.toml": WEIGHT + 'name = "Mass'})
    [problem] = check_pack(read_folder(pack)).problems
    assert problem.line == 4 and problem.file.endswith("z.toml")


def test_a_missing_base_is_the_only_problem(write_pack):
    body = f'extends = {{ absent = "*" }}\n{WEIGHT}[items.a]\nweight = 1'
    [problem] = check_pack(read_folder(write_pack("mine", body)), Library()).problems
    assert "absent" in str(problem)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_an_export_imports_unchanged_though_headings_clash(cli, write_pack, tmp_path, language):
    fields = {"level": "Level", "rang": "Rank", "tag": "Nom", "cout": "Effet"}
    body = "[powers.a]\ntier = 2\ntags = ['x']\nlevel = 3\nrang = 4\ntag = 5\ncout = 6\n"
    body += "roles = ['a, b', 'c']\n[fields]\nroles = { sections = 'powers', default = [] }\n"
    body += "".join(
        f"{id} = {{ name = '{name}', sections = 'powers', default = 0 }}\n"
        for id, name in fields.items()
    )
    pack, sheet = write_pack("mine", body), tmp_path / "powers.csv"
    exported = cli("pack", "export", pack, "powers", "--output", sheet, "--lang", language)
    assert exported.status == 0, exported.err
    bare = write_pack("bare", body[body.index("[fields]") :])
    assert cli("pack", "import", bare, "powers", sheet, "--json").json["added"] == ["a"]
    power = cli("pack", "show", bare, "--json").json["powers"]["a"]
    assert [power[id] for id in ("tier", *fields)] == [2, 3, 4, 5, 6]
    assert (power["tags"], power["roles"]) == (["x"], ["a, b", "c"])


def test_a_workbook_names_them_by_their_labels(cli, forge, tmp_path):
    book = Workbook()
    for row in (["Nom", "Poids", "Rarity", "Fragile"], ["Vase", 3, "Common", "oui"]):
        book.active.append(row)
    book.save(sheet := tmp_path / "items.xlsx")
    assert cli("pack", "import", forge, "items", sheet).status == 0
    cli("pack", "export", forge, "items", "--output", tmp_path / "out.csv")
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert {it["id"]: it["weight"] for it in rows} == {"anvil": "40", "feather": "", "vase": "3"}
    book.active.append(["Urn", -1])
    book.save(sheet)
    refused = cli("pack", "import", forge, "items", sheet)
    assert "column B" in refused.err and "Use 0 or more" in refused.err


@pytest.mark.parametrize(
    ("before", "after", "changed", "breaks"),
    [
        ("", WEIGHT, ["fields.weight"], False),
        (WEIGHT, "", ["fields.weight"], True),
        (WEIGHT, WEIGHT.replace("0", "2"), ["items.a", "fields.weight"], False),
        (WEIGHT, WEIGHT + "maximum = 9\n", ["fields.weight"], True),
        (WEIGHT + "maximum = 8\n", WEIGHT + "maximum = 9\n", ["fields.weight"], False),
        (WEIGHT.replace("0", "[]"), WEIGHT.replace("0", '""'), ["fields.weight"], True),
    ],
)
def test_diff_knows_what_a_declaration_breaks(cli, write_pack, before, after, changed, breaks):
    old = write_pack("mine", before + "[items.a]")
    old = old.rename(old.with_name("old"))
    new = write_pack("mine", after + "[items.a]", version="2.0.0")
    changes = cli("pack", "diff", old, new, "--json").json["changes"]
    assert [f"{it['section']}.{it['id']}" for it in changes] == changed
    assert changes[-1]["breaking"] == breaks
