"""Which game is played, from what was asked for and from the characters' files."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import joined
from dplus.base.remedies import KIND_FLAGS, Remedy
from dplus.packs.content import Content, Setting
from dplus.packs.library.library import Library
from dplus.packs.loading import load_content
from dplus.packs.sources.folders import read_folder
from dplus.packs.sources.header import CORE, declared_id
from dplus.rules.game import Game

if TYPE_CHECKING:
    from dplus.rules.character_file.files import CharacterFile


class GameChoice(NamedTuple):
    """What was asked for, any part of which may be left open. `folders` hold packs on offer."""

    universe: str | None = None
    ruleset: str | None = None
    house_rules: tuple[str, ...] = ()
    options: Mapping[str, str] = {}
    folders: Sequence[Path] = ()

    def library(self) -> Library:
        return Library(self.folders)

    def offered(self) -> set[str | None]:
        """The ids of the packs in its folders."""
        return {declared_id(read_folder(folder)) for folder in self.folders}

    def setting(
        self, files: Collection["CharacterFile"] = (), *, needs_universe: bool = True
    ) -> Setting:
        """What was asked for decides, else the character files do."""
        universe = self.universe or _agreed([it.universe for it in files], "universe")
        universe = universe or self._only_universe()
        if universe is None and needs_universe:
            raise DplusError(Remedy.NAME_UNIVERSE())
        ruleset = self.ruleset or _agreed([it.ruleset for it in files], "ruleset")
        house_rules = tuple(id for file in files for id in file.house_rules)
        return self.on_top_of(Setting(universe or CORE, ruleset, house_rules))

    def on_top_of(self, setting: Setting, library: Library | None = None) -> Setting:
        """That setting with these house rules and options, unless a value makes no sense."""
        house_rules = tuple(dict.fromkeys((*setting.house_rules, *self.house_rules)))
        options = {**setting.options, **self.options}
        setting = replace(setting, house_rules=house_rules, options=options)
        if self.options:
            try:
                game = Game(load_content(setting, library or self.library()))
            except DplusError:
                # The caller tells why a game does not load, or does without its untrusted code.
                return setting
            game.require_options(self.options)
        return setting

    def game(self, files: Collection["CharacterFile"] = ()) -> Game:
        return Game(load_content(self.setting(files), self.library()))

    def idle_house_rules(self, content: Content) -> list[Problem]:
        """A folder offers a house rule or an edition, but does not turn it on."""
        idle = self.offered() - {*(pack.id for pack in content.packs), *content.ruleset.plays_as}
        remedies = {"house_rule": Remedy.ADD_HOUSE_RULE, "ruleset": Remedy.CHOOSE_EDITION}
        return [
            Problem(remedies[it.kind](id=it.id), "warning")
            for it in (self.library().packs() if idle else ())
            if it.id in idle and it.kind in remedies
        ]

    def _only_universe(self) -> str | None:
        """The universe among those offered that no other one extends."""
        if not (offered := self.offered()):
            return None
        packs = [it for it in self.library().packs() if it.id in offered and it.kind == "universe"]
        leaves = [it.id for it in packs if not any(it.id in other.extends for other in packs)]
        return leaves[0] if len(leaves) == 1 else None


def _agreed(values: Sequence[str | None], kind: str) -> str | None:
    distinct = [value for value in dict.fromkeys(values) if value]
    if len(distinct) > 1:
        raise DplusError(Remedy.CHOOSE_GAME(games=joined(distinct), flag=KIND_FLAGS[kind]))
    return distinct[0] if distinct else None
