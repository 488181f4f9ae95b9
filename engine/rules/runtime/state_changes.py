"""How a change lands on a character's state."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from dplus.base import limits
from dplus.rules.character.funds import gear_currency
from dplus.rules.character.sheet import Sheet
from dplus.rules.character.state import GONE, ActiveCondition, Change, ChangeKind, State

_PERIODS = ("round", "fight", "scene", "day")
SUMMED = ("life", "will", "counter")
_UNITS = ("rounds", "scenes", "days", None)


def land(sheet: Sheet, state: State, change: Change) -> State:
    if not sheet.reshapes:
        return _LANDINGS[change.kind](sheet, state, change)
    form = sheet.under(state.conditions, state.gear)
    after = _LANDINGS[change.kind](form, state, change)
    reshaped = sheet.under(after.conditions, after.gear)
    return after if reshaped is form else reshaped.judged(after)


def merge_simultaneous(actions: Sequence[Sequence[Change]]) -> list[Change]:
    """The changes of actions that share a step, as they land together.

    Where several of them touch one pool or counter, the amounts are summed before any bound.
    """
    first_to_touch: dict[tuple[int, ChangeKind, str], int] = {}
    shared = set()
    for action, changes in enumerate(actions):
        for seat, kind, _amount, id, _unit, _source in changes:
            if kind in SUMMED and first_to_touch.setdefault((seat, kind, id), action) != action:
                shared.add((seat, kind, id))
    merged: list[Change] = []
    sums: dict[tuple[int, ChangeKind, str], Change] = {}
    for change in chain.from_iterable(actions):
        if shared and (key := (change.seat, change.kind, change.id)) in shared:
            so_far = sums.get(key) or Change(change.seat, change.kind)
            amount, source = so_far.amount + change.amount, change.source or so_far.source
            sums[key] = change._replace(amount=amount, source=source)
        else:
            merged.append(change)
    return [*merged, *sums.values()]


def summed_keys(changes: Iterable[Change]) -> set[tuple[int, ChangeKind, str]]:
    """Simultaneous actions that have none of these in common land just as they would in turn."""
    return {(it.seat, it.kind, it.id) for it in changes if it.kind in SUMMED}


def _life(sheet: Sheet, state: State, change: Change) -> State:
    if state.status == "dead":
        return state
    before = sheet.max_life - state.life_lost
    ceiling = max(before, sheet.max_life + sheet.game.rules["life_above_maximum"])
    life, status = sheet.health(min(before + change.amount, ceiling))
    dying = state.dying_seconds if status == "dying" else 0
    return state._replace(life_lost=sheet.max_life - life, status=status, dying_seconds=dying)


def _will(sheet: Sheet, state: State, change: Change) -> State:
    return state._replace(will_spent=max(0, min(state.will_spent - change.amount, sheet.max_will)))


def _counter(sheet: Sheet, state: State, change: Change) -> State:
    content = sheet.game.content
    counter = content.counters[change.id]
    maximum = limits.NUMBER if counter.maximum is None else counter.maximum
    value = max(0, min(sheet.counter(state.counters, change.id) + change.amount, maximum))
    others = [entry for entry in state.counters if entry[0] != change.id]
    is_stated = value != counter.start or counter is gear_currency(content, sheet.character)
    own = [(change.id, value)] if is_stated else []
    return state._replace(counters=tuple(sorted(others + own)))


def _gear(sheet: Sheet, state: State, change: Change) -> State:
    """Nobody has fewer than none, or two of one weapon."""
    key = (change.kind, change.id)
    moved = {(section, id): count for section, id, count in state.gear}
    had = (sheet.items() if change.kind == "items" else sheet.character.weapons).count(change.id)
    most = limits.LIST_ITEMS if change.kind == "items" else max(had, 1)
    moved[key] = max(0, min(had + moved.get(key, 0) + change.amount, most)) - had
    return state._replace(gear=tuple(sorted((*it, count) for it, count in moved.items() if count)))


def _with_conditions(state: State, conditions: Iterable[ActiveCondition]) -> State:
    return state._replace(conditions=tuple(sorted(conditions, key=lambda active: active.id)))


def _apply(sheet: Sheet, state: State, change: Change) -> State:
    borne = {active.id: active for active in state.conditions}
    new = ActiveCondition(change.id, change.amount, change.unit)
    old = borne.get(new.id, new)
    longer = max(new, old, key=lambda it: (_UNITS.index(it.unit), it.left))
    borne[new.id] = longer._replace(source=change.source or old.source)
    return _with_conditions(state, borne.values())


def _clear(sheet: Sheet, state: State, change: Change) -> State:
    return _with_conditions(state, (it for it in state.conditions if it.id != change.id))


def _count_down(conditions: Iterable[ActiveCondition], unit: str) -> list[ActiveCondition]:
    return [it._replace(left=max(it.left - 1, 0)) if it.unit == unit else it for it in conditions]


def _start_turn(sheet: Sheet, state: State, change: Change) -> State:
    if state.stay and state.stay != GONE:
        state = state._replace(stay=state.stay - 1)
    return _with_conditions(state, _count_down(state.conditions, "rounds"))


def _leave(sheet: Sheet, state: State, change: Change) -> State:
    """Until the table drops them, they are as good as dead."""
    return state if state.stay is None else state._replace(stay=GONE, status="dead")


def _end_turn(sheet: Sheet, state: State, change: Change) -> State:
    if state.stay == 0:
        state = _leave(sheet, state, change)
    return _with_conditions(state, (it for it in state.conditions if it.left or it.unit is None))


def _period(sheet: Sheet, state: State, change: Change) -> State:
    """The end of a period is also the end of the shorter ones within it."""
    ended = _PERIODS[: _PERIODS.index(change.id) + 1]
    declared = sheet.game.content.counters
    counters = tuple(
        (id, value)
        for id, value in state.counters
        if id not in declared or declared[id].reset not in ended
    )
    conditions = list(state.conditions)
    if change.id in ("scene", "day"):
        state, unit = _leave(sheet, state, change), f"{change.id}s"
        shorter = _UNITS[: _UNITS.index(unit)]
        conditions = [
            active
            for active in _count_down(conditions, unit)
            if active.unit not in shorter and (active.left or active.unit is None)
        ]
    return state._replace(counters=counters, conditions=tuple(conditions), dodges=0)


def _time(sheet: Sheet, state: State, change: Change) -> State:
    return state._replace(
        dying_seconds=state.dying_seconds + change.amount if state.status == "dying" else 0,
        rested_seconds=state.rested_seconds + change.amount if change.kind == "rest" else 0,
    )


_LANDINGS: dict[str, Callable[[Sheet, State, Change], State]] = {
    "life": _life,
    "will": _will,
    "counter": _counter,
    "apply": _apply,
    "clear": _clear,
    "use_up": lambda sheet, state, it: _gear(sheet, state, Change(it.seat, "items", -1, it.id)),
    "items": _gear,
    "weapons": _gear,
    "dodge": lambda sheet, state, change: state._replace(dodges=state.dodges + 1),
    "start_turn": _start_turn,
    "end_turn": _end_turn,
    "period": _period,
    "leave": _leave,
    "summon": lambda sheet, state, it: state._replace(summons=(*state.summons, (it.id, it.amount))),
    "arrived": lambda sheet, state, change: state._replace(summons=()),
    "occasion": lambda sheet, state, it: state._replace(occasions=(*state.occasions, it.id)),
    "taken": lambda sheet, state, change: state._replace(actions_taken=change.amount),
    "wait": _time,
    "rest": _time,
    "die": lambda sheet, state, change: state._replace(status="dead", dying_seconds=0),
}
