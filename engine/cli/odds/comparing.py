"""`--compare`: the other game in which to ask, and what differs in the answer."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.campaign.comparisons import Comparison, comparison_with, same_game
from dplus.campaign.pinning import option_key
from dplus.cli.table import LooseTable
from dplus.packs.content import Content, Pack
from dplus.packs.header import declared_id
from dplus.packs.library import Library

if TYPE_CHECKING:
    from dplus.cli.campaigns.seating import CampaignTable

    OpenTable = LooseTable | CampaignTable

_FIGURES = ("success", "hit", "mean", "endless", "rounds")


def other_table(table: "OpenTable", typed: str, library: Library) -> tuple["OpenTable", Comparison]:
    """The same people in the game to compare with."""
    setting, content = table.setting, table.game.content
    name, equals, value = (part.strip() for part in typed.partition("="))
    if equals:
        # The last spelling of an option does not always win, so the table's own gives way.
        key = option_key(content, name)
        kept = {it: old for it, old in setting.options.items() if option_key(content, it) != key}
        setting = replace(setting, options={**kept, name: value})
        comparison = Comparison(setting, (_("as it is"), f"{name}={value}"))
    else:
        library = library if isinstance(table, LooseTable) else table.library
        comparison = comparison_with(_pack(typed, content, library), content, setting, library)
    other = table.under(comparison.setting)
    if equals:
        other.game.require_options([name])
    if same_game(other.game.content, content):
        raise DplusError(
            _(
                "--compare {typed} gives the same game again. Name a house rule that nothing else "
                "needs, another edition, or another value of an option.",
                typed=typed,
            )
        )
    return other, comparison


def _pack(typed: str, content: Content, library: Library) -> Pack:
    """A campaign may hold a pack that is installed nowhere."""
    in_use = {pack.id: pack for pack in content.packs}
    id = typed if typed in in_use else declared_id(library.find(typed))
    return in_use.get(id or "") or next(pack for pack in library.packs() if pack.id == id)


def differences(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    """The second answer less the first, for each result and each main figure."""
    odds, their_odds = first["odds"], second["odds"]
    found: dict[str, Any] = {
        "odds": {key: their_odds.get(key, 0) - odds.get(key, 0) for key in {**odds, **their_odds}}
    }
    for name in _FIGURES:
        if name in first:
            pair = (answer.get(name) for answer in (first, second))
            before, after = (it["value"] if isinstance(it, Mapping) else it for it in pair)
            found[name] = None if before is None or after is None else after - before
    return found
