"""The reports of a duel and of a simulation."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from dplus.base.i18n import Message, Text, _, filled, joined, plural
from dplus.odds.asking import SUMMONS_NOTE
from dplus.odds.duels import DuelOdds
from dplus.odds.sampled.estimates import Estimate, proportion
from dplus.present.words import game_title
from dplus.publish.charts.model import SIMULATED, Chart, ChartRow, Report, Tone, Value
from dplus.rules.actions.combat import Fight
from dplus.rules.game import Game
from dplus.rules.mechanics.tactics import Focus

if TYPE_CHECKING:
    from dplus.odds.simulation import SimulationResult

_TONES: dict[str, Tone] = {"first": "good", "second": "bad"}
_LONGEST_SERIES = 6

TARGETS: dict[Focus, Message] = {
    "random": _("a random enemy each turn"),
    "first": _("the first enemy listed who still stands"),
    "weakest": _("the enemy with the least {life}"),
    "strongest": _("the enemy with the most {life}"),
}


def in_terms(game: Game, label: Message) -> Text:
    """A label of tactics, with the game's words for its pools."""
    return filled(label, life=game.term("life"), will=game.term("will"))


def _estimated(estimate: Estimate) -> tuple[Value]:
    return (Value(estimate.value, interval=(estimate.low, estimate.high)),)


def duel_report(game: Game, duel: DuelOdds) -> Report:
    def value(key: str) -> tuple[Value | None]:
        if (number := getattr(duel, key)) is None:
            return (None,)
        return _estimated(duel.intervals[key]) if duel.intervals else (Value(number),)

    first, second = duel.names
    labels = {
        "first": _("{who} wins", who=first),
        "second": _("{who} wins", who=second),
        "both_down": _("both fall"),
        "endless": _("never ends"),
    }
    rows = tuple(
        ChartRow(key, label, value(key), tone=_TONES.get(key, "neutral"))
        for key, label in labels.items()
    )
    return Report(
        duel_title(first, second),
        game_title(game.content),
        (rows[0], ChartRow("rounds", _("Expected rounds"), value("rounds"), "number")),
        (Chart("ending", _("Ending"), rows),),
        (*duel.notes, *([SIMULATED] if duel.runs else [])),
    )


def simulation_report(
    game: Game, fight: Fight, result: "SimulationResult", *, with_seed: bool = True
) -> Report:
    """`fight` has exact names, as `table.prepare` gives it. A seed is of use where one is typed."""
    labels = {
        "first": _("First side wins"),
        "second": _("Second side wins"),
        "both_down": _("Nobody stands"),
        "unfinished": _("Unfinished"),
    }
    endings = tuple(
        ChartRow(key, label, _estimated(result.endings[key]), tone=_TONES.get(key, "neutral"))
        for key, label in labels.items()
    )
    means = (
        ("rounds", _("Mean rounds"), result.rounds),
        ("first_down", _("Down on the first side"), result.casualties["first"]),
        ("second_down", _("Down on the second side"), result.casualties["second"]),
    )
    falls = tuple(
        ChartRow(
            name, name, _estimated(fate.falls), tone="plain" if fate.side == "first" else "neutral"
        )
        for name, fate in result.fighters.items()
    )
    lengths = tuple(
        ChartRow(rounds, str(rounds), _estimated(proportion(count, result.runs)))
        for rounds, count in sorted(result.lengths.items())
    )
    notes: list[Text] = [
        _("The first side attacks {whom}.", whom=in_terms(game, TARGETS[fight.tactics.target])),
        _(
            "The second side attacks {whom}.",
            whom=in_terms(game, TARGETS[fight.their_tactics.target]),
        ),
        plural(
            "{count} fight. Repeat it with the seed {seed}.",
            "{count} fights. Repeat them with the seed {seed}.",
            result.runs,
            seed=result.seed,
        )
        if with_seed
        else joined((fights_played(result.runs), "."), ""),
        SIMULATED,
    ]
    if result.summons:
        notes.append(SUMMONS_NOTE)
    if result.endings["unfinished"].value:
        notes.append(_("Unfinished fights were stopped at round {limit}.", limit=fight.rounds))
    return Report(
        fight_title(fight),
        game_title(game.content),
        (endings[0], *(ChartRow(key, label, _estimated(it), "number") for key, label, it in means)),
        (
            Chart("ending", _("Ending"), endings),
            Chart("falls", _("Chance to fall"), falls, keeps_zeros=True),
            Chart("rounds", _("Length in rounds"), lengths, numeric=True),
        ),
        tuple(notes),
    )


def fights_played(runs: int) -> Text:
    return plural("{count} fight", "{count} fights", runs)


def duel_title(first: str, second: str) -> Text:
    return _("Duel: {first} against {second}", first=first, second=second)


def fight_title(fight: Fight) -> Text:
    first, second = (joined(_named(side)) for side in (fight.side, fight.against))
    return _("{first} against {second}", first=first, second=second)


def _named(names: Iterable[str]) -> Iterator[Text]:
    """A long series with no gap is given by its ends: “Bandit 1 to Bandit 12”."""

    def series(placed: tuple[int, str]) -> object:
        at, name = placed
        stem, _space, number = name.rpartition(" ")
        return (stem, int(number) - at) if number.isdecimal() else name

    for _series, group in groupby(enumerate(names), series):
        alike = [name for _at, name in group]
        if len(alike) > _LONGEST_SERIES:
            yield _("{low} to {high}", low=alike[0], high=alike[-1])
        else:
            yield from alike
