"""A campaign as the table of a command."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import Text, _
from dplus.campaign.actions.admission import is_named, require_same_game
from dplus.campaign.campaign import Campaign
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
    """The cast, with character files as guests. Under any other game, it can only be read."""

    def __init__(
        self,
        campaign: Campaign,
        view: CampaignView,
        files: dict[str, "CharacterFile"],
        setting: Setting,
        library: Library,
    ) -> None:
        self.campaign, self.view, self.setting = campaign, view, setting
        self._files, self._library = files, library
        content = load_content(setting, library)
        self._conflict = _conflict(view, content)
        game = view.readable_game if self._conflict is None else Game(content)
        self._guests, self.warnings = resolve_files(files, game)
        is_home = content.universe.id == view.setting.universe
        state = view if is_home else replace(view, members={}, encounter=None)
        super().__init__(game, state, view.readable_game, self._guests)

    def under(self, setting: Setting) -> "CampaignTable":
        """The same people under another edition, other house rules or other options."""
        setting = _fitted(setting, self.view, self._library)
        return CampaignTable(self.campaign, self.view, self._files, setting, self._library)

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
    setting, library = _asked(where, view, files, only_files=len(files) == len(set(people)))
    return CampaignTable(campaign, view, files, setting, library)


def _asked(
    where: GameOptions, view: CampaignView, files: dict[str, "CharacterFile"], *, only_files: bool
) -> tuple[Setting, Library]:
    """The campaign's game with the command's flags on top, or the game of the files named."""
    given = {declared_id(read_folder(folder)) for folder in where.folders or ()}
    pinned = (source for id, source in view.pinned.sources.items() if id not in given)
    library = Library.pinned(pinned, where.library())
    own, strangers = view.setting, _refusals(where, view.content, files)
    if strangers and not only_files:
        raise strangers[0]
    if strangers or (where.universe and not is_named(view.content.universe, where.universe)):
        return setting_for(where, list(files.values()), needs_universe=True), library
    house_rules = tuple(dict.fromkeys((*own.house_rules, *(where.house_rules or ()))))
    setting = replace(own, ruleset=where.ruleset or own.ruleset, house_rules=house_rules)
    setting = _fitted(setting, view, library)
    return replace(setting, options={**setting.options, **where.chosen_options()}), library


def _fitted(setting: Setting, view: CampaignView, library: Library) -> Setting:
    """Without those of the campaign's own options that the other game does not have."""
    if not setting.options or setting == view.setting:
        return setting
    known = load_content(replace(setting, options={}), library).options
    lacking = {key for key in view.setting.options if key.partition(".")[0] not in known}
    kept = {key: value for key, value in setting.options.items() if key not in lacking}
    return replace(setting, options=kept)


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
