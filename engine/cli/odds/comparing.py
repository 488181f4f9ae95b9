"""`--compare`: the other game in which to ask, and what differs in the answer."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.packs.content import Content, Pack
from dplus.packs.header import declared_id
from dplus.packs.library import Library

if TYPE_CHECKING:
    from dplus.cli.campaigns.seating import CampaignTable
    from dplus.cli.table import LooseTable

    OpenTable = LooseTable | CampaignTable

_FIGURES = ("success", "hit", "mean", "endless", "rounds")


def other_table(
    table: "OpenTable", typed: str, library: Library
) -> tuple["OpenTable", tuple[Text, Text]]:
    """The same people in the game to compare with, and a short name for each game."""
    setting, content = table.setting, table.game.content
    name, equals, value = (part.strip() for part in typed.partition("="))
    games: tuple[Text, Text]
    if equals:
        setting = replace(setting, options={**setting.options, name: value})
        games = _("as it is"), f"{name}={value}"
    elif (pack := _pack(typed, content, library)).kind == "ruleset":
        setting, games = replace(setting, ruleset=pack.id), (content.ruleset.id, pack.id)
    elif pack.kind == "universe":
        setting, games = replace(setting, universe=pack.id), (content.universe.name, pack.name)
    else:
        used = [it.id for it in content.house_rules]
        games = _("without {rule}", rule=pack.name), _("with {rule}", rule=pack.name)
        toggled = [id for id in used if id != pack.id] if pack.id in used else [*used, pack.id]
        setting = replace(setting, house_rules=tuple(toggled))
        games = games[::-1] if pack.id in used else games
    other = table.under(setting)
    if _essence(other.game.content) == _essence(content):
        raise DplusError(
            _(
                "--compare {typed} gives the same game again. Name a house rule that nothing else "
                "needs, another edition, or another value of an option.",
                typed=typed,
            )
        )
    return other, games


def _pack(typed: str, content: Content, library: Library) -> Pack:
    """A campaign may hold a pack that is installed nowhere."""
    in_use = {pack.id: pack for pack in content.packs}
    id = typed if typed in in_use else declared_id(library.find(typed))
    return in_use.get(id or "") or next(pack for pack in library.packs() if pack.id == id)


def _essence(content: Content) -> object:
    return {pack.id for pack in content.packs}, dict(content.rules)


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
