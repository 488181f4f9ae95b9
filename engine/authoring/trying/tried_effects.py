"""What there is to try: the effects of an entry, or one that was just typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from dplus.base.errors import DplusError, Problem, Source
from dplus.base.i18n import Localized, Text, _, joined
from dplus.base.remedies import Remedy
from dplus.effects.check.effect import check_effect
from dplus.packs.content import Content
from dplus.packs.effect_vocabulary import vocabulary_of
from dplus.packs.lookup import match, unknown
from dplus.packs.schema.entries import Effect, Entry, Item, effects_of, row_results
from dplus.packs.sources.header import CORE

# Of the entries that share a name, these are tried first.
_FIRST = ("powers", "spells", "items")
# No pack can have this id.
_TYPED = "?"


@dataclass(frozen=True)
class Subject:
    section: str
    entry: Entry
    name: Text
    effect: Effect


def subjects_for(typed: str, content: Content) -> tuple[list[Subject], list[Problem]]:
    """With the warnings about a typed effect. Its errors are raised."""
    section, dot, name = typed.strip().partition(".")
    triable = dict.fromkeys((*_FIRST, *(id for id, it in content.schema.items() if it.effects)))
    is_placed = bool(dot) and section in triable
    bases = tuple(dict.fromkeys(map(content.schema.played_as, triable)))
    sections, name = ((section,), name) if is_placed else (bases, typed.strip())
    matches = ((it, match(content.section(it), name)) for it in sections)
    named = [(content.schema.played_as(it), entry) for it, entry in matches if entry]
    if named:
        if subjects := [it for section, entry in named for it in _effects_of(section, entry)]:
            return subjects, []
        raise DplusError(_("{name} has no effect to try.", name=named[0][1].name))
    if is_placed or re.fullmatch(r"\w*", name):
        known = dict.fromkeys(id for it in sections for id in content.section(it))
        message = unknown(_("entry"), name, known)
        if content.universe.id == CORE:
            message = joined([message, Remedy.NAME_GAME()], " ")
        raise DplusError(message)
    return _typed(typed, content)


def _effects_of(section: str, entry: Entry) -> Iterator[Subject]:
    for row, effect in effects_of(entry):
        name = joined([entry.name, row_results(row.low, row.high)], " ") if row else entry.name
        yield Subject(section, entry, name, effect)


def _typed(text: str, content: Content) -> tuple[list[Subject], list[Problem]]:
    """It is checked as an item's, which may hold lines with and without a trigger."""
    sections = {id: content.section(id) for id in content.schema}
    program, found = check_effect(
        text, vocabulary_of(content.schema, sections, getattr, content.rules), "item"
    )
    problems = [Problem(it.message, it.severity, file="EFFECT", line=it.line) for it in found]
    if program is None:
        raise DplusError(_("This effect has errors."), problems)
    if not program.tree:
        raise DplusError(_("{name} has no effect to try.", name=text))
    source, name = Source("try", "EFFECT"), Localized(str(_("Your effect")))
    effect = Effect(program, source, tuple(range(1, text.count("\n") + 2)))
    item = Item(id=_TYPED, name=name, source=source, effect=effect)
    return [Subject("items", item, name, effect)], problems
