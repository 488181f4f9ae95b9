"""Opening the file safely, and its transactions."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from dplus.base.errors import DplusError
from dplus.base.files import write_bytes
from dplus.base.i18n import _
from dplus.campaign.storage import schema
from dplus.campaign.storage.refusals import Damaged, not_a_campaign, refusing, too_new
from dplus.campaign.storage.tables import Tables

BUSY_SECONDS = 60
# A file this small is checked whole when opened. In a larger one, each row is checked when read.
CHECKED_BYTES = 4 * 2**20


class Database:
    """Each transaction has a connection of its own, so threads share nothing and none stays open.

    Only SQLite opens the file: closing it by any other means would drop this process's locks.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        # SQLite wants the server of a Windows share in the path, not as the URI's host.
        self._uri = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())

    @classmethod
    def create(cls, path: Path, fill: Callable[[Tables], None]) -> "Database":
        """The file appears whole or not at all, and never over another."""
        for taken in (path, Path(f"{path}-journal")):
            if os.path.lexists(taken):
                raise _exists(taken)
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
            schema.migrate(connection)
            fill(Tables(connection))
            _publish(path, connection.serialize())
        return cls(path)

    @classmethod
    def open(cls, path: Path) -> "Database":
        if not os.path.lexists(path):
            raise DplusError(
                _(
                    "There is no campaign {file}. Check the name, or start it with: "
                    "dplus campaign new {file} --universe ID",
                    file=str(path),
                )
            )
        database = cls(path)
        if not path.is_file() or database._is_foreign():
            raise not_a_campaign(path)
        with database._transaction("BEGIN") as connection:
            outdated = schema.format_of(connection) < schema.current_format()
            database._check(connection)
        if outdated:
            database._migrate()
        return database

    @contextmanager
    def reading(self) -> Iterator[Tables]:
        with self._transaction("BEGIN") as connection:
            yield Tables(connection)

    @contextmanager
    def writing(self) -> Iterator[Tables]:
        """Writers queue here, so each reads what the one before it wrote."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield Tables(connection)

    def _connect(self, how: str = "mode=rw") -> sqlite3.Connection:
        uri = f"{self._uri}?{how}"
        return sqlite3.connect(uri, timeout=BUSY_SECONDS, isolation_level=None, uri=True)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        """Closing without a commit rolls everything back."""
        with refusing(self.path), closing(self._connect()) as connection:
            connection.execute("PRAGMA trusted_schema = OFF")
            connection.execute(begin)
            if not _is_ours(connection):
                raise not_a_campaign(self.path)
            if (found := schema.format_of(connection)) > schema.current_format():
                raise too_new(self.path, found, schema.current_format())
            yield connection
            connection.execute("COMMIT")

    def _is_foreign(self) -> bool:
        """Asked without locks, lest SQLite tidy up the journal of another program's database."""
        with suppress(sqlite3.Error), closing(self._connect("immutable=1")) as connection:
            return not _is_ours(connection)
        return False

    def _check(self, connection: sqlite3.Connection) -> None:
        pages, page_size = (
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "page_size")
        )
        size = self.path.stat().st_size
        if size < pages * page_size or schema.format_of(connection) < 1:
            raise Damaged
        if size <= CHECKED_BYTES and connection.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise Damaged

    def _migrate(self) -> None:
        with self._transaction("BEGIN IMMEDIATE") as connection:
            # Another command may have done it while this one waited.
            if (found := schema.format_of(connection)) < schema.current_format():
                suffixes = (f"-{number}" if number > 1 else "" for number in count(1))
                names = (Path(f"{self.path}.format{found}{suffix}.bak") for suffix in suffixes)
                backup = next(name for name in names if not os.path.lexists(name))
                write_bytes(backup, connection.serialize())
                schema.migrate(connection)


def _is_ours(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID)


def _exists(path: Path) -> DplusError:
    return DplusError(_("{file} already exists. Choose another name.", file=str(path)))


def _publish(path: Path, data: bytes) -> None:
    """Of two commands that create the same file at once, one is refused."""
    draft = path.parent / f".{path.name}.{os.urandom(4).hex()}.new"
    try:
        write_bytes(draft, data)
        os.link(draft, path)
    except FileExistsError as error:
        raise _exists(path) from error
    except (OSError, DplusError):
        # Some drives have no links. Any other fault comes up again, under the file's own name.
        write_bytes(path, data, overwrite=False)
    finally:
        with suppress(OSError):
            draft.unlink()
