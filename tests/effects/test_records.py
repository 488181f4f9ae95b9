"""A verb or a trigger is one record: declared once, it is checked, run, worded and tried."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from lark import Lark

from dplus import RandomDice, load_game
from dplus.authoring.trying.trials import Scene, try_effect
from dplus.authoring.trying.tried_effects import subjects_for
from dplus.base.i18n import message
from dplus.effects.check.effect import check_effect
from dplus.effects.host import Situation
from dplus.effects.parse import parser
from dplus.effects.prose.lexicon import Lexicon
from dplus.effects.prose.lines import describe
from dplus.effects.triggers import TRIGGERS, Trigger
from dplus.effects.verbs import VERBS, Verb
from dplus.rules.game import Game
from dplus.rules.mechanics.purposes import Purpose, needs_target, purpose_of
from dplus.rules.runtime.passives import fire
from dplus.rules.runtime.play import Play
from tests.effects.stage import VOCABULARY, program
from tools import reference

GRAMMAR = (Path(__file__).parents[2] / "grammar" / "dplus.lark").read_text(encoding="utf-8")


@pytest.fixture
def new_verbs(monkeypatch):
    grammar = GRAMMAR.replace("| DRAW NAME", "| DRAW NAME | MEDITATE NAME sum | RALLY")
    grammar += 'MEDITATE: "meditate"\nRALLY: "rally"\n'
    lark = Lark(grammar, parser="lalr", lexer="basic", start=["line", "dice", "stray"])
    monkeypatch.setattr(parser, "_lark", lambda: lark)

    class Meditate(Verb):
        """`meditate WHO N` turns will into twice as much life."""

        example = "meditate self 2"
        signature = ("who", "amount")
        purpose, mends = "heal", "life"

        def run(self, operations, who, amount):
            spent = min(amount, who.will)
            operations.change(who, "will", -spent, "")
            operations.change(who, "life", 2 * spent, "")

        def words(self, say):
            return f"{say.loses(self.who, say.points(self.amount, 'will'))} to heal"

    class Rally(Verb):
        example, signature = "rally", ()

    yield
    del VERBS["meditate"], VERBS["rally"]


def sentences(checked):
    return [str(text) for _sort, text in describe(checked, Lexicon())]


def test_a_new_verb_shows_up_everywhere(new_verbs):
    text = "meditate target 1 + 1"
    assert sentences(program(text)) == ["The target loses 2 points of will to heal."]
    _program, [problem] = check_effect("meditate slef 2", VOCABULARY, "power")
    assert "Did you mean self?" in str(problem.message)
    game = load_game("core")
    [subject], _warnings = subjects_for(text, game.content)
    assert purpose_of(game.content, subject.entry) == Purpose("heal")
    assert needs_target(game.content, subject.entry)
    # The sample has 10 of each pool, and lacks half of what the verb mends.
    [trial] = try_effect(game, subject, Scene(), RandomDice(0))
    assert trial.after["target"] == {"life": 5 + 4, "will": 10 - 2, "conditions": []}
    assert "turns will into twice as much life" in reference.pages()["effects.md"]


def test_a_verb_may_have_no_parts_and_its_word_stays_an_id(new_verbs):
    [line] = program("rally; if self has rally { rally }").tree
    assert type(line.actions[0]) is type(line.actions[1].branches[0].actions[0]) is VERBS["rally"]


def test_a_new_trigger_shows_up_everywhere(monkeypatch):
    dawn = Trigger("dawn", "The sun rises", "at dawn", message("{who} wakes."), knows=("weapon",))
    monkeypatch.setitem(TRIGGERS, "dawn", dawn)
    assert sentences(program("on dawn: heal self 1")) == ["At dawn, you regain 1 point of life."]
    faults = {
        "on dawm: heal self 1": "Did you mean dawn?",
        "on dawn: heal target 1": "There is no target on dawn",
        "on dawn: add 1": "has no meaning here",
        "on day if weapon is sword: heal self 1": ", on dawn.",
    }
    for text, words in faults.items():
        _program, [problem] = check_effect(text, VOCABULARY, "power")
        assert words in str(problem.message)
    game = load_game("core")
    [subject], _warnings = subjects_for("on dawn: heal self 1", game.content)
    [trial] = try_effect(game, subject, Scene(), RandomDice(0))
    assert (str(trial.steps[0].text), trial.after["self"]["life"]) == ("Hero wakes.", 5 + 1)
    assert "| `dawn` | The sun rises | `weapon` |" in reference.pages()["effects.md"]


def test_a_new_trigger_takes_its_target_and_facts_from_the_rule_that_fires_it(monkeypatch):
    taunt = Trigger("taunt", "", "on a taunt", message("Boo."), "the target", ("weapon",))
    monkeypatch.setitem(TRIGGERS, "taunt", taunt)
    game = load_game("core")
    [subject], warnings = subjects_for("on taunt if weapon is fists: drain target 3", game.content)
    items = {subject.entry.id: subject.entry}
    game = Game(replace(game.content, items=items))
    dice = dict.fromkeys(("physique", "social", "mental"), 8)
    blank = replace(game.blank_character(), characteristics=dice, will=10)
    people = [replace(blank, name="Ada", items=tuple(items)), replace(blank, name="Bob")]
    play = Play(game, people, RandomDice(0), explain=False)
    ada, bob = play.fighters
    fire(play, taunt, ada, Situation(ada, bob))
    assert (warnings, bob.will) == ([], 10)
    fire(play, taunt, ada, Situation(ada, bob, weapon=ada.weapon))
    assert bob.will == 10 - 3


def test_the_grammar_and_the_records_have_the_same_verbs():
    rules = (it for it in parser._lark().rules if it.origin.name == "verb")
    assert {rule.expansion[0].name.lower() for rule in rules} == set(VERBS)


def test_playing_imports_neither_the_checker_nor_the_prose():
    script = "import sys, dplus.rules.mechanics.callbacks; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = ("lark", "dplus.effects.check", "dplus.effects.parse", "dplus.effects.prose")
    assert "dplus.effects.verbs" in loaded
    assert [it for it in loaded if it.startswith(heavy)] == []
