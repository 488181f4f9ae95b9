"""The cast as the table shows it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from dplus.base.i18n import Text, _
from dplus.campaign.held import after_changes, due
from dplus.campaign.view import CampaignView
from dplus.packs.content import Content
from dplus.publish.paper.wording import gist
from dplus.rules.character import Character
from dplus.rules.narration import STATUSES, duration
from dplus.rules.overview import overview
from dplus.rules.state import ActiveCondition, State


class Borne(NamedTuple):
    id: str
    name: Text
    duration: Text
    effect: Text


@dataclass(frozen=True)
class Seat:
    """`derived` is what the game derives: life, will, status, counters..."""

    number: int
    character: Character
    derived: dict[str, Any]
    conditions: tuple[Borne, ...]
    fighting: bool
    has_turn: bool
    has_acted: bool
    # What a shared step has yet to land on them.
    pending: tuple[Text, ...]

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def stands(self) -> bool:
        return bool(self.derived["status"] == "ok")

    @property
    def status(self) -> Text:
        return STATUSES[self.derived["status"]]


def seats_of(view: CampaignView) -> dict[int, Seat]:
    landed = after_changes(view.game, view, due(view)).members
    playing = (number for number, it in view.members.items() if not it.retired)
    return {number: _seat(view, number, landed[number].character.state) for number in playing}


def _seat(view: CampaignView, number: int, later: State) -> Seat:
    character, encounter = view.members[number].character, view.encounter
    now = character.state
    gains = {"life": now.life_lost - later.life_lost, "will": now.will_spent - later.will_spent}
    return Seat(
        number,
        character,
        overview(view.game, character),
        tuple(_borne(view.content, it) for it in character.state.conditions),
        fighting=bool(encounter and number in encounter.fighters),
        has_turn=bool(encounter and number in encounter.now),
        has_acted=bool(encounter and number in encounter.acted),
        pending=tuple(
            _(
                "{amount} {pool} to come",
                amount=f"{it:+}".replace("-", "−"),
                pool=view.game.term(pool),
            )
            for pool, it in gains.items()
            if it
        ),
    )


def _borne(content: Content, active: ActiveCondition) -> Borne:
    if (known := content.conditions.get(active.id)) is None:
        return Borne(active.id, active.id, duration(active), "")
    return Borne(active.id, known.name, duration(active), gist(content, known))


def fallen_last(seats: Iterable[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda it: not it.stands)


def chosen_seat(view: CampaignView, seats: dict[int, Seat], picked: int) -> Seat | None:
    """The GM's pick, else the first whose turn it is, else the first player character.

    Acting changes none of these, so the panel stays under the GM's finger until the next turn.
    """
    now = view.encounter.now if view.encounter else ()
    wanted = (seats[number] for number in (picked, *now) if number in seats)
    return next(wanted, None) or min(seats.values(), key=lambda it: not _is_pc(it), default=None)


def opponent_of(actor: Seat, seats: dict[int, Seat]) -> Seat | None:
    """The target to offer first: one who stands, on the other side of the GM's screen."""
    fitting = (it for it in seats.values() if it.stands and it.fighting == actor.fighting)
    return next((it for it in fitting if _is_pc(it) != _is_pc(actor)), None)


def _is_pc(seat: Seat) -> bool:
    return seat.character.kind == "pc"
