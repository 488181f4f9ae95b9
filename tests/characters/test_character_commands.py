import io
import tomllib

import pytest

HEAD = 'format = 1\nname = "Zoé"\nuniverse = "corsairs"\n'
DICE = "characteristics = { physique = 10, social = 8, mental = 6 }\n"
DICE_FLAGS = ("--physique", "D10", "--social", "8", "--mental", "d6")


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "zoe.toml"


@pytest.fixture
def new(cli, arena, file, monkeypatch):
    """Run `character new`. With answers, there is a terminal."""

    def run(*flags, answers=None, plugin=None):
        stdin = io.StringIO("".join(f"{answer}\n" for answer in answers or ()))
        stdin.isatty = lambda: answers is not None
        monkeypatch.setattr("sys.stdin", stdin)
        return cli("character", "new", "--pack", arena(plugin), *flags)

    return run


def written(file):
    return tomllib.loads(file.read_text(encoding="utf-8"))


def test_the_example_characters_are_legal(cli, corsairs, examples):
    for name in ("anne", "jean", "pedro", "rufus"):
        run = cli("character", "check", examples / f"characters/{name}.toml", "--strict", "--json")
        assert (run.status, run.json) == (0, {"ok": True, "problems": []})


def test_check_reports_every_problem_in_one_run(cli, corsairs, file):
    body = 'colour = 3\npowers = ["sea_leg"]\n[skills]\ndodge = 5\nbrawl = "legend"\nhelm = true\n'
    file.write_text(HEAD + DICE.replace("8", "10") + body, encoding="utf-8")
    run = cli("character", "check", file, "--json")
    assert (run.status, run.json["ok"]) == (1, False)
    assert [it["line"] for it in run.json["problems"]] == [4, 5, 6, 8, 9, 10]
    assert {it["file"] for it in run.json["problems"]} == {str(file)}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (None, None),
        (HEAD + "name = ", 4),
        (HEAD.replace("corsairs", "nowhere") + DICE, 3),
        (HEAD + DICE + 'ruleset = "v9"', 5),
        (HEAD + DICE + 'house_rules = ["nothing"]', 5),
        (HEAD + DICE.replace("8", "7"), 4),
    ],
)
def test_a_bad_file_is_a_reply_with_one_problem(cli, corsairs, file, text, line):
    if text:
        file.write_text(text, encoding="utf-8")
    run = cli("character", "check", file, "--json")
    assert (run.status, run.json["ok"]) == (1, False)
    assert [it["line"] for it in run.json["problems"]] == [line]


def test_strict_fails_on_an_empty_slot(cli, corsairs, file):
    file.write_text(HEAD + DICE, encoding="utf-8")
    assert [cli("character", "check", file, *it).status for it in ((), ("--strict",))] == [0, 1]


def test_the_pack_that_objects_is_named(cli, corsairs, examples):
    run = cli(
        "character", "check", examples / "characters/jean.toml", "--universe", "corsairs_grim"
    )
    assert "must know Rigging. (a rule of Corsairs: the Grim Passage)" in run.out


def test_show_gives_derived_values_and_effects_as_sentences(cli, corsairs, examples):
    anne = examples / "characters/anne.toml"
    shown = cli("character", "show", anne, "--json").json
    assert (shown["max_life"], shown["max_will"], shown["skills"]["cutlass"]) == (7, 4, 6)
    out = cli("character", "show", anne).out
    assert all(words in out for words in ("VIE", "7/7", "+1 to Dodge rolls."))


def test_show_keeps_text_as_text_and_lists_what_the_game_lacks(cli, corsairs, file):
    body = 'notes = "[red]x"\nitems = ["jetpack"]\n'
    body += '[state.conditions]\nshaken = { left = 2, unit = "rounds" }'
    file.write_text(HEAD.replace("Zoé", "[/b]") + DICE + body, encoding="utf-8")
    run = cli("character", "show", file)
    assert all(words in run.out for words in ("[/b]", "[red]x", "jetpack", "2 rounds"))
    assert "zoe.toml:6: warning" in run.err


def test_new_from_flags(new, file):
    skills = ("--skill", "épée=expert", "--invent", "Knots=mental", "--skill", "knots=+2")
    run = new("--name", "Zoé", *DICE_FLAGS, *skills, "--trade", "VIE=2", "--power", "Minor")
    assert (run.status, "Good slots: 1 used" in run.err) == (0, True)
    data = written(file)
    assert (data["skills"], data["trades"]) == ({"sword": 6, "knots": 2}, {"life": 2})


def test_new_from_an_archetype_in_either_edition(new, file):
    new(file, "--archetype", "duellist", "--ruleset", "classic", "--skill", "dodge=0")
    assert (written(file)["name"], written(file)["skills"]) == ("Duellist", {"sword": 4})


def test_new_at_random_is_legal(cli, new, arena, file):
    assert (
        new(file, "--random", "--skill", "lore=6", "--json").json["character"]["skills"]["lore"]
        == 6
    )
    assert cli("character", "check", file, "--pack", arena(), "--strict").status == 0


def test_new_writes_nothing_illegal_and_asks_nothing_without_a_terminal(new, file):
    illegal = new("--name", "Zoé", *DICE_FLAGS, "--skill", "bow=6", "--skill", "lore=6")
    assert (illegal.status, "rule V2, V8" in illegal.err) == (1, True)
    assert "A die is missing" in new("--name", "Zoé").err
    assert new("--skill", "bwo=2", "--power", "x").err.count("error") == 2
    assert not file.exists()


def test_new_never_overwrites_unasked(new, file):
    file.write_text("kept")
    assert new(file, "--random").status == 1
    assert new(file, "--random", answers=["n"]).status == 1
    assert new("--random", "--name", "Zoé", "--json").json["file"] == "zoe_2.toml"
    assert file.read_text() == "kept"
    assert new(file, "--random", "--force").status == 0
    assert written(file)["format"] == 1


def test_questions_show_what_is_left_and_ask_again(new, file):
    dice = ["", "Zoé", "D12", "10", "10", "d8"]
    talents = ["?", "swrod", "épée", "expert", "bow 6", "lore 4", "-lore", "VIE 2", "minor", ""]
    run = new(answers=[*dice, *talents, "sword", ""])
    assert run.status == 0, run.err
    assert all(it in run.err for it in ("Expert slots: 0 left", "2 used, out of 1", "Did you mean"))
    data = written(file)
    assert data["characteristics"] == {"physique": 10, "social": 8, "mental": 6}
    assert (data["skills"], data["trades"]) == ({"sword": 6}, {"life": 2})
    assert (data["powers"], data["weapons"]) == (["minor"], ["sword"])


def test_questions_follow_a_plugins_plan(new, file, point_buy):
    run = new(answers=["Zoé", "ancient", "old", "12", "12", "4", "*"], plugin=point_buy)
    assert "Points: 22 left" in run.err
    assert written(file)["choices"] == {"age": "old"}


def test_enter_takes_the_default_of_a_question(new, file):
    plugin = """from dataclasses import replace
from dplus import Choice, hookimpl

@hookimpl(wrapper=True)
def creation_plan():
    age = Choice("age", "Age", {"young": "Young", "old": "Old"}, default="old")
    return replace((yield), choices=(age,))
"""
    run = new(answers=["Zoé", "", "10", "8", "*"], plugin=plugin)
    assert run.status == 0, run.err
    assert written(file)["choices"] == {"age": "old"}


def test_input_that_ends_early_writes_nothing(new, file):
    assert (new(answers=["Zoé", "10"]).status, file.exists()) == (1, False)


def test_the_terminal_sheet_says_all_that_the_paper_one_does(cli, write_pack):
    pack = write_pack(
        "fen",
        """
[counters.reeds]
maximum = 3
[schools.wisps]
characteristic = "mental"
[spells.lure]
school = "wisps"
cost = { reeds = 1 }
effect = "damage target 1"
[damage.burst]
dice = "1d4+1"
[weapons.keg]
skill = "brawl"
damage = "burst"
magnitude = 2
[items.salve]
used_up = true
effect = "heal self 1"
[npcs.hag]
characteristics = { physique = 8, social = 8, mental = 8 }
skills = { wisps = 2 }
weapons = ["keg"]
items = ["salve"]
""",
    )
    shown = " ".join(cli("character", "show", "hag", "--pack", pack).out.split())
    assert "2 × (1D4+1)" in shown
    assert "Single use." in shown
    assert "Counters Reeds 3/3" in shown
