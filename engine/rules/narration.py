"""Words for outcomes, and for what happens to a character."""

from collections.abc import Iterator, Mapping

from dplus.base.i18n import Text, _, plural
from dplus.rules.fighter import Fighter
from dplus.rules.game import Game
from dplus.rules.landing import counter_value
from dplus.rules.sheet import Sheet
from dplus.rules.state import ActiveCondition, Change, State
from dplus.rules.values import Damage, Roll

OUTCOMES = {
    "critical_failure": _("critical failure"),
    "failure": _("failure"),
    "success": _("success"),
    "brilliant": _("brilliant success"),
}
STATUSES = {"ok": _("fit"), "out": _("out of action"), "dying": _("dying"), "dead": _("dead")}


def roll_text(sides: int, bonus: int | None = None) -> str:
    """How a roll is written, on sheets and in results: D10, or D10+1."""
    return f"D{sides}" if bonus is None else f"D{sides}{bonus:+}".replace("-", "−")


def advance_text(kind: str, value: int) -> str:
    """What XP raises a die or a bonus from, or to."""
    return f"D{value}" if kind == "die" else f"+{value}"


def duration(active: ActiveCondition) -> Text:
    if active.unit is None:
        return _("until cleared")
    if active.unit == "days":
        return plural("{count} day", "{count} days", active.left)
    if active.unit == "scenes":
        return plural("{count} scene", "{count} scenes", active.left)
    if active.left == 0:
        return _("until this turn ends")
    return plural("{count} round", "{count} rounds", active.left)


def on_behalf(what: Text, who: str) -> Text:
    """What a die is for, and whose it is."""
    return _("{what} ({who})", what=what, who=who)


def hook_purpose(game: Game, offered: Mapping[str, object]) -> Text:
    """What the dice of a hook are for, told from what it is offered."""
    match offered:
        case {"roll": Roll() as roll} | {"attack": Roll() as roll}:
            skill = roll.skill.name if roll.skill else game.term(roll.characteristic)
            return _("{who}’s {skill} roll", who=roll.who.name, skill=skill)
        case {"damage": Damage(source=Fighter() as source, target=target)}:
            return _("the damage that {who} deals to {target}", who=source.name, target=target.name)
        case {"damage": Damage(target=target)}:
            return _("the damage that {who} takes", who=target.name)
        case {"fighter": Fighter() as who, "elapsed": object()}:
            return _("{who}’s recovery", who=who.name)
        case {"fighter": Fighter() as who}:
            return _("{who}’s initiative", who=who.name)
    return _("the order of turns")


def unchanged(sheet: Sheet, state: State, change: Change) -> Text:
    """For a change to a pool or a counter that is already at its bound."""
    what: Text
    if change.kind == "counter":
        what = sheet.game.content.counters[change.id].name
        value = counter_value(sheet, state.counters, change.id)
    elif change.kind == "life":
        what, value = sheet.game.term("life"), sheet.max_life - state.life_lost
    else:
        what, value = sheet.game.term("will"), sheet.max_will - state.will_spent
    return _("{who}: {what} stays at {value}", who=sheet.character.name, what=what, value=value)


def differences(sheet: Sheet, before: State, after: State) -> Iterator[Text]:
    """A sentence for each thing that a reader would notice has changed."""
    game, who = sheet.game, sheet.character.name
    content = game.content

    def moved(what: Text, old: int, new: int) -> Text:
        return _("{who}: {what} {old} → {new}", who=who, what=what, old=old, new=new)

    if before.life_lost != after.life_lost:
        most = sheet.max_life
        yield moved(game.term("life"), most - before.life_lost, most - after.life_lost)
    if before.will_spent != after.will_spent:
        most = sheet.max_will
        yield moved(game.term("will"), most - before.will_spent, most - after.will_spent)
    for id in sorted({id for id, _value in {*before.counters} ^ {*after.counters}}):
        old, new = (counter_value(sheet, state.counters, id) for state in (before, after))
        yield moved(content.counters[id].name, old, new)
    if before.status != after.status:
        yield _("{who} is now {status}.", who=who, status=STATUSES[after.status])
    borne = {active.id: active for active in before.conditions}
    for active in after.conditions:
        old_one = borne.pop(active.id, None)
        if old_one is None or old_one.unit != active.unit or old_one.left < active.left:
            name, time = content.conditions[active.id].name, duration(active)
            yield _("{who}: {condition} ({time})", who=who, condition=name, time=time)
    for id in borne:
        name = content.conditions[id].name if id in content.conditions else id  # type: ignore[assignment]
        yield _("{who}: {condition} ends", who=who, condition=name)
