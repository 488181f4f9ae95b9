"""The shape that docs/architecture.md describes."""

import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter

import grimp
import pytest

from dplus.base.folders import PACKAGE
from tests.docs.runner import ROOT


def test_the_only_import_circle_is_the_games_own_recursion():
    graph = grimp.build_graph("dplus", exclude_type_checking_imports=True, cache_dir=None)
    imports = {it: graph.find_modules_directly_imported_by(it) for it in graph.modules}
    with pytest.raises(CycleError):
        TopologicalSorter(imports).prepare()
    imports["dplus.rules.runtime.play"].remove("dplus.rules.mechanics.callbacks")
    TopologicalSorter(imports).prepare()


def test_no_folder_has_more_than_twenty_modules():
    counts = Counter(it.parent for it in PACKAGE.rglob("*.py") if it.stem != "__init__")
    assert {folder.name: count for folder, count in counts.items() if count > 20} == {}


@pytest.mark.parametrize("page", ["docs/architecture.md", "CONTRIBUTING.md"])
def test_the_paths_that_guide_a_newcomer_exist(page):
    paths = re.findall(r"`(\w+/[\w/.]*)`", (ROOT / page).read_text("utf-8"))
    assert len(paths) > 10
    missing = [it for it in paths if not ((ROOT / it).exists() or (PACKAGE / it).exists())]
    assert missing == []
