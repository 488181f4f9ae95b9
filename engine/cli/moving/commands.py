"""dplus campaign switch and upgrade"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from rich.console import Console

from dplus.base.i18n import Text, _
from dplus.cli.campaigns.replies import open_campaign
from dplus.cli.campaigns.settings import CampaignAndPacks
from dplus.cli.command import Reply, UsageError, command
from dplus.cli.moving.choosing import Maps, ask_open_choices, read_maps
from dplus.cli.moving.showing import show_preview, show_upgrade
from dplus.cli.parameters import Argument, Option
from dplus.cli.terminal import can_ask, confirm, make_console, say

if TYPE_CHECKING:
    from dplus.campaign.campaign import Campaign
    from dplus.campaign.moving.moves import Preview

Yes = Annotated[bool, Option("--yes", _("Apply it without asking."))]
_ONLY_A_PREVIEW = _("Without --yes, and with no terminal to ask on, it only shows a preview.")


@command(
    _("Move the campaign to another universe, another edition, or both."),
    details=_ONLY_A_PREVIEW,
    example="dplus campaign switch futurist --ruleset classic --map roping=spin_throwing",
)
def switch(
    where: CampaignAndPacks,
    universe: Annotated[str | None, Argument("ID", _("The universe to move to."))] = None,
    ruleset: Annotated[str | None, Option("--ruleset", _("The edition to move to."), "ID")] = None,
    maps: Maps = None,
    yes: Yes = False,
) -> Reply:
    from dplus.campaign.moving.switching import preview_switch

    if not (universe or ruleset or maps):
        raise UsageError(_("Name a universe, or an edition with --ruleset ID."))
    campaign, choices = open_campaign(where), read_maps(maps)
    if can_ask() and not yes:
        choices = ask_open_choices(
            choices, lambda it: preview_switch(campaign, universe, ruleset, it).open_choices
        )
    preview = preview_switch(campaign, universe, ruleset, choices)
    question = _("Make this switch?")
    return _conclude(campaign, preview, lambda it: show_preview(it, preview), question, yes)


@command(
    _("Bring the campaign’s packs up to those on this computer."),
    details=_ONLY_A_PREVIEW,
    example="dplus campaign upgrade",
)
def upgrade(
    where: CampaignAndPacks,
    maps: Maps = None,
    no_odds: Annotated[
        bool, Option("--no-odds", _("Skip the odds, which take the most time."))
    ] = False,
    yes: Yes = False,
) -> Reply:
    from dplus.campaign.moving.upgrading import NOTHING_TO_UPGRADE, preview_upgrade

    campaign = open_campaign(where)
    preview = preview_upgrade(campaign, read_maps(maps), odds=not no_odds)
    if not preview.packs:
        return Reply(preview.to_json() | {"applied": False}, lambda it: say(it, NOTHING_TO_UPGRADE))
    question = _("Make this upgrade?")
    return _conclude(campaign, preview, lambda it: show_upgrade(it, preview), question, yes)


def _conclude(
    campaign: "Campaign",
    preview: "Preview",
    draw: Callable[[Console], None],
    question: Text,
    yes: bool,
) -> Reply:
    asking = can_ask() and not yes
    if asking:
        draw(make_console(stderr=True))
    event = preview.apply(campaign) if yes or (asking and confirm(question)) else None

    def show(console: Console) -> None:
        if not asking:
            draw(console)
        if event:
            say(console, event.summary, "bold green")
            say(console, _("To take it back: dplus undo"), "dim")
        elif asking:
            say(console, _("Nothing has changed."), "bold")
        else:
            say(console, _("This is a preview. To apply it, run the command with --yes."), "bold")

    return Reply(preview.to_json() | {"applied": event is not None}, show)
