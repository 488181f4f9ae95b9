"""What must hold whatever happens to the process, the disk or the file."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from dplus import DplusError, PluginError
from dplus.campaign.campaign import Campaign
from dplus.campaign.storage import database, schema
from dplus.campaign.storage.database import Database

AWARDS = """
import sys
from dplus.campaign.campaign import Campaign
from dplus.rules.actions.gm.experience import AwardXp
campaign = Campaign.open(sys.argv[1])
while True:
    campaign.perform(AwardXp(("Anne", "Jean"), 1))
    print(flush=True)
"""
# With a cache of one page, SQLite has written to the file itself long before the commit.
STALLED = """
import sys, time
from dplus.campaign import campaign
from dplus.campaign.storage.tables import Tables
from dplus.rules.actions.gm.experience import AwardXp
def stall(tables, revision):
    tables._run("PRAGMA cache_size = 1")
    tables.put_document("filler", "x" * 500_000)
    print(flush=True)
    time.sleep(60)
Tables.set_revision = stall
campaign.Campaign.open(sys.argv[1]).perform(AwardXp(("Anne", "Jean"), 1))
"""


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def kill(script, path, delay=0):
    """Kill it outright, that long after its first line. Gives how many lines it printed."""
    with subprocess.Popen([sys.executable, "-c", script, path], stdout=subprocess.PIPE) as child:
        assert child.stdout.readline()
        time.sleep(delay)
        child.kill()
        return 1 + len(child.stdout.readlines())


def beside(path):
    return sorted(it.name for it in path.parent.iterdir() if path.name in it.name)


def test_killed_at_any_moment_an_action_is_whole_or_absent(saga):
    moments, path, awards = random.Random(4), saga.campaign.path, 0
    for _run in range(5):
        confirmed = kill(AWARDS, path, moments.uniform(0, 0.05))
        saga.campaign = Campaign.open(path)
        landed = len(saga.campaign.events(None)) - 2
        assert landed - awards in (confirmed, confirmed + 1)
        assert saga.sheet("Anne")["xp"] == saga.sheet("Jean")["xp"] == landed
        assert saga.campaign.revision == landed + 2
        awards = landed


def test_killed_with_the_file_half_written_it_is_rolled_back(saga):
    path, documents = saga.campaign.path, saga.documents
    size = path.stat().st_size
    kill(STALLED, path)
    assert path.stat().st_size > size
    saga.campaign = Campaign.open(path)
    assert (saga.documents, len(saga.campaign.events())) == (documents, 2)
    assert beside(path) == [path.name]


def test_a_full_disk_changes_nothing(saga, monkeypatch):
    connect = Database._connect

    def cramped(self, *arguments):
        connection = connect(self, *arguments)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(Database, "_connect", cramped)
    before = saga.campaign.path.read_bytes()
    with pytest.raises(DplusError, match="disk is full"):
        saga.do("edit_character", who="Anne", notes=random.Random(1).randbytes(50_000).hex())
    assert saga.campaign.path.read_bytes() == before


@pytest.mark.parametrize("room", [0, 10_000, None])
def test_a_write_that_the_system_refuses_changes_nothing(saga, room):
    resource = pytest.importorskip("resource")
    path, documents = saga.campaign.path, saga.documents
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    most = path.stat().st_size if room is None else room
    resource.setrlimit(resource.RLIMIT_FSIZE, (most, limits[1]))
    try:
        with pytest.raises(DplusError, match="disk is full"):
            saga.do("edit_character", who="Anne", notes=random.Random(1).randbytes(50_000).hex())
        with pytest.raises(DplusError, match="Cannot write"):
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
            Campaign.create(path.with_name("other.dplus"), "core")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (saga.documents, len(saga.campaign.events())) == (documents, 2)
    assert beside(path.with_name("other.dplus")) == []


def test_a_failing_plugin_changes_nothing(saga, house_rule):
    library = house_rule("faulty", "@hookimpl\ndef after_attack(amount): return 1 / 0")
    saga.campaign = Campaign.open(saga.campaign.path, library)
    saga.do("change_rules", add="faulty")
    before = saga.campaign.path.read_bytes()
    with pytest.raises(PluginError, match="faulty"):
        saga.do("attack", [9, 2, 2], who="Anne", targets="Jean")
    assert saga.campaign.path.read_bytes() == before


def test_ten_commands_at_once_all_land(classic):
    path = classic.campaign.path
    words = [sys.executable, "-m", "dplus", "hurt", "Pédro", "1", "--campaign", path]
    children = [subprocess.Popen(words, stdout=subprocess.DEVNULL) for _ten in range(10)]
    assert [child.wait() for child in children] == [0] * 10
    assert (classic.life("Pédro"), len(classic.campaign.events())) == (30, 12)
    assert beside(path) == [path.name]


def test_a_file_that_stays_locked_is_reported(saga, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with saga.campaign.database.writing(), pytest.raises(DplusError, match="locked"):
        saga.do("note", text="Hello")


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def foreign(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL", "CREATE TABLE documents (key)")


SPOILED = {
    "empty": (lambda path: path.write_bytes(b""), "not a campaign"),
    "text": (lambda path: path.write_text("name = 'Anne'\n" * 50), "not a campaign"),
    "foreign": (foreign, "not a campaign"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 99"), "newer dplus"),
    "halved": (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
    "clipped": (lambda path: os.truncate(path, path.stat().st_size - 9), "damaged"),
    "scribbled": (lambda path: overwrite(path, 5 * 4096, b"\xff" * 4096), "damaged"),
    "one letter": (
        lambda path: path.write_bytes(path.read_bytes().replace(b'"Anne"', b'"Anna"')),
        "damaged",
    ),
    "no table": (lambda path: sql(path, "DROP TABLE events"), "damaged"),
    "no settings": (lambda path: sql(path, "DELETE FROM documents"), "damaged"),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_spoiled_file_gets_a_plain_message_and_is_untouched(named, cli, how):
    spoil, message = SPOILED[how]
    path = named.campaign.path
    spoil(path)
    before = path.read_bytes()
    for words in (["campaign", "show"], ["hurt", "Jean", 1], ["undo"]):
        run = cli(*words)
        assert (run.status, message in run.err) == (1, True), run.err
    assert (path.read_bytes(), beside(path)) == (before, [path.name])


@pytest.mark.parametrize(
    ("table", "column", "words"),
    [("events", "record", ["log"]), ("pack_files", "data", ["hurt", "Anne", 1])],
)
def test_a_damaged_row_is_found_when_read(named, cli, table, column, words):
    sql(named.campaign.path, f"UPDATE {table} SET {column} = substr({column}, 1, 20)")
    assert "damaged" in cli(*words).err


def test_a_missing_campaign_is_not_created(tmp_path, cli):
    run = cli("log", "--campaign", tmp_path / "absent.dplus")
    assert (run.status, "campaign new" in run.err) == (1, True)
    assert not (tmp_path / "absent.dplus").exists()


@pytest.mark.parametrize("existing", ["new.dplus", "new.dplus-journal"])
def test_new_never_overwrites(tmp_path, existing):
    (tmp_path / existing).write_text("mine")
    with pytest.raises(DplusError, match="already exists"):
        Campaign.create(tmp_path / "new.dplus", "core")
    assert (tmp_path / existing).read_text() == "mine"


def test_a_copy_under_any_name_is_a_campaign_of_its_own(saga, tmp_path):
    copy = Campaign.open(shutil.copy(saga.campaign.path, tmp_path / "été #1 100%41.dplus"))
    copy.undo()
    assert (list(copy.view().characters), saga.life("Jean")) == (["Anne"], 5)


def test_a_migration_makes_a_backup_first(saga, monkeypatch):
    path, documents, format = saga.campaign.path, saga.documents, schema.current_format()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("CREATE TABLE maps (a)",)])
    before = path.read_bytes()
    for _twice in range(2):
        saga.campaign = Campaign.open(path)
    assert beside(path) == [path.name, f"{path.name}.format{format}.bak"]
    assert path.with_name(beside(path)[1]).read_bytes() == before
    assert sql(path, "SELECT * FROM maps", "PRAGMA user_version") == [(format + 1,)]
    assert saga.documents == documents


def test_a_migration_that_fails_leaves_the_file_as_it_was(saga, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("DROP TABLE events", "OOPS")])
    before = saga.campaign.path.read_bytes()
    with pytest.raises(DplusError):
        Campaign.open(saga.campaign.path)
    assert saga.campaign.path.read_bytes() == before


def test_no_query_scans_the_journal(saga, monkeypatch):
    statements, connect = [], Database._connect

    def traced(self, *arguments):
        connection = connect(self, *arguments)
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(Database, "_connect", traced)
    saga.do("hurt", who="Anne", amount=1)
    saga.campaign.undo(request_id="a")
    saga.campaign.redo()
    saga.campaign.view()
    saga.campaign.events(5)
    queries = {it for it in statements if "FROM events" in it or "FROM requests" in it}
    plans = [sql(saga.campaign.path, f"EXPLAIN QUERY PLAN {it}") for it in queries]
    assert len(plans) >= 5
    assert all(row[-1].startswith("SEARCH") and "USING" in row[-1] for it in plans for row in it)
