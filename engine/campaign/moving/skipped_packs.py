"""The packs that a move leaves out. None is left out in silence."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from packaging.version import InvalidVersion, Version

from dplus.base.errors import Problem, errors_in
from dplus.base.i18n import _
from dplus.campaign.pinning import PinnedGame
from dplus.packs.checking import check_pack
from dplus.packs.library.catalog import ORIGINS, read_head
from dplus.packs.library.library import Library
from dplus.packs.sources.header import pack_has_errors
from dplus.packs.sources.source import PackSource


def require_sound(ids: Iterable[str], library: Library, *games: PinnedGame) -> None:
    """Of each pack, the copy that comes first must be in one of the games, or have no error."""
    for id in ids:
        if copies := library.versions(id):
            first = max(copies, key=lambda it: (-ORIGINS.index(it.origin), _version(it)))
            _is_left_out(first, library, games)


def unused(sources: Iterable[PackSource], library: Library, game: PinnedGame) -> Iterator[Problem]:
    """A warning for each pack that was given for nothing. One that has errors is refused."""
    for source in sources:
        if _is_left_out(source, library, [game]) and (head := read_head(source)[0]):
            if pin := game.pins.get(head.id):
                text = _(
                    "This is not used: the campaign keeps its own copy ({version}).",
                    version=pin.version,
                )
            else:
                text = _("This is not used: the campaign does not play {pack}.", pack=head.id)
            yield Problem(text, "warning", file=source.location)


def _is_left_out(source: PackSource, library: Library, games: Iterable[PinnedGame]) -> bool:
    if any(it.digest == source.digest for game in games for it in game.sources.values()):
        return False
    if errors := errors_in(check_pack(source, library).problems):
        raise pack_has_errors(source.location, errors)
    return True


def _version(source: PackSource) -> Version:
    """An installed copy whose manifest cannot be read is known by the name of its folder."""
    head = read_head(source)[0]
    try:
        return Version(head.manifest.version if head else Path(source.location).name)
    except InvalidVersion:
        return Version("0")
