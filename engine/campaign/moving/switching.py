"""Moving a campaign to another universe, another edition, or both."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.campaign.draft import CampaignAction, Draft
from dplus.campaign.moving.moves import Move, MoveResult, Preview, make_move, plan_move, scratch
from dplus.campaign.moving.settings import destination
from dplus.campaign.rounds import require_peace

if TYPE_CHECKING:
    from dplus.campaign.campaign import Campaign


@dataclass(frozen=True)
class Switch(CampaignAction):
    """`choices` maps old entries to new ones. `seen` ties it to the packs of a preview."""

    universe: str | None = None
    ruleset: str | None = None
    _: KW_ONLY
    choices: Mapping[str, str] = field(default_factory=dict)
    seen: str | None = None

    def apply(self, draft: Draft) -> MoveResult:
        move = self.plan(draft)
        old, new = draft.pinned.content, move.pinned.content
        summary = _(
            "The campaign moves from {old} ({old_ruleset}) to {new} ({new_ruleset}).",
            old=old.universe.name,
            old_ruleset=old.ruleset.id,
            new=new.universe.name,
            new_ruleset=new.ruleset.id,
        )
        return make_move(draft, move, self.seen, summary)

    def plan(self, draft: Draft) -> Move:
        require_peace(draft)
        library, was = draft.pinned.library(draft.library), draft.state.setting
        bare = destination(draft.pinned.content, self.universe, self.ruleset, library)
        if (bare.universe, bare.ruleset) == (was.universe, was.ruleset) and not self.choices:
            raise DplusError(
                _(
                    "The campaign already plays {universe} ({ruleset}). Name another universe or "
                    "edition.",
                    universe=was.universe,
                    ruleset=str(was.ruleset),
                )
            )
        return plan_move(draft, bare, library, self.choices)


def preview_switch(
    campaign: "Campaign",
    universe: str | None = None,
    ruleset: str | None = None,
    choices: Mapping[str, str] | None = None,
) -> Preview:
    """What is left out stays as it is. With `choices` alone, entries move within the same game."""
    draft, revision = scratch(campaign)
    action = Switch(universe, ruleset, choices=dict(choices or {}))
    move = action.plan(draft)
    return Preview(
        before=draft.state.setting,
        after=move.pinned.setting,
        rules=move.rules,
        characters=tuple(move.conversions.values()),
        revision=revision,
        action=replace(action, seen=move.fingerprint),
    )
