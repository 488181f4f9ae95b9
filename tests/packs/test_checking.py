from pathlib import Path

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import dplus
from dplus.packs.checking import check_pack
from dplus.packs.schema.manifest import Manifest
from dplus.packs.schema.models import model_of, row_model
from dplus.packs.schema.sections import BUILT_IN
from dplus.packs.sources.folders import read_folder
from dplus.packs.sources.source import PackSource

SKILL = '[skills.sword]\ncharacteristic = "physique"\n'
NPC = "[npcs.bob]\ncharacteristics = { physique = 8, social = 6, mental = 6 }\n"
SCHOOL = '[schools.fire]\ncharacteristic = "mental"\n[spells.bolt]\nschool = "fire"\n'
MANIFEST = 'format = 1\n[pack]\nid = "mine"\nname = "Mine"\nversion = "1"\n'


@pytest.mark.parametrize(
    ("id", "rulesets"), [("corsairs", ["v2", "classic"]), ("corsairs_grim", ["v2"])]
)
def test_the_examples_have_no_problem(shelf, examples, id, rulesets):
    report = check_pack(read_folder(examples / id), shelf.library())
    assert (report.problems, list(report.contents)) == ([], rulesets)


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ('[skils.sword]\nname = "x"', 6, "Did you mean skills?"),
        ('[skills.sword]\ncaracteristic = "mental"', 7, "Did you mean characteristic?"),
        ("[skills.sword]", 6, "characteristic is required"),
        ('[skills.sword]\ncharacteristic = "physic"', 7, "Did you mean physique?"),
        ('[skills."Épée"]\ncharacteristic = "mental"', 6, "write epee, and put Épée in name"),
        ('[[skills]]\nid = "sword"', 6, "single brackets"),
        ('[weapons.axe]\nskill = "brawl"\ndamage = "leathal"', 8, "Did you mean lethal?"),
        ("[powers.fly]\ntier = 4", 7, "powers.fly.tier: 4 is too high"),
        ('[powers.fly]\ntier = { v2 = 1, classic = "x" }', 7, "powers.fly.tier.classic: Expected"),
        ('[powers.fly]\nname = "a\\u001b[2J"', 7, "control character"),
        ('[damage.x]\ndice = { v2 = "1d6" }', 7, "no value for the edition classic"),
        ('[damage.x]\ndice = { v2 = "1d6", clasic = "1d6" }', 7, "Did you mean classic?"),
        ('[damage.x]\ndice = "1000000000d6"', 7, "limit"),
        ('[counters.x]\nreset = "scenes"', 7, "Did you mean scene?"),
        ("[counters.x]\nstart = 7\nmaximum = 6", 7, "Use 6 or less"),
        ('[items.x]\neffect = """\nheal self 1\n\napply dazed to self\n"""', 10, "dazed"),
        ("[items.x]\ncost = { charges = 1 }", 7, "no counter “charges”"),
        (SCHOOL + 'difficulty = 7\nopposed_by = "dodge"', 11, "Keep one"),
        (SCHOOL + 'difficulty = "hrad"', 10, "Did you mean hard?"),
        (NPC + 'weapons = [\n"fists",\n"fits",\n]', 10, "Did you mean fists?"),
        (NPC + 'skills = { dodge = "exprt" }', 8, "Did you mean expert?"),
        (NPC + "skills = { dodge = 1, Dodge = 2 }", 8, "twice"),
        (NPC + "skils = { dodge = 1 }", 8, "Did you mean skills?"),
        (NPC + "[npcs.bob.clasic]\nlife = 3", 8, "Did you mean classic?"),
        ("[npcs.bob]\ncharacteristics = { physique = 7, social = 6, mental = 6 }", 7, "D12"),
        ("[npcs.bob]\ncharacteristics = { physique = 8, social = 6 }", 7, "mental"),
        (SKILL + '[schools.sword]\ncharacteristic = "mental"', 8, "share their ids"),
        ('rulesets = ["v2", "clasic"]', 6, "Did you mean classic?"),
        ('accent = "red"', 6, "#8b4513"),
        ('extends = { corsairs = "1.0" }', 6, "not a range"),
        ('extends = { absent = ">=2,<3" }', 6, "absent >=2,<3"),
        ('extends = { corsairs = ">=2" }', 6, "Available: 1.0.0"),
        ('extends = { mine = "*" }', 6, "mine → mine"),
        ('remove = ["dodge"]', 6, "skills.dodge"),
        ('[tables.t]\nroll = "1d6"\n[tables.t.rows]\n"1-2" = "a"\n"4-6" = "b"', 10, "covers 3,"),
        ('[tables.t]\nroll = "2d6"\n[tables.t.rows]\n"2-10" = "a"', 8, "covers 11-12"),
        ('[tables.t]\nroll = "1d6!"\n[tables.t.rows]\n"1-9" = "a"', 8, "covers 10+"),
        ('[tables.t.rows]\n"1-3" = "a"\n"3-6" = "b"', 8, "overlap on 3"),
        ('[tables.t.rows]\none = "a"', 7, "rising range"),
        ('[tables.t.rows]\n"1-2" = { txt = "a" }', 7, "Did you mean text?"),
        ('[tables.t.rows]\n"1-2" = { effect = "draw t" }', 6, "never ends"),
    ],
)
def test_one_mistake_gives_one_error_at_its_line(shelf, body, line, words):
    problem = shelf.only_problem(body)
    assert (problem.severity, Path(problem.file).name, problem.line) == ("error", "pack.toml", line)
    assert words in problem.explanation


def test_tables_that_draw_only_each_other_never_end(shelf):
    tables = '[tables.a.rows]\n"1-2".effect = "draw b"\n[tables.b.rows]\n1.effect = "draw a"\n'
    assert [p.line for p in shelf.check(tables + '2.effect = "draw b"')] == [6, 8]
    assert shelf.check(tables + '2.effect = "if 1d2 > 1 { draw b }"') == []


def test_every_problem_comes_in_one_run_and_once(shelf):
    problems = shelf.check(
        'licence = "x"\n[weapons.axe]\nskill = "axe"\ndamage = "lethal"\nmagnitud = 2',
        files={"b.toml": '[damage.d]\ndice = { v2 = "1d6", classic = "oops" }', "a.toml": "x ="},
    )
    places = [(Path(problem.file).name, problem.line) for problem in problems]
    assert places == [
        ("a.toml", 1),
        ("b.toml", 2),
        ("pack.toml", 6),
        ("pack.toml", 8),
        ("pack.toml", 10),
    ]


@pytest.mark.parametrize("broken", [SKILL + "name = “Sword”", SKILL.replace("skills", "skils")])
def test_what_a_broken_part_declares_is_not_called_dangling(shelf, broken):
    user = (
        '[weapons.a]\nskill = "sword"\ndamage = "nope"\neffect = "on roll if skill is sword: add 1"'
    )
    problems = shelf.check(user, files={"skills.toml": broken})
    assert problems[0].field == "weapons.a.damage"
    assert [Path(p.file).name for p in problems] == ["pack.toml", "skills.toml"]


def test_an_entry_in_two_files_names_both(shelf):
    problem = shelf.only_problem(files={"a.toml": SKILL, "b.toml": SKILL})
    assert problem.file.endswith("b.toml")
    assert "a.toml:1" in problem.explanation


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("skills.toml.txt", "skills.toml"),
        ("skills.TOML", "skills.toml"),
        ("skills.tml", "skills.toml"),
        ("data/skills.toml", "skills.toml"),
        ("locales/fr.toml", "locale/fr.toml"),
        ("locale/fr_FR.toml", "locale/fr.toml"),
        ("test/combat.toml", "tests/combat.toml"),
        ("plugins.py", "plugin.py"),
    ],
)
def test_a_file_whose_name_just_misses_is_reported(shelf, name, meant):
    assert f"Rename it to {meant}," in str(shelf.only_problem(files={name: ""}))


def test_other_files_are_left_in_peace(shelf):
    names = [
        "README.md",
        ".git/x.toml",
        ".DS_Store",
        "__pycache__/x.pyc",
        "pyproject.toml",
        "tests/a.toml",
    ]
    assert shelf.check(files=dict.fromkeys(names, "not toml")) == []


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        (MANIFEST.replace("format = 1", ""), "format = 1"),
        (MANIFEST.replace("format = 1", "format = 2"), "Upgrade dplus"),
        (MANIFEST.replace('"1"', "1.0"), "not a version"),
        (MANIFEST.replace('id = "mine"', ""), "id is required"),
        (MANIFEST.replace('"mine"', '"../up"'), "write up"),
        (MANIFEST.replace('"mine"', '"core"'), "belongs to the engine"),
        ("format = 1", "[pack] is missing"),
    ],
)
def test_a_faulty_manifest(manifest, words):
    [problem] = check_pack(PackSource({"pack.toml": manifest.encode()}, "here", "folder")).problems
    assert words in str(problem)


def test_every_field_is_described_and_has_a_schema():
    for model in (*(model_of(BUILT_IN, id) for id in BUILT_IN), row_model(), Manifest):
        properties = model.model_json_schema()["properties"]
        assert [
            name for name in model.model_fields if not properties[name].get("description")
        ] == []


WORDS = st.sampled_from(["v2", "classic", "dodge", "1", "1d6", "physique", "text", "easy", "", "é"])
JUNK = st.recursive(
    WORDS | st.integers(-1, 8) | st.booleans() | st.floats() | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


def junk_fields(names):
    return st.dictionaries(st.sampled_from([*names, "classic"]), JUNK, max_size=3)


ENTRIES = st.one_of(
    st.fixed_dictionaries(
        {section: st.dictionaries(WORDS, junk_fields(BUILT_IN[section].writable), max_size=2)}
    )
    for section in BUILT_IN
)
RULES = junk_fields(["levels", "creation_dice", "default_weapon", "round_seconds"])
FILES = ENTRIES | st.fixed_dictionaries(
    {}, optional={"patch": ENTRIES | JUNK, "rules": RULES | JUNK, "renamed": JUNK, "skills": JUNK}
)


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(FILES, junk_fields(Manifest.model_fields) | st.just({}), FILES)
def test_any_data_gives_content_or_placed_errors(data, manifest, locale):
    pack = {"format": 1, "pack": {"id": "mine", "name": "x", "version": "1", **manifest}}
    files = {"pack.toml": pack, "a.toml": data, "locale/fr.toml": locale}
    files = {name: tomli_w.dumps(table).encode() for name, table in files.items()}
    report = check_pack(PackSource(files, "here", "folder"))
    assert report.contents or not report.ok
    assert all(problem.file and problem.line and str(problem) for problem in report.problems)


def test_an_effect_is_read_again_when_a_tag_moves_to_another_condition(write_pack):
    def cleared(tagged, other):
        body = f'conditions.{tagged}.tags = ["hex"]\nconditions.{other} = {{}}\n'
        body += 'powers.lift.effect = "clear hex from self"\n'
        folder = write_pack("hexes", files={"content.toml": body})
        lift = dplus.load_game("hexes", packs=[folder]).content.powers["lift"]
        return [verb.id for line in lift.effect.program.tree for verb in line.actions]

    assert (cleared("slow", "weak"), cleared("weak", "slow")) == (["slow"], ["weak"])


def test_an_option_of_one_edition_is_an_error_in_the_other(cli, write_pack):
    body = '[powers.nimble]\neffect = "on roll: add rules.dodge_steps"\n'
    run = cli("pack", "check", write_pack("nimble", body))
    assert run.status == 1 and "dodge_steps" in run.out + run.err
