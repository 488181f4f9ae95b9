"""When a line runs, and what it can know then: one record for each trigger, fact and reading."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from dplus.base.i18n import Message, Text, _
from dplus.effects.host import Situation

Total = Literal["roll", "judged roll", "damage", "healing"]
Rule = Literal["roll", "initiative", "damage dealt", "damage taken", "healing"]
Watched = Literal["ally", "enemy"]

_OF_A_ROLL = ("roll", "skill", "characteristic", "weapon", "spell", "incoming")
_OF_AN_ATTACK = ("roll", "skill", "characteristic", "weapon", "outcome")
_OF_DAMAGE = ("roll", "weapon", "spell", "damage", "outcome")


class Trigger(NamedTuple):
    """A moment of play. The rule that reaches it calls `fire`, or runs its `Passives`."""

    word: str
    # For the reference.
    when: str
    # How its sentences open.
    opening: Text
    # What `effect try` says as it stages it, with {who}, {other} and {margin}.
    trial: Message
    # What its sentences call the target. None if there is never one.
    target: Text | None = None
    # The keys of FACTS and READINGS that have a meaning then.
    knows: tuple[str, ...] = ()
    # The rule that it is part of, unless it is a mere instant, and the total that verbs can change.
    during: Rule | None = None
    adjusts: Total | None = None
    # The short sentence for a line that only changes that total by a {bonus}.
    bonus: Message | None = None
    in_fights: bool = True
    # The one kind of entry whose effect it may be in, if it is about that entry itself.
    belongs_to: Literal["counter", "condition"] | None = None
    # Whether its lines can fire again inside the chain that they started.
    reenters: bool = False
    # How its sentences open on a line that watches {who}.
    watched: Message = _("when it happens to {who}")
    # What its sentences call those READINGS that have a better name then.
    nouns: tuple[tuple[str, Text], ...] = ()


ROLL = Trigger(
    "roll",
    "Any check, attack, defence or casting. `target` is the opponent",
    _("whenever you roll"),
    _("{who} makes a roll, facing {other}."),
    target=_("the opponent"),
    knows=_OF_A_ROLL,
    during="roll",
    adjusts="roll",
    bonus=_("{bonus} to all rolls"),
    reenters=True,
    watched=_("whenever {who} rolls"),
)
ROLLED = Trigger(
    "rolled",
    "The owner's roll has been judged. `target` is the opponent",
    _("after you roll"),
    _("{who} makes a roll, facing {other}."),
    target=_("the opponent"),
    knows=(*_OF_A_ROLL, "outcome", "natural"),
    adjusts="judged roll",
    watched=_("after {who} rolls"),
    nouns=(("margin", _("the margin")),),
)
CAST = Trigger(
    "cast",
    "The owner has paid for a spell, and not yet rolled. `target` is its first target",
    _("when you cast a spell"),
    _("{who} casts a spell on {other}."),
    target=_("the target"),
    knows=("skill", "characteristic", "spell"),
    watched=_("when {who} casts a spell"),
)
INITIATIVE = Trigger(
    "initiative",
    "Rolling initiative",
    _("when you roll initiative"),
    _("A fight starts for {who}."),
    during="initiative",
    adjusts="roll",
    bonus=_("{bonus} to {rolls}", rolls=_("initiative rolls")),
    reenters=True,
    watched=_("when {who} rolls initiative"),
)
HIT = Trigger(
    "hit",
    "Dealing weapon damage. `target` is the victim",
    _("when you hit"),
    _("{who} hits {other}, with a margin of {margin}."),
    target=_("the target"),
    knows=(*_OF_AN_ATTACK, "damage"),
    during="damage dealt",
    adjusts="damage",
    bonus=_("{bonus} to damage dealt"),
    reenters=True,
    watched=_("when {who} hits"),
)
MISS = Trigger(
    "miss",
    "The owner's weapon attack fails. `target` is the defender, and `margin` how far it fell short",
    _("when you miss"),
    _("{who} misses {other}."),
    target=_("the target"),
    knows=_OF_AN_ATTACK,
    watched=_("when {who} misses"),
    nouns=(("margin", _("the margin of failure")),),
)
DEFENDED = Trigger(
    "defended",
    "A weapon attack on the owner fails. `target` is the attacker, and `margin` how far it failed",
    _("when an attack misses you"),
    _("{other} misses {who}."),
    target=_("the attacker"),
    knows=("incoming",),
    watched=_("when an attack misses {who}"),
    nouns=(("margin", _("the margin of the defence")),),
)
HURT = Trigger(
    "hurt",
    "Taking any damage. `target` is its source",
    _("when you take damage"),
    _("{other} deals damage to {who}."),
    target=_("the attacker"),
    knows=(*_OF_DAMAGE, "incoming"),
    during="damage taken",
    adjusts="damage",
    reenters=True,
    watched=_("when {who} takes damage"),
)
DEALT = Trigger(
    "dealt",
    "Damage above 0 from the owner has landed. `target` is the victim",
    _("after you deal damage"),
    _("{who} deals damage to {other}."),
    target=_("the target"),
    knows=_OF_DAMAGE,
    watched=_("after {who} deals damage"),
    nouns=(("damage", _("the damage dealt")),),
)
WOUNDED = Trigger(
    "wounded",
    "Damage above 0 has landed on the owner. `target` is its source",
    _("after you take damage"),
    _("{other} deals damage to {who}."),
    target=_("the attacker"),
    knows=(*_OF_DAMAGE, "incoming"),
    watched=_("after {who} takes damage"),
    nouns=(("damage", _("the damage taken")),),
)
HEALED = Trigger(
    "healed",
    "A `heal` is about to give the owner life. `target` is the healer, who may be the owner",
    _("when you are healed"),
    _("{other} heals {who}."),
    target=_("the healer"),
    knows=("spell", "healing"),
    during="healing",
    adjusts="healing",
    bonus=_("{bonus} to healing received"),
    watched=_("when {who} is healed"),
)
DOWN = Trigger(
    "down",
    "The owner falls, whatever the cause. `target` is the source, if any",
    _("when you fall"),
    _("{other} brings {who} down."),
    target=_("the attacker"),
    watched=_("when {who} falls"),
)
FIGHT_START = Trigger(
    "fight start",
    "The owner enters a fight, before initiative",
    _("at the start of a fight"),
    _("A fight starts for {who}."),
    watched=_("when {who} enters a fight"),
)
FIGHT_END = Trigger(
    "fight end",
    "The owner's fight is over",
    _("at the end of a fight"),
    _("A fight ends for {who}."),
    in_fights=False,
    watched=_("when a fight ends for {who}"),
)
TURN_START = Trigger(
    "turn start",
    "The owner's turn starts",
    _("at the start of your turn"),
    _("The turn of {who} starts."),
    reenters=True,
    watched=_("when {who} starts a turn"),
)
TURN_END = Trigger(
    "turn end",
    "The owner's turn ends",
    _("at the end of your turn"),
    _("The turn of {who} ends."),
    reenters=True,
    watched=_("when {who} ends a turn"),
)
SCENE_END = Trigger(
    "scene end",
    "A scene ends",
    _("at the end of each scene"),
    _("A scene ends for {who}."),
    in_fights=False,
    reenters=True,
    watched=_("when a scene ends for {who}"),
)
DAY_END = Trigger(
    "day",
    "A day passes",
    _("every day"),
    _("A day passes for {who}."),
    in_fights=False,
    reenters=True,
    watched=_("when a day passes for {who}"),
)
CHANGE = Trigger(
    "change",
    "In a counter's effect: its value has moved, even by the GM's hand",
    _("when this counter changes"),
    _("The counter changes for {who}."),
    knows=("before",),
    belongs_to="counter",
)
START = Trigger(
    "start",
    "In a condition's effect: it has just been applied to one who lacked it",
    _("when this condition starts"),
    _("The condition starts for {who}."),
    belongs_to="condition",
)
END = Trigger(
    "end",
    "In a condition's effect: it has just ended, whatever the cause",
    _("when this condition ends"),
    _("The condition ends for {who}."),
    belongs_to="condition",
)

TRIGGERS = {it.word: it for it in list(globals().values()) if isinstance(it, Trigger)}

# A line with no trigger runs when its entry is used, drawn or cast.
USE = Trigger(
    "", "", "", _("{who} sets it off on {other}, with a margin of {margin}."), _("the target")
)
SPELL = USE._replace(knows=("roll", "skill", "characteristic", "spell", "outcome"))


class Fact(NamedTuple):
    """A subject of `is` and `has`. The `Situation` holds it under the same word."""

    # Where its ids are declared, unless they are its own `choices`.
    section: str
    example: str
    noun: Text
    # With tags it is an entry, and without, a bare id.
    has_tags: bool = True
    choices: Mapping[str, Text] | None = None
    # A choice that another is a case of: a brilliant success is a success.
    includes: Mapping[str, str] = {}


FACTS = {
    "skill": Fact("skills", "skill is dodge", _("the skill used")),
    "characteristic": Fact(
        "characteristics", "characteristic is social", _("the characteristic used"), has_tags=False
    ),
    "roll": Fact(
        "rolls",
        "roll is attack",
        _("the roll"),
        has_tags=False,
        choices={
            "check": _("a plain check"),
            "attack": _("an attack"),
            "defence": _("a defence"),
            "cast": _("a casting roll"),
        },
    ),
    "weapon": Fact("weapons", "weapon is fists", _("the weapon used")),
    "incoming": Fact("weapons", "incoming has ranged", _("the attacker’s weapon")),
    "outcome": Fact(
        "outcomes",
        "outcome is brilliant",
        _("the roll"),
        has_tags=False,
        choices={
            "critical_failure": _("a critical failure"),
            "failure": _("a failure"),
            "success": _("a success"),
            "brilliant": _("a brilliant success"),
        },
        includes={"failure": "critical_failure", "success": "brilliant"},
    ),
    "spell": Fact("spells", "spell has fire", _("the spell cast")),
    "damage": Fact("damage", "damage has fire", _("the damage class")),
}


class Quantity(NamedTuple):
    """A number that a bare word reads."""

    noun: Text
    read: Callable[[Situation[Any]], int]
    always_known: bool = False


READINGS = {
    "margin": Quantity(_("the margin of success"), lambda it: max(0, it.margin), always_known=True),
    "natural": Quantity(_("the face of the die"), lambda it: it.natural),
    "damage": Quantity(_("the amount of damage"), lambda it: it.amount),
    "healing": Quantity(_("the amount of healing"), lambda it: it.amount),
    "before": Quantity(_("its former value"), lambda it: it.before),
}
