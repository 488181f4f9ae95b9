"""What every report says around its figures."""

from collections.abc import Iterable

from dplus.base.i18n import Text, _, joined
from dplus.present.presenter import Presenter
from dplus.rules.character import Character
from dplus.rules.game import Game

SIMULATED = _("~ marks a simulated figure. Its range is the 95% confidence interval.")


def wounds(game: Game, characters: Iterable[Character]) -> list[Text]:
    """A note on those who start hurt or fallen, lest their odds pass for those of fresh ones."""
    hurt = [
        joined((it.name, " (", _health(game, it), ")"), "")
        for it in characters
        if it.state.life_lost or it.state.status != "ok"
    ]
    return [_("Taken as they stand now: {who}.", who=joined(hurt))] if hurt else []


def _health(game: Game, character: Character) -> Text:
    sheet = Presenter(game).sheet(character)
    return sheet.plight or joined((sheet.life.text, sheet.life.name), " ")
