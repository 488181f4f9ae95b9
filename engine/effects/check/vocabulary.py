"""The ids that a game's effects may name."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from dplus.base.names import Words


class Signature(NamedTuple):
    """Each parameter is "character", "number", "boolean", "tag", or the section of an id."""

    parameters: tuple[str, ...] = ()
    returns: Literal["number", "boolean"] | None = None
    acts_as: str | None = None


@dataclass(frozen=True)
class Vocabulary:
    """Make one for all the effects of a game: it keeps its indexes."""

    # By section, with "characteristics" for one. Schools are among the skills.
    ids: Mapping[str, Collection[str]]
    verbs: Mapping[str, Signature] = field(default_factory=dict)
    # The tags that entries carry. They need no declaration, and only sharpen the warnings.
    tags: Collection[str] = ()
    # The defaults of the number and switch fields of "weapons", "spells" and "skills", of all that
    # is "held", and of "people". A switch's is a bool.
    fields: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    # Each option that effects can read: its type, or the keys of its table.
    options: Mapping[str, Literal["number", "boolean"] | frozenset[str]] = field(
        default_factory=dict
    )
    # For each tag, the conditions that have it.
    families: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @cached_property
    def sections(self) -> dict[str, Words]:
        optional = dict.fromkeys(("traits", "npcs", "answers"), ())
        everything = {**optional, **self.ids, "verbs": self.verbs, "tags": self.tags}
        return {section: Words(ids) for section, ids in everything.items()}

    def sections_with(self, id: str, among: Collection[str]) -> list[str]:
        return [section for section in among if id in self.sections[section].ids]
