"""Every pack that comes with dplus is clean, tested and translated."""

import pytest

from dplus.packs.resolve.translations import translatable_strings
from dplus.packs.sources.folders import bundled_roots, read_folder

FOLDERS = sorted(path.parent for root in bundled_roots() for path in root.glob("*/pack.toml"))

pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


@pytest.mark.parametrize("command", ["check", "test"])
def test_it_passes_strictly(cli, folder, command):
    run = cli("pack", command, folder.name, "--strict")
    assert run.status == 0, run.out + run.err


def test_it_is_complete_in_french(folder):
    texts = translatable_strings(read_folder(folder, "bundled"), "fr")
    assert texts
    assert [".".join(text.key) for text in texts if not text.translation] == []
