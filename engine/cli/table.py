"""From the WHO of a command to a game and its characters."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import Text, _, joined
from dplus.cli.options import GameOptions
from dplus.cli.parameters import Option
from dplus.packs.content import Setting
from dplus.packs.header import CORE, declared_id
from dplus.packs.library import Library
from dplus.packs.loading import load_content
from dplus.rules.character import Character
from dplus.rules.game import Game
from dplus.rules.roster import Roster

if TYPE_CHECKING:
    from dplus.cli.campaigns.seating import CampaignTable
    from dplus.rules.character_file import CharacterFile


@dataclass(frozen=True)
class CampaignOption:
    campaign: Annotated[
        Path | None,
        Option("--campaign", _("The campaign. By default, the one in DPLUS_CAMPAIGN."), "FILE"),
    ] = None

    def campaign_path(self) -> Path | None:
        named = os.environ.get("DPLUS_CAMPAIGN")
        return self.campaign or (Path(named).expanduser() if named else None)


@dataclass(frozen=True)
class TableOptions(GameOptions, CampaignOption):
    pass


class LooseTable(Roster):
    """Character files and the pack's own people. Nothing is saved."""

    def __init__(
        self,
        game: Game,
        files: dict[str, "CharacterFile"],
        setting: Setting | None = None,
        library: Library | None = None,
    ) -> None:
        super().__init__(game)
        self.setting = setting or Setting(game.content.universe.id, game.content.ruleset.id)
        self._library, self._sources = library, files
        self._files, self.warnings = resolve_files(files, game)
        self._seated: dict[str, str] = {}

    def under(self, setting: Setting) -> "LooseTable":
        """The same people under another edition, other house rules or other options."""
        game = Game(load_content(setting, self._library))
        return LooseTable(game, self._sources, setting, self._library)

    def character(self, typed: str) -> Character:
        """Two files are two people, even under one name."""
        if typed in self.characters and typed not in self._sources:
            return self.characters[typed]
        if typed not in self._seated:
            newcomer = self._newcomer(typed)
            seated = self.add(newcomer) if newcomer else super().character(typed)
            self._seated[typed] = seated.name
        return self.characters[self._seated[typed]]

    def _newcomer(self, typed: str) -> Character | None:
        return self._files.get(typed) or super()._newcomer(typed)


def names_a_file(who: str) -> bool:
    return who.lower().endswith(".toml") or ("." in who and Path(who).is_file())


def read_files(people: Iterable[str]) -> dict[str, "CharacterFile"]:
    if not (paths := list(filter(names_a_file, people))):
        return {}
    from dplus.rules.character_file import read_character_file

    return {typed: read_character_file(Path(typed)) for typed in paths}


def resolve_files(
    files: dict[str, "CharacterFile"], game: Game
) -> tuple[dict[str, Character], list[Problem]]:
    """What the game lacks is reported, and the rest of the character still plays."""
    characters, warnings = {}, []
    for typed, file in files.items():
        characters[typed], problems = file.resolve(game.content)
        warnings += [replace(problem, severity="warning") for problem in problems]
    return characters, warnings


def setting_for(
    chosen: GameOptions, files: Sequence["CharacterFile"], *, needs_universe: bool
) -> Setting:
    """The command line decides, else the character files do."""
    universe = chosen.universe or _agreed([it.universe for it in files], "--universe")
    universe = universe or _only_universe(chosen)
    if universe is None and needs_universe:
        raise DplusError(
            _("No universe is chosen. Add --universe ID, or name a character file or a campaign.")
        )
    setting = chosen.setting(universe or CORE)
    house_rules = (*(id for file in files for id in file.house_rules), *setting.house_rules)
    setting = replace(
        setting,
        ruleset=setting.ruleset or _agreed([it.ruleset for it in files], "--ruleset"),
        house_rules=tuple(dict.fromkeys(house_rules)),
    )
    return chosen.vetted(setting)


def _agreed(values: Sequence[str | None], flag: Text) -> str | None:
    distinct = [value for value in dict.fromkeys(values) if value]
    if len(distinct) > 1:
        raise DplusError(
            _(
                "These characters come from different games ({games}). Choose one with {flag}.",
                games=joined(distinct),
                flag=flag,
            )
        )
    return distinct[0] if distinct else None


def _given_ids(chosen: GameOptions) -> set[str | None]:
    if not chosen.folders:
        return set()
    from dplus.packs.folders import read_folder

    return {declared_id(read_folder(folder)) for folder in chosen.folders}


def _only_universe(chosen: GameOptions) -> str | None:
    """With --pack alone, the universe among those folders that no other one extends."""
    if not (given := _given_ids(chosen)):
        return None
    packs = [it for it in chosen.library().packs() if it.id in given and it.kind == "universe"]
    leaves = [it.id for it in packs if not any(it.id in other.extends for other in packs)]
    return leaves[0] if len(leaves) == 1 else None


def loose_table(where: GameOptions, people: Sequence[str]) -> LooseTable:
    files, library = read_files(people), where.library()
    setting = setting_for(where, list(files.values()), needs_universe=bool(people))
    table = LooseTable(Game(load_content(setting, library)), files, setting, library)
    table.warnings += idle_house_rules(where, table.game)
    return table


def idle_house_rules(chosen: GameOptions, game: Game) -> list[Problem]:
    """--pack offers a house rule, and only --house-rule turns it on."""
    idle = _given_ids(chosen) - {pack.id for pack in game.content.packs}
    return [
        Problem(_("{id} is not in play. Add --house-rule {id}.", id=it.id), "warning")
        for it in (chosen.library().packs() if idle else ())
        if it.id in idle and it.kind == "house_rule"
    ]


def open_table(where: TableOptions, people: Sequence[str]) -> "LooseTable | CampaignTable":
    """Only `perform` saves, and only in a campaign. All else reads, `under` included."""
    if where.campaign_path() is None:
        return loose_table(where, people)
    from dplus.cli.campaigns.seating import campaign_table

    return campaign_table(where, people)
