"""What every report says around its figures."""

from dplus.base.i18n import Text, _, joined
from dplus.rules.game import Game

SIMULATED = _("~ marks a simulated figure. Its range is the 95% confidence interval.")


def game_name(game: Game) -> Text:
    content = game.content
    packs = (content.universe, content.ruleset, *content.house_rules)
    return joined((pack.name for pack in packs), " · ")
