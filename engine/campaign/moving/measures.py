"""Numbers from one game's scale to another's.

A number is always worked out from what it was before any rounding, so that no detour wears it down.
Once play has changed it, it starts afresh from what the sheet says.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from dplus.rules.character import Character, Dormant, Measure, Trace
from dplus.rules.game import Game
from dplus.rules.sheet import Sheet

Scale = Mapping[str, int]


def proportion(amount: int, whole: int, new_whole: int) -> int:
    """To the nearest, except that a part never becomes nothing, nor all, nor the reverse."""
    if amount == 0 or whole <= 0 or whole == new_whole:
        return amount
    nearest = (2 * amount * new_whole + whole) // (2 * whole)
    if amount < 0:
        return min(nearest, -1)
    if amount < whole:
        # With a single point, staying up comes before staying hurt.
        return max(min(max(nearest, 1), new_whole - 1), 0)
    return new_whole if amount == whole else max(nearest, new_whole + 1)


def by_level(bonus: int, levels: Scale, new_levels: Scale) -> int:
    """The bonus of the highest named level that it reaches. Any training is at least the lowest."""
    shared = sorted(
        (value, new_levels[name]) for name, value in levels.items() if name in new_levels
    )
    if bonus <= 0 or not shared or levels == new_levels:
        return bonus
    return max((new for value, new in shared if value <= bonus), default=shared[0][1])


def _anchor(measures: Sequence[Measure], at: int, value: int, scale: Scale) -> Measure:
    untouched = (it for it in measures if (it.at, it.now) == (at, value))
    return next(untouched, Measure(at, value, dict(scale), value))


def _worth_keeping(measure: Measure, scale: Scale) -> bool:
    return measure.now != measure.value or (measure.value != 0 and measure.scale != scale)


def skill_on(entry: Dormant, levels: Scale, new_levels: Scale) -> Dormant:
    """Its bonus and its advances, by named level."""
    numbers = [number for it in entry.advances for number in (it.before, it.after)]
    numbers += [] if entry.amount is None else [entry.amount]
    carried: list[int] = []
    measures = []
    for at, number in enumerate(numbers):
        was = _anchor(entry.measures, at, number, levels)
        now = by_level(was.value, was.scale, new_levels)
        if at and number >= numbers[at - 1]:
            now = max(now, carried[-1])
        carried.append(now)
        exact = any(
            was.value == it and new_levels.get(name) == now for name, it in was.scale.items()
        )
        if not exact and _worth_keeping(measure := replace(was, now=now), new_levels):
            measures.append(measure)
    advances = tuple(
        replace(advance, before=before, after=after)
        for advance, before, after in zip(entry.advances, carried[::2], carried[1::2], strict=False)
    )
    amount = None if entry.amount is None else carried[-1]
    return replace(entry, amount=amount, advances=advances, measures=tuple(measures))


def counter_under(entry: Dormant, maximum: int | None) -> Dormant:
    was = _anchor(entry.measures, 0, entry.amount or 0, {})
    now = max(was.value if maximum is None else min(was.value, maximum), 0)
    return replace(entry, amount=now, measures=(replace(was, now=now),) * (now != was.value))


class PoolCarrier:
    """Carries an NPC's own maximums, wounds and spent will. `traces` remembers what it rounds."""

    def __init__(self, before: Sheet) -> None:
        self._before = before
        self._measures = {
            it.id: it.measures for it in before.character.traces if it.section == "pools"
        }
        self.traces: list[Trace] = []

    def carry(self, character: Character, target: Game) -> Character:
        character = replace(
            character,
            life=self._own("life", character, target),
            will=self._own("will", character, target),
        )
        before, after, state = self._before, Sheet(target, character), character.state
        least = -target.rules["life_above_maximum"]

        def bounded(lost: int) -> int:
            lost = max(lost if state.status == "dead" else min(lost, after.max_life), least)
            return after.max_life - after.health(after.max_life - lost).life

        state = state._replace(
            life_lost=self._share("life_lost", before.max_life, after.max_life, bounded),
            will_spent=self._share(
                "will_spent", before.max_will, after.max_will, lambda it: min(it, after.max_will)
            ),
        )
        judged = Sheet(target, replace(character, state=state)).starting_state()
        return replace(character, state=judged)

    def _share(self, id: str, whole: int, new_whole: int, bounded: Callable[[int], int]) -> int:
        amount = getattr(self._before.character.state, id)
        was = _anchor(self._measures.get(id, ()), 0, amount, {"maximum": whole})
        now = bounded(proportion(was.value, was.scale.get("maximum", whole), new_whole))
        return self._keep(id, replace(was, now=now), {"maximum": new_whole})

    def _own(self, pool: str, character: Character, target: Game) -> int | None:
        """In another edition it keeps its ratio to what that edition would derive."""
        if (own := getattr(character, pool)) is None:
            return None
        scale = _derived(self._before.game, self._before.character, pool)
        new_scale = _derived(target, character, pool)
        was = _anchor(self._measures.get(pool, ()), 0, own, scale)
        if was.scale.keys() == new_scale.keys():
            return was.value
        whole, new_whole = (max(sum(it.values()), 1) for it in (was.scale, new_scale))
        now = max(proportion(was.value, whole, new_whole), min(was.value, 1), pool == "life")
        return self._keep(pool, replace(was, now=int(now)), new_scale)

    def _keep(self, id: str, measure: Measure, scale: Scale) -> int:
        if _worth_keeping(measure, scale):
            self.traces.append(Trace(section="pools", id=id, measures=(measure,)))
        return measure.now


def _derived(game: Game, character: Character, pool: str) -> Scale:
    """By their dice alone, so that the powers and trades that lie dormant do not weigh."""
    bare = replace(game.blank_character(), characteristics=character.characteristics)
    return {game.content.ruleset.id: getattr(game.pools(bare), pool)}
