"""dplus campaign restore"""

from pathlib import Path
from typing import Annotated

from rich.console import Console

from dplus.base.i18n import _
from dplus.cli.campaigns.replies import open_campaign
from dplus.cli.command import Reply, command
from dplus.cli.parameters import Argument
from dplus.cli.table import CampaignOption
from dplus.cli.terminal import plain, say


@command(
    _("List a campaign’s backups, or go back to one."),
    details=_("It also works on a damaged or deleted campaign. What it replaces becomes a backup."),
    example="dplus campaign restore 3 --campaign saga.dplus",
)
def restore(
    where: CampaignOption,
    backup: Annotated[
        str | None,
        Argument("BACKUP", _("A number from the list, or the file of a copy of your own.")),
    ] = None,
) -> Reply:
    from dplus.campaign import restoring

    path = where.campaign_path() or open_campaign(where).path
    if backup is None:
        return _listing(path)
    is_number = backup.isdecimal() and len(backup) < 19
    copy = restoring.numbered(path, int(backup)) if is_number else Path(backup)
    kept = restoring.restore(path, copy)

    def show(console: Console) -> None:
        say(console, _("{file} is restored.", file=str(path)), "bold green")
        if kept:
            say(console, _("What it replaced is kept, as backup {number}.", number=kept.number))

    return Reply({"file": str(path), "restored": str(copy), "kept": kept and kept.number}, show)


def _listing(path: Path) -> Reply:
    from dplus.campaign import restoring
    from dplus.campaign.campaign import Campaign

    if not (offers := restoring.offered(path)):
        # A mistyped name must not pass for a campaign without backups.
        Campaign.open(path)

    def show(console: Console) -> None:
        for it in offers:
            console.print(plain(f"{it.backup.number:>4}  ", "bold") + plain(f"{it.when}  {it.why}"))
            say(console, f"      {it.story}", "dim" if it.last else "red")
        how = _(
            "To go back to one: dplus campaign restore NUMBER --campaign {file}", file=str(path)
        )
        say(console, how if offers else restoring.NO_BACKUP)

    return Reply({"file": str(path), "backups": offers}, show)
