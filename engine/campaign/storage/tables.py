"""The rows of a campaign, inside one transaction. Every lookup goes through an index."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from dplus.base import limits
from dplus.campaign.storage.refusals import Damaged, decoding
from dplus.packs.sources.source import PackSource

LAST_ID = 2**63 - 1
_EVENTS = "SELECT id, parent, undone, record FROM events"


class EventRow(NamedTuple):
    """An event. Its `parent` is the one that stood last when it happened, or 0."""

    id: int
    parent: int
    undone: bool
    record: dict[str, Any]


def as_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


class Tables:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._run = connection.execute

    def revision(self) -> int:
        with decoding():
            return int(self._run("SELECT revision FROM head").fetchone()[0])

    def set_revision(self, revision: int) -> None:
        self._run("UPDATE head SET revision = ?", (revision,))

    def documents(self) -> dict[str, Any]:
        documents = {}
        with decoding():
            for key, body, checksum in self._run("SELECT key, body, checksum FROM documents"):
                if checksum != _checksum(key, body):
                    raise Damaged
                documents[key] = json.loads(body)
        return documents

    def put_document(self, key: str, document: object | None) -> None:
        """None removes it."""
        if document is None:
            self._run("DELETE FROM documents WHERE key = ?", (key,))
        else:
            body = as_json(document)
            row = (key, body, _checksum(key, body))
            self._run("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", row)

    def event(self, id: int) -> EventRow | None:
        return next(self._rows(f"{_EVENTS} WHERE id = ?", id), None)

    def events(self, *, before: int = LAST_ID, limit: int = -1, undone: bool) -> Iterator[EventRow]:
        """The latest first."""
        standing = "" if undone else "undone = 0 AND"
        query = f"{_EVENTS} WHERE {standing} id < ? ORDER BY id DESC LIMIT ?"
        return self._rows(query, before, limit)

    def check_events(self) -> None:
        """Each record carries a checksum, which inflating it tests. Call it while `decoding`."""
        for (record,) in self._run("SELECT record FROM events"):
            _inflated(record)

    def last_standing(self) -> int:
        return self._run("SELECT max(id) FROM events WHERE undone = 0").fetchone()[0] or 0

    def next_to_redo(self) -> int:
        """Of the events that ever followed the last that stands, the latest. Or 0."""
        query = "SELECT max(id) FROM events WHERE parent = ?"
        return self._run(query, (self.last_standing(),)).fetchone()[0] or 0

    def add_event(self, parent: int, record: Mapping[str, Any], *, undone: bool = False) -> int:
        row = (parent, undone, zlib.compress(as_json(record).encode()))
        return self._run("INSERT INTO events VALUES (NULL, ?, ?, ?)", row).lastrowid or 0

    def set_undone(self, id: int, undone: bool) -> None:
        self._run("UPDATE events SET undone = ? WHERE id = ?", (undone, id))

    def request(self, id: str) -> tuple[str, int] | None:
        """The fingerprint of the request that had this id, and its event: 0 if restored away."""
        query = "SELECT fingerprint, event FROM requests WHERE id = ?"
        found: tuple[str, int] | None = self._run(query, (id,)).fetchone()
        return found

    def add_request(self, id: str, fingerprint: str, event: int) -> None:
        self._run("INSERT INTO requests VALUES (?, ?, ?)", (id, fingerprint, event))

    def void_requests(self, other: "Tables") -> None:
        """Remember, as having no event here, the requests that only the other has served."""
        rows = other._run("SELECT id, fingerprint, 0 FROM requests")
        self.connection.executemany("INSERT OR IGNORE INTO requests VALUES (?, ?, ?)", rows)

    def pack_digests(self) -> list[str]:
        return [row[0] for row in self._run("SELECT DISTINCT digest FROM pack_files ORDER BY 1")]

    def pack_files(self, digest: str) -> Mapping[str, bytes]:
        files = dict(self._run("SELECT path, data FROM pack_files WHERE digest = ?", (digest,)))
        with decoding():
            if PackSource(files, "", "campaign").digest != digest:
                raise Damaged
        return files

    def add_pack(self, source: PackSource) -> None:
        """Each is stored once and never dropped, since an undo may need it."""
        for path, data in source.files.items():
            row = (source.digest, path, data)
            self._run("INSERT OR IGNORE INTO pack_files VALUES (?, ?, ?)", row)

    def _rows(self, query: str, *values: int) -> Iterator[EventRow]:
        for id, parent, undone, record in self._run(query, values):
            with decoding():
                row = EventRow(id, parent, bool(undone), json.loads(_inflated(record)))
            yield row


def _inflated(record: bytes) -> bytes:
    inflater = zlib.decompressobj()
    text = inflater.decompress(record, limits.PACK_BYTES)
    if not inflater.eof:
        raise Damaged
    return text


def _checksum(key: str, body: str) -> int:
    return zlib.crc32(f"{key}\0{body}".encode())
