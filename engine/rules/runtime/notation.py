"""How a roll is written, on sheets and in results: D10+1, or an edition's own 2D6+3."""

from collections import Counter
from collections.abc import Sequence

from dplus.dice.pool import Die
from dplus.effects.arithmetic import pools_in
from dplus.effects.dice_expression import parse_dice
from dplus.rules.character.character import Character
from dplus.rules.game import Game
from dplus.rules.runtime.values import Formula


def die_text(sides: int, bonus: int | None = None) -> str:
    """A characteristic's own die, whatever is thrown for it."""
    return _written(f"d{sides}", bonus)


def roll_text(game: Game | None, sides: int, bonus: int | None = None) -> str:
    """What is rolled for a die of that size. With no game, no code can be asked."""
    if game is None or not game.formulas:
        return die_text(sides, bonus)
    formula = game.formulas[sides]
    return _written(formula.dice, (formula.bonus + (bonus or 0)) or None)


def roll_of(
    game: Game | None, who: Character, characteristic: str, skill: str | None = None
) -> str:
    """What someone, with all that they are granted, rolls for a skill or a characteristic alone."""
    bonus = who.bonuses.get(characteristic)
    if skill:
        bonus = (bonus or 0) + who.skills.get(skill, 0)
    return roll_text(game, who.characteristics[characteristic], bonus)


def size_matters(game: Game) -> bool:
    """Whether a larger or a smaller die changes anything to a roll."""
    return len(set(game.formulas.values())) != 1


def is_as_written(game: Game, sides: int, natural: int, thrown: Sequence[Die]) -> bool:
    """Whether that throw can be the one that sheets announce. It may have spare dice."""
    if not game.formulas or game.formulas[sides] == Formula(f"d{sides}"):
        return any((die.sides, die.face) == (sides, natural) for die in thrown)
    expression = parse_dice(game.formulas[sides].dice)
    most = natural if expression.maximum is None else expression.maximum
    needed = Counter(it.sides for it in pools_in(expression.tree) for _die in range(it.size))
    return needed <= Counter(die.sides for die in thrown) and expression.minimum <= natural <= most


def thrown_text(game: Game, sides: int, natural: int, thrown: Sequence[Die]) -> str:
    """The dice of a throw, without any bonus. They are counted if they are not as announced."""
    if is_as_written(game, sides, natural, thrown):
        return _written(game.formulas[sides].dice) if game.formulas else die_text(sides)
    counts = Counter(die.sides for die in thrown if die.kept)
    return "+".join(f"{count if count > 1 else ''}D{size}" for size, count in counts.items())


def _written(dice: str, bonus: int | None = None) -> str:
    text = dice.replace(" ", "") + ("" if bonus is None else f"{bonus:+}")
    return text.replace("d", "D").replace("-", "−")
