"""What the report of a use adds to that of any action: each thing that may happen."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from dplus.base.i18n import Text, _, joined
from dplus.odds.aftermath import Aftermath
from dplus.rules.game import Game


def effect_label(aftermath: Aftermath) -> Text:
    if aftermath.targets:
        return _("Chance to affect {targets}", targets=joined(aftermath.targets))
    return _("Chance to take effect")


def events(game: Game, aftermath: Aftermath) -> Iterator[tuple[str, Text, Fraction]]:
    """Those that happen or do not, each with its key and its chance."""
    for who, changes in aftermath.changes.items():
        for key, chances in changes.items():
            for amount, chance in chances.items() if not _is_amount(key) else ():
                if amount:
                    yield f"{who} {key} {amount}", _event(game, who, key, amount), chance


def amounts(game: Game, aftermath: Aftermath) -> Iterator[tuple[str, Text, Mapping[int, Fraction]]]:
    """Will and counters, each with its key and the chance of each change."""
    for who, changes in aftermath.changes.items():
        for key in filter(_is_amount, changes):
            what = game.term(key) if key == "will" else _name(game, key)
            if key.removeprefix("counters.") in game.content.use_counters:
                what = _("uses of {entry}", entry=what)
            yield f"{who} {key}", _("{who}, {what}", who=who, what=what), changes[key]


def _is_amount(key: str) -> bool:
    return key == "will" or key.startswith("counters.")


def _name(game: Game, key: str) -> Text:
    section, _dot, id = key.partition(".")
    return game.content.section(section)[id].name


def _event(game: Game, who: str, key: str, amount: int) -> Text:
    if key == "down":
        return _("{who} falls", who=who) if amount > 0 else _("{who} gets back up", who=who)
    name = _name(game, key)
    what = name if abs(amount) == 1 else joined((name, f"×{abs(amount)}"), " ")
    if key.startswith("npcs."):
        return _("{who} summons {what}", who=who, what=what)
    if key.startswith("conditions."):
        gained, ended = (
            _("{who}: {what}", who=who, what=what),
            _("{who}: {what} ends", who=who, what=what),
        )
        return gained if amount > 0 else ended
    if amount > 0:
        return _("{who} receives {gear}", who=who, gear=what)
    return _("{who} loses {what}", who=who, what=what)
