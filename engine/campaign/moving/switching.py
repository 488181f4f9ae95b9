"""Moving a campaign to another universe, another edition, or both."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _, joined
from dplus.campaign.combat.rounds import require_peace
from dplus.campaign.draft import CampaignAction, Draft
from dplus.campaign.moving.moves import (
    ONLY_A_PREVIEW,
    Matches,
    Move,
    MoveResult,
    Seen,
    make_move,
    plan_move,
)
from dplus.campaign.moving.settings import destination
from dplus.packs.content import Setting
from dplus.rules.actions.declarations import About, Help, Traits


@dataclass(frozen=True)
class Switch(CampaignAction):
    """`choices` maps old entries to new ones. `seen` ties it to the packs of a preview."""

    HELP = Help(
        _("Move the campaign to another universe, another edition, or both."),
        example="dplus campaign switch futurist --ruleset classic --map roping=spin_throwing",
        details=ONLY_A_PREVIEW,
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
            changed: list[Text] = [it.name for it in move.conversions.values() if it.moves_an_entry]
            changed += [_("the party purse")] if move.purse_changes else []
            if not changed:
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
