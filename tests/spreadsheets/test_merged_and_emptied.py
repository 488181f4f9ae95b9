"""Merged cells, and the fields that an import takes away."""

import tomllib

import pytest
from openpyxl import Workbook

BODY = """
[items.rope]
tags = ["gear"]
description = "Ten metres."
[items.lamp]
tags = ["gear"]
[items.flint]
tags = ["gear"]
[tables.loot.rows]
1 = "Dust"
2 = { text = "Wine", effect = "heal self 1" }
3 = "Gold"
"""


@pytest.fixture
def bring(cli, write_pack, tmp_path):
    """Gives the run, and the pack's data afterwards."""

    def run(section, rows, *merged):
        pack, book = write_pack("isle", BODY), Workbook()
        for row in rows:
            book.active.append(row)
        for cells in merged:
            book.active.merge_cells(cells)
        book.save(file := tmp_path / "rows.xlsx")
        done = cli("pack", "import", pack, section, file, "--json")
        assert done.status == 0, done.err
        return done, tomllib.loads((pack / "pack.toml").read_text("utf-8"))[section]

    return run


def test_a_merged_value_holds_for_its_whole_range(bring):
    rows = [["id", "tags"], ["rope", "kit"], ["lamp"], ["flint"]]
    run, items = bring("items", rows, "B2:B4")
    assert [it.get("tags") for it in items.values()] == [["kit"]] * 3
    assert (run.json["removed"], run.err) == ({}, "")


def test_a_value_merged_across_fills_each_column(bring):
    _run, items = bring("items", [["id", "name", "description"], ["lamp", "Lantern"]], "B2:C2")
    assert (items["lamp"]["name"], items["lamp"]["description"]) == ("Lantern", "Lantern")


def test_merging_for_looks_adds_nothing(bring):
    rows = [["Items"], ["id", "description"], ["rope", "Long."], [], ["lamp", "Bright."]]
    run, items = bring("items", rows, "A1:D1", "B2:C2", "A3:A4", "B3:C4")
    assert (run.json["changed"], run.err) == (["rope", "lamp"], "")
    assert items["rope"]["description"] == "Long."


def test_each_field_that_goes_is_named(bring):
    rows = [["id", "tags", "description"], ["rope"], ["lamp", "gear"], ["flint"]]
    run, _items = bring("items", rows)
    assert "rope loses what the sheet leaves empty: description, tags." in run.err
    assert run.json["removed"] == {"rope": ["description", "tags"], "flint": ["tags"]}


def test_what_a_random_table_loses_is_named(bring):
    rows = [["id", "results", "text", "effect"], ["loot", "1", "Dust"], [None, "2", "Wine"]]
    run, _tables = bring("tables", rows)
    assert run.json["removed"] == {"loot": ["effect 2", "results 3"]}
