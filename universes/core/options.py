"""The values of core's options that make no sense."""

from itertools import pairwise

from dplus import LADDER, Game, Rules, hookimpl, message

LEVELS = ("initiate", "good", "expert")


@hookimpl
def validate_options(game: Game, rules: Rules) -> dict[str, object]:
    faults: dict[str, object] = {}
    difficulties = {f"difficulties.{key}": it for key, it in rules["difficulties"].items()}
    difficulties["undefended_difficulty"] = rules["undefended_difficulty"]
    for key, number in difficulties.items():
        if number < 0:
            faults[key] = message("a difficulty is 0 or more, not {number}.", number=number)
    for lower, higher in pairwise(id for id in LEVELS if id in rules["levels"]):
        if rules["levels"][lower] > rules["levels"][higher]:
            faults["levels"] = message(
                "{lower} (+{more}) would be better than {higher} (+{less}). Keep them in order.",
                lower=game.term(lower),
                higher=game.term(higher),
                more=rules["levels"][lower],
                less=rules["levels"][higher],
            )
    dice = rules["creation_dice"]
    most = 3 + sum(not it.fixed for it in game.content.characteristics.values())
    if not (3 <= len(dice) <= most and set(dice) <= set(LADDER)):
        given, sizes = ", ".join(map(str, dice)), ", ".join(map(str, LADDER))
        three = message(
            "it takes three dice, one for each characteristic, not {dice}. Choose among {sizes}.",
            dice=given,
            sizes=sizes,
        )
        more = message(
            "it takes from three to {most} dice, not {dice}. Choose among {sizes}.",
            most=most,
            dice=given,
            sizes=sizes,
        )
        faults["creation_dice"] = more if most > 3 else three
    award = rules["xp_award"]
    if award["least"] > award["most"]:
        faults["xp_award"] = message(
            "its minimum ({least}) is above its maximum ({most}). Change one of the two.",
            least=award["least"],
            most=award["most"],
        )
    return faults | game.stray_keys("xp_award", ("least", "most"))
