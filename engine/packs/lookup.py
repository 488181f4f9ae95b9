"""Finding an entry from what someone typed."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _, joined
from dplus.base.names import fold, suggestion
from dplus.packs.entries import Entry

Found = TypeVar("Found", bound=Entry)


def match(entries: Mapping[str, Found], typed: str) -> Found | None:
    """By id, else by name in any language, blind to case and accents."""
    if typed in entries:
        return entries[typed]
    wanted = fold(typed)
    if (as_id := wanted.replace(" ", "_")) in entries:
        return entries[as_id]
    named = [entry for entry in entries.values() if wanted in map(fold, entry.name.spellings())]
    if len(named) > 1:
        raise DplusError(ambiguous(typed, (entry.id for entry in named)))
    return named[0] if named else None


def find(entries: Mapping[str, Found], typed: str, noun: Text) -> Found:
    """As `match`, but a miss is refused with the nearest id. `noun` says what was sought."""
    if (entry := match(entries, typed)) is None:
        raise DplusError(unknown(noun, typed, entries))
    return entry


def unknown(noun: Text, typed: str, entries: Mapping[str, object]) -> Text:
    remedy = suggestion(typed, entries)
    return _("There is no {noun} “{typed}”. {remedy}", noun=noun, typed=typed, remedy=remedy)


def ambiguous(typed: str, ids: Iterable[str]) -> Text:
    return _(
        "“{typed}” is the name of several entries. Use one of their ids: {ids}.",
        typed=typed,
        ids=joined(ids),
    )
