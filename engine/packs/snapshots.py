"""Resolved content in a form that loads without pydantic or the effect parser."""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any

from dplus.packs.content import Content, Pack, section_attributes
from dplus.packs.entries import Entry
from dplus.packs.library import Library


class LazySection(Mapping[str, Entry]):
    """Unpickles an entry when it is first asked for: a command uses few of a big pack's."""

    def __init__(self, pickles: dict[str, bytes]) -> None:
        self._pickles = pickles
        self._entries: dict[str, Entry] = {}

    def __getitem__(self, id: str) -> Entry:
        # With setdefault, two threads still end up sharing one object.
        return self._entries.get(id) or self._entries.setdefault(
            id, pickle.loads(self._pickles[id])
        )

    def __contains__(self, id: object) -> bool:
        return id in self._pickles

    def __iter__(self) -> Iterator[str]:
        return iter(self._pickles)

    def __len__(self) -> int:
        return len(self._pickles)


def fingerprint(library: Library, id: str) -> list[tuple[str, str, bool]]:
    """All that the choice and the content of a pack depend on."""
    return [(source.origin, source.digest, not source.problems) for source in library.versions(id)]


@dataclass(frozen=True)
class Snapshot:
    """It holds no pack's source: `restore` takes each from the library that asks."""

    consulted: dict[str, list[tuple[str, str, bool]]]
    # Each pack's fields, and the rank of its source among the versions of the library.
    packs: list[tuple[dict[str, Any], int]]
    universe: str
    ruleset: str
    house_rules: list[str]
    values: dict[str, Any]

    @classmethod
    def of(cls, content: Content, library: Library, consulted: Iterable[str]) -> "Snapshot":
        names = [field.name for field in fields(Pack) if field.name != "source"]
        sections = {
            section: LazySection(
                {id: pickle.dumps(entry) for id, entry in content.section(section).items()}
            )
            for section in content.schema
        }
        return cls(
            {id: fingerprint(library, id) for id in consulted},
            [
                (
                    {name: getattr(pack, name) for name in names},
                    library.versions(pack.id).index(pack.source),
                )
                for pack in content.packs
            ],
            content.universe.id,
            content.ruleset.id,
            [pack.id for pack in content.house_rules],
            {"rules": content.rules, "renamed": content.renamed, "schema": content.schema}
            | section_attributes(sections),
        )

    def holds_for(self, library: Library) -> bool:
        return all(fingerprint(library, id) == seen for id, seen in self.consulted.items())

    def restore(self, library: Library) -> Content:
        packs = {
            values["id"]: Pack(**values, source=library.versions(values["id"])[rank])
            for values, rank in self.packs
        }
        return Content(
            packs=tuple(packs.values()),
            universe=packs[self.universe],
            ruleset=packs[self.ruleset],
            house_rules=tuple(packs[id] for id in self.house_rules),
            **self.values,
        )
