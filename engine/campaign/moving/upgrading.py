"""Bringing a campaign's pinned packs up to those that the user has now."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _, joined
from dplus.base.json_data import json_keys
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
from dplus.campaign.pinning import PinnedGame
from dplus.packs.content import Misfit, Setting
from dplus.packs.library.library import Library
from dplus.packs.library.pack_names import pack_name
from dplus.packs.sources.source import PackSource
from dplus.rules.actions.declarations import Help, Traits

NOTHING_TO_UPGRADE = _("Nothing to upgrade: no pack on this computer is newer than the campaign’s.")


@json_keys("id before after code name")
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
        if not (packs := list(pack_changes(draft.pinned, move.pinned))):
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
        if not any(pack_changes(draft.pinned, move.pinned)):
            # A house rule that is set aside keeps its old copy, so this would pass for no upgrade.
            for it in move.rules:
                if it.kind == "house_rule" and it.id in was.house_rules:
                    remedy = _("Drop that house rule, or keep its present version.")
                    raise _does_not_fit(joined((it.why, remedy), " "))
        return move


def _does_not_fit(why: Text) -> DplusError:
    return DplusError(_("The newer packs do not fit this campaign. {why}", why=why))


def pack_changes(old: PinnedGame, new: PinnedGame) -> Iterator[PackChange]:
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

        from dplus.packs.library.catalog import read_head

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
