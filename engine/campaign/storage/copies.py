"""A campaign's bytes, opened in memory and judged whole."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from dplus.campaign.storage import changes, schema
from dplus.campaign.storage.refusals import Damaged, decoding
from dplus.campaign.storage.tables import Tables


@contextmanager
def in_memory(data: bytes) -> Iterator[sqlite3.Connection]:
    """In the current format. Whatever cannot be read raises Damaged."""
    if not data:
        raise Damaged
    try:
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
            connection.deserialize(data)
            connection.execute("PRAGMA trusted_schema = OFF")
            found = schema.format_of(connection)
            if not (schema.is_ours(connection) and 1 <= found <= schema.current_format()):
                raise Damaged
            if schema.size_of(connection) != len(data):
                raise Damaged
            schema.migrate(connection)
            yield connection
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise Damaged from error


def is_sound(data: bytes) -> bool:
    """Whether every row reads, and the state is the one that the last action left."""
    try:
        with in_memory(data) as connection, decoding():
            if connection.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
                return False
            tables = Tables(connection)
            tables.revision()
            tables.check_events()
            documents = tables.documents()
            for digest in {
                *tables.pack_digests(),
                *(it["digest"] for it in documents["packs"].values()),
            }:
                tables.pack_files(digest)
            for last in tables.events(limit=1, undone=False):
                changes.apply(documents, last.record["changes"], forward=False)
    except Damaged:
        return False
    return True
