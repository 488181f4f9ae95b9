"""How an address names somebody, so that a bookmark finds them again or says that it cannot.

A member is "cast:3:Ada", by number and name. The pack's own are "npcs:bandit" or
"archetypes:scout". A bare name or id is read too.
"""

from dataclasses import replace
from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.base.names import make_id
from dplus.campaign.view import CampaignView
from dplus.rules.character.character import Character, CharacterKind, from_profile
from dplus.rules.game import Game
from dplus.web.forms import whole_number

_SECTIONS: dict[str, tuple[CharacterKind, Text]] = {
    "npcs": ("npc", _("bestiary")),
    "archetypes": ("pc", _("archetype")),
}


class Person(NamedTuple):
    """`reference` is blank if they cannot be found. `member` is their name in the cast."""

    reference: str = ""
    member: str = ""
    notice: Text = ""

    @property
    def called(self) -> str:
        """In an action."""
        return self.member or self.reference


def member_reference(view: CampaignView, number: int) -> str:
    return f"cast:{number}:{view.name_of(number)}"


def find_person(view: CampaignView, typed: str) -> Person:
    is_name = typed in view.characters or typed in view.retired
    is_profile = typed.partition(":")[0] in _SECTIONS or make_id(typed) == typed
    return find_profile(view, typed) if is_profile and not is_name else find_member(view, typed)


def find_member(view: CampaignView, typed: str) -> Person:
    kind, digits, name = [*typed.split(":", 2), "", ""][:3]
    by_number = kind == "cast"
    number, name = (whole_number(digits), name) if by_number else (view.number_of(typed), typed)
    if number is None or number not in view.members:
        return Person(notice=_("Nobody in the cast is named {who} any more.", who=name))
    now = view.name_of(number)
    if view.members[number].retired:
        return Person(notice=_("{who} is retired.", who=now))
    notice: Text = ""
    if not by_number:
        notice = _("This address only gives the name {who}: it is whoever has it today.", who=now)
    elif now != name:
        # Undoing an arrival frees its number for the next one.
        notice = _(
            "{who} has been renamed or replaced: these odds are for {now}.", who=name, now=now
        )
    return Person(member_reference(view, number), now, notice)


def find_profile(view: CampaignView, typed: str) -> Person:
    named, _colon, id = typed.rpartition(":")
    for section in _SECTIONS:
        current = view.content.renamed.get(f"{section}.{id}", id)
        if named in ("", section) and current in getattr(view.content, section):
            return Person(f"{section}:{current}")
    return Person(notice=_("An NPC or an archetype of this question is no longer in the game."))


def fresh(view: CampaignView, game: Game, reference: str) -> Character:
    """As the pack has them. If a member has that name, theirs says where they come from."""
    section, _colon, id = reference.partition(":")
    if (profile := getattr(game.content, section).get(id)) is None:
        name = getattr(view.content, section)[id].name
        raise DplusError(_("{who} does not exist in the game to compare with.", who=name))
    kind, origin = _SECTIONS[section]
    character = from_profile(profile, kind, game.blank_character())
    if view.number_of(character.name) is not None:
        return replace(character, name=f"{character.name} ({origin})")
    return character
