import json
import subprocess
import sys
import tomllib
import unicodedata
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dplus import Advance, Character, DplusError
from dplus.rules.character.character import InventedSkill
from dplus.rules.character.state import ActiveCondition, State
from dplus.rules.character_file.files import (
    character_toml,
    load_character,
    parse_character_file,
    save_character,
)
from dplus.rules.character_file.keys import FIELDS
from dplus.rules.character_file.plain_data import character_from_data, character_to_data

HEAD = 'format = 1\nname = "Zoé"\nuniverse = "arena"\n'
DICE = "characteristics = { physique = 10, social = 8, mental = 6 }\n"
EVERYTHING = Character(
    name='Zoé "[b]"',
    universe="arena",
    ruleset="v2",
    kind="npc",
    description="Two\nlines",
    notes='\n\\ """ \t',
    tags=("undead",),
    characteristics={"physique": 12, "social": 4, "mental": 6},
    bonuses={"mental": 2},
    skills={"sword": 4, "knots": 2},
    invented={"knots": InventedSkill("Nœuds", "physique", "Ropes.", "craft", ("sea",))},
    powers=("minor",),
    trades={"life": 1},
    choices={"age": "old"},
    weapons=("sword",),
    items=("rope", "rope"),
    life=30,
    will=0,
    xp=3,
    advances=(Advance("skill", "knots", 0, 2, 2),),
    state=State(-1, 2, "dying", (ActiveCondition("dazed", 2, "rounds"),), (), ("rope",), 1, 5, 9),
)


def resolved(game, text):
    return parse_character_file(text if isinstance(text, bytes) else text.encode(), "z").resolve(
        game.content
    )


def refusal(text):
    with pytest.raises(DplusError) as refused:
        parse_character_file(text.encode(), "z.toml")
    return [(it.line, it.explanation) for it in refused.value.problems]


def test_the_file_has_a_key_for_every_field():
    assert {*FIELDS, "bonuses", "role"} == {field.name for field in fields(Character)}


def test_a_saved_character_opens_whole(play, tmp_path):
    save_character(EVERYTHING, tmp_path / "z.toml")
    assert load_character(tmp_path / "z.toml", play()) == EVERYTHING
    assert tomllib.loads(character_toml(EVERYTHING))["characteristics"]["mental"] == "D6+2"


WORDS, NUMBERS = st.text(max_size=6), st.integers(-9, 99)
STATES = st.builds(
    State,
    life_lost=NUMBERS,
    conditions=st.lists(
        st.builds(ActiveCondition, WORDS, NUMBERS, st.sampled_from([None, "days"])),
        unique_by=lambda it: it.id,
    ).map(lambda it: tuple(sorted(it))),
    counters=st.dictionaries(WORDS, NUMBERS).map(lambda it: tuple(sorted(it.items()))),
)


@settings(max_examples=60)
@given(WORDS, st.text(), st.dictionaries(WORDS, NUMBERS), NUMBERS, st.none() | NUMBERS, STATES)
def test_data_goes_through_json_and_toml_without_loss(name, notes, skills, bonus, will, state):
    changes = {"name": name, "notes": notes, "skills": skills, "will": will, "state": state}
    more = {"bonuses": {"social": bonus}, "house_rules": (name,)}
    character = Character(**vars(EVERYTHING) | changes | more)
    assert character_from_data(json.loads(json.dumps(character_to_data(character)))) == character
    assert character_from_data(tomllib.loads(character_toml(character))) == character


@settings(max_examples=120)
@given(
    st.sampled_from(sorted(FIELDS)),
    st.recursive(
        st.sampled_from(["1", "-1", '"x"', '""', "true", "1.5", "nan", "2020-01-01"]),
        lambda inner: (
            inner.map("[{}]".format)
            | st.builds("{{ {} = {} }}".format, st.sampled_from(["a", "left", "conditions"]), inner)
        ),
    ),
)
def test_any_value_gives_a_file_or_problems_with_lines(key, value):
    lines = [line for line in (HEAD + DICE).splitlines() if not line.startswith(f"{key} ")]
    try:
        file = parse_character_file("\n".join([*lines, f"{key} = {value}"]).encode(), "z")
    except DplusError as error:
        assert {problem.line for problem in error.problems} == {len(lines) + 1}
    else:
        assert key in file.values


def test_reading_a_sound_file_does_not_import_pydantic(examples):
    code = (
        "import sys; from dplus.rules.character_file.files import read_character_file as read;"
        "read(sys.argv[1]); sys.exit('pydantic' in sys.modules)"
    )
    assert subprocess.call([sys.executable, "-c", code, examples / "characters/anne.toml"]) == 0


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
)
def test_files_as_people_save_and_type_them(play, save):
    text = HEAD + (
        'characteristics = { Physique = "D10", social = "1d8", mental = "6" }\n'
        'skills = { "ÉPÉE" = "+4", Bow = "Good", lore = 2.0 }\npowers = "Minor"\nkind = "PJ"\n'
    )
    character, problems = resolved(play(), save(text))
    assert (character.name, character.powers) == ("Zoé", ("minor",))
    assert character.characteristics == {"physique": 10, "social": 8, "mental": 6}
    assert character.skills == {"sword": 4, "bow": 4, "lore": 2}
    assert [it.severity for it in problems] == ["warning"] * (save("é") == b"\xe9")


def test_what_the_game_lacks_is_kept_and_reported_at_its_line(play):
    text = HEAD + DICE + 'items = [\n"rope",\n"jetpack",\n]\n[skills]\nfencing = 4\nlaser = "good"'
    character, problems = resolved(play(), text)
    assert (character.items, character.skills) == (("rope", "jetpack"), {"sword": 4, "laser": 4})
    assert [(it.line, it.field) for it in problems] == [(7, "items.jetpack"), (11, "skills.laser")]


def test_a_named_level_takes_the_edition_of_the_game(play):
    character, _ = resolved(play("classic"), HEAD + DICE + 'ruleset = "v2"\nskills.bow = "good"')
    assert (character.ruleset, character.skills) == ("classic", {"bow": 3})


def test_one_skill_under_two_names_is_an_error(play):
    _, problems = resolved(play(), HEAD + DICE + "[skills]\nsword = 4\nepee = 2")
    assert [(it.line, str(it.message)) for it in problems] == [
        (7, "sword is given twice. Keep one.")
    ]


@pytest.mark.parametrize(
    ("declared", "skill"),
    [
        ('invented.knots = "Sailor knots"', InventedSkill("Sailor knots", "mental")),
        ('invented.knots = "Physique"', InventedSkill("Knots", "physique")),
        ('invented = ["knots"]', InventedSkill("Knots", "mental")),
        ('invented.Knots.characteristic = "Social"', InventedSkill("Knots", "social")),
    ],
)
def test_shorthands_for_an_invented_skill(play, declared, skill):
    character, problems = resolved(play(), HEAD + DICE + f"skills.KNOTS = 2\n{declared}")
    assert (character.invented, character.skills, problems) == ({"knots": skill}, {"knots": 2}, [])


def test_the_format_is_required_and_a_newer_one_is_refused_plainly():
    assert "format = 1" in refusal(HEAD.removeprefix("format = 1") + DICE)[0][1]
    [(line, message)] = refusal("format = 2\nwings = true")
    assert (line, "Upgrade dplus" in message) == (1, True)


def test_every_fault_of_shape_is_reported_once():
    found = refusal(HEAD + "caracteristics = {}\nxp = -1\n[state]\nstatus = 'ded'")
    assert [line for line, _ in found] == [4, 5, 7]
    assert "Did you mean characteristics?" in found[0][1]


def test_a_character_without_three_dice_cannot_be_played(play):
    with pytest.raises(DplusError, match="Did you mean mental"):
        resolved(play(), HEAD + DICE.replace("mental", "mentol"))


def test_a_character_that_would_not_read_back_leaves_the_file_alone(tmp_path):
    (path := tmp_path / "z.toml").write_text("kept")
    with pytest.raises(DplusError, match="name"):
        save_character(Character(**vars(EVERYTHING) | {"name": ""}), path)
    assert path.read_text() == "kept"
