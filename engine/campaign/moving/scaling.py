"""Numbers from one game's scale to another's.

A number is always worked out from what it was before any rounding, so that no detour wears it down.
It starts afresh from what the sheet says once that no longer follows from it: play has changed the
number itself, or the maximum or the levels that it is read against.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from dplus.campaign.moving.sheet_capacity import dice_alone
from dplus.rules.character.character import Character, Dormant, Measure, Trace
from dplus.rules.character.sheet import Sheet
from dplus.rules.game import Game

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


def in_edition(character: Character, old: Game, new: Game) -> Character:
    """To compare odds, so with no way back.

    Skills keep their named level; an NPC's own pools and all losses keep their proportion.
    """
    if old.content.ruleset.id == new.content.ruleset.id:
        return character
    levels = old.rules["levels"], new.rules["levels"]
    skills = {id: by_level(bonus, *levels) for id, bonus in character.skills.items()}
    plain = replace(character, life=None, will=None)
    moved = replace(plain, skills=skills, ruleset=new.content.ruleset.id)
    was, now, state = old.pools(plain), new.pools(moved), character.state
    return replace(
        moved,
        life=character.life and max(proportion(character.life, was.life, now.life), 1),
        will=character.will and proportion(character.will, was.will, now.will),
        state=state._replace(
            life_lost=proportion(state.life_lost, was.life, now.life),
            will_spent=proportion(state.will_spent, was.will, now.will),
        ),
    )


def _anchor(
    measures: Sequence[Measure],
    at: int,
    value: int,
    scale: Scale,
    reading: Callable[[Measure], int],
) -> Measure:
    """`reading` gives what a measure comes to in the game that is being left."""
    standing = (it for it in measures if (it.at, it.now) == (at, value) and reading(it) == value)
    return next(standing, Measure(at, value, dict(scale), value))


def _worth_keeping(measure: Measure, scale: Scale) -> bool:
    return measure.now != measure.value or (measure.value != 0 and measure.scale != scale)


def skill_on(entry: Dormant, levels: Scale, new_levels: Scale) -> Dormant:
    """Its bonus and its advances, by named level."""
    numbers = [number for it in entry.advances for number in (it.before, it.after)]
    numbers += [] if entry.amount is None else [entry.amount]
    anchors: list[Measure] = []
    for at, number in enumerate(numbers):
        was = _anchor(
            entry.measures, at, number, levels, lambda it: _bonuses([*anchors, it], levels)[-1]
        )
        anchors.append(was)
    carried = _bonuses(anchors, new_levels)
    measures = [replace(was, now=now) for was, now in zip(anchors, carried, strict=True)]
    if all(_is_exact(it, new_levels) for it in measures):
        measures = []
    advances = tuple(
        replace(advance, before=before, after=after)
        for advance, before, after in zip(entry.advances, carried[::2], carried[1::2], strict=False)
    )
    amount = None if entry.amount is None else carried[-1]
    kept = tuple(it for it in measures if _worth_keeping(it, new_levels))
    return replace(entry, amount=amount, advances=advances, measures=kept)


def _bonuses(anchors: Sequence[Measure], levels: Scale) -> list[int]:
    """A rise never reads as a fall. On its own scale, each is exactly what it was."""
    bonuses: list[int] = []
    for last, it in zip([None, *anchors], anchors, strict=False):
        bonus = by_level(it.value, it.scale, levels)
        if last and it.scale != levels and it.value >= by_level(last.value, last.scale, it.scale):
            bonus = max(bonus, bonuses[-1])
        bonuses.append(bonus)
    return bonuses


def _is_exact(it: Measure, levels: Scale) -> bool:
    """A named level that reads back as itself."""
    is_named = it.value in (0, *it.scale.values()) and it.now in (0, *levels.values())
    return is_named and by_level(it.now, levels, it.scale) == it.value


def counter_under(entry: Dormant, maximum: int | None) -> Dormant:
    # Whatever has become of the maximum that held it down, the same number comes back under it.
    was = _anchor(entry.measures, 0, entry.amount or 0, {}, lambda it: it.now)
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
        after = Sheet(target, character)
        state = character.state._replace(
            life_lost=self._loss("life_lost", "max_life", _life_lost, after),
            will_spent=self._loss("will_spent", "max_will", _will_spent, after),
        )
        judged = Sheet(target, replace(character, state=state)).starting_state()
        return replace(character, state=judged)

    def _loss(
        self, id: str, maximum: str, on: Callable[[Sheet, Measure], int], after: Sheet
    ) -> int:
        before = self._before
        scale, new_scale = ({"maximum": getattr(it, maximum)} for it in (before, after))
        amount = getattr(before.character.state, id)
        was = _anchor(self._measures.get(id, ()), 0, amount, scale, partial(on, before))
        measure = replace(was, now=on(after, was))
        self._keep(id, [measure] if _worth_keeping(measure, new_scale) else [])
        return measure.now

    def _own(self, pool: str, character: Character, target: Game) -> int | None:
        """What it was in that edition, else its ratio to what that edition would derive."""
        if (own := getattr(character, pool)) is None:
            return None
        scale = _derived(self._before.game, self._before.character, pool)
        new_scale = _derived(target, character, pool)
        untouched = [it for it in self._measures.get(pool, ()) if it.now == own]
        if scale.keys() == new_scale.keys():
            self._keep(pool, untouched)
            return int(own)
        known = {tuple(it.scale): it for it in untouched}
        known.setdefault(tuple(scale), Measure(0, own, scale, own))
        if was := known.pop(tuple(new_scale), None):
            # Back in an edition that they know, only what their ratio would not give is kept.
            now, here = was.value, replace(was, scale=new_scale)
            others = [it for it in known.values() if it.value != _in_ratio(here, it.scale, pool)]
        else:
            others = list(known.values())
            now = _in_ratio(others[0], new_scale, pool)
        self._keep(pool, [replace(it, now=now) for it in others])
        return now

    def _keep(self, id: str, measures: Sequence[Measure]) -> None:
        if measures:
            self.traces.append(Trace(section="pools", id=id, measures=tuple(measures)))


def _in_ratio(own: Measure, scale: Scale, pool: str) -> int:
    whole, new_whole = (max(sum(it.values()), 1) for it in (own.scale, scale))
    least = 1 if pool == "life" else min(own.value, 1)
    return max(proportion(own.value, whole, new_whole), least)


def _life_lost(sheet: Sheet, measure: Measure) -> int:
    most = sheet.max_life
    lost = proportion(measure.value, measure.scale.get("maximum", most), most)
    if sheet.character.state.status != "dead":
        lost = min(lost, max(most, 0))
    if measure.scale.get("maximum") != most:
        lost = max(lost, -sheet.game.rules["life_above_maximum"])
    return most - sheet.health(most - lost).life


def _will_spent(sheet: Sheet, measure: Measure) -> int:
    most = sheet.max_will
    return min(proportion(measure.value, measure.scale.get("maximum", most), most), most)


def _derived(game: Game, character: Character, pool: str) -> Scale:
    """By their dice alone, so that the powers and trades that lie dormant do not weigh."""
    return {game.content.ruleset.id: getattr(game.pools(dice_alone(game, character)), pool)}
