"""When a line runs, and what it can know then: one record for each trigger, fact and reading."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from dplus.base.i18n import Message, Text, _
from dplus.effects.host import Situation

Total = Literal["roll", "damage"]
Rule = Literal["roll", "initiative", "damage dealt", "damage taken"]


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


ROLL = Trigger(
    "roll",
    "Any check, attack, defence or casting. `target` is the opponent",
    _("whenever you roll"),
    _("{who} makes a roll, facing {other}."),
    target=_("the opponent"),
    knows=("roll", "skill", "characteristic", "weapon", "spell"),
    during="roll",
    adjusts="roll",
    bonus=_("{bonus} to all rolls"),
)
INITIATIVE = Trigger(
    "initiative",
    "Rolling initiative",
    _("when you roll initiative"),
    _("A fight starts for {who}."),
    during="initiative",
    adjusts="roll",
    bonus=_("{bonus} to {rolls}", rolls=_("initiative rolls")),
)
HIT = Trigger(
    "hit",
    "Dealing weapon damage. `target` is the victim",
    _("when you hit"),
    _("{who} hits {other}, with a margin of {margin}."),
    target=_("the target"),
    knows=("roll", "skill", "characteristic", "weapon", "damage"),
    during="damage dealt",
    adjusts="damage",
    bonus=_("{bonus} to damage dealt"),
)
HURT = Trigger(
    "hurt",
    "Taking any damage. `target` is its source",
    _("when you take damage"),
    _("{other} deals damage to {who}."),
    target=_("the attacker"),
    knows=("weapon", "spell", "damage"),
    during="damage taken",
    adjusts="damage",
)
TURN_START = Trigger(
    "turn start",
    "The owner's turn starts",
    _("at the start of your turn"),
    _("The turn of {who} starts."),
)
TURN_END = Trigger(
    "turn end", "The owner's turn ends", _("at the end of your turn"), _("The turn of {who} ends.")
)
SCENE_END = Trigger(
    "scene end",
    "A scene ends",
    _("at the end of each scene"),
    _("A scene ends for {who}."),
    in_fights=False,
)
DAY_END = Trigger(
    "day", "A day passes", _("every day"), _("A day passes for {who}."), in_fights=False
)

TRIGGERS = {it.word: it for it in list(globals().values()) if isinstance(it, Trigger)}

# A line with no trigger runs when its entry is used, drawn or cast.
USE = Trigger(
    "", "", "", _("{who} sets it off on {other}, with a margin of {margin}."), _("the target")
)
CAST = USE._replace(knows=("roll", "skill", "characteristic", "spell"))


class Fact(NamedTuple):
    """A subject of `is` and `has`. The `Situation` holds it under the same word."""

    # Where its ids are declared, unless they are its own `choices`.
    section: str
    example: str
    noun: Text
    # With tags it is an entry, and without, a bare id.
    has_tags: bool = True
    choices: Mapping[str, Text] | None = None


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
    "damage": Quantity(_("the amount of damage"), lambda it: it.amount),
}
