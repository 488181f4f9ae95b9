"""Out of play, and back. Nobody is ever deleted."""

from dataclasses import dataclass

from dplus.base.errors import DplusError
from dplus.base.i18n import _, joined, plural
from dplus.campaign import rounds
from dplus.campaign.actions.people import CastChange, MemberNames, cast_change, listed
from dplus.campaign.draft import CampaignAction, Draft
from dplus.rules.actions.declarations import Help


@dataclass(frozen=True)
class Retire(CampaignAction):
    """Take members out of play. Their sheets are kept, and time stands still for them."""

    HELP = Help(
        _("Take characters out of play. Their sheets are kept."),
        'dplus campaign retire "Bandit 1" "Bandit 2"',
    )

    who: MemberNames

    def apply(self, draft: Draft) -> CastChange:
        numbers = list(dict.fromkeys(map(draft.find, listed(self.who, needed=True))))
        for number in numbers:
            draft.put(number, draft.character(number), retired=True)
        if draft.state.encounter:
            rounds.withdraw(draft, numbers, keep_places=True)
            if draft.state.encounter is None:
                draft.tell("note", rounds.DESERTED)
        names = joined(map(draft.state.name_of, numbers))
        summary = plural("{who} leaves the cast.", "{who} leave the cast.", len(numbers), who=names)
        return cast_change(draft, numbers, summary)


@dataclass(frozen=True)
class Recall(CampaignAction):
    """Bring retired members back into play as they were, and into their fight if it is on."""

    HELP = Help(_("Bring retired characters back."), 'dplus campaign recall "Bandit 1"')

    who: MemberNames

    def apply(self, draft: Draft) -> CastChange:
        named = listed(self.who, needed=True)
        numbers = list(dict.fromkeys(draft.find(typed, retired=True) for typed in named))
        for number in numbers:
            if not draft.state.members[number].retired:
                raise DplusError(_("{who} is not retired.", who=draft.state.name_of(number)))
            draft.put(number, draft.character(number), retired=False)
        if draft.state.encounter:
            rounds.resume(draft, numbers)
        names = joined(map(draft.state.name_of, numbers))
        return cast_change(draft, numbers, _("Back in the cast: {who}.", who=names))
