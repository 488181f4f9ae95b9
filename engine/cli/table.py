"""From the WHO of a command to a game and its characters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import Text, _, joined
from dplus.cli.options import GameOptions
from dplus.packs.content import Setting
from dplus.packs.header import CORE, declared_id
from dplus.packs.loading import load_content
from dplus.rules.character import Character
from dplus.rules.game import Game
from dplus.rules.roster import Roster

if TYPE_CHECKING:
    from dplus.rules.character_file import CharacterFile


@dataclass(frozen=True)
class TableOptions(GameOptions):
    pass


class LooseTable(Roster):
    """Character files and the pack's own people. Nothing is saved."""

    def __init__(self, game: Game, files: dict[str, "CharacterFile"]) -> None:
        super().__init__(game)
        self.warnings: list[Problem] = []
        self._files: dict[str, Character] = {}
        self._seated: dict[str, str] = {}
        for typed, file in files.items():
            self._files[typed], problems = file.resolve(game.content)
            # What the game lacks is reported, and the rest of the character still plays.
            self.warnings += [replace(problem, severity="warning") for problem in problems]

    def character(self, typed: str) -> Character:
        """Two files are two people, even under one name."""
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
    return replace(
        setting,
        ruleset=setting.ruleset or _agreed([it.ruleset for it in files], "--ruleset"),
        house_rules=tuple(dict.fromkeys(house_rules)),
    )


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


def _only_universe(chosen: GameOptions) -> str | None:
    """With --pack alone, the universe among those folders that no other one extends."""
    if not chosen.folders:
        return None
    from dplus.packs.folders import read_folder

    given = {declared_id(read_folder(folder)) for folder in chosen.folders}
    packs = [it for it in chosen.library().packs() if it.id in given and it.kind == "universe"]
    leaves = [it.id for it in packs if not any(it.id in other.extends for other in packs)]
    return leaves[0] if len(leaves) == 1 else None


def open_table(where: TableOptions, people: Sequence[str]) -> LooseTable:
    files = read_files(people)
    setting = setting_for(where, list(files.values()), needs_universe=bool(people))
    return LooseTable(Game(load_content(setting, where.library())), files)
