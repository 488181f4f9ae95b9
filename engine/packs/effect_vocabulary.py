"""What the effects of a game may name."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from dplus.effects.check.vocabulary import Signature, Vocabulary
from dplus.packs.schema.entries import CHARACTERISTICS
from dplus.packs.schema.sections import Schema, namespace

Item = TypeVar("Item")


def vocabulary_of(
    schema: Schema, sections: Mapping[str, Mapping[str, Item]], read: Callable[[Item, str], Any]
) -> Vocabulary:
    """From entries, or from their drafts: `read` gives a field of one."""
    ids = {
        section: frozenset(id for name in namespace(section) for id in sections[name])
        for section in schema.having("in_effects")
    }
    verbs = {
        id: Signature(tuple(read(it, "parameters") or ()), read(it, "returns"))
        for id, it in sections["verbs"].items()
    }
    everything = (it for section in sections.values() for it in section.values())
    givers = (it for id in schema if "grants" in schema[id].fields for it in sections[id].values())
    granted = (tag for it in givers if (grants := read(it, "grants")) for tag in grants.tags)
    tags = frozenset((*granted, *(tag for it in everything for tag in read(it, "tags") or ())))
    return Vocabulary({**ids, "characteristics": frozenset(CHARACTERISTICS)}, verbs, tags)
