"""Those whom `summon` brings. They arrive once the action that calls them has landed."""

from dataclasses import replace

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
# The summoned who fell before these give up their seats, or a long fight would crawl.
_FALLEN_KEPT = 10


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


def summoned(play: Play) -> list[Fighter]:
    """Those who have joined a fight that the engine plays whole."""
    return [it for it in play.seats[len(play.fighters) :] if it.role.side]


def seat_the_called(play: Play) -> tuple[Fighter, ...]:
    """In a fight that the engine plays whole."""
    calls = [(who, it) for who in play.seats if (it := play.read(who.seat, fields.SUMMONS))]
    if not calls:
        return ()
    newcomers = []
    for who, summons in calls:
        play.change(Change(who.seat, "arrived"))
        role = Role(side_of(play, who), reacts=who.role.reacts)
        newcomers += [(it, role) for it in called(play.game, who.name, summons)]
    fallen = [it for it in summoned(play) if it.status != "ok"]
    check_summoned(len(summoned(play)) - len(fallen) + len(newcomers))
    forsaken = sorted(fallen, key=lambda it: -it.role.rank)[_FALLEN_KEPT:]
    arrived = []
    for newcomer, role in newcomers:
        role = role._replace(rank=max(it.role.rank for it in play.seats) + 1)
        newcomer = replace(newcomer, name=_free_name(play, newcomer.name), role=role)
        arrived.append(play.seat(newcomer, forsaken.pop().seat if forsaken else len(play.seats)))
    return tuple(arrived)


def check_summoned(standing: int) -> None:
    if standing > MOST_SUMMONED:
        message = _(
            "Summoning goes past the limit of {limit} at a time. Give it a cost or a duration.",
            limit=MOST_SUMMONED,
        )
        raise DplusError(message)


def _free_name(play: Play, name: str) -> str:
    """Never that of one who has left, whom a condition may still name as its source."""
    numbers = [1 for it in play.seats if it.name == name]
    for stem, _space, number in (it.name.rpartition(" ") for it in play.seats):
        if stem == name and number.isdecimal():
            numbers.append(int(number))
    return f"{name} {max(numbers) + 1}" if numbers else name
