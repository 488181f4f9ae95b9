"""What using an entry may do to each person, besides life, and why it may be refused."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from dplus.base.i18n import Text, _
from dplus.packs.schema.entries import Item, Usable
from dplus.rules.actions.magic import Use
from dplus.rules.actions.warnings import aim_warning
from dplus.rules.character.state import Change, State
from dplus.rules.mechanics.purposes import aims_of
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.play import Play

# By name, then by what moves: the chance of each amount by which it does, 0 included.
Changes = Mapping[str, Mapping[str, Mapping[int, Fraction]]]


class Ending(NamedTuple):
    """One way for an action to end."""

    changes: tuple[Change, ...]
    states: Sequence[State]
    chance: Fraction


class Aftermath(NamedTuple):
    entry: Text
    # Those whom it is aimed at, if it does anything to a target.
    targets: tuple[str, ...]
    # The chance that it changes one of those, or else anyone beyond its price.
    # None if it has no lines to run.
    takes_effect: Fraction | None
    changes: Changes
    refusals: Mapping[Text, Fraction]
    warnings: tuple[Text, ...]


def aftermath_of(
    play: Play,
    use: Use,
    start: Sequence[State],
    endings: Iterable[Ending],
    refusals: Mapping[Text, Fraction],
) -> Aftermath:
    content, user = play.game.content, play.named[use.who]
    entry = use._means(play)
    targets = tuple(use.targets) if "target" in aims_of(content, entry) else ()
    moves: dict[tuple[str, str], dict[int, Fraction]] = {}
    total, takes_effect = sum(refusals.values(), Fraction(0)), Fraction(0)
    for ending in endings:
        total += ending.chance
        affected = set()
        for who in play.seats:
            moved = _moved(who, start[who.seat], ending)
            for key, amount in moved.items():
                so_far = moves.setdefault((who.name, key), {})
                so_far[amount] = so_far.get(amount, 0) + ending.chance
            if moved != (_price(entry) if who is user else {}):
                affected.add(who.name)
        if affected.intersection(targets or affected):
            takes_effect += ending.chance
    changes: dict[str, dict[str, Mapping[int, Fraction]]] = {}
    for who in play.seats:
        for key in sorted(key for name, key in moves if name == who.name and key != "life"):
            amounts = {**moves[who.name, key], 0: total - sum(moves[who.name, key].values())}
            chances = {it: amounts[it] for it in sorted(amounts) if amounts[it]}
            changes.setdefault(who.name, {})[key] = chances
    has_lines = entry.effect and entry.effect.program.has_body
    warnings: tuple[Text, ...] = ()
    if not has_lines:
        warnings = (_("{entry} has no effect that is played on use.", entry=entry.name),)
    elif told := aim_warning(content, entry, use.who, use.targets):
        warnings = (told[1],)
    return Aftermath(
        entry.name, targets, takes_effect if has_lines else None, changes, refusals, warnings
    )


def _price(entry: Usable) -> dict[str, int]:
    price = {f"counters.{id}": -amount for id, amount in entry.cost.items() if amount}
    return price | ({f"items.{entry.id}": -1} if isinstance(entry, Item) and entry.used_up else {})


def _moved(who: Fighter, start: State, ending: Ending) -> dict[str, int]:
    """A condition that is applied anew counts as gained."""
    end = ending.states[who.seat]
    own = [it for it in ending.changes if it.seat == who.seat]
    if not own:
        return {}
    counters = {it.id for it in own if it.kind == "counter"}
    moved = _amounts(who, end, counters)
    moved.subtract(_amounts(who, start, counters))
    for change in own:
        if change.kind == "apply" and any(it.id == change.id for it in end.conditions):
            moved[f"conditions.{change.id}"] = 1
    return {key: amount for key, amount in moved.items() if amount}


def _amounts(who: Fighter, state: State, counters: Iterable[str]) -> Counter[str]:
    sheet = who.own_sheet.under(state.conditions, state.gear)
    return Counter(
        {
            "life": sheet.max_life - state.life_lost,
            "will": sheet.max_will - state.will_spent,
            "down": int(state.status != "ok"),
            **{f"conditions.{it.id}": 1 for it in state.conditions},
            **{f"counters.{id}": sheet.counter(state.counters, id) for id in counters},
            **{f"{section}.{id}": count for section, id, count in state.gear},
            **Counter(f"npcs.{id}" for id, _rounds in state.summons),
        }
    )
