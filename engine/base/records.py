"""What the records that plugins exchange have in common."""

from dataclasses import replace
from typing import Any, Self


class Record:
    """For a dataclass: it is copied as a named tuple is, so a plugin need not know which it has."""

    __slots__ = ()

    def _replace(self, **changes: Any) -> Self:
        """A copy with those fields changed."""
        return replace(self, **changes)  # type: ignore[type-var]
