"""Groups of options that many commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from dplus.base.i18n import _
from dplus.cli.framework.command import UsageError
from dplus.cli.framework.parameters import Argument, Option
from dplus.dice.sources import DiceSource, RandomDice, ResumedDice, ScriptedDice, read_faces
from dplus.packs.library.library import Library

if TYPE_CHECKING:
    from dplus.table.choice import GameChoice

ANYONE = Argument("WHO", _("A character file, a name in the campaign, or an NPC or archetype."))
Who = Annotated[str, ANYONE]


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

    def choice(self) -> "GameChoice":
        from dplus.table.choice import GameChoice

        house_rules, folders = tuple(self.house_rules or ()), self.folders or ()
        return GameChoice(None, self.ruleset, house_rules, self.chosen_options(), folders)


@dataclass(frozen=True)
class GameOptions(RulesOptions):
    universe: Annotated[str | None, Option("--universe", _("The universe."), "ID")] = None

    def choice(self) -> "GameChoice":
        return super().choice()._replace(universe=self.universe)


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
        # "7,2,..." leaves the rest to chance.
        if self.faces.rstrip().endswith(("...", "…")):
            return ResumedDice(read_faces(self.faces.rstrip(".… ")), RandomDice())
        return ScriptedDice(read_faces(self.faces))
