"""Names that would mislead. New input is refused for them, and what is stored gets a warning."""

from collections.abc import Iterator
from dataclasses import replace

from dplus.base.errors import Problem
from dplus.base.i18n import Text, _
from dplus.packs.content import Content
from dplus.packs.entries import CHARACTERISTICS
from dplus.packs.values import match_term, name_fault
from dplus.rules.character import Character


def invented_name_fault(content: Content, id: str, name: str) -> Text | None:
    if any(match_term(word, CHARACTERISTICS, content) for word in (id, name)):
        return _(
            "{name} is the name of a characteristic (rule C5). Give this skill another name.",
            name=name,
        )
    return name_fault(name)


def naming_warnings(content: Content, character: Character) -> Iterator[Problem]:
    for id, skill in character.invented.items():
        if fault := invented_name_fault(content, id, skill.name):
            yield Problem(fault, "warning", f"invented.{id}", subject=skill.name)


def new_naming_errors(
    content: Content, character: Character, stored: Character | None = None
) -> list[Problem]:
    """The faulty names that they did not already have when they were `stored`."""
    old = list(naming_warnings(content, stored)) if stored else []
    new = (it for it in naming_warnings(content, character) if it not in old)
    return [replace(it, severity="error") for it in new]
