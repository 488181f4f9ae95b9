"""Finding people in a campaign: its cast first, then guests and the pack's own."""

from collections.abc import Collection, Mapping

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.base.names import suggestion
from dplus.campaign.state import CampaignState
from dplus.packs.content import Content
from dplus.rules.character import Character
from dplus.rules.game import Game
from dplus.rules.roster import Roster, meant


class CastRoster(Roster):
    """`guests` maps what is typed, such as the path of a file, to someone outside the cast."""

    def __init__(
        self, game: Game, state: CampaignState, guests: Mapping[str, Character] | None = None
    ) -> None:
        super().__init__(game)
        self.characters = state.characters
        self.guests = dict(guests or {})
        self._retired = state.retired

    def character(self, typed: str) -> Character:
        if typed not in self.guests:
            if (name := self._meant(typed)) in self._retired:
                raise _is_retired(name)
            return super().character(typed)
        guest = self.guests[typed]
        if self.characters.get(guest.name) is not guest:
            self.guests[typed] = self.add(guest)
        return self.guests[typed]

    def _names(self) -> Collection[str]:
        """A retired character's name is still theirs."""
        return (*self.characters, *self._retired)

    def _newcomer(self, typed: str) -> Character | None:
        return self.guests.get(typed) or super()._newcomer(typed)


def member_named(
    state: CampaignState, content: Content, typed: str, *, retired: bool = False
) -> int:
    """Their number, from their name or its start. The retired are refused, unless `retired`."""
    name = meant(content, typed, (*state.characters, *state.retired))
    if (number := state.number_of(name or typed)) is None:
        remedy = suggestion(typed, (*state.characters, *(state.retired if retired else ())))
        raise DplusError(
            _("Nobody in the cast is named “{typed}”. {remedy}", typed=typed, remedy=remedy)
        )
    if state.members[number].retired and not retired:
        raise _is_retired(state.name_of(number))
    return number


def _is_retired(name: str) -> DplusError:
    return DplusError(
        _("{who} is retired. Bring them back with “dplus campaign recall”.", who=name)
    )
