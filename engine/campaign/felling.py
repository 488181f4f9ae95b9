"""Finding out, before an action is saved, whom its lowering of a maximum would fell."""

from dplus.base.errors import DplusError
from dplus.base.i18n import Text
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

# What can move a maximum, and rolls no dice. A switch and an upgrade have previews of their own.
_RESIZING = (EditCharacter, ChangeRules, Overrule, Give, Take, SpendXp)


def falls_from(campaign: Campaign, action: AnyAction) -> list[Text]:
    """Who would fall because their maximum is lowered under their wounds."""
    if not isinstance(action, _RESIZING):
        return []
    draft, _revision = scratch(campaign)
    before = draft.state.members
    try:
        play(draft, action)
    except DplusError:
        # Playing it for real says why, after its own guards.
        return []
    return list(falls(draft, before))
