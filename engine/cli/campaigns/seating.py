"""A campaign as the table of a command."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import Text, _
from dplus.campaign.actions.admission import is_named, require_same_game
from dplus.campaign.campaign import Campaign
from dplus.campaign.comparisons import comparison_with
from dplus.campaign.pinning import option_key
from dplus.campaign.rehearsal import Rehearsal
from dplus.campaign.view import CampaignView
from dplus.cli.campaigns.replies import open_campaign
from dplus.cli.options import GameOptions
from dplus.cli.table import TableOptions, read_files, resolve_files, setting_for
from dplus.dice.sources import DiceSource
from dplus.packs.content import Content, Setting
from dplus.packs.folders import read_folder
from dplus.packs.header import declared_id
from dplus.packs.library import Library
from dplus.packs.loading import load_content
from dplus.rules.actions.base import Action, Given
from dplus.rules.game import Game

if TYPE_CHECKING:
    from dplus.rules.character_file import CharacterFile


class CampaignTable(Rehearsal):
    """The cast, with character files as guests. Under any other game, it can only be read.

    `notes` say what becomes of the campaign's own rules in that other game.
    """

    def __init__(
        self,
        campaign: Campaign,
        view: CampaignView,
        files: dict[str, "CharacterFile"],
        setting: Setting,
        library: Library,
        notes: Sequence[Text] = (),
    ) -> None:
        self.campaign, self.view, self.setting = campaign, view, setting
        self._files, self.library, self.notes = files, library, notes
        content = load_content(setting, library)
        self._conflict = _conflict(view, content)
        game = view.readable_game if self._conflict is None else Game(content)
        self._guests, self.warnings = resolve_files(files, game)
        self.warnings += (Problem(note, "warning") for note in notes)
        is_home = content.universe.id == view.setting.universe
        state = view if is_home else replace(view, members={}, encounter=None)
        super().__init__(game, state, view.readable_game, self._guests)

    def under(self, setting: Setting) -> "CampaignTable":
        """The same people under another edition, other house rules or other options."""
        return CampaignTable(self.campaign, self.view, self._files, setting, self.library)

    def require_own_game(self) -> None:
        if self._conflict is not None:
            raise DplusError(self._conflict)

    def perform(
        self, action: Action[Given], dice: DiceSource | Sequence[int] | None = None
    ) -> Given:
        self.require_own_game()
        result = cast(Given, self.campaign.perform(action, dice, guests=self._guests).result)
        self.warnings += (
            Problem(
                _(
                    "This file plays as an extra. For the cast’s own {who}, type that name.",
                    who=guest.name,
                ),
                "warning",
                file=typed,
            )
            for typed, guest in self._guests.items()
            if guest.name in self.view.characters
        )
        self.characters |= {
            name: it for name, it in result.characters.items() if name in self.view.characters
        }
        return result


def campaign_table(where: TableOptions, people: Sequence[str]) -> CampaignTable:
    campaign, files = open_campaign(where), read_files(people)
    view = campaign.view()
    given = {declared_id(read_folder(folder)) for folder in where.folders or ()}
    pinned = (source for id, source in view.pinned.sources.items() if id not in given)
    library = Library.pinned(pinned, where.library())
    strangers = _refusals(where, view.content, files)
    if strangers and len(files) != len(set(people)):
        raise strangers[0]
    notes: Sequence[Text] = ()
    if strangers or (where.universe and not is_named(view.content.universe, where.universe)):
        setting = setting_for(where, list(files.values()), needs_universe=True)
    else:
        setting, notes = _with_flags(where, view, library)
    return CampaignTable(campaign, view, files, setting, library, notes)


def _with_flags(
    where: GameOptions, view: CampaignView, library: Library
) -> tuple[Setting, Sequence[Text]]:
    """The campaign's game with the command's flags on top, and what another edition does to it."""
    chosen = {option_key(view.content, key): it for key, it in where.chosen_options().items()}
    options = {key: it for key, it in view.setting.options.items() if key not in chosen}
    setting = replace(view.setting, options=options)
    notes: Sequence[Text] = ()
    if where.ruleset and not is_named(view.content.ruleset, where.ruleset):
        edition = load_content(Setting(setting.universe, where.ruleset), library).ruleset
        setting, _labels, notes = comparison_with(edition, view.content, setting, library)
    house_rules = tuple(dict.fromkeys((*setting.house_rules, *(where.house_rules or ()))))
    setting = replace(setting, house_rules=house_rules, options={**setting.options, **chosen})
    return where.vetted(setting, library), notes


def _refusals(
    where: GameOptions, content: Content, files: dict[str, "CharacterFile"]
) -> list[DplusError]:
    refusals = []
    for file in files.values():
        # --ruleset overrides a character file's own.
        values = {**file.values, "ruleset": None} if where.ruleset else file.values
        try:
            require_same_game(content, replace(file, values=values))
        except DplusError as error:
            refusals.append(error)
    return refusals


def _conflict(view: CampaignView, asked: Content) -> Text | None:
    """Why that game cannot be played on this campaign, if it is not the campaign's own."""
    own = view.content
    if (asked.universe.id, asked.ruleset.id) != (own.universe.id, own.ruleset.id):
        return _(
            "This campaign plays {universe} in {ruleset}, not {other} in {edition}. Leave out the "
            "flag or the file that says so, or change it with “dplus campaign switch”.",
            universe=own.universe.id,
            ruleset=own.ruleset.id,
            other=asked.universe.id,
            edition=asked.ruleset.id,
        )
    digests = {pack.id: pack.source.digest for pack in own.packs}
    for pack in asked.packs:
        if digests.get(pack.id, pack.source.digest) != pack.source.digest:
            return _(
                "This campaign keeps its own copy of {pack}, which differs from the folder given. "
                "Leave out --pack, or take the new one with “dplus campaign upgrade”.",
                pack=pack.id,
            )
    if digests.keys() != {pack.id for pack in asked.packs} or asked.rules != own.rules:
        return _(
            "This campaign has its own house rules and options. Leave out --house-rule and "
            "--option, or change them with “dplus campaign rules”."
        )
    return None
