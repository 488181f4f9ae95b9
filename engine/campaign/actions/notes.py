"""The GM's own words in the journal."""

from dataclasses import dataclass

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.campaign.draft import CampaignAction, Draft
from dplus.rules.actions.base import Result


@dataclass(frozen=True)
class Note(CampaignAction):
    """Write a line in the journal. It changes nothing else."""

    text: str

    def apply(self, draft: Draft) -> Result:
        if not self.text.strip():
            raise DplusError(_("The note is empty. Write something."))
        return Result(summary=self.text.strip())
