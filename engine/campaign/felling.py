"""Finding out, before an action is saved, whom it would fell without a blow."""

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.campaign.actions.members import EditCharacter
from dplus.campaign.actions.settings import ChangeRules
from dplus.campaign.campaign import Campaign
from dplus.campaign.maximums import falls
from dplus.campaign.moving.moves import scratch
from dplus.campaign.playing import play
from dplus.campaign.registry import AnyAction
from dplus.rules.gm.experience import SpendXp
from dplus.rules.gm.gear import Give, Take
from dplus.rules.gm.overruling import Overrule
from dplus.rules.gm.passing import PassTime

# What can move a maximum, and rolls no dice. A switch and an upgrade have previews of their own.
_RESIZING = (EditCharacter, ChangeRules, Overrule, Give, Take, SpendXp)


def falls_from(campaign: Campaign, action: AnyAction) -> list[Text]:
    """Who would fall as their maximum is lowered, and which of the party would die of waiting."""
    if not isinstance(action, (*_RESIZING, PassTime)):
        return []
    draft, _revision = scratch(campaign)
    before, cast = draft.state.members, draft.state.characters
    dying = [name for name, it in cast.items() if (it.kind, it.state.status) == ("pc", "dying")]
    if isinstance(action, PassTime) and not dying:
        return []
    try:
        play(draft, action)
    except DplusError:
        # Playing it for real says why, after its own guards.
        return []
    if isinstance(action, PassTime):
        dead = (it for it in dying if draft.state.characters[it].state.status == "dead")
        return [
            _("{who} is dying, and would be dead by then. Any healing saves them.", who=it)
            for it in dead
        ]
    return list(falls(draft, before))
