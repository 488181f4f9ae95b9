import pytest

from dplus import RandomDice, load_game
from dplus.authoring.trying.trials import Scene, try_effect
from dplus.authoring.trying.tried_effects import subjects_for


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
