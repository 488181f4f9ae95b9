"""`--compare`: the other game in which to ask, and what differs in the answer."""

from collections.abc import Callable, Mapping
from typing import Any

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.packs.content import Pack, game_ids
from dplus.packs.sources.header import declared_id
from dplus.publish.charts.comparing import compared
from dplus.publish.charts.model import Report
from dplus.table.comparing import Comparison, with_option, with_pack
from dplus.table.questions import AnyAnswer
from dplus.table.table import Table

_FIGURES = ("success", "hit", "mean", "refused", "endless", "rounds")


def comparison(table: Table, typed: str) -> Comparison:
    name, equals, value = (part.strip() for part in typed.partition("="))
    found = with_option(table, name, value) if equals else with_pack(table, _pack(table, typed))
    if found.is_same_game:
        raise DplusError(
            _(
                "--compare {typed} gives the same game again. Name a house rule that nothing else "
                "needs, another edition, or another value of an option.",
                typed=typed,
            )
        )
    return found


def _pack(table: Table, typed: str) -> Pack:
    """A campaign may hold a pack that is installed nowhere."""
    in_use, library = {pack.id: pack for pack in table.game.content.packs}, table.library
    id = typed if typed in in_use else declared_id(library.find(typed))
    return in_use.get(id or "") or next(pack for pack in library.packs() if pack.id == id)


def side_by_side(
    both: Comparison, first: AnyAnswer, second: AnyAnswer
) -> tuple[dict[str, object], Callable[[], Report]]:
    ours, theirs = first.found.to_json(), second.found.to_json()
    data = {
        **ours,
        "compared": {**game_ids(both.other.game.content), **theirs},
        "difference": _differences(ours, theirs),
    }
    return data, lambda: compared(first.report(), second.report(), both.labels)


def _differences(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, object]:
    """The second answer less the first, for each result and each main figure."""
    odds, their_odds = first["odds"], second["odds"]
    found: dict[str, object] = {
        "odds": {key: their_odds.get(key, 0) - odds.get(key, 0) for key in {**odds, **their_odds}}
    }
    for name in _FIGURES:
        if name in first:
            pair = (answer.get(name) for answer in (first, second))
            before, after = (it["value"] if isinstance(it, Mapping) else it for it in pair)
            found[name] = None if before is None or after is None else after - before
    return found
