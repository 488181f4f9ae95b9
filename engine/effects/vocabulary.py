"""The ids that a game's effects may name."""

from bisect import bisect
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Literal, NamedTuple

from dplus.base.i18n import Text, _
from dplus.base.names import suggestion

# Comparing a word with every id of a big pack would make checking it quadratic.
_MOST_COMPARED = 100
_LONGEST_INDEXED = 64


class Signature(NamedTuple):
    """Each parameter is "character", "number", "boolean", "tag", or the section of an id."""

    parameters: tuple[str, ...] = ()
    returns: Literal["number", "boolean"] | None = None


class Words:
    """A set of ids that finds a slip of the pen in constant time."""

    def __init__(self, ids: Collection[str]) -> None:
        self.ids = frozenset(ids)

    def near_miss(self, typed: str) -> str | None:
        """An id that is about one letter away."""
        return next(filter(None, map(self._by_shortening.get, _shortenings(typed))), None)

    def remedy(self, typed: str) -> Text:
        if match := self.near_miss(typed):
            return _("Did you mean {match}?", match=match)
        start = max(0, bisect(self._sorted, typed) - _MOST_COMPARED // 2)
        is_short = len(self.ids) <= _MOST_COMPARED
        return suggestion(
            typed, self.ids if is_short else self._sorted[start : start + _MOST_COMPARED]
        )

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.ids)

    @cached_property
    def _by_shortening(self) -> dict[str, str]:
        return {short: id for id in reversed(self._sorted) for short in _shortenings(id)}


def _shortenings(word: str) -> Iterator[str]:
    yield word
    if 3 < len(word) <= _LONGEST_INDEXED:
        yield from (word[:at] + word[at + 1 :] for at in range(len(word)))


@dataclass(frozen=True)
class Vocabulary:
    """Make one for all the effects of a game: it keeps its indexes."""

    characteristics: Collection[str] = ()
    # Schools are skills too.
    skills: Collection[str] = ()
    spells: Collection[str] = ()
    powers: Collection[str] = ()
    weapons: Collection[str] = ()
    items: Collection[str] = ()
    conditions: Collection[str] = ()
    counters: Collection[str] = ()
    damage: Collection[str] = ()
    tables: Collection[str] = ()
    verbs: Mapping[str, Signature] = field(default_factory=dict)
    # The tags that entries carry. They need no declaration, and only sharpen the warnings.
    tags: Collection[str] = ()

    @cached_property
    def sections(self) -> dict[str, Words]:
        return {section.name: Words(getattr(self, section.name)) for section in fields(self)}

    def sections_with(self, id: str, among: Collection[str]) -> list[str]:
        return [section for section in among if id in self.sections[section].ids]
