"""A house rule to start from: one hook, one option, its tests, and what pip needs."""

from pathlib import Path

from dplus.authoring.scaffolds.naming import Identity
from dplus.authoring.scaffolds.rendering import render_pack
from dplus.packs.header import MANIFEST
from dplus.packs.source import PackSource

_TEMPLATES = {
    MANIFEST: "house_rule",
    "plugin.py": "plugin",
    "tests/first.toml": "house_rule_tests",
    "pyproject.toml": "pyproject",
}


def new_house_rule(folder: Path, identity: Identity) -> PackSource:
    # Named after the pack, so that two new house rules can be played together.
    stem = identity.id[:70].strip("_")
    return render_pack(folder, _TEMPLATES, pack=identity, stem=stem, option=f"{stem}_bonus")
