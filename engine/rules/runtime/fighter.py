"""A character in play, as hooks and effects see them."""

from dataclasses import replace
from typing import TYPE_CHECKING

from dplus.packs.schema.entries import Weapon
from dplus.rules.character import state as fields
from dplus.rules.character.character import Character
from dplus.rules.character.holdings import carried
from dplus.rules.character.state import Status

if TYPE_CHECKING:
    from dplus.rules.character.sheet import Sheet
    from dplus.rules.runtime.play import Play


class Fighter:
    """A read-only view. What changes in play is read here, never from `character.state`."""

    __slots__ = ("_play", "character", "max_life", "max_will", "name", "seat", "sheet")

    def __init__(self, play: "Play", seat: int, sheet: "Sheet") -> None:
        self._play = play
        self.seat = seat
        self.sheet = sheet
        self.character = sheet.character
        self.name = sheet.character.name
        self.max_life = sheet.max_life
        self.max_will = sheet.max_will

    def __repr__(self) -> str:
        return f"<Fighter {self.name}>"

    @property
    def life(self) -> int:
        lost: int = self._play.read(self.seat, fields.LIFE_LOST)
        return self.max_life - lost

    @property
    def will(self) -> int:
        spent: int = self._play.read(self.seat, fields.WILL_SPENT)
        return self.max_will - spent

    @property
    def status(self) -> Status:
        status: Status = self._play.read(self.seat, fields.STATUS)
        return status

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(active.id for active in self._play.read(self.seat, fields.CONDITIONS))

    @property
    def items(self) -> tuple[str, ...]:
        return self.sheet.items(self._play.read(self.seat, fields.GEAR))

    @property
    def dodges(self) -> int:
        """How many they have already made this round."""
        dodges: int = self._play.read(self.seat, fields.DODGES)
        return dodges

    @property
    def dying_seconds(self) -> int:
        seconds: int = self._play.read(self.seat, fields.DYING)
        return seconds

    @property
    def rested_seconds(self) -> int:
        """The length of their rest so far. A fight, or time spent otherwise, ends a rest."""
        seconds: int = self._play.read(self.seat, fields.RESTED)
        return seconds

    @property
    def weapon(self) -> Weapon:
        """The one in hand: their first, else the game's default."""
        game = self.sheet.game
        weapons = self.sheet.weapons
        return weapons[0] if weapons else game.content.weapons[game.rules["default_weapon"]]

    def characteristic(self, id: str) -> int:
        """The size of its die."""
        return self.sheet.characteristics[id]

    def skill(self, id: str) -> int:
        """Its bonus, or 0."""
        return self.sheet.skills.get(id, 0)

    def counter(self, id: str) -> int:
        return self.sheet.counter(self._play.read(self.seat, fields.COUNTERS), id)

    def has(self, id: str) -> bool:
        """Whether it is one of their tags, skills, powers, weapons, items or conditions."""
        return id in self.sheet.words or id in self.conditions or id in self.items

    @property
    def can_act(self) -> bool:
        return self.status == "ok" and not self._prevented("action")

    @property
    def can_defend(self) -> bool:
        return self.status == "ok" and not self._prevented("defence")

    def _prevented(self, what: str) -> bool:
        if not self._play.read(self.seat, fields.CONDITIONS):
            return False
        known = self.sheet.game.content.conditions
        return any(what in known[id].prevents for id in self.conditions if id in known)


def character_after(sheet: "Sheet", state: fields.State) -> Character:
    """The character to store, once play has left them in that state."""
    character = replace(sheet.character, state=state)
    if not (state.gear or state.used_up):
        return character
    weapons, items = carried(character, "weapons"), carried(character, "items")
    return replace(
        character, weapons=weapons, items=items, state=state._replace(used_up=(), gear=())
    )
