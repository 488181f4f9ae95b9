"""Finding out, before an action is saved, whom it would fell without a blow."""

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.campaign.actions.reacting import React
from dplus.campaign.campaign import Campaign
from dplus.campaign.hidden_wounds import falls
from dplus.campaign.moving.previews import scratch
from dplus.campaign.playing import play
from dplus.campaign.registry import AnyAction


def falls_from(campaign: Campaign, action: AnyAction) -> list[Text]:
    """Who would fall as their maximum is lowered, and which of the party would die of waiting.

    The trial has dice of its own, and nothing of it is kept.
    """
    waits = action.TRAITS.passes == "seconds"
    if isinstance(action, React) or not (waits or action.TRAITS.resizes):
        return []
    draft, _revision = scratch(campaign)
    before, cast = draft.state.members, draft.state.characters
    dying = [name for name, it in cast.items() if (it.kind, it.state.status) == ("pc", "dying")]
    if waits and not dying:
        return []
    try:
        play(draft, action)
    except DplusError:
        # Playing it for real says why, after its own guards.
        return []
    if waits:
        dead = (it for it in dying if draft.state.characters[it].state.status == "dead")
        words = {id: draft.game.term(id) for id in ("dying", "dead")}
        return [
            _(
                "{who} is {dying}, and would be {dead} by then. Any healing saves them.",
                who=it,
                **words,
            )
            for it in dead
        ]
    return list(falls(draft, before))
