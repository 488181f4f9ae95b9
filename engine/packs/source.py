"""A pack's files, wherever they came from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Literal

from dplus.base.errors import Problem

# "python" is a package that pip installed; "campaign" is a copy pinned in a campaign.
Origin = Literal["bundled", "python", "installed", "folder", "campaign"]


@dataclass(frozen=True, eq=False)
class PackSource:
    """`files` maps POSIX paths inside the pack to bytes. `location` is shown in messages."""

    files: Mapping[str, bytes]
    location: str
    origin: Origin
    # What was wrong with the files that had to be left out, such as links.
    problems: tuple[Problem, ...] = ()

    def path_of(self, file: str) -> str:
        """How messages name one of its files."""
        return f"{self.location.rstrip('/')}/{file}"

    @cached_property
    def code(self) -> Mapping[str, bytes]:
        """The Python files, which run only if there is a `plugin.py`."""
        if "plugin.py" not in self.files:
            return {}
        return {path: data for path, data in self.files.items() if path.endswith(".py")}

    @cached_property
    def digest(self) -> str:
        return _digest(self.files)

    @cached_property
    def code_digest(self) -> str:
        return _digest(self.code)


def _digest(files: Mapping[str, bytes]) -> str:
    digest = sha256()
    for path in sorted(files):
        digest.update(f"{path}\0{len(files[path])}\0".encode(errors="surrogateescape"))
        digest.update(files[path])
    return digest.hexdigest()
