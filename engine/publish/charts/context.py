"""What every report says around its figures."""

from collections.abc import Iterable

from dplus.base.i18n import Text, _, joined
from dplus.rules.character import Character
from dplus.rules.game import Game
from dplus.rules.narration import STATUSES
from dplus.rules.sheet import Sheet

SIMULATED = _("~ marks a simulated figure. Its range is the 95% confidence interval.")


def game_name(game: Game) -> Text:
    content = game.content
    packs = (content.universe, content.ruleset, *content.house_rules)
    return joined((pack.name for pack in packs), " · ")


def wounds(game: Game, characters: Iterable[Character]) -> list[Text]:
    """A note on those who start hurt or fallen, lest their odds pass for those of fresh ones."""
    hurt = [
        joined((it.name, " (", _health(game, it), ")"), "")
        for it in characters
        if it.state.life_lost or it.state.status != "ok"
    ]
    return [_("Taken as they stand now: {who}.", who=joined(hurt))] if hurt else []


def _health(game: Game, character: Character) -> Text:
    if character.state.status != "ok":
        return STATUSES[character.state.status]
    most = Sheet(game, character).max_life
    return joined((f"{most - character.state.life_lost}/{most}", game.term("life")), " ")
