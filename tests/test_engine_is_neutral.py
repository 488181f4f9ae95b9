import re

from dplus.base.folders import PACKAGE
from dplus.packs.library.library import Library


def test_the_engine_names_a_universe_or_an_edition_only_in_example_commands():
    ids = [it.id for it in Library().packs() if it.kind != "house_rule" and it.id != "core"]
    named = re.compile(rf"\b({'|'.join(ids)})\b")
    lines = (
        f"{path.name}: {line.strip()}"
        for path in PACKAGE.rglob("*.py")
        for line in path.read_text("utf-8").splitlines()
        if named.search(line) and not re.search(r"example=|--universe ", line)
    )
    assert {"v2", "western"} <= set(ids)
    assert list(lines) == []
