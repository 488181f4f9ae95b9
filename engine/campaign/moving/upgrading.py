"""Bringing a campaign's pinned packs up to those that the user has now."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _, joined
from dplus.base.json_data import json_keys
from dplus.campaign.draft import CampaignAction, Draft
from dplus.campaign.moving.fates import Shift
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
from dplus.campaign.moving.reach import relied_on, touches
from dplus.campaign.pinning import PinnedGame
from dplus.campaign.rounds import require_peace
from dplus.packs.content import Misfit, Setting
from dplus.packs.differences import Difference, differences
from dplus.packs.field_words import field_lines
from dplus.packs.library import Library
from dplus.packs.pack_names import pack_name
from dplus.packs.source import PackSource
from dplus.rules.actions.declarations import (
    Help,
    Traits,
)

if TYPE_CHECKING:
    from dplus.campaign.campaign import Campaign

NOTHING_TO_UPGRADE = _("Nothing to upgrade: no pack on this computer is newer than the campaign’s.")


@dataclass(frozen=True)
class PackChange:
    """Versions. None where the pack joins or leaves; the same twice where it was edited."""

    id: str
    before: str | None
    after: str | None
    code: bool = False
    name: Text = field(default="", compare=False)

    @property
    def text(self) -> Text:
        id, old, new = self.name or self.id, self.before, self.after
        if old is None or new is None:
            if new:
                return _("{pack} {version} joins", pack=id, version=new)
            return _("{pack} {version} leaves", pack=id, version=str(old))
        if old == new:
            return _("{pack} {version}, edited", pack=id, version=new)
        return joined((id, old, "→", new), " ")


@json_keys("*difference touches")
@dataclass(frozen=True)
class ContentChange:
    difference: Difference
    touches: tuple[str, ...]
    # Each field in words: its name, then its value before and after.
    lines: tuple[tuple[Text, Text, Text], ...] = ()


@json_keys("packs changes odds")
@dataclass(frozen=True, kw_only=True)
class UpgradePreview(Preview):
    """With no `packs` there is nothing to upgrade, and `apply` is refused."""

    packs: tuple[PackChange, ...]
    changes: tuple[ContentChange, ...]
    odds: tuple[Shift, ...]


@dataclass(frozen=True, kw_only=True)
class Upgrade(CampaignAction):
    """`choices` maps removed entries to others. `seen` ties it to the packs of a preview."""

    HELP = Help(
        _("Bring the campaign’s packs up to those on this computer."),
        "dplus campaign upgrade",
        ONLY_A_PREVIEW,
    )
    TRAITS = Traits(moves_game=True)

    choices: Matches = field(default_factory=dict)
    seen: Seen = None

    def apply(self, draft: Draft) -> MoveResult:
        move = self.plan(draft)
        if not (packs := list(_pack_changes(draft.pinned, move.pinned))):
            raise DplusError(NOTHING_TO_UPGRADE)
        summary = _("The packs are upgraded: {packs}.", packs=joined(it.text for it in packs))
        return make_move(draft, move, self.seen, summary)

    def plan(self, draft: Draft) -> Move:
        was, library = draft.state.setting, _Newer(draft.library, draft.pinned)
        bare = Setting(was.universe, was.ruleset)
        try:
            move = plan_move(draft, bare, library, self.choices, upgrading=True)
        except Misfit as error:
            raise _does_not_fit(error.message) from error
        if not any(_pack_changes(draft.pinned, move.pinned)):
            # A house rule that is set aside keeps its old copy, so this would pass for no upgrade.
            for it in move.rules:
                if it.kind == "house_rule" and it.id in was.house_rules:
                    remedy = _("Drop that house rule, or keep its present version.")
                    raise _does_not_fit(joined((it.why, remedy), " "))
        return move


def _does_not_fit(why: Text) -> DplusError:
    return DplusError(_("The newer packs do not fit this campaign. {why}", why=why))


def preview_upgrade(
    campaign: "Campaign", choices: Mapping[str, str] | None = None, *, odds: bool = True
) -> UpgradePreview:
    """The odds take most of its time."""
    draft, revision = scratch(campaign)
    action = Upgrade(choices=dict(choices or {}))
    move = action.plan(draft)
    old, new = draft.game, move.pinned.game
    packs, people = tuple(_pack_changes(draft.pinned, move.pinned)), move.conversions.values()
    if packs:
        require_peace(draft)
    reach = {
        it.name: (relied_on(old.content, it.before), relied_on(new.content, it.after))
        for it in people
    }
    changes = tuple(
        ContentChange(
            it,
            tuple(name for name in reach if touches(it, *reach[name])),
            tuple(field_lines(it, old.content, new.content)),
        )
        for it in (differences(old.content, new.content) if packs else ())
    )
    played = [it for it in changes if not it.difference.is_wording]
    everyone = any(it.code for it in packs) or move.pinned.setting != draft.state.setting
    touched = reach.keys() if everyone else {name for it in played for name in it.touches}
    moved: list[Shift] = []
    if odds and packs and touched:
        from dplus.campaign.moving.shifts import shifts

        asked = [it for it in people if it.name in touched and not it.retired]
        moved = shifts(
            asked, old, new, {(it.difference.section, it.difference.id) for it in played}
        )
    return UpgradePreview(
        before=draft.state.setting,
        after=move.pinned.setting,
        rules=move.rules,
        options=move.options,
        characters=tuple(people),
        revision=revision,
        action=replace(action, seen=move.fingerprint),
        pinned=move.pinned,
        packs=packs,
        changes=changes,
        odds=tuple(moved),
    )


def _pack_changes(old: PinnedGame, new: PinnedGame) -> Iterator[PackChange]:
    for id in sorted({*old.pins, *new.pins}):
        before, after = old.pins.get(id), new.pins.get(id)
        if (before and before.digest) != (after and after.digest):
            codes = [it.sources[id].code if id in it.sources else {} for it in (old, new)]
            was, now = (it.version if it else None for it in (before, after))
            name = pack_name(id, (new if after else old).library())
            yield PackChange(id, was, now, codes[0] != codes[1], name)


class _Newer(Library):
    """The user's packs, never older than the campaign's, whose own copies fill the gaps."""

    def __init__(self, own: Library, pinned: PinnedGame) -> None:
        super().__init__()
        self._own, self._pinned = own, pinned

    def _search(self, id: str) -> tuple[PackSource, ...]:
        from packaging.version import Version

        from dplus.packs.catalog import read_head

        if id not in self._pinned.pins:
            return self._own.versions(id)
        least = Version(self._pinned.pins[id].version)
        # One that cannot be read is kept, so that its faults are told rather than passed over.
        newer = tuple(
            source
            for source in self._own.versions(id)
            if (head := read_head(source)[0]) is None or Version(head.manifest.version) >= least
        )
        return newer or (self._pinned.sources[id],)

    def _other_ids(self) -> set[str]:
        return {*self._own.ids(), *self._pinned.pins}
