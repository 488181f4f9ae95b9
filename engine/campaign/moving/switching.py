"""Moving a campaign to another universe, another edition, or both."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, Annotated

from dplus.base.errors import DplusError
from dplus.base.i18n import _, joined
from dplus.campaign.draft import CampaignAction, Draft
from dplus.campaign.moving.moves import (
    ONLY_A_PREVIEW,
    Matches,
    Move,
    MoveResult,
    Preview,
    Seen,
    make_move,
    plan_move,
    scratch,
)
from dplus.campaign.moving.settings import destination
from dplus.campaign.rounds import require_peace
from dplus.packs.content import Setting
from dplus.rules.actions.declarations import (
    About,
    Help,
    Traits,
)

if TYPE_CHECKING:
    from dplus.campaign.campaign import Campaign


@dataclass(frozen=True)
class Switch(CampaignAction):
    """`choices` maps old entries to new ones. `seen` ties it to the packs of a preview."""

    HELP = Help(
        _("Move the campaign to another universe, another edition, or both."),
        "dplus campaign switch futurist --ruleset classic --map roping=spin_throwing",
        ONLY_A_PREVIEW,
    )
    TRAITS = Traits(moves_game=True)

    universe: Annotated[str | None, About(_("The universe to move to."), "ID")] = None
    ruleset: Annotated[str | None, About(_("The edition to move to."), "ID", flag="--ruleset")] = (
        None
    )
    _: KW_ONLY
    choices: Matches = field(default_factory=dict)
    seen: Seen = None

    def apply(self, draft: Draft) -> MoveResult:
        move = self.plan(draft)
        old, new = draft.pinned.content, move.pinned.content
        summary = _(
            "The campaign moves from {old} ({old_ruleset}) to {new} ({new_ruleset}).",
            old=old.universe.name,
            old_ruleset=old.ruleset.name,
            new=new.universe.name,
            new_ruleset=new.ruleset.name,
        )
        if (old.universe.id, old.ruleset.id) == (new.universe.id, new.ruleset.id):
            if not (changed := [it.name for it in move.conversions.values() if it.moves_an_entry]):
                raise DplusError(_("That would change no match. Choose another for some entry."))
            summary = _("The GM changes the matches of {who}.", who=joined(changed))
        return make_move(draft, move, self.seen, summary)

    def plan(self, draft: Draft) -> Move:
        require_peace(draft)
        library, was = draft.pinned.library(draft.library), draft.state.setting
        content = draft.pinned.content
        bare = destination(content, self.universe, self.ruleset, library)
        is_named = self.universe or self.ruleset
        if is_named and bare == Setting(was.universe, was.ruleset) and not self.choices:
            raise DplusError(
                _(
                    "The campaign already plays {universe} ({ruleset}). Name another universe or "
                    "edition.",
                    universe=content.universe.name,
                    ruleset=content.ruleset.name,
                )
            )
        return plan_move(draft, bare, library, self.choices)


def preview_switch(
    campaign: "Campaign",
    universe: str | None = None,
    ruleset: str | None = None,
    choices: Mapping[str, str] | None = None,
) -> Preview:
    """What is left out stays as it is. With neither, entries are matched within the same game."""
    draft, revision = scratch(campaign)
    action = Switch(universe, ruleset, choices=dict(choices or {}))
    move = action.plan(draft)
    return Preview(
        before=draft.state.setting,
        after=move.pinned.setting,
        rules=move.rules,
        options=move.options,
        characters=tuple(move.conversions.values()),
        revision=revision,
        action=replace(action, seen=move.fingerprint),
        pinned=move.pinned,
    )
