"""Words that a reader is shown, but that need no declaration: tags, and the words of options."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from dplus.base.names import make_id
from dplus.effects import tree
from dplus.effects.verbs import Verb
from dplus.packs.content import Content
from dplus.packs.schema.entries import (
    Effect,
    Entry,
    Option,
    OwnField,
    Trait,
    all_grants,
    effects_of,
    requirement_of,
    values_of,
)


@lru_cache(maxsize=4)
def tags_in_effects(content: Content) -> frozenset[str]:
    effects = (it for _section, entry in content.all_entries() for it in _worded(entry))
    return frozenset(tag for effect in effects for tag in _tags_in(effect))


def tags_in_use(content: Content) -> set[str]:
    """Those that an entry has or grants, or that an effect names."""
    tags = set(tags_in_effects(content))
    for _section, entry in content.all_entries():
        tags.update(entry.tags, *(it.tags for it in all_grants(entry)))
    return tags


def words_shown(content: Content, pack: str) -> Iterator[str]:
    """Those that this pack brings before a reader. A term of the same id may name each."""
    ids = {entry.id for _section, entry in content.all_entries()} - content.terms.keys()
    for section, entry in content.all_entries():
        for effect in _worded(entry):
            if effect.source.pack == pack:
                yield from _tags_in(effect)
        if entry.source.pack == pack:
            tags = (*entry.tags, *(tag for it in all_grants(entry) for tag in it.tags))
            yield from (tag for tag in tags if tag in tags_in_effects(content))
            if isinstance(entry, Trait) and entry.kind and entry.kind not in content.trait_kinds:
                yield entry.kind
            yield from filter(None, map(make_id, _own_words(content, section, entry)))
            if isinstance(entry, Option):
                yield from entry.default if isinstance(entry.default, Mapping) else ()
                yield from (it for it in entry.choices if it not in ids)


def _own_words(content: Content, section: str, entry: Entry) -> Iterator[str]:
    """The choices and defaults of a pack's own fields, and the texts in their lists."""
    if isinstance(entry, OwnField) and not entry.refers_to:
        usual = entry.default if isinstance(entry.default, tuple) else (entry.default,)
        yield from (it for it in (*entry.choices, *usual) if isinstance(it, str))
    for field in content.schema[section].extra:
        if field.kind.type == "word" and field.kind.many:
            yield from values_of(entry)[field.name]


def _worded(entry: Entry) -> Iterator[Effect]:
    yield from (effect for _row, effect in effects_of(entry))
    if requires := requirement_of(entry):
        yield requires


def _tags_in(effect: Effect) -> Iterator[str]:
    for node in tree.walk(effect.program.tree):
        if isinstance(node, Verb):
            yield from node.tags
        elif isinstance(node, tree.Test | tree.Reference) and node.section == "tags":
            yield node.id
