"""A value, and the place in a pack where it is written."""

from typing import Any, NamedTuple

from dplus.base.errors import Problem, Severity, Source
from dplus.base.i18n import Text, _
from dplus.packs.toml.documents import Document
from dplus.packs.toml.positions import KeyPath


class Place(NamedTuple):
    """`file` is relative to the pack."""

    pack: str
    file: str
    document: Document
    path: KeyPath = ()

    def at(self, *parts: str | int) -> "Place":
        return Place(self.pack, self.file, self.document, self.path + parts)

    @property
    def source(self) -> Source:
        return Source(self.pack, self.file, self.document.line_of(self.path))

    def problem(self, message: Text, severity: Severity = "error") -> Problem:
        return self.document.problem(self.path, message, severity)


class Given(NamedTuple):
    value: Any
    place: Place


def written_twice(first: Place, second: Place) -> Problem:
    message = _(
        "This is a duplicate: it is already written at {place}. Keep one of the two.",
        place=str(first.source),
    )
    return second.problem(message)
