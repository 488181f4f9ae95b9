"""dplus combat ..."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from rich.console import Console

from dplus.base.errors import DplusError
from dplus.base.i18n import _, joined
from dplus.base.remedies import Remedy
from dplus.cli.campaigns.replies import FAIR_DICE, Member, Members, act, counted, own_campaign
from dplus.cli.campaigns.showing import show_encounter
from dplus.cli.command import Reply, UsageError, command
from dplus.cli.options import DiceOptions
from dplus.cli.parameters import Argument, Option
from dplus.cli.table import TableOptions
from dplus.cli.terminal import say
from dplus.packs.values import parse_number

if TYPE_CHECKING:
    from dplus.campaign.draft import CampaignAction

Scores = Annotated[
    list[str] | None, Option("--initiative", _("A score, in place of a roll."), "WHO=N")
]


def _scores(typed: list[str] | None) -> dict[str, int]:
    pairs = [it.rpartition("=") for it in typed or ()]
    if not all(name.strip() for name, _equals, _score in pairs):
        raise UsageError(_("Write --initiative as WHO=N, such as Ada=12."))
    return {name.strip(): parse_number(score) for name, _equals, score in pairs}


def _track(action: "CampaignAction", where: TableOptions, luck: DiceOptions = FAIR_DICE) -> Reply:
    """Play it, then show where the fight stands."""
    campaign = own_campaign(where)
    reply, view = act(campaign, action, luck), campaign.view()

    def draw(console: Console) -> None:
        reply.show(console)
        if view.encounter:
            console.print()
            show_encounter(console, view)

    return replace(reply, show=draw)


@command(
    _("Start a fight, and roll initiative."),
    details=_("With --dice, give each fighter’s faces in the order in which they are named."),
    example="dplus combat start Ada 3 bandits",
)
def start(
    where: TableOptions,
    luck: DiceOptions,
    who: Annotated[
        list[str] | None, Argument("WHO", _("The fighters. By default, all of the cast who stand."))
    ] = None,
    scores: Scores = None,
) -> Reply:
    from dplus.campaign.actions.tracker import StartCombat

    return _track(StartCombat(counted(who), initiative=_scores(scores)), where, luck)


@command(_("Show the order, whose turn it is, dodges and conditions."), example="dplus combat show")
def show(where: TableOptions) -> Reply:

    view = own_campaign(where).view()
    if view.encounter is None:
        raise DplusError(Remedy.START_FIGHT())
    data = view.to_json()
    fighters = map(view.name_of, view.encounter.fighters)
    characters = {name: data["characters"][name] for name in fighters}
    return Reply(
        {**data["encounter"], "characters": characters},
        lambda console: show_encounter(console, view),
    )


@command(_("End this turn, and start the next."), example="dplus combat next")
def next_(where: TableOptions, luck: DiceOptions) -> Reply:
    from dplus.campaign.actions.tracker import NextTurn

    return _track(NextTurn(), where, luck)


@command(_("Bring more fighters in."), example="dplus combat join 2 bandits")
def join(
    who: Annotated[list[str], Argument("WHO", _("Names in the campaign, or NPCs to add to it."))],
    where: TableOptions,
    luck: DiceOptions,
    scores: Scores = None,
) -> Reply:
    from dplus.campaign.actions.tracker import JoinCombat

    return _track(JoinCombat(counted(who), initiative=_scores(scores)), where, luck)


@command(_("Take fighters out of the fight."), example='dplus combat leave "Bandit 2"')
def leave(who: Members, where: TableOptions) -> Reply:
    from dplus.campaign.actions.tracker import LeaveCombat

    return _track(LeaveCombat(tuple(who)), where)


@command(_("Overrule a fighter’s initiative."), example="dplus combat initiative Ada 12")
def initiative(
    who: Member, score: Annotated[int, Argument("N", _("The new value."))], where: TableOptions
) -> Reply:
    from dplus.campaign.actions.tracker import SetInitiative

    return _track(SetInitiative(who, score), where)


@command(_("End the fight."), example="dplus combat end")
def end(
    where: TableOptions,
    luck: DiceOptions,
    dismiss: Annotated[bool, Option("--dismiss", _("Retire the NPCs who are down."))] = False,
) -> Reply:
    from dplus.campaign.actions.tracker import EndCombat
    from dplus.campaign.rounds import beaten

    campaign = own_campaign(where)
    view = campaign.view()
    down = tuple(beaten(view.game, view))
    reply = act(campaign, EndCombat(down if dismiss else ()), luck)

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
