"""A character in play, as hooks and effects see them."""

from typing import TYPE_CHECKING, Any

from dplus.base.names import require_known
from dplus.effects.tree import Group
from dplus.packs.schema.entries import Weapon
from dplus.rules.character import state as fields
from dplus.rules.character.character import Character, Role
from dplus.rules.character.holdings import carried, known, made_from
from dplus.rules.character.state import Status
from dplus.rules.runtime import people
from dplus.rules.runtime.needs import require_need

if TYPE_CHECKING:
    from dplus.rules.character.sheet import Sheet
    from dplus.rules.runtime.play import Play

_NO_ROLE = Role()


class Fighter:
    """A read-only view. What changes in play is read here, never from `character.state`."""

    __slots__ = (
        "_play",
        "character",
        "max_life",
        "max_will",
        "name",
        "own_sheet",
        "role",
        "seat",
        "sheet",
    )

    def __init__(self, play: "Play", seat: int, sheet: "Sheet") -> None:
        self._play = play
        self.seat = seat
        self.own_sheet = sheet
        self.character = sheet.character
        self.name = sheet.character.name
        self.role = sheet.character.role
        self._take_shape(sheet)

    def _take_shape(self, sheet: "Sheet") -> None:
        self.sheet = sheet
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
        return self.own_sheet.items(self._play.read(self.seat, fields.GEAR))

    @property
    def weapons(self) -> tuple[str, ...]:
        """Like `powers` and `traits`, with those that are granted to them."""
        return tuple(it.id for it in self.sheet.weapons)

    @property
    def powers(self) -> tuple[str, ...]:
        return tuple(it.id for it in self.sheet.powers)

    @property
    def traits(self) -> tuple[str, ...]:
        return tuple(it.id for it in self.sheet.traits)

    @property
    def tags(self) -> tuple[str, ...]:
        """Their own, and those that are granted to them."""
        return tuple(dict.fromkeys((*self.character.tags, *self.sheet.grants.tags)))

    @property
    def dodges(self) -> int:
        """How many they have already made this round."""
        dodges: int = self._play.read(self.seat, fields.DODGES)
        return dodges

    @property
    def actions_taken(self) -> int:
        """Those already spent in the turn that `plan_turn` gave them. 0 outside it."""
        taken: int = self._play.read(self.seat, fields.ACTIONS_TAKEN)
        return taken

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
        if weapons := self.sheet.weapons:
            return weapons[0]
        game = self.sheet.game
        return game.content.weapons[game.rules["default_weapon"]]

    def characteristic(self, id: str) -> int:
        """The size of its die."""
        return self.sheet.characteristics[id]

    def skill(self, id: str) -> int:
        """Its bonus, or 0."""
        return self.sheet.skills.get(id, 0)

    def counter(self, id: str) -> int:
        return self.own_sheet.counter(self._play.read(self.seat, fields.COUNTERS), id)

    def uses_left(self, id: str) -> int:
        """Of an entry that has `uses`."""
        require_known(self.own_sheet.game.content.use_counters, id)
        return self.counter(id)

    def has(self, id: str) -> bool:
        """Whether it is one of their tags, skills, traits, powers, weapons, items or conditions."""
        return id in self.sheet.words or id in self.conditions or id in self.items

    def source_of(self, condition: str) -> "Fighter | None":
        """Whoever applied it, if they bear it and that one is there. It needs "sources"."""
        if condition not in self._play.features.sourced:
            require_known(self.own_sheet.game.content.conditions, condition)
            require_need("sources")
        borne = self._play.read(self.seat, fields.CONDITIONS)
        return self._play.seated(next((it.source for it in borne if it.id == condition), None))

    @property
    def side(self) -> int:
        """The side for which they now fight, from 1, or 0 outside a fight. It needs "sides"."""
        require_need("sides")
        return people.side_of(self._play, self)

    @property
    def allies(self) -> "tuple[Fighter, ...]":
        """Those who stand, in the order in which they were named. It needs "sides"."""
        return self._group("allies")

    @property
    def enemies(self) -> "tuple[Fighter, ...]":
        """Likewise."""
        return self._group("enemies")

    @property
    def everyone(self) -> "tuple[Fighter, ...]":
        """Their allies, their enemies, and themselves if they stand."""
        return self._group("everyone")

    def _group(self, group: Group) -> "tuple[Fighter, ...]":
        require_need("sides")
        return tuple(people.members(self._play, self, group))

    def is_ally_of(self, other: "Fighter") -> bool:
        """Whether they stand or not. Nobody is their own ally. It needs "sides"."""
        require_need("sides")
        return people.are_allies(self._play, self, other)

    def is_enemy_of(self, other: "Fighter") -> bool:
        """Likewise."""
        require_need("sides")
        return people.are_enemies(self._play, self, other)

    @property
    def summoner(self) -> "Fighter | None":
        """Whoever summoned them, if that one is there. It needs "sides"."""
        require_need("sides")
        return self._play.seated(self.character.state.summoner)

    def field(self, id: str) -> Any:
        """A pack's own field of the NPC or the archetype they were made from, else its default."""
        content = self.own_sheet.game.content
        theirs = {
            it.name for of in content.schema.having("profiles") for it in content.schema[of].extra
        }
        default = content.fields[require_known(theirs, id)].default
        found = made_from(content, self.character)
        return found[1].field(id) if found and id in found[1]._extra else default

    def detail(self, field: str, default: int | None = None) -> int:
        """As `field`, for a number or a switch. `default` stands for one that they lack."""
        if default is None:
            return int(self.field(field))
        found = made_from(self.own_sheet.game.content, self.character)
        return found[1].detail(field, default) if found else default

    def total(self, field: str) -> int:
        """The sum of a field over all that they hold. Each copy of an item counts."""
        if field not in self._play.features.totals:
            # Only a plugin comes here, and play does without the checker.
            from dplus.packs.effect_vocabulary import summed_fields

            require_known(summed_fields(self.own_sheet.game.content.schema), field)
        sheet, content = self.sheet, self.own_sheet.game.content
        held = (
            *sheet.traits,
            *sheet.powers,
            *sheet.weapons,
            *known(sheet.game.skills, sheet.skills),
            *(content.items[id] for id in self.items if id in content.items),
            *known(content.conditions, self.conditions),
        )
        return sum(it.detail(field) for it in held)

    @property
    def can_act(self) -> bool:
        is_up = self._play.read(self.seat, fields.STATUS) == "ok"
        return is_up and not self.is_prevented("action")

    @property
    def can_defend(self) -> bool:
        return self.status == "ok" and not self.is_prevented("defence")

    def is_prevented(self, what: str) -> bool:
        if not self._play.read(self.seat, fields.CONDITIONS):
            return False
        borne = known(self.own_sheet.game.content.conditions, self.conditions)
        return any(what in it.prevents for it in borne)


class _Reshaping(Fighter):
    """In a game where a condition or an item can change a sheet. The others need not ask."""

    __slots__ = ()

    def _take_shape(self, sheet: "Sheet") -> None:
        pass

    @property
    def sheet(self) -> "Sheet":  # type: ignore[override]
        read, seat = self._play.read, self.seat
        return self.own_sheet.under(read(seat, fields.CONDITIONS), read(seat, fields.GEAR))

    @property
    def max_life(self) -> int:  # type: ignore[override]
        return self.sheet.max_life

    @property
    def max_will(self) -> int:  # type: ignore[override]
        return self.sheet.max_will


def seat_fighter(play: "Play", seat: int, sheet: "Sheet") -> Fighter:
    return (_Reshaping if sheet.reshapes else Fighter)(play, seat, sheet)


def character_after(sheet: "Sheet", state: fields.State) -> Character:
    """The character to store, once play has left them in that state."""
    character = sheet.character._replace(state=state, role=_NO_ROLE)
    if not (state.gear or state.used_up or state.occasions or state.actions_taken):
        return character
    weapons, items = carried(character, "weapons"), carried(character, "items")
    state = state._replace(used_up=(), gear=(), occasions=(), actions_taken=0)
    return character._replace(weapons=weapons, items=items, state=state)
