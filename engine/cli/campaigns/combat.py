"""dplus combat ..."""

from dataclasses import replace
from typing import Annotated

from rich.console import Console

from dplus.base.errors import DplusError
from dplus.base.i18n import _, joined
from dplus.base.remedies import Remedy
from dplus.campaign.actions import tracker
from dplus.campaign.combat.rounds import beaten
from dplus.campaign.registry import AnyAction
from dplus.cli.campaigns.actions import playing
from dplus.cli.campaigns.playing import act, own_campaign
from dplus.cli.campaigns.showing import show_encounter
from dplus.cli.framework.action_words import ActionWords, command_of
from dplus.cli.framework.command import Reply, UsageError, command
from dplus.cli.framework.parameters import Option
from dplus.cli.options import DiceOptions
from dplus.cli.table import TableOptions
from dplus.cli.terminal import say
from dplus.packs.schema.values import parse_number


def _scores(typed: list[str]) -> dict[str, int]:
    pairs = [it.rpartition("=") for it in typed]
    if not all(name.strip() for name, _equals, _score in pairs):
        raise UsageError(_("Write --initiative as WHO=N, such as Ada=12."))
    return {name.strip(): parse_number(score) for name, _equals, score in pairs}


def _track(action: AnyAction, where: TableOptions, luck: DiceOptions) -> Reply:
    """Play it, then show where the fight stands."""
    campaign = own_campaign(where)
    reply, view = act(campaign, action, luck), campaign.view()

    def draw(console: Console) -> None:
        reply.show(console)
        if view.encounter:
            console.print()
            show_encounter(console, view)

    return replace(reply, show=draw)


start = playing(ActionWords(tracker.StartCombat, initiative=_scores), _track)
join = playing(ActionWords(tracker.JoinCombat, initiative=_scores), _track)
next_ = playing(ActionWords(tracker.NextTurn), _track)
leave = playing(ActionWords(tracker.LeaveCombat), _track)
initiative = playing(ActionWords(tracker.SetInitiative), _track)


@command(_("Show the order, whose turn it is, dodges and conditions."), example="dplus combat show")
def show(where: TableOptions) -> Reply:

    view = own_campaign(where).view()
    if view.encounter is None:
        raise DplusError(Remedy.START_FIGHT())
    data = view.to_json()
    fighters = map(view.name_of, view.encounter.fighters)
    characters = {name: data["characters"][name] for name in fighters}
    return Reply(
        {**(data["encounter"] or {}), "characters": characters},
        lambda console: show_encounter(console, view),
    )


@command_of(tracker.EndCombat)
def end(
    where: TableOptions,
    luck: DiceOptions,
    dismiss: Annotated[bool, Option("--dismiss", _("Retire the NPCs who are down."))] = False,
) -> Reply:
    campaign = own_campaign(where)
    view = campaign.view()
    down = tuple(beaten(view.game, view))
    reply = act(campaign, tracker.EndCombat(down if dismiss else ()), luck)

    def draw(console: Console) -> None:
        reply.show(console)
        if down and not dismiss:
            hint = _(
                "Beaten, and still in the cast: {who}. A rest may put them back on their feet. "
                "To dismiss them, use “dplus campaign retire”, or end a fight with --dismiss.",
                who=joined(down),
            )
            say(console, hint, "dim")

    return replace(reply, show=draw)
