"""The figures of docs/house-rules.md are the engine's, and some are worked out apart."""

import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import dplus
from dplus.odds.action_odds import odds_of
from dplus.odds.duels import duel
from dplus.rules.character.state import State
from dplus.rules.creation.checking import creation_status
from dplus.rules.roster import ready_made

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "house-rules.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", PAGE, re.S | re.M))
ROWS = [
    (id, *row)
    for id, text in SECTIONS.items()
    for row in re.findall(r"^\| (.+) \| (v2|classic) \| ([\d.%?]+) \| ([\d.%?]+) \|$", text, re.M)
]
# By whether points are bought: physique, mental, social, cutlass and dodge.
DUELLISTS = {False: (10, 8, 6, 6, 4), True: (12, 12, 4, 6, 6)}


def corsairs(ruleset, *house_rules):
    folder = ROOT / "tests" / "examples" / "corsairs"
    return dplus.load_game("corsairs", ruleset, house_rules=house_rules, packs=[folder])


def table(game, **changes):
    """With a changed copy of the deckhand, named X."""
    return dplus.Roster(game, [replace(ready_made(game, "deckhand"), name="X", **changes)])


def cut(game, **changes):
    return odds_of(table(game, **changes), dplus.Attack("X", "marine"))


def loses(found, name, life):
    return sum(chance for lost, chance in found.life_lost[name].items() if lost >= life)


def mook_falls(game):
    mook = table(game, tags=("mook",))
    life = game.pools(mook.character("X")).life
    return loses(odds_of(mook, dplus.Attack("marine", "X")), "X", life)


def duellist_wins(game):
    *dice, cutlass, dodge = DUELLISTS[bool(game.content.house_rules)]
    roster = table(
        game,
        kind="pc",
        characteristics=dict(zip(("physique", "mental", "social"), dice, strict=True)),
        skills={"cutlass": cutlass, "dodge": dodge},
    )
    assert creation_status(game, roster.character("X")).legal
    return duel(roster, "X", "marine").first


def leech_wins(game):
    return duel(table(game, powers=("leeching_blows",)), "X", "deckhand").first


def leech_takes(game):
    life = game.pools(ready_made(game, "deckhand")).life
    found = cut(game, powers=("leeching_blows",), state=State(life_lost=life - 1))
    return sum(lost * chance for lost, chance in found.life_lost["Marine"].items())


QUESTIONS = {
    "Mean damage of the deckhand's attack": lambda game: cut(game).mean,
    "That attack fells the marine": lambda game: loses(cut(game), "Marine", 5),
    "That attack deals 8 or more": lambda game: sum(
        chance for damage, chance in cut(game).chances.items() if damage >= 8
    ),
    "That attack hurts the deckhand": lambda game: loses(cut(game), "X", 1),
    "At 1 life, the deckhand hits the marine": lambda game: cut(game, state=State(life_lost=4)).hit,
    "The deckhand wins their duel": lambda game: duel(table(game), "X", "marine").first,
    "Mean rounds of that duel": lambda game: duel(table(game), "X", "marine").rounds,
    "The marine's attack fells a deckhand tagged mook": mook_falls,
    "That duellist beats the marine": duellist_wins,
    "At 2 life, a deckhand once left for dead hits the marine": lambda game: (
        cut(
            game,
            choices={"calling": "ex_soldier"},
            rolls={"last_battle": 1},
            state=State(life_lost=3),
        ).hit
    ),
    "With Leeching blows, a deckhand beats another": leech_wins,
    "Mean life that their attack takes from the marine, at 1 life": leech_takes,
}


def figures(id, question, ruleset):
    style = ".2f" if question.startswith("Mean") else ".1%"
    games = corsairs(ruleset), corsairs(ruleset, id)
    return [format(float(QUESTIONS[question](game)), style) for game in games]


@pytest.mark.parametrize(("id", "question", "ruleset", "without", "with_it"), ROWS)
def test_a_figure_is_the_engine_s(id, question, ruleset, without, with_it):
    assert figures(id, question, ruleset) == [without, with_it]
    assert without != with_it


def test_each_house_rule_has_its_odds_and_its_options():
    manifests = (ROOT / "plugins").glob("*/pack.toml")
    texts = {path.parent.name: path.read_text(encoding="utf-8") for path in manifests}
    house_rules = {id: text for id, text in texts.items() if 'kind = "house_rule"' in text}
    assert {row[0] for row in ROWS} == set(house_rules)
    for id, text in house_rules.items():
        for option in re.findall(r"^\[options\.(\w+)\]", text, re.M):
            assert f"| `{option}` |" in SECTIONS[id]


@pytest.mark.parametrize(
    ("id", "mean"),
    [
        # A D8+2 reaches 7 half the time. An exploding D6 averages 3.5 × 6/5.
        ("exploding_damage", Fraction(1, 2) * Fraction(21, 5)),
        # One attack in 48 is brilliant, and deals its D6 a second time.
        ("criticals", (Fraction(1, 2) + Fraction(1, 48)) * Fraction(7, 2)),
        # Half a D6, rounded up, averages 2.
        ("hit_locations", Fraction(1, 2) * (2 * 2 + 3 * Fraction(7, 2) + 7) / 6),
    ],
)
def test_mean_damage_on_a_still_target_follows_from_the_rules(id, mean):
    found = odds_of(table(corsairs("v2", id)), dplus.Attack("X", "deckhand", undefended=True))
    assert found.mean == pytest.approx(mean, abs=1e-6)
