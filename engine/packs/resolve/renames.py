"""Old ids, and the entries that they lead to today."""

from collections.abc import Collection, Mapping

from dplus.base import limits
from dplus.base.errors import Problem
from dplus.base.i18n import _
from dplus.packs.lookup import unknown
from dplus.packs.resolve.reading import Key
from dplus.packs.resolve.stack import Stack
from dplus.packs.schema.sections import namespace
from dplus.packs.toml.places import Given, Place


def renamed_warning(place: Place, old: str, new: str) -> Problem:
    return place.problem(_("{old} has been renamed. Write {new}.", old=old, new=new), "warning")


class Renames:
    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        self._written: dict[Key, list[Given]] = {}
        for head in stack.layers:
            for key, given in head.body.renamed.items():
                self._written.setdefault(key, []).append(given)

    def follow(self, key: Key, packs: Collection[str] | None = None) -> str | None:
        """The end of the chain of renames that those packs, or all, make. None if it is a loop."""
        section, id = key
        seen = {id}
        while steps := [
            given
            for given in self._written.get((section, id), ())
            if packs is None or given.place.pack in packs
        ]:
            if (id := steps[-1].value) in seen or len(seen) > limits.NESTING:
                return None
            seen.add(id)
        return id if len(seen) > 1 else None

    def knows(self, pack: str, key: Key) -> bool:
        """Whether that pack could have used the new id."""
        renamers = (given.place.pack for given in self._written.get(key, ()))
        return any(other == pack or other in self._stack.below[pack] for other in renamers)

    def settle(
        self,
        present: Mapping[str, Mapping[str, object]],
        ever: Collection[Key],
        problems: list[Problem],
    ) -> dict[Key, str]:
        """The renames in force. `ever` has the removed entries, besides those `present`."""
        in_force = {}
        for key, written in self._written.items():
            (section, old), place = key, written[-1].place
            sections, new = namespace(section), self.follow(key)
            first, rival = self._stack.topmost(written)
            if rival:
                message = _(
                    "Conflict: {place} gives this id another new name. "
                    "Settle it in a pack that extends both.",
                    place=str(first.place.source),
                )
                problems.append(rival.place.problem(message))
            elif old in present[section]:
                if self._declared_under(place.pack, key):
                    message = _("{old} still exists. Remove that entry, or this line.", old=old)
                    problems.append(place.problem(message))
            elif new is None:
                message = _(
                    "These renames go round in a loop, or past the limit of {limit} in a row. "
                    "Point each old id at today’s.",
                    limit=limits.NESTING,
                )
                problems.append(place.problem(message))
            elif any(new in present[name] for name in sections):
                in_force[key] = new
            elif new not in self._stack.unread and all(
                (name, new) not in ever for name in sections
            ):
                noun = self._stack.schema[section].noun
                problems.append(place.problem(unknown(noun, new, present[section])))
        # Characters hold a ritual among their powers, under its old id too.
        for (section, old), new in list(in_force.items()):
            if old not in present[base := self._stack.schema.played_as(section)]:
                in_force.setdefault((base, old), new)
        return in_force

    def _declared_under(self, pack: str, key: Key) -> bool:
        """An unrelated pack, or one that extends this one, may take the old id for its own."""
        if ".".join(key) in self._stack.by_id[pack].manifest.remove:
            return False
        packs = (pack, *self._stack.extended[pack])
        return any(("declare", key) in self._stack.by_id[id].body.changes for id in packs)
