"""What reading a field needs to know of its game, and where its faults are gathered."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dplus.base.errors import DplusError, Problem
from dplus.packs.editions import Editions
from dplus.packs.places import Given
from dplus.packs.references import References
from dplus.packs.stack import Stack
from dplus.packs.translations import Translations


@dataclass(frozen=True)
class Tools:
    stack: Stack
    editions: Editions
    references: References
    translations: Translations
    problems: list[Problem]

    def attempt(self, given: Given | None, convert: Callable[[Any], Any]) -> Any:
        """None for a faulty value. Reading goes on, and what is built from it is thrown away."""
        if given is None:
            return None
        try:
            return convert(given.value)
        except DplusError as error:
            self.problems.append(given.place.problem(error.message))
            return None

    def reference(self, section: str, given: Given) -> Any:
        return self.attempt(
            given, lambda typed: self.references.resolve(section, typed, given.place)
        )
