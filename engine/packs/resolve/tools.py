"""What reading a field needs to know of its game, and where its faults are gathered."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dplus.base.errors import DplusError, Problem
from dplus.packs.resolve.editions import Editions
from dplus.packs.resolve.references import References
from dplus.packs.resolve.stack import Stack
from dplus.packs.resolve.translations import Translations
from dplus.packs.toml.places import Given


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
