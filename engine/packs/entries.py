"""Entries as the game uses them: layered, translated, and resolved for one edition."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from dplus.base import limits
from dplus.base.errors import Source
from dplus.base.i18n import Localized
from dplus.effects.dice_expression import DiceExpression
from dplus.effects.program import Program

CHARACTERISTICS = ("physique", "social", "mental")
# The `high` of a row such as "7+", under a roll that has no maximum.
OPEN_END = limits.NUMBER

Reset = Literal["round", "fight", "scene", "day", "never"]
OptionValue = bool | int | str | tuple[int, ...] | tuple[str, ...] | Mapping[str, int]


@dataclass(frozen=True, eq=False)
class Effect:
    """`lines` holds the line in the file of each line of the effect."""

    program: Program
    source: Source
    lines: tuple[int, ...]

    def source_of(self, line: int) -> Source:
        return Source(self.source.pack, self.source.file, self.lines[line - 1])


@dataclass(frozen=True, eq=False, kw_only=True)
class Entry:
    """A game holds one object for each entry, so entries compare by identity."""

    id: str
    name: Localized
    description: Localized
    tags: tuple[str, ...] = ()
    concept: str | None = None
    source: Source


@dataclass(frozen=True, eq=False, kw_only=True)
class Skill(Entry):
    characteristic: str


@dataclass(frozen=True, eq=False, kw_only=True)
class School(Skill):
    pass


@dataclass(frozen=True, eq=False, kw_only=True)
class EffectEntry(Entry):
    effect: Effect | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Usable(EffectEntry):
    # Counter id to the amount that each use takes.
    cost: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, kw_only=True)
class Spell(Usable):
    """It has either a difficulty or a skill that opposes it."""

    school: str
    tier: int
    difficulty: int | None = None
    opposed_by: str | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Power(Usable):
    tier: int


@dataclass(frozen=True, eq=False, kw_only=True)
class DamageClass(Entry):
    dice: DiceExpression


@dataclass(frozen=True, eq=False, kw_only=True)
class Weapon(Usable):
    skill: str
    damage: str
    magnitude: int = 1


@dataclass(frozen=True, eq=False, kw_only=True)
class Item(Usable):
    used_up: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Condition(EffectEntry):
    prevents: tuple[Literal["action", "defence"], ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Counter(Entry):
    start: int = 0
    maximum: int | None = None
    reset: Reset = "never"


@dataclass(frozen=True, eq=False)
class Row:
    low: int
    high: int
    text: Localized
    effect: Effect | None = None


def row_results(low: int, high: int) -> str:
    """As the key of a row: "6", "1-3" or "7+"."""
    return f"{low}+" if high == OPEN_END else f"{low}-{high}" if low < high else str(low)


@dataclass(frozen=True, eq=False, kw_only=True)
class Table(Entry):
    """Its rows are in order, and cover every result of the roll once."""

    roll: DiceExpression
    rows: tuple[Row, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Profile(Entry):
    """An NPC or an archetype. Named levels are already bonuses."""

    characteristics: Mapping[str, int]
    # Flat bonuses on characteristics: the 1 of "D6+1".
    bonuses: Mapping[str, int] = field(default_factory=dict)
    skills: Mapping[str, int] = field(default_factory=dict)
    powers: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    trades: Mapping[str, int] = field(default_factory=dict)
    choices: Mapping[str, str] = field(default_factory=dict)
    # An NPC's own maximums, in place of those that the edition derives.
    life: int | None = None
    will: int | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Option(Entry):
    """A number or a switch of the rules. Its type is that of its default."""

    default: OptionValue
    choices: tuple[str, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    # The section that holds the id which the value names.
    refers_to: str | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Verb(Entry):
    """A plugin's word in the effect language: an action, or a function if it `returns`."""

    # Each is "character", "number", "boolean", "tag", or a section whose id is expected.
    parameters: tuple[str, ...] = ()
    returns: Literal["number", "boolean"] | None = None
    # How it reads in a booklet, with {1}, {2}... for the arguments.
    sentence: Localized


@dataclass(frozen=True, eq=False, kw_only=True)
class Lore(Entry):
    """A part of the setting's presentation, shown by rising `order`."""

    text: Localized
    order: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Scenario(Entry):
    """A synopsis: `description` is the pitch, `text` is for the GM."""

    text: Localized
    npcs: tuple[str, ...] = ()
