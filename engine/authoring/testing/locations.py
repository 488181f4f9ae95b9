"""Places in a test file, and what goes wrong at them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import Text
from dplus.packs.toml.documents import Document, dotted
from dplus.packs.toml.positions import KeyPath


class Mistake(Exception):
    """The test itself is wrong. Unlike a refusal, no test can expect it."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


class Spot(NamedTuple):
    document: Document
    path: KeyPath = ()

    def at(self, *parts: str | int) -> "Spot":
        return Spot(self.document, self.path + parts)

    @property
    def line(self) -> int:
        return self.document.line_of(self.path)

    def problem(self, message: Text) -> Problem:
        field = dotted(self.path).removeprefix("test.")
        return Problem(message, "error", field, self.document.file, self.line)

    def problems(self, error: DplusError) -> tuple[Problem, ...]:
        return (self.problem(error.message), *error.problems)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Within the block, a refusal is a mistake made here."""
        try:
            yield
        except DplusError as error:
            raise Mistake(*self.problems(error)) from error
