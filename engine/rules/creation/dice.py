"""The dice that a new character shares out. No set is ever tried in each of its orders."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import permutations
from random import Random

from dplus.packs.content import Content
from dplus.packs.schema.entries import CHARACTERISTICS
from dplus.rules.creation.plan import CreationPlan

Dice = Mapping[str, int]


def shared_ids(content: Content) -> tuple[str, ...]:
    """The characteristics that share the dice. A `fixed` one starts at its default."""
    further = (id for id, it in content.characteristics.items() if not it.fixed)
    return (*CHARACTERISTICS, *further)


def dice_sets(content: Content, plan: CreationPlan) -> list[tuple[int, ...]]:
    """Each of the plan's, completed with the defaults of those that it has no die for."""
    usual = [content.characteristics[id].default for id in shared_ids(content)[3:]]
    return [(*dice, *usual[len(dice) - 3 :]) for dice in plan.dice]


def leftovers(content: Content, plan: CreationPlan, placed: Dice) -> Iterator[list[int]]:
    """What is left of each set that has the dice already placed."""
    taken = [placed[id] for id in shared_ids(content) if id in placed]
    needed = Counter(taken)
    for dice in dice_sets(content, plan):
        if needed <= Counter(dice):
            rest = list(dice)
            for sides in taken:
                rest.remove(sides)
            yield rest


def completed(content: Content, placed: Dice, rest: list[int] | tuple[int, ...]) -> dict[str, int]:
    """Those that have no die take the `rest`, in order."""
    ids = shared_ids(content)
    dice = dict(zip((id for id in ids if id not in placed), rest, strict=True)) | dict(placed)
    return {id: dice[id] for id in ids} | dice


def random_dice(content: Content, plan: CreationPlan, placed: Dice, luck: Random) -> Dice | None:
    """None if no set has the dice already placed."""
    if not (sets := list(leftovers(content, plan, placed))):
        return None
    if len(sets[0]) > len(CHARACTERISTICS):
        rest = luck.choice(sets)
        return completed(content, placed, luck.sample(rest, len(rest)))
    orders = dict.fromkeys(order for rest in sets for order in permutations(rest))
    return completed(content, placed, luck.choice(list(orders)))
