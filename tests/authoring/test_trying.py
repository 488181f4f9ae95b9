from pathlib import Path

import pytest

from dplus import RandomDice, load_game
from dplus.authoring.trying.trials import Scene, try_effect
from dplus.authoring.trying.tried_effects import subjects_for
from dplus.effects.triggers import TRIGGERS


@pytest.fixture
def tried(cli, examples):
    def trials(effect, *words):
        run = cli("effect", "try", effect, "--pack", examples / "corsairs", "--json", *words)
        assert run.status == 0, run.err
        return run.json["effects"][0]["trials"]

    return trials


def texts(trial):
    return [step["text"] for step in trial["steps"][1:]]


@pytest.mark.parametrize(("wounds", "verdict", "total"), [(4, "false", 5), (5, "true", 7)])
def test_the_roll_fits_the_tests_and_a_false_one_shows(tried, wounds, verdict, total):
    (trial,) = tried("Last stand", "--wounds", wounds, "--dice", 3)
    test = "skill has melee and self.life * 2 <= self.max_life"
    assert texts(trial) == [f"“{test}” is {verdict}.", f"Hero rolls Cutlass: {total}"]


def test_the_margin_reaches_a_spell(tried):
    (trial,) = tried("spells.drowning_word", "--margin", 3, "--dice", 2, "--target", "deckhand")
    assert trial["after"]["target"] == {"life": 3, "will": 5, "conditions": ["shaken"]}


def test_each_trigger_starts_afresh(tried):
    effect = """on hit: add 1d4
    on hurt if damage has fire: add -1
    on turn start: damage self 1
    on day: heal self 2
    on initiative: add 1"""
    trials = tried(effect, "--wounds", 3, "--dice", "1,3,4,4")
    lives = [(it["after"]["self"]["life"], it["after"]["target"]["life"]) for it in trials]
    assert lives == [(7, 6), (4, 10), (6, 10), (9, 10), (7, 10)]
    assert texts(trials[-1]) == ["Hero rolls initiative: 9"]


def test_each_branch_and_each_let_is_told(tried):
    effect = "let n = 1d4 # if a: b\nif n > 3 { heal self 1 } else if n > 1 { drain target n }"
    (trial,) = tried(effect, "--dice", 2)
    assert texts(trial)[:3] == ["n = 2", "“n > 3” is false.", "“n > 1” is true."]
    assert trial["after"]["target"]["will"] == 8


def test_guesses_can_be_overruled(tried):
    assert tried("buff_coat")[0]["after"]["self"]["life"] == 7
    assert tried("buff_coat", "--tag", "fire", "--damage", 6)[0]["after"]["self"]["life"] == 4
    assert "is false" in texts(tried("sea_legs", "--skill", "helm", "--dice", 3)[0])[0]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["heal self 1\napply shakn to target"], "EFFECT:2: error"),
        (["sea_leg"], "sea_legs"),
        (["eel_body"], "no effect"),
        (["# nothing"], "no effect"),
        (["heal self 1d4", "--dice", "1,2"], "1"),
        (["heal self 1", "--wounds=-1"], "negative"),
    ],
)
def test_refusals(cli, examples, words, reason):
    run = cli("effect", "try", *words, "--pack", examples / "corsairs")
    assert (run.status, reason in run.err) == (1, True)


@pytest.mark.parametrize("universe", ["western", "medieval", "futurist"])
def test_every_bundled_effect_runs_with_its_tests_named(universe):
    game, told = load_game(universe), []
    for section in ("powers", "spells", "items", "weapons", "conditions"):
        for entry in filter(lambda it: it.effect, getattr(game.content, section).values()):
            (subject,), _warnings = subjects_for(f"{section}.{entry.id}", game.content)
            for trial in try_effect(game, subject, Scene(margin=3, damage=4), RandomDice(1)):
                told += [str(step.text) for step in trial.steps]
    assert any(text.endswith("is true.") for text in told)
    assert not [text for text in told if text.startswith(("“if”", "let ="))]


def test_an_entry_of_a_universe_that_was_not_named(cli):
    assert "--pack FOLDER" in cli("effect", "try", "revolver").err
    assert "--pack FOLDER" not in cli("effect", "try", "revolvr", "--universe", "western").err


def lives(trial):
    return trial["after"]["self"]["life"], trial["after"]["target"]["life"]


@pytest.mark.parametrize("edition", ["v2", "classic"])
@pytest.mark.parametrize("start", ["on", "may on", "on ally", "may on enemy"])
def test_every_trigger_is_reached_by_the_rules(start, edition):
    game = load_game("core", edition)
    for word, trigger in TRIGGERS.items():
        if not (trigger.belongs_to and start.endswith(("ally", "enemy"))):
            (subject,), _warnings = subjects_for(f"{start} {word}: drain self 1", game.content)
            (trial,) = try_effect(game, subject, Scene(damage=4), RandomDice(1))
            parts = [part for step in trial.steps for part in step.parts if part.value == -1]
            assert [it for it in parts if str(it.label).startswith("Your effect")], word


def test_what_does_nothing_in_play_does_nothing_here_and_is_warned_of(cli):
    silent = Path(__file__).parents[1] / "lints" / "silent"
    run = cli("effect", "try", "cover", "--pack", silent, "--dice", 3)
    assert "Foe attacks Hero (Gun)" in run.out
    assert "weapon has ranged” is false" in run.out
    assert "pack.toml:25: warning" in run.err
    mended = cli(
        "effect", "try", "on roll if incoming has ranged: add 2", "--pack", silent, "--dice", 3
    )
    assert "Hero rolls Dodge: 5" in mended.out


@pytest.mark.parametrize(
    ("effect", "words", "after"),
    [
        ("on miss: damage target margin", ["--margin", 3], (10, 7)),
        ("on defended: damage target margin", ["--margin", 2], (10, 8)),
        ("on hit: add margin", ["--margin", 4, "--dice", 1], (10, 10 - 1 - 4)),
        ("on hit if outcome is brilliant: add 3", ["--dice", 2], (10, 5)),
        ("on rolled if outcome is critical_failure: damage self 2", [], (8, 10)),
        ("on rolled if natural >= 7: damage target natural", [], (10, 3)),
        ("on dealt: heal self damage", ["--dice", 2], (7, 8)),
        ("on wounded if incoming is fists: damage target 1", ["--damage", 3], (7, 9)),
        ("on down: damage target 2", [], (0, 8)),
        ("on ally hurt: redirect to self", [], (6, 10)),
        ("on end: damage source 3", [], (10, 7)),
        ("on change if before == 4: damage self before", [], (6, 10)),
        ("damage target 1 + margin", ["--margin", 2], (10, 7)),
        ("damage target 1; require self.life > 20", [], (10, 10)),
    ],
)
def test_the_occasion_has_what_the_line_reads(tried, effect, words, after):
    (trial,) = tried(effect, *words)
    assert lives(trial) == after


def test_each_once_and_require_are_told(tried):
    effect = "require self.will > 1; once { let n = 1d4 }; each allies as pal { drain pal n }"
    (trial,) = tried(effect, "--dice", 3)
    notes = [step["text"] for step in trial["steps"] if step["kind"] == "note"]
    each_target = ["“self.will > 1” is true.", "Among “allies”: Friend."]
    assert notes == [
        each_target[0],
        "“once” runs, this time only.",
        "n = 3",
        each_target[1],
        *each_target,
    ]


NEW_SECTIONS = """rulesets = ["v2"]
[counters.sanity]
maximum = 10
effect = "on change if before > 5 and self.sanity <= 5: damage self 1"
[counters.luck]
[traits.spiky]
cost = { luck = 2 }
effect = "may on wounded: damage target 2"
[actions.shove]
effect = "damage target 3"
[effects.bleeding]
effect = "on turn end: damage self 4"
[weapons.buckler]
skill = "brawl"
damage = "unarmed"
effect = "on roll if skill is dodge: damage self 1"
"""


@pytest.mark.parametrize(
    ("id", "after", "told"),
    [
        ("sanity", (9, 10), "Hero: Sanity 10 → 5"),
        ("spiky", (6, 8), "Hero: Luck 2 → 0"),
        ("shove", (10, 7), "Hero uses Shove on Foe."),
        ("bleeding", (6, 10), "The turn of Hero ends."),
        ("buckler", (10, 10), "Play does not reach the effect here."),
    ],
)
def test_every_kind_of_entry_can_be_tried(cli, write_pack, id, after, told):
    run = cli("effect", "try", id, "--pack", write_pack("game", NEW_SECTIONS), "--json")
    (trial,) = run.json["effects"][0]["trials"]
    assert lives(trial) == after
    assert told in [step["text"] for step in trial["steps"]]


def test_each_row_is_really_drawn(cli, examples):
    run = cli("effect", "try", "plunder", "--pack", examples / "corsairs", "--dice", 2, "--json")
    (trial,) = run.json["effects"][0]["trials"]
    assert texts(trial)[0].startswith("Plunder (6)")
    assert lives(trial) == (5 + 2, 10)
