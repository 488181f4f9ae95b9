"""The journal that a crash leaves. SQLite would replay it into whatever file now has that name."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from dplus.base.campaign_files import journal_of
from dplus.base.errors import DplusError
from dplus.campaign.storage import backups
from dplus.campaign.storage.copies import is_sound
from dplus.campaign.storage.refusals import Damaged

# A journal's record of page 1, whose header counts the file's commits.
_FIRST_PAGE = b"\0\0\0\1SQLite format 3\0"
_COMMITS = slice(24, 28)
# Reading the file drops this process's locks on it, so no other thread may take one meanwhile.
_judging = Lock()


def settle(path: Path, read_only: Callable[[], sqlite3.Connection]) -> None:
    """Leave SQLite a journal only if it is this file's own. Raises Damaged if neither will do."""
    with _judging:
        if not _is_abandoned(read_only):
            return
        try:
            journal, found = journal_of(path).read_bytes(), path.read_bytes()
            replayed, is_whole = _replayed(found, journal), is_sound(found)
            is_own = (not is_whole or _follows(found, journal)) and is_sound(replayed)
            # Another command may have settled it meanwhile.
            if journal_of(path).read_bytes() != journal:
                return
        except FileNotFoundError:
            return
        if not (is_own or is_whole):
            raise Damaged
        if not is_own:
            backups.set_journal_aside(path)
        elif is_whole and replayed != found:
            # A commit that had all but ended, or a copy that went one action another way.
            with suppress(OSError, DplusError):
                backups.keep(path, found, "crash")


def _is_abandoned(read_only: Callable[[], sqlite3.Connection]) -> bool:
    """A reader that may not write is told of a journal that no writer holds."""
    try:
        with closing(read_only()) as connection:
            connection.execute("PRAGMA busy_timeout = 0")
            connection.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _follows(data: bytes, journal: bytes) -> bool:
    """Whether the file is at the commit that the journal began from, or at the next."""
    if (at := journal.find(_FIRST_PAGE)) < 0:
        return False
    began = int.from_bytes(journal[at + 4 : at + 104][_COMMITS])
    return int.from_bytes(data[_COMMITS]) - began in (0, 1)


def _replayed(data: bytes, journal: bytes) -> bytes:
    with TemporaryDirectory() as folder:
        trial = Path(folder, "trial")
        trial.write_bytes(data)
        journal_of(trial).write_bytes(journal)
        with suppress(sqlite3.Error), closing(sqlite3.connect(trial)) as connection:
            connection.execute("PRAGMA user_version")
        return trial.read_bytes()
