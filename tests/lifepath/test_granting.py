"""What answers and rolls grant, and how they are judged."""

import pytest

import dplus
from dplus import check_character, load_game
from dplus.odds.action_odds import odds_of
from dplus.rules.character.overview import overview
from dplus.rules.creation.checking import creation_status

SLOTS = {"dodge": 6, "brawl": 4, "stealth": 4, "athletics": 2, "perception": 2, "persuasion": 2}
BLADE = {"rolls": {"birth": 4}, "choices": {"legacy": "blade"}}
BLOOD = {"rolls": {"birth": 6}, "choices": {"legacy": "blood"}}


def faults(game, character):
    return {it.field: it.severity for it in check_character(game, character)}


def test_what_is_granted_takes_no_slot_no_point_and_no_will(game, ada):
    heir = ada(game, skills=SLOTS, **BLOOD)
    shown = overview(game, heir)
    assert faults(game, heir) == {}
    assert (shown["max_life"], shown["max_will"]) == (5 + 2, 5 + 1)
    assert (shown["traits"], shown["powers"]) == (["tough"], ["night_eyes"])
    assert {"section": "traits", "id": "tough", "amount": None, "by": "legacy"} in shown["granted"]


def test_a_trait_that_is_also_picked_counts_once(game, ada):
    assert game.pools(ada(game, traits=("tough",), **BLOOD)).life == 5 + 2


def test_granted_gear_is_free_and_granted_money_buys_more(game, ada):
    heir = ada(game, items=("rope",) * 9, **BLADE)
    funds = creation_status(game, heir).plan.budgets[-1]
    assert (funds.total, funds.spent) == (10 + 20, 9 * 3)
    shown = overview(game, heir)
    assert (shown["weapons"], shown["counters"]) == (["sabre"], {"crowns": 3})


def test_a_granted_skill_meets_a_requirement_and_granted_gear_has_none(game, ada):
    assert "skills.fencing" in faults(game, ada(game, skills={"fencing": 2}, **BLOOD))
    assert set(faults(game, ada(game, skills={"fencing": 2}, **BLADE))) == {"skills"}


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        ({}, {"rolls.birth": "error"}),
        ({"rolls": {"birth": 7}}, {"rolls.birth": "error"}),
        ({"rolls": {"birth": 4}}, {"choices.legacy": "error"}),
        ({**BLADE, "rolls": {"birth": 1}}, {"choices.legacy": "warning"}),
        ({"rolls": {"birth": 1, "brith": 2}}, {"rolls.brith": "warning"}),
        ({"choices": {"birth": "heir"}}, {"rolls.birth": "error", "choices.birth": "error"}),
    ],
)
def test_replies_are_checked(game, ada, replies, expected):
    assert faults(game, ada(game, skills=SLOTS, **replies)) == expected


def test_a_follow_up_that_nothing_leads_to_grants_nothing(game, ada):
    assert game.pools(ada(game, **{**BLOOD, "rolls": {"birth": 1}})) == (5, 5)


def test_a_bad_roll_is_reported_at_its_line(cli, isles, tmp_path):
    file = tmp_path / "ada.toml"
    lines = ["format = 1", 'name = "Ada"', 'universe = "isles"']
    lines += ["characteristics = { physique = 6, social = 8, mental = 10 }", "[rolls]", "Birth = 9"]
    file.write_text("\n".join(lines), encoding="utf-8")
    run = cli("character", "check", file, "--pack", isles())
    assert "ada.toml:6: error" in run.out + run.err
    assert "Roll 1D6, which gives 1-6." in " ".join((run.out + run.err).split())


def test_effects_and_their_odds_see_answers_and_tags(game, ada):
    def chance(replies):
        check = dplus.Check("Ada", "mental", vs=5)
        return odds_of(dplus.Roster(game, [ada(game, **replies)]), check).success

    # A D6 reaches 5 on two faces, and on three with +1.
    assert (chance(BLOOD) * 6, chance(BLADE) * 6) == (2, 3)


def test_a_plugin_rolls_one_table_twice(careers, ada):
    game = load_game("isles", packs=[careers])
    rolls = {"birth": 1, "career": 4, "career_2": 6}
    soldier = ada(game, skills=SLOTS, choices={"trade": "soldier"}, rolls=rolls)
    shown = overview(game, soldier)
    assert faults(game, soldier) == {}
    assert (shown["skills"]["perception"], shown["max_life"]) == (2 + 1 + 1, 5 + 1)
    early = soldier._replace(rolls={**rolls, "career": 1})
    assert faults(game, early) == {"rolls.career_2": "error"}


def test_random_characters_follow_a_plugin_s_steps(careers):
    game = load_game("isles", packs=[careers])
    people = [dplus.random_character(game, seed) for seed in range(25)]
    assert all(check_character(game, it) == [] for it in people)
    assert any("career_2" in it.rolls for it in people)
    assert people[3] == dplus.random_character(game, 3)


@pytest.mark.parametrize("ruleset", ["v2", "classic"])
@pytest.mark.parametrize("universe", ["core", "western", "medieval", "futurist"])
@pytest.mark.parametrize("others", [(), ("point_buy",)])
def test_the_house_rule_fits_every_bundled_game(universe, ruleset, others):
    game = load_game(universe, ruleset, house_rules=(*others, "lifepath"))
    for seed in range(3):
        someone = dplus.random_character(game, seed)
        assert "error" not in faults(game, someone).values()
        granted = [it for it in overview(game, someone)["granted"] if it["by"] == "calling"]
        assert [it["id"] in game.skills for it in granted] == [True]
    plain = load_game(universe, ruleset, house_rules=others)
    for id in game.content.archetypes:
        with_it, without = (dplus.Roster(it).character(id) for it in (game, plain))
        assert overview(game, with_it) == overview(plain, without)
        assert "error" not in faults(game, with_it).values()


def test_a_sound_lifepath_has_no_warning(cli, careers):
    assert cli("pack", "check", careers, "--json").json["problems"] == []


@pytest.mark.parametrize(
    ("more", "severity", "words"),
    [
        ("[questions.fate]", "error", "Nothing answers this question"),
        ('[answers.x]\nquestion = "birth"', "error", "is rolled, so nobody picks this"),
        ('[answers.x]\nquestion = "legacy"\ngrants.items = ["rop"]', "error", "Did you mean rope?"),
        ('[tables.t.rows]\n"1-2" = { answer = "hier" }', "error", "There is no answer"),
        ('[answers.x]\nquestion = "legasy"', "warning", "Did you mean legacy?"),
        ("[answers.x]", "warning", "Nothing gives this answer"),
        ('[tables.t.rows]\n"1-2" = { grants.life = 1 }', "warning", "no question rolls it"),
        ('[answers.x]\nquestion = "legacy"\ngrants.concepts.heeling = 1', "warning", "healing?"),
        ('[questions.q]\nafter = ["x"]\n[answers.x]\nquestion = "q"', "warning", "never asked"),
        (
            '[questions.q]\ntable = "t"\n[tables.t.rows]\n"1-2" = { effect = "damage self 1" }',
            "warning",
            "does not run a row’s effect",
        ),
    ],
)
def test_an_author_s_slip_is_reported(cli, isles, more, severity, words):
    (problem,) = cli("pack", "check", isles(more), "--json").json["problems"]
    assert (problem["severity"], problem["file"].endswith("more.toml")) == (severity, True)
    assert words in problem["message"]


def test_a_row_s_effect_is_left_to_the_gm_with_a_warning(isles, ada):
    more = '[questions.q]\ntable = "t"\n[tables.t.rows]\n"1-2" = { effect = "damage self 1" }'
    game = load_game("isles", packs=[isles(more)])
    assert faults(game, ada(game, skills=SLOTS, rolls={"birth": 1, "q": 2})) == {
        "rolls.q": "warning"
    }
