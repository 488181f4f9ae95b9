"""What each advance would cost a character in XP."""

from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import Text
from dplus.packs.entries import CHARACTERISTICS
from dplus.rules.character import Advance, Character
from dplus.rules.game import Game
from dplus.rules.gm.experience import next_advance


class Price(NamedTuple):
    """The next advance, or else why there is none."""

    advance: Advance | None
    obstacle: Text = ""


def prices(game: Game, character: Character) -> dict[str, Price]:
    """By "characteristics.ID" and "skills.ID", whether they have it or not."""

    def price(section: str, id: str) -> Price:
        try:
            return Price(next_advance(game, character, id, is_skill=section == "skills"))
        except DplusError as error:
            return Price(None, error.message)

    ids = {"characteristics": CHARACTERISTICS, "skills": (*game.skills, *character.invented)}
    return {f"{section}.{id}": price(section, id) for section in ids for id in ids[section]}
