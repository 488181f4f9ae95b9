"""A pack's own id, tag, verb or `let` name wins over a word that the language has gained."""

from typing import get_args

import pytest

from dplus.effects import tree
from dplus.effects.check.effect import check_effect
from dplus.effects.check.expressions import FUNCTIONS
from dplus.effects.check.vocabulary import Signature
from dplus.effects.parse.parser import _lark
from dplus.effects.triggers import FACTS, READINGS, TRIGGERS
from tests.effects.stage import vocabulary_of

RELEASED = """on if else let add step damage heal restore drain apply clear spend gain draw to from
for as not and or is has self target margin roll skill characteristic weapon spell min max"""
WORDS = sorted(
    {
        *(it.pattern.value for it in _lark().terminals if it.pattern.value.isalpha()),
        *(word for trigger in TRIGGERS for word in trigger.split()),
        *(*FACTS, *READINGS, *FUNCTIONS, *FACTS["outcome"].choices),
        *(*get_args(tree.Role), *get_args(tree.Group), "rules", "price", "tier", "points"),
        *("uses", "recharge", "grants", "requires", "priority", "currency", "party"),
    }
    - set(RELEASED.split())
)
# For each thing that the word may be, the places where format 1 lets it stand.
HELD = ["if self has X { }", "if not target has not X or self has X and true { }"]
USES = {
    "skills": [*HELD, "on roll if skill is X: add self.X", "heal self self.skill.X", "mark(X)"],
    "spells": ["on roll if spell is X { add 1 }", "on hurt if spell is not X: add 1"],
    "powers": HELD,
    "items": HELD,
    "weapons": [*HELD, "on hit if weapon is X: add 1"],
    "conditions": [*HELD, "apply X to self", "apply X to target for 2 rounds; clear X from self"],
    "counters": [
        "spend X; gain X; spend X from target; gain X to target",
        "spend 2 X; gain 1d4 X to self; spend margin X from target; spend self.X X",
        "let n = 1; spend n X; gain n X to target; if true { spend X }",
        "if self.X > target.counter.X { heal self self.X }",
    ],
    "damage": [
        "damage target X",
        "damage self X * 2 as fire; damage target 2 * X",
        "on hurt if damage is X: add 1",
    ],
    "tables": ["draw X", "if true { draw X } else { draw X; draw X }"],
    "tag": [*HELD, "damage target 1 as X, X", "on hit if damage has X or weapon has X: add 1"],
    "let": [
        "let X = 1d4; heal self X; damage target X; damage target X * 2 as fire",
        "let X = 2; spend X ammo; gain X ammo to target; apply dazed to self for X rounds",
        "let X = 2\nif X > 1 and 1 < X { heal self -X + (X) }\n"
        "else if X == X { heal self min(X, X) }",
        "let X = true; if X { } else if not X { }; if X or X and X { }; let y = X",
        "on roll { let X = 1; add X; step X }",
        "let X = 2; damage target lethal * X",
    ],
    "verb": ["X(self)", "on hit: X(target); X(self)", "heal self 1\nX(self)\nif true { X(self) }"],
    "bare verb": ["X()", "on day { X() }"],
    "function": ["heal self X(self) + X(target)", "if X(self) > 1 { spend X(self) ammo }"],
    "test": ["if X() { } else if not X() or X() { }", "on roll if X(): add 1"],
}
VERBS = {
    "verb": Signature(("character",)),
    "bare verb": Signature(),
    "function": Signature(("character",), "number"),
    "test": Signature((), "boolean"),
}


def checked(kind, text, word, **beside):
    ids = {"conditions": ["dazed"], "counters": ["ammo"], "damage": ["lethal"], **beside}
    verbs = {"mark": Signature(("skills",))}
    if kind in VERBS:
        verbs[word] = VERBS[kind]
    elif kind not in ("tag", "let"):
        ids[kind] = [*ids.get(kind, ()), word]
    program, problems = check_effect(text.replace("X", word), vocabulary_of(verbs, **ids), "power")
    assert [str(it.message) for it in problems] == [], (word, text)
    return program.tree


def shape(node, word):
    """With its types, which tuples ignore as they compare."""
    if isinstance(node, tuple):
        return type(node), [shape(it, word) for it in node]
    return "plain" if node == word else node


@pytest.mark.parametrize("kind", USES)
def test_each_new_word_reads_as_any_other_name_would(kind):
    assert {"may", "attack", "vs", "allies", "before", "count", "wounded"} < set(WORDS)
    for text in USES[kind]:
        plain = checked(kind, text, "plain")
        for word in WORDS:
            assert shape(checked(kind, text, word), word) == shape(plain, word), (word, text)


@pytest.mark.parametrize(
    "beside",
    [{"traits": ["rage"]}, {"npcs": ["rage"]}, {"traits": ["rage"], "counters": ["ammo", "rage"]}],
)
def test_a_trait_or_an_npc_may_be_added_beside_a_let(beside):
    for text in USES["let"]:
        assert checked("let", text, "rage", **beside) == checked("let", text, "rage")
