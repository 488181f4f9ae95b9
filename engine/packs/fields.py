"""Interpreting the fields of one draft, with each fault reported at its line."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import Localized, Text, _
from dplus.packs.editions import Editions
from dplus.packs.layering import Draft
from dplus.packs.places import Given
from dplus.packs.references import References
from dplus.packs.sections import default_name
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


class Fields:
    def __init__(self, draft: Draft, tools: Tools) -> None:
        self.draft = draft
        self.tools = tools
        self.value = draft.value

    def given(self, name: str) -> Given | None:
        return self.draft.fields.get(name)

    def read(self, name: str, convert: Callable[[Any], Any]) -> Any:
        return self.tools.attempt(self.given(name), convert)

    def text(self, name: str, default: str = "") -> Localized:
        original, place = self.given(name) or (default, self.draft.place)
        return self.tools.translations.localized((*self.draft.key, name), original, place.pack)

    def reference(self, name: str, section: str) -> Any:
        given = self.given(name)
        return given and self.tools.reference(section, given)

    def references(self, name: str, section: str) -> tuple[Any, ...]:
        typed, place = self.given(name) or ((), self.draft.place)
        items = (Given(item, place.at(index)) for index, item in enumerate(typed))
        return tuple(self.tools.reference(section, item) for item in items)

    def table(
        self, name: str, key: Callable[[Given], Any], value: Callable[[Any], Any] = lambda x: x
    ) -> dict[str, Any]:
        """A field such as `skills`, whose keys are looked up and whose values go by edition."""
        table = {}
        for typed, given in self._items(name):
            id = key(typed)
            if id is not None and id in table:
                self.tools.problems.append(typed.place.problem(given_twice(id)))
            table[id] = self.tools.attempt(self.tools.editions.require(given), value)
        return table

    def common(self) -> dict[str, Any]:
        id = self.draft.key[1]
        return {
            "id": id,
            "name": self.text("name", default_name(id)),
            "description": self.text("description"),
            "tags": tuple(dict.fromkeys(self.value("tags", ()))),
            "concept": self.value("concept"),
            "source": self.draft.place.source,
        }

    def _items(self, name: str) -> Iterator[tuple[Given, Given]]:
        if given := self.given(name):
            for key, value in given.value.items():
                yield Given(key, given.place.at(key)), Given(value, given.place.at(key))


def given_twice(id: str) -> Text:
    return _("{id} is given twice here. Keep one.", id=id)
