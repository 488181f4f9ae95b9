"""Groups of options that many commands share."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.cli.command import UsageError
from dplus.cli.parameters import Argument, Option
from dplus.dice.sources import DiceSource, RandomDice, ScriptedDice, read_faces
from dplus.packs.content import Setting
from dplus.packs.library import Library

Who = Annotated[
    str,
    Argument("WHO", _("A character file, a name in the campaign, or an NPC or archetype.")),
]


@dataclass(frozen=True)
class PackOptions:
    folders: Annotated[
        list[Path] | None,
        Option("--pack", _("Use the pack in this folder without installing it."), "FOLDER"),
    ] = None

    def library(self) -> Library:
        return Library(self.folders or ())


@dataclass(frozen=True)
class RulesOptions(PackOptions):
    """Everything that chooses a game, except its universe."""

    ruleset: Annotated[str | None, Option("--ruleset", _("The edition."), "ID")] = None
    house_rules: Annotated[
        list[str] | None, Option("--house-rule", _("Add a house rule."), "ID")
    ] = None
    options: Annotated[
        list[str] | None, Option("--option", _("Change an option of the rules."), "NAME=VALUE")
    ] = None

    def chosen_options(self) -> dict[str, str]:
        pairs = [typed.partition("=") for typed in self.options or ()]
        for name, equals, _value in pairs:
            if not equals:
                raise UsageError(_("Give --option a value: {name}=VALUE.", name=name))
        return {name.strip(): value.strip() for name, _equals, value in pairs}

    def setting(self, universe: str) -> Setting:
        house_rules = tuple(self.house_rules or ())
        return Setting(universe, self.ruleset, house_rules, self.chosen_options())

    def vetted(self, setting: Setting, library: Library | None = None) -> Setting:
        """The same setting, unless --option gives it a value that makes no sense."""
        if self.options:
            from dplus.packs.loading import load_content
            from dplus.rules.game import Game

            game = None
            # The command tells why a game does not load, or does without its untrusted code.
            with suppress(DplusError):
                game = Game(load_content(setting, library or self.library()))
            if game:
                game.require_options(self.chosen_options())
        return setting


@dataclass(frozen=True)
class GameOptions(RulesOptions):
    universe: Annotated[str | None, Option("--universe", _("The universe."), "ID")] = None


@dataclass(frozen=True)
class DiceOptions:
    faces: Annotated[
        str | None, Option("--dice", _("The faces rolled at the table, in order."), "7,2,5")
    ] = None
    seed: Annotated[int | None, Option("--seed", _("Repeat a run."), "N")] = None

    def source(self) -> DiceSource:
        if self.faces is None:
            return RandomDice(self.seed)
        if self.seed is not None:
            raise UsageError(_("--dice gives every face, so --seed would do nothing. Keep one."))
        return ScriptedDice(read_faces(self.faces))
