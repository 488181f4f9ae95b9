"""Those whom `summon` brings. They arrive once the action that calls them has landed."""

from dataclasses import replace
from itertools import count

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.rules.character import state as fields
from dplus.rules.character.character import Character, Role, from_profile
from dplus.rules.character.state import GONE, Change, State, Summons
from dplus.rules.game import Game
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.people import side_of
from dplus.rules.runtime.play import Play

# Standing in one fight at a time.
MOST_SUMMONED = 100


def called(game: Game, summoner: str, summons: Summons) -> list[Character]:
    """The newcomers, each under the NPC's name, which may be taken."""
    return [
        replace(
            from_profile(game.content.npcs[id], "npc", game.blank_character()),
            state=State(summoner=summoner, stay=rounds or None),
        )
        for id, rounds in summons
    ]


def is_gone(character: Character) -> bool:
    return character.state.stay == GONE


def seat_the_called(play: Play) -> tuple[Fighter, ...]:
    """In a fight that the engine plays whole."""
    arrived = []
    for who in tuple(play.seats):
        if summons := play.read(who.seat, fields.SUMMONS):
            play.change(Change(who.seat, "arrived"))
            for newcomer in called(play.game, who.name, summons):
                role = Role(side_of(play, who), len(play.seats), reacts=who.role.reacts)
                name = _free_name(play, newcomer.name)
                arrived.append(play.seat(replace(newcomer, name=name, role=role)))
    check_summoned(sum(it.status == "ok" for it in play.seats[len(play.fighters) :]))
    return tuple(arrived)


def check_summoned(standing: int) -> None:
    if standing > MOST_SUMMONED:
        message = _(
            "Summoning goes past the limit of {limit} at a time. Give it a cost or a duration.",
            limit=MOST_SUMMONED,
        )
        raise DplusError(message)


def _free_name(play: Play, name: str) -> str:
    taken = {it.name for it in play.seats}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(it for it in names if it not in taken)
