"""Finding a member by number, letting a sheet into the cast, and what a member's XP can buy."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.campaign.actions.members import AddCharacter
from dplus.campaign.state import Member
from dplus.rules.actions.gm.experience import next_advance, trait_advance
from dplus.rules.character.character import Advance, Character
from dplus.rules.character.traits import held_traits
from dplus.rules.game import Game
from dplus.web import forms
from dplus.web.forms import Fields
from dplus.web.open_campaign import Opened
from dplus.web.site import NotFound


def member_of(opened: Opened, number: int) -> Member:
    if (member := opened.view.members.get(number)) is None:
        raise NotFound(_("This character is not in the campaign. Pick one from the list."))
    return member


def add(opened: Opened, form: Fields, data: Mapping[str, Any]) -> int:
    """Let a sheet into the cast, and give its number."""
    action = AddCharacter(data, name=form.text("name") or None, force=bool(form.text("force")))
    event = forms.perform(opened, form, action)
    return opened.campaign.view().number_of(event.facts["names"][0]) or 0


class Price(NamedTuple):
    """The next advance, or else why there is none."""

    advance: Advance | None
    obstacle: Text = ""


def prices(game: Game, character: Character) -> dict[str, Price]:
    """By "characteristics.ID" and "skills.ID", whether they have it or not, and by "traits.ID"."""

    def price(section: str, id: str) -> Price:
        try:
            if section == "traits":
                return Price(trait_advance(game, character, traits[id]))
            return Price(next_advance(game, character, id, is_skill=section == "skills"))
        except DplusError as error:
            return Price(None, error.message)

    traits, held = game.content.traits, held_traits(game.content, character)
    ids = {
        "characteristics": game.characteristics,
        "skills": (*game.skills, *character.invented),
        "traits": tuple(id for id, it in traits.items() if it.xp is not None and id not in held),
    }
    return {f"{section}.{id}": price(section, id) for section in ids for id in ids[section]}
