"""Any text gives a result or a handled error, and whatever checks can be run, kept and read."""

import pickle
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dplus.base.errors import DplusError
from dplus.base.i18n import LANGUAGES, use_language
from dplus.dice.sources import RandomDice
from dplus.effects.check.effect import check_effect
from dplus.effects.dice_expression import parse_dice
from dplus.effects.prose.lexicon import Lexicon
from dplus.effects.prose.lines import describe
from dplus.effects.rolling import roll
from tests.effects.stage import VOCABULARY, play, program

WORDS = re.split(
    " ",
    "on roll hit if else let add damage heal apply spend to from for as not and or is has self "
    "target . life dodge stunned bullets lethal rounds push min ( ) { } : ; , = < + - * / 0 2 "
    "1d6 d2! x é \n #",
)


def forms(*templates, **parts):
    return st.builds(str.format, st.sampled_from(templates), **parts)


def arithmetic(leaves, *more):
    return st.recursive(
        st.sampled_from(leaves),
        lambda inner: forms(
            "{a}+{b}", "{a} - {b}", "{a}*{b}", "({a})/{b}", "-({a})", *more, a=inner, b=inner
        ),
        max_leaves=5,
    )


dice = arithmetic(["0", "2", "1d6", "3d4kh2", "2D8kl1", "d3!"])
numbers = arithmetic(
    ["1", "2", "1d6", "3d4kl2", "d3!", "margin", "damage", "self.life", "target.mental", "x"],
    "min({a}, {b})",
    "max({a}, distance(target))",
)
tests = st.recursive(
    forms(
        "{a} <= {b}",
        "{a} != {b}",
        "target has undead",
        "weapon has blade",
        "damage is lethal",
        "is_night()",
        "target.will * 3 < target.max_will",
        a=numbers,
        b=numbers,
    ),
    lambda inner: forms("{a} and {b}", "({a} or {b})", "not ({a})", a=inner, b=inner),
    max_leaves=3,
)
actions = st.recursive(
    forms(
        "add {n}",
        "damage target {n} as fire",
        "damage self lethal * ({n})",
        "apply stunned to target for {n} scenes",
        "gain {n} bullets",
        "curse(stunned, fire, {t})",
        n=numbers,
        t=tests,
    ),
    lambda inner: forms("{a}; {b}", "if {t} {{ {a} }} else {{ {b} }}", a=inner, b=inner, t=tests),
    max_leaves=3,
)


def put_through(checked):
    """Keep it, run it, and give its sentences in each language."""
    checked = pickle.loads(pickle.dumps(checked))
    for trigger in (None, *checked.triggers):
        with suppress(DplusError):
            play(checked, trigger, faces=[1] * 1000)
    lines = [text for _sort, text in describe(checked, Lexicon())]
    for language in LANGUAGES:
        with use_language(language):
            yield from map(str, lines)


@given(st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_gives_a_program_or_problems(text):
    checked, problems = check_effect(text, VOCABULARY, "power")
    assert (checked is None) == any(problem.severity == "error" for problem in problems)
    for problem in problems:
        assert 1 <= problem.line <= text.count("\n") + 1
        assert not re.search(r"NAME|NUMBER|_NEWLINE|LBRACE|\$END", str(problem.message))


@given(dice | st.text() | st.text("0123456789dDkhl!%+-*/() #"))
def test_any_roll_is_refused_or_within_its_bounds_and_reads_back(text):
    with suppress(DplusError):
        expression = parse_dice(text)
        total = roll(text, RandomDice(1)).total
        assert expression.minimum <= total
        assert expression.maximum is None or total <= expression.maximum
        # The parentheses send it through the grammar, which a plain sum skips.
        assert parse_dice(f"({expression.text})").total(RandomDice(1)) == total


@given(st.sampled_from(["hit", "hurt"]), actions)
def test_whatever_checks_is_described_without_code(trigger, text):
    checked, problems = check_effect(f"on {trigger} {{ let x = 1d4; {text} }}", VOCABULARY, "item")
    if checked is None:
        assert all("zero" in str(fault.message) for fault in problems if fault.severity == "error")
        return
    for sentence in put_through(checked):
        assert re.fullmatch(r"[^{}_<>*/‿]+\.", sentence)


@pytest.mark.parametrize(
    "text",
    [
        "heal self " + " + ".join(["1d4", "margin"] * 450),
        "if " + " or ".join(["1>margin"] * 800) + " { heal self 1 }",
        " else ".join(["if margin > 1 { }"] * 400),
        "heal self " + "1 + margin * (" * 64 + "1" + ")" * 64,
        "heal self " + "max(1, 1 + " * 64 + "1" + ")" * 64,
        "if " + "true or true and (" * 64 + "true" + ")" * 64 + " { }",
        "if true { " * 64 + "heal self 1" + " }" * 64,
    ],
    ids=["sum", "or", "else if", "parentheses", "calls", "logic", "blocks"],
)
def test_what_is_within_the_limits_works(text):
    assert len(list(put_through(program(text)))) == len(LANGUAGES)


def test_the_manuals_examples_check():
    manual = (Path(__file__).parents[2] / "docs" / "effects.md").read_text(encoding="utf-8")
    examples = re.findall(r"```text\n(.*?)```", manual, re.DOTALL)
    assert examples
    assert all(program(it, "condition" if "source" in it else "power") for it in examples)
