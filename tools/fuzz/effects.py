"""Any text is an effect that compiles and reads as prose, or has placed errors. Dice read back."""

from dplus.base.errors import DplusError
from dplus.dice.sources import RandomDice
from dplus.effects.check.effect import check_effect
from dplus.effects.check.vocabulary import Signature, Vocabulary
from dplus.effects.dice_expression import parse_dice
from dplus.effects.program import compile_lines
from dplus.effects.prose.lexicon import Lexicon
from dplus.effects.prose.lines import describe

SEEDS = (
    "on roll if skill is dodge and self.life * 2 <= self.max_life: add 2; step 1",
    "on hurt if not (damage has fire or roll is cast) { add -max(1, damage / 2) }",
    "on turn start: damage self lethal * 2 as fire, acid # comment",
    "let x = 1d4 + margin\nif target.will < x { apply dazed to target for x rounds }\n"
    "else if near(target) { drain target 1 } else { restore self self.skills.dodge }",
    "spend 2 ammo from target; gain ammo; clear dazed from self; draw loot; push(self, 1, dazed)",
    "heal self min(d%, self.mental) − 1",
    "-(4d6kh3 + 2D8kl1!) * 3 / (1d6! - -2)",
)
VOCABULARY = Vocabulary(
    {
        **dict.fromkeys(("spells", "powers", "weapons", "items"), ()),
        "characteristics": ["mental"],
        "skills": ["dodge"],
        "conditions": ["dazed"],
        "counters": ["ammo"],
        "damage": ["lethal"],
        "tables": ["loot"],
    },
    verbs={
        "push": Signature(("character", "number", "conditions")),
        "near": Signature(("character",), "boolean"),
    },
)


def check(data: bytes) -> None:
    text = data.decode(errors="ignore")
    _check_effect(text)
    _check_dice(text)


def _check_effect(text: str) -> None:
    program, problems = check_effect(text, VOCABULARY, "power")
    assert (program is None) == any(problem.severity == "error" for problem in problems)
    for problem in problems:
        assert 1 <= problem.line <= text.count("\n") + 1
        assert problem.column >= 1
        assert str(problem.message)
    if program is not None:
        compile_lines(program.tree)
        program.references()
        assert all(str(text) for _sort, text in describe(program, Lexicon()))


def _check_dice(text: str) -> None:
    try:
        dice = parse_dice(text)
    except DplusError as error:
        assert str(error)
        return
    total = dice.total(RandomDice(1))
    assert dice.minimum <= total
    assert dice.maximum is None or total <= dice.maximum
    assert parse_dice(dice.text).total(RandomDice(1)) == total
