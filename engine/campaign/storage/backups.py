"""The folder of a campaign's backups: what it holds, when it gains one, and which ones go."""

import os
import re
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from dplus.base.campaign_files import backups_of, journal_of
from dplus.base.files import copy_permissions, write_bytes

# How many are kept, for each reason. Those made for any other reason are never deleted.
KEPT = {"rolling": 5, "switch": 10, "upgrade": 10, "crash": 5}
# Between two rolling copies, for each megabyte of the file: so copying costs any action the same.
ACTIONS, SECONDS = 20, 600
_NAME = re.compile(r"([0-9]+)-([0-9]{8}T[0-9]{6}Z)-([a-z]+)\.bak")


class Backup(NamedTuple):
    """Its `number` stays its own as others come and go."""

    number: int
    time: datetime
    reason: str
    path: Path


def listed(campaign: Path) -> list[Backup]:
    """The latest first."""
    found = []
    with suppress(OSError):
        for path in backups_of(campaign).iterdir():
            if name := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    found.append(
                        Backup(int(name[1]), datetime.fromisoformat(name[2]), name[3], path)
                    )
    return sorted(found, reverse=True)


def is_due(campaign: Path, revision: int) -> bool:
    """Whether to make a rolling copy. A new campaign gets one after 1, 2, 4… actions."""
    try:
        megabytes = max(1, campaign.stat().st_size // 2**20)
        waited = time.time() - backups_of(campaign).stat().st_mtime
    except OSError:
        return True
    if revision < ACTIONS and revision.bit_count() == 1:
        return True
    return revision % (ACTIONS * megabytes) == 0 or abs(waited) > SECONDS * megabytes


def note_attempt(campaign: Path) -> Path:
    """The folder's date is that of the last try, so one that fails is not made at each action."""
    folder = backups_of(campaign)
    folder.mkdir(parents=True, exist_ok=True)
    os.utime(folder)
    return folder


def keep(campaign: Path, data: bytes, reason: str) -> Backup:
    """Older ones go only once it is safely written."""
    earlier, now = listed(campaign), datetime.now(UTC).replace(microsecond=0)
    number = earlier[0].number + 1 if earlier else 1
    path = note_attempt(campaign) / f"{number}-{now:%Y%m%dT%H%M%SZ}-{reason}.bak"
    write_bytes(path, data, overwrite=False, like=campaign)
    for backup in earlier:
        copy_permissions(campaign, backup.path)
    alike = [it.path for it in earlier if it.reason == reason]
    surplus = alike[KEPT[reason] - 1 :] if reason in KEPT else []
    # A crash in mid-copy leaves a draft.
    for old in (*surplus, *path.parent.glob(".*.tmp")):
        with suppress(OSError):
            old.unlink()
    return Backup(number, now, reason, path)


def spare_namesake(campaign: Path) -> None:
    """A new campaign's copies must not push out the last of one that had its name."""
    for last in listed(campaign)[:1]:
        if last.reason in KEPT:
            with suppress(OSError):
                last.path.rename(
                    last.path.with_name(last.path.name.replace(last.reason, "earlier"))
                )


def set_journal_aside(campaign: Path) -> None:
    """The file that it belongs to may have been moved, and need it."""
    journal = journal_of(campaign)
    if journal.exists():
        with suppress(OSError):
            journal.replace(note_attempt(campaign) / f"{time.time_ns()}.journal")
        journal.unlink(missing_ok=True)
