import os
import subprocess
import sys
from dataclasses import replace

import pytest

from dplus.base import limits
from dplus.base.errors import DplusError
from dplus.packs import cache
from dplus.packs.checking import check_pack
from dplus.packs.content import Setting
from dplus.packs.library.installing import install_pack
from dplus.packs.library.library import Library
from dplus.packs.library.trust import grant_trust, is_trusted
from dplus.packs.loading import load_content
from dplus.packs.sources.folders import read_folder


@pytest.fixture
def install(write_pack):
    def write_and_install(id, body="", version="1.0.0", force=False):
        report = check_pack(read_folder(write_pack(id, body, version=version)))
        assert report.problems == []
        return install_pack(report.pack, force=force)

    return write_and_install


def versions(universe, *house_rules, library=None):
    content = load_content(Setting(universe, "v2", house_rules), library)
    return {pack.id: pack.version for pack in content.packs[2:]}


def test_the_newest_version_that_fits_every_range_is_chosen(install):
    for version in ("1.9", "1.10", "2.0"):
        install("base", version=version)
    install("mid", 'extends = { base = "<2" }', "1")
    install("mid", 'extends = { base = ">=2" }', "2")
    install("rule", 'kind = "house_rule"\nextends = { base = "<2" }', "1")
    assert versions("mid") == {"base": "2.0", "mid": "2"}
    assert versions("mid", "rule") == {"base": "1.10", "mid": "1", "rule": "1"}
    install("base", version="1.11")
    assert versions("mid", "rule")["base"] == "1.11"


def test_a_folder_hides_what_is_installed(install, write_pack):
    install("base", version="2")
    assert versions("base", library=Library([write_pack("base", version="1")])) == {"base": "1"}


def test_a_pinned_library_keeps_its_copies(install):
    install("base", version="1")
    copies = [
        replace(pack.source, origin="campaign") for pack in load_content(Setting("base")).packs
    ]
    install("base", version="2")
    install("rule", 'kind = "house_rule"', "1")
    assert versions("base", library=Library.pinned(copies)) == {"base": "1"}
    with pytest.raises(DplusError, match="no house rule"):
        versions("base", "rule", library=Library.pinned(copies))
    assert versions("base", "rule", library=Library.pinned(copies, Library())) == {
        "base": "1",
        "rule": "1",
    }


def test_the_same_version_is_replaced_only_by_force(install):
    assert (install("base"), install("base")) == (True, False)
    with pytest.raises(DplusError, match="--force"):
        install("base", "[powers.new]")
    install("base", "[powers.new]", force=True)
    assert list(load_content(Setting("base")).powers) == ["new"]


def test_a_failed_install_leaves_what_was_there(install, home, monkeypatch):
    install("base")
    before = sorted(home.rglob("*"))

    def full_disk(_file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(DplusError, match="No space"):
        install("base", "[powers.new]", force=True)
    assert sorted(home.rglob("*")) == before


def test_a_file_name_cannot_lead_out_of_the_pack(write_pack, home):
    source = read_folder(write_pack("base"))
    pack = check_pack(replace(source, files={**source.files, "../outside.md": b""})).pack
    with pytest.raises(DplusError, match="outside the pack"):
        install_pack(pack)
    assert not home.exists()


def test_a_link_is_reported_and_not_followed(write_pack, tmp_path):
    folder = write_pack("base")
    (tmp_path / "notes.txt").write_text("private")
    (folder / "notes.md").symlink_to(tmp_path / "notes.txt")
    source = read_folder(folder)
    assert list(source.files) == ["pack.toml"]
    assert not check_pack(source).ok


def test_a_folder_past_the_limit_is_refused(write_pack, monkeypatch):
    monkeypatch.setattr(limits, "PACK_FILES", 2)
    with pytest.raises(DplusError, match="2 files"):
        read_folder(write_pack("base", files={"a.md": "", "b.md": ""}))


def test_trust_follows_the_code_and_no_pack_passes_for_bundled(write_pack):
    def source(code, body='kind = "ruleset"'):
        return Library([write_pack("v2", body, files={"plugin.py": "", "lib/x.py": code})]).find(
            "v2"
        )

    assert is_trusted(Library().find("v2"))
    assert not is_trusted(source("a = 1"))
    grant_trust(source("a = 1"))
    assert is_trusted(source("a = 1", "# other data"))
    assert not is_trusted(source("a = 2"))
    with pytest.raises(DplusError, match="belongs to the engine"):
        Library([write_pack("core")])


def test_entry_points_are_found_without_running_them(write_pack, monkeypatch):
    fails = "raise SystemExit('imported')"
    site = write_pack("from_pip", files={"__init__.py": fails, "plugin.py": fails}).parent
    (site / "x-1.dist-info").mkdir()
    (site / "x-1.dist-info/entry_points.txt").write_text(
        "[dplus]\nbad = gone\ngood = from_pip.plugin\n"
    )
    monkeypatch.syspath_prepend(site)
    source = load_content(Setting("from_pip")).universe.source
    assert (source.origin, is_trusted(source)) == ("python", True)
    assert ["bad = gone" in str(problem) for problem in Library().problems()] == [True]


WARM_LOAD = """
import sys
from dplus.packs.content import Setting
from dplus.packs.loading import load_content
import dplus.packs.schema.values
print(load_content(Setting("warm")).powers["p"].effect.program.text)
print(*{"pydantic", "lark", "packaging", "importlib.metadata"} & set(sys.modules))
"""


def test_a_warm_load_imports_nothing_heavy(install):
    install("warm", '[powers.p]\neffect = "heal self 1"')
    load_content(Setting("warm"))
    run = subprocess.run([sys.executable, "-c", WARM_LOAD], capture_output=True, text=True)
    assert run.stdout.splitlines() == ["heal self 1", ""], run.stderr


def test_an_edit_to_a_base_is_seen_at_once(shelf):
    shelf.add("leaf", 'extends = "base"')
    for name in ("one", "two"):
        shelf.add("base", f"[powers.{name}]")
        assert list(shelf.load("leaf").powers) == [name]


def test_a_damaged_cache_is_ignored_and_its_size_bounded(shelf, home, monkeypatch):
    monkeypatch.setattr(cache, "MOST_FILES", 2)
    for number in range(4):
        shelf.add("mine", f"[powers.bounded_{number}]")
        shelf.load("mine")
    path, _other = (home / "cache/content").iterdir()
    assert cache.read_snapshot(path.name).content.universe.id == "mine"
    path.write_bytes(path.read_bytes().replace(b"Bounded", b"Damaged"))
    assert cache.read_snapshot(path.name) is None


def test_an_unwritable_cache_is_harmless(shelf, home):
    home.write_text("a file where the folder should be")
    shelf.add("mine", "[powers.uncached]")
    assert list(shelf.load("mine").powers) == ["uncached"]
