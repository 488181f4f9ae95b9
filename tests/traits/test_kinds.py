import pytest

from dplus import check_character
from dplus.rules.creation.checking import creation_status

GAMES = [("v2", ()), ("classic", ()), ("v2", ("point_buy",)), ("classic", ("point_buy",))]
EDGES = """
[trait_kinds.edge]
budget = 1
paid_from = ["skill_points"]
[traits.keen]
kind = "edge"
points = 2
"""


@pytest.mark.parametrize(("ruleset", "house_rules"), GAMES)
def test_a_character_picks_as_the_kinds_say(play, faults, ruleset, house_rules):
    game = play(ruleset=ruleset, house_rules=house_rules)
    assert faults(game, "elf", "tough", "lucky", "Left-handed") == []
    assert faults(game) == ["Species: pick 1 more, from: Human, Elf, Troll."]
    assert faults(game, "elf", "troll") == [
        "Species: a new character has at most 1. Remove 1 of these: Elf, Troll."
    ]


def test_flaws_give_points_back_up_to_their_limit(play, faults):
    game = play()
    [fault] = faults(game, "elf", "rich", "tough")
    assert fault.startswith("Points (Advantages, Flaws): 5 used, out of 3.")
    assert faults(game, "elf", "rich", "tough", "hunted") == []
    [fault] = faults(game, "elf", "frail", "hunted")
    assert fault.startswith("Limit in points (Flaws): 4 used, out of 3.")


@pytest.mark.parametrize("pair", [("tough", "frail"), ("frail", "tough")])
def test_an_exclusion_holds_both_ways(play, faults, pair):
    second, first = (it.title() for it in reversed(pair))
    assert faults(play(), "elf", *pair) == [
        f"{second} cannot go with {first}. Keep one of the two."
    ]


def test_what_only_xp_buys_is_not_free_at_creation(play, make):
    def told(game, **fields):
        problems = check_character(game, make(game, "elf", "veteran", **fields))
        return [(it.severity, str(it.message)) for it in problems if "Veteran" in str(it.message)]

    reason = "Veteran is only bought in play, for 4 XP."
    assert told(play()) == [("warning", f"{reason} Remove it, unless your GM agrees.")]
    assert ("error", f"{reason} Remove it.") in told(play("[trait_kinds.rank]\nmaximum = 0"))
    bought = {"kind": "trait", "id": "Veteran", "before": 0, "after": 1, "cost": 4}
    assert told(play(), advances=[bought]) == []
    assert told(play("[trait_kinds.rank]\nmaximum = 1")) == []


def test_an_npc_is_free_of_the_kinds(play, faults):
    assert faults(play(), "elf", "troll", "tough", "frail", "veteran", kind="npc") == []


def test_a_default_stands_for_no_pick(play, faults):
    game = play(swap=("pick = 1", 'pick = 1, default = "human"'))
    assert faults(game) == faults(game, "elf") == []


@pytest.mark.parametrize(
    ("ruleset", "house_rules", "expected"),
    [
        ("v2", (), ("traits_edge", 1, 2)),
        # (social 8 + mental 6) / 2 points, with a skill at +2.
        ("classic", (), ("skill_points", 7, 4)),
        ("v2", ("point_buy",), ("skill_points", 44, 10 + 8 + 6 + 2 + 2)),
    ],
)
def test_points_come_from_the_edition_if_it_has_that_budget(
    play, make, ruleset, house_rules, expected
):
    game = play(EDGES, ruleset, house_rules)
    plan = creation_status(game, make(game, "elf", "keen", skills={"bow": 2})).plan
    paying = [it for it in plan.budgets if it.id in ("traits_edge", "skill_points")]
    assert [(it.id, it.total, it.spent) for it in paying] == [expected]


def test_a_file_is_told_of_each_trait_at_its_line(cli, folk, sheet, tmp_path):
    file = tmp_path / "ada.toml"
    file.write_text(sheet("Elf", "tuogh", "sturdy", "frail"), encoding="utf-8")
    pack = folk('[renamed]\n"traits.sturdy" = "tough"')
    problems = cli("character", "check", file, "--pack", pack, "--json").json["problems"]
    lines = file.read_text(encoding="utf-8").splitlines()
    errors = [it for it in problems if it["severity"] == "error"]
    assert [lines[it["line"] - 1].strip(' ",') for it in errors] == ["tuogh", "frail"]
    assert "Did you mean tough?" in errors[0]["message"]


def test_undeclared_kinds_pass_a_strict_check(cli, folk):
    assert cli("pack", "check", folk(), "--strict").status == 0


@pytest.mark.parametrize(
    ("more", "line", "words"),
    [
        ("[trait_kinds.rank]\nmaximum = 1\nminimum = 2", 3, "at least 2 and at most 1"),
        ("[trait_kinds.rank]\npick = 2", 2, "must pick 2 of this kind, and the game has 1"),
        ('[trait_kinds.rank]\ndefault = "elf"', 2, "elf is not of this kind"),
        ('[trait_kinds.rank]\nshares = "species"', 2, "species has no budget to share"),
        ('[trait_kinds.rank]\nbudget = 1\nshares = "advantage"', 3, "not both"),
        ('[trait_kinds.edge]\n[traits.keen]\nkind = "edge"\npoints = 1', 1, "no budget pays"),
        (EDGES.replace("skill_points", "skil_points"), 2, "Did you mean skill_points?"),
        ('[traits.odd]\nexcludes = "odd"', 2, "cannot exclude itself"),
        (
            "[archetypes.oaf]\ncharacteristics = { physique = 10, social = 8, mental = 6 }\n"
            'traits = ["elf", "troll"]',
            3,
            "has at most 1",
        ),
    ],
)
def test_an_author_is_told_at_the_line(cli, folk, more, line, words):
    problems = cli("pack", "check", folk(more), "--json").json["problems"]
    assert {it["line"] for it in problems if words in it["message"]} == {line}, problems
