"""A campaign's backups as the GM sees them, and going back to one."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dplus.base.errors import DplusError
from dplus.base.files import read_bytes
from dplus.base.i18n import Text, _
from dplus.base.json_data import json_keys
from dplus.campaign.events import event_of
from dplus.campaign.exports import MOST_BYTES
from dplus.campaign.storage import backups
from dplus.campaign.storage.backups import Backup
from dplus.campaign.storage.copies import in_memory, is_sound
from dplus.campaign.storage.database import CHECKED_BYTES, Database
from dplus.campaign.storage.refusals import Damaged
from dplus.campaign.storage.tables import Tables

NO_BACKUP = _("This campaign has no backup yet. dplus makes them as you play.")
_REASONS = {
    "rolling": _("During play"),
    "switch": _("Before a switch"),
    "upgrade": _("Before an upgrade"),
    "migration": _("Before a change of format"),
    "restore": _("Replaced by a restore"),
    "crash": _("As a crash left it"),
    "earlier": _("An earlier campaign of this name"),
}


@json_keys("backup.number time backup.reason file=backup.path damaged last_action=last")
@dataclass(frozen=True)
class Offered:
    """`last` tells the last action that the backup holds. A damaged one has none."""

    backup: Backup
    last: Text | None

    @property
    def when(self) -> str:
        return f"{self.backup.time.astimezone():%Y-%m-%d %H:%M}"

    @property
    def why(self) -> Text:
        return _REASONS.get(self.backup.reason, "")

    @property
    def story(self) -> Text:
        return self.last or _("It is damaged, and cannot be restored.")

    @property
    def time(self) -> str:
        return self.backup.time.isoformat()

    @property
    def damaged(self) -> bool:
        return self.last is None


def offered(campaign: Path) -> list[Offered]:
    """The latest first."""
    return [Offered(it, _last_action(it.path)) for it in backups.listed(campaign)]


def _last_action(backup: Path) -> Text | None:
    with suppress(Damaged, DplusError):
        data = read_bytes(backup, MOST_BYTES)
        # A large one is only checked whole when it is restored.
        if len(data) > CHECKED_BYTES or is_sound(data):
            with in_memory(data) as connection:
                last = next(Tables(connection).events(limit=1, undone=False), None)
            if last is None:
                return _("Nothing has happened yet.")
            return _("Last action: {summary}", summary=event_of(last).summary)
    return None


def numbered(campaign: Path, number: int) -> Path:
    for backup in backups.listed(campaign):
        if backup.number == number:
            return backup.path
    raise DplusError(_("There is no backup {number}. Choose one from the list.", number=number))


def restore(campaign: Path, copy: Path) -> Backup | None:
    """Put that copy in the campaign's place. Gives the backup of what was there, if anything."""
    data = read_bytes(copy, MOST_BYTES)
    if not is_sound(data):
        raise DplusError(
            _(
                "That copy is damaged, or is no campaign that this dplus reads. "
                "Nothing has changed. Choose another."
            )
        )
    return Database(campaign).restore(data, copy)
