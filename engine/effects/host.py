"""What a running effect can see and do. The rules provide both."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NoReturn, Protocol, TypeVar, get_args

from dplus.dice.sources import DiceSource
from dplus.effects.tree import Expression, Group, Reference

RollKind = Literal["check", "attack", "defence", "cast"]
DurationUnit = Literal["rounds", "scenes", "days"]
# As they may be written, in the singular too.
UNITS: dict[str, DurationUnit] = {
    word: unit for unit in get_args(DurationUnit) for word in (unit, unit.removesuffix("s"))
}
# The changes to a character that a verb can ask for. The rules make others too.
VerbChange = Literal["life", "will", "counter", "apply", "clear", "weapons", "items", "summon"]


class Subject(Protocol):
    """A character, as `self` or `target`."""

    @property
    def life(self) -> int: ...
    @property
    def max_life(self) -> int: ...
    @property
    def will(self) -> int: ...
    @property
    def max_will(self) -> int: ...
    def characteristic(self, id: str) -> int: ...
    def skill(self, id: str) -> int: ...
    def counter(self, id: str) -> int: ...
    def has(self, id: str) -> bool:
        """Whether it is one of their tags, skills, traits, powers, weapons, items or conditions."""

    def source_of(self, condition: str) -> "Subject | None": ...
    def detail(self, field: str, default: int) -> int: ...
    def total(self, field: str) -> int: ...


class Tagged(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def tags(self) -> Collection[str]: ...


Who = TypeVar("Who", bound=Subject)
# A host only takes characters, and never gives one.
Whom = TypeVar("Whom", bound=Subject, contravariant=True)


@dataclass(slots=True)
class Situation(Generic[Who]):
    """The facts that an effect can test. A test of a missing one is false."""

    owner: Who
    target: Who | None = None
    margin: int = 0
    roll: RollKind | None = None
    skill: Tagged | None = None
    characteristic: str | None = None
    weapon: Tagged | None = None
    spell: Tagged | None = None
    # Its id is that of its class, or empty.
    damage: Tagged | None = None
    # The damage so far, which the host keeps up to date as effects add to it.
    amount: int = 0
    incoming: Tagged | None = None
    outcome: str | None = None
    natural: int = 0
    before: int = 0
    # The one concerned, for a line that watches an ally or an enemy.
    watched: Who | None = None
    source: Who | None = None


class Operations(Protocol[Whom]):
    """What verbs are made of, besides what they read of a `Subject`."""

    def change(
        self,
        who: Whom,
        kind: VerbChange,
        amount: int,
        id: str,
        unit: DurationUnit | None = None,
        by: Whom | None = None,
    ) -> None:
        """A condition that is applied with no unit lasts until cleared. `by` is its source."""

    def damage(self, who: Whom, amount: int, tags: tuple[str, ...], damage_class: str) -> int:
        """Gives what was dealt. A damage class, if there is one, is rolled `amount` times."""

    def draw(self, table: str, who: Whom) -> object: ...
    def refill(self, who: Whom, counter: str) -> None: ...
    def bearers(self, condition: str) -> Sequence[Any]:
        """Those who have it from the owner."""

    def attack(self, who: Whom, weapon: str) -> object:
        """With no weapon named, the first that the attacker can pay for."""


class Host(Operations[Whom], Protocol[Whom]):
    """One run of an effect: it holds what the effect knows, and carries out its actions."""

    situation: Situation[Any]
    # What each `let` has set, who each member of a group is, and each `once` that has run.
    slots: dict[int, Any]
    # Whether the `require` lines that open the effect were tested before anything was paid.
    vetted: bool
    # The line of the effect that is running, from 1. The effect sets it before each action.
    line: int

    @property
    def dice(self) -> DiceSource: ...
    def tick(self) -> None:
        """Count one step against the action's budget."""

    def add(self, amount: Callable[[], int]) -> None:
        """The host picks when to work the amount out: its dice follow the roll it changes."""

    def step(self, rungs: int) -> None: ...
    def reroll(self) -> None: ...
    def cancel(self) -> None: ...
    def redirect(self, who: Whom) -> None: ...
    def refuse(self, test: Expression) -> NoReturn: ...
    def people(self, group: Group) -> Sequence[Any]: ...
    def wielded(self, who: Whom) -> Any:
        """The weapon that they are using, else the one in their hand."""

    def option(self, id: str, key: str) -> int: ...
    def passes(self, who: Whom, skill: Reference, difficulty: int) -> bool: ...
    def beats(self, who: Whom, skill: Reference, other: Whom, their_skill: Reference) -> bool: ...
    def call_as(self, verb: str, call: Callable[[Any], object]) -> None:
        """Make a call in which a plugin may ask for that verb, on this line's behalf."""

    def call(self, verb: str, arguments: tuple[Whom | int | bool | str, ...]) -> int | bool | None:
        """Run a plugin's verb or function."""
