"""What a sheet shows beyond the character's own fields."""

from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import Text
from dplus.packs.entries import CHARACTERISTICS, Skill
from dplus.publish.paper import wording
from dplus.publish.paper.model import Fact
from dplus.rules.character import Advance, Character
from dplus.rules.game import Game
from dplus.rules.gm.experience import next_advance
from dplus.rules.sheet import Sheet


class Price(NamedTuple):
    """The next advance, or else why there is none."""

    advance: Advance | None
    obstacle: Text = ""


def skills_for(game: Game, character: Character) -> dict[str, Skill]:
    return {**game.skills, **Sheet(game, character).invented}


def prices(game: Game, character: Character) -> dict[str, Price]:
    """By "characteristics.ID" and "skills.ID", whether they have it or not."""

    def price(section: str, id: str) -> Price:
        try:
            return Price(next_advance(game, character, id, is_skill=section == "skills"))
        except DplusError as error:
            return Price(None, error.message)

    ids = {"characteristics": CHARACTERISTICS, "skills": skills_for(game, character)}
    return {f"{section}.{id}": price(section, id) for section in ids for id in ids[section]}


def answers(game: Game, character: Character) -> list[Fact]:
    """Their choices at creation, in the words of the plugin that asked, if it may run."""
    try:
        return wording.answers(game, character)
    except DplusError:
        return [Fact(id, answer) for id, answer in character.choices.items()]
