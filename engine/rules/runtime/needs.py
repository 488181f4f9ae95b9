"""Refusing a plugin what the engine has skipped, because its pack does not say that it needs it."""

from dplus.base.i18n import _
from dplus.packs.features import Need
from dplus.rules.hooks.guard import running


def require_need(need: Need) -> None:
    """Even if another pack has that need, or a plugin would work in some games only."""
    guard = running.get()
    if guard and need not in guard.pack.needs:
        needs = ", ".join(f'"{it}"' for it in (*guard.pack.needs, need))
        raise ValueError(
            _(
                "the engine keeps track of this only for packs that ask. "
                "Write needs = [{needs}] under [pack], in pack.toml.",
                needs=needs,
            )
        )
