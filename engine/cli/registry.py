"""Finding a command without importing the others.

Each subpackage of `dplus.cli` lists its own in its `__init__`, which imports nothing heavy:

    TITLE = _("Packs")
    ORDER = 50
    COMMANDS = {"pack check": "check:check"}  # words: "module:name"

In place of "module:name", the name of an action gives the command that it declares.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from dplus.base.i18n import Text
from dplus.cli.framework.command import Command


class Listed(NamedTuple):
    words: str
    title: Text
    package: str
    target: str

    def load(self) -> Command:
        module, _colon, name = self.target.rpartition(":")
        if not module:
            # It imports every action, which the commands of play start without.
            from dplus.cli.campaigns.actions import command_for

            return command_for(name)
        command: Command = getattr(import_module(f"{self.package}.{module}"), name)
        return command


def _listed() -> Iterator[Listed]:
    names = (path.parent.name for path in Path(__file__).parent.glob("*/__init__.py"))
    packages = [import_module(f"dplus.cli.{name}") for name in names]
    for package in sorted(packages, key=lambda it: (getattr(it, "ORDER", 0), it.__name__)):
        for words, target in getattr(package, "COMMANDS", {}).items():
            yield Listed(words, package.TITLE, package.__name__, target)


@cache
def commands() -> dict[str, Listed]:
    return {listed.words: listed for listed in _listed()}
