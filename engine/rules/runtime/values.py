"""What the hooks are offered about an action, and what they answer."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from dplus.effects.host import RollKind
from dplus.packs.schema.entries import DamageClass, Skill, Spell, Weapon

if TYPE_CHECKING:
    from dplus.rules.runtime.fighter import Fighter

Outcome = Literal["critical_failure", "failure", "success", "brilliant"]
Winner = Literal["actor", "reactor", "tie"]

SUCCESSES = ("success", "brilliant")


class Roll(NamedTuple):
    """A roll about to be made. With no skill, the characteristic is rolled alone."""

    kind: RollKind
    who: "Fighter"
    characteristic: str
    skill: Skill | None = None
    target: "Fighter | None" = None
    weapon: Weapon | None = None
    spell: Spell | None = None
    modifier: int = 0
    will: int = 0
    # Whether it counts among the dodges of the round.
    dodging: bool = False
    # On a defence, the attacker's weapon.
    incoming: Weapon | None = None
    # On a roll that resists a spell, that spell, unless it is improvised.
    incoming_spell: Spell | None = None


class Formula(NamedTuple):
    """What a characteristic's die stands for: the `dice` thrown, and a `bonus` to their total."""

    dice: str
    bonus: int = 0


class Throw(NamedTuple):
    """The face that counts, and the outcome that it forces whatever the total."""

    natural: int
    forced: Outcome | None = None


class Rolled(NamedTuple):
    """A roll once made, on a die of `sides`."""

    total: int
    natural: int
    sides: int
    forced: Outcome | None = None


class Verdict(NamedTuple):
    """How a roll fared against a difficulty or an opponent."""

    outcome: Outcome
    margin: int = 0

    @property
    def succeeded(self) -> bool:
        return self.outcome in SUCCESSES


class Blow(NamedTuple):
    """What an attack did to one target."""

    outcome: Outcome
    damage: int

    @property
    def hit(self) -> bool:
        return self.outcome in SUCCESSES


class WillSpending(NamedTuple):
    """Will goes into a roll `step` points at a time, up to `maximum` if there is one."""

    step: int
    maximum: int | None = None
    rule: str = ""


class Damage(NamedTuple):
    """Damage about to be dealt: a class rolled `magnitude` times, or else a plain `amount`."""

    target: "Fighter"
    source: "Fighter | None" = None
    damage_class: DamageClass | None = None
    magnitude: int = 1
    amount: int = 0
    tags: tuple[str, ...] = ()
    weapon: Weapon | None = None
    spell: Spell | None = None
    # Of the attack or the spell that deals it.
    characteristic: str | None = None
    outcome: Outcome | None = None
    margin: int = 0


class Elapsed(NamedTuple):
    """The end of a scene, or a stretch of game time that is about to pass."""

    scene: bool = False
    seconds: int = 0
    resting: bool = False


class Recovery(NamedTuple):
    """What time does to a character."""

    life: int = 0
    will: int = 0
    dies: bool = False
