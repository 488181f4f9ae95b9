"""Options that bundled code has gained since a campaign pinned its data."""

from typing import Any

from dplus.packs.content import Content, Setting
from dplus.packs.folders import bundled_roots, read_folder
from dplus.packs.header import CORE, MANIFEST
from dplus.packs.library import Library
from dplus.packs.loading import load_content


class RulesInForce(dict[str, Any]):
    """A game's options. One that only the installed code knows of reads as its default."""

    def __init__(self, content: Content) -> None:
        super().__init__(content.rules)
        self._content = content
        self._defaults: dict[str, Any] | None = None

    def __missing__(self, id: str) -> Any:
        if self._defaults is None:
            self._defaults = _installed_defaults(self._content)
        return self._defaults[id]


def _installed_defaults(content: Content) -> dict[str, Any]:
    """Those of the bundled packs in play, as this release has them."""
    bundled = {pack.id: pack.kind for pack in content.packs if pack.source.origin == "bundled"}
    folders = (it.parent for root in bundled_roots() for it in root.glob(f"*/{MANIFEST}"))
    library = Library.pinned(read_folder(folder, "bundled") for folder in folders)
    edition = next((id for id in reversed(bundled) if bundled[id] == "ruleset"), None)
    defaults: dict[str, Any] = {}
    # One game for each, since packs that conflict may be in play under one that settles it.
    for id, kind in bundled.items():
        house_rules = (id,) if kind == "house_rule" else ()
        setting = Setting(id if kind == "universe" else CORE, edition, house_rules)
        defaults |= {it.id: it.default for it in load_content(setting, library).options.values()}
    return defaults
