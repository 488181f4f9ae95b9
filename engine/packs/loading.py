"""The content of a game, from the cache when its packs have not changed."""

from dplus.base.i18n import joined
from dplus.packs.cache import cache_key, read_snapshot, write_snapshot
from dplus.packs.content import Content, Misfit, Setting
from dplus.packs.header import CORE
from dplus.packs.library import Library
from dplus.packs.memo import Memo
from dplus.packs.snapshots import Snapshot, fingerprint

_snapshots: Memo[Snapshot] = Memo(32)


def load_content(setting: Setting, library: Library | None = None) -> Content:
    """Raises DplusError, with the problems. No plugin is imported."""
    library = library or Library()
    roots = (CORE, setting.universe, *setting.house_rules, setting.ruleset or CORE)
    choices = (
        setting.universe,
        setting.ruleset,
        setting.house_rules,
        sorted(setting.options.items()),
    )
    key = cache_key((choices, [fingerprint(library, id) for id in roots]))
    snapshot = _snapshots.get(key) or read_snapshot(key)
    if snapshot is None or not snapshot.holds_for(library):
        snapshot = _resolve(setting, library)
        write_snapshot(key, snapshot)
    return _snapshots.put(key, snapshot).restore(library)


def _resolve(setting: Setting, library: Library) -> Snapshot:
    from dplus.packs.catalog import Catalog
    from dplus.packs.resolving import resolve

    catalog = Catalog(library)
    try:
        content = resolve(setting, catalog).sound_content()
    except Misfit as error:
        # It is the choice that needs mending, not the manifests that the problems point to.
        raise Misfit(joined((it.message for it in error.problems), " ")) from error
    return Snapshot.of(content, library, catalog.consulted)
