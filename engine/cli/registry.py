"""Finding a command without importing the others.

Each subpackage of `dplus.cli` lists its own in its `__init__`, which imports nothing heavy:

    TITLE = _("Packs")
    ORDER = 50
    COMMANDS = {"pack check": "check:check"}  # words: "module:name"
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from dplus.base.i18n import Text
from dplus.cli.command import Command


class Listed(NamedTuple):
    words: str
    title: Text
    target: str

    def load(self) -> Command:
        module, name = self.target.split(":")
        command: Command = getattr(import_module(module), name)
        return command


def _listed() -> Iterator[Listed]:
    names = (path.parent.name for path in Path(__file__).parent.glob("*/__init__.py"))
    packages = [import_module(f"dplus.cli.{name}") for name in names]
    for package in sorted(packages, key=lambda it: (getattr(it, "ORDER", 0), it.__name__)):
        for words, target in getattr(package, "COMMANDS", {}).items():
            yield Listed(words, package.TITLE, f"{package.__name__}.{target}")


@cache
def commands() -> dict[str, Listed]:
    return {listed.words: listed for listed in _listed()}
