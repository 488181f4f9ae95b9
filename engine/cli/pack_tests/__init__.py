"""Running a pack's own tests."""

from dplus.cli.packs import ORDER, TITLE

__all__ = ["COMMANDS", "ORDER", "TITLE"]

COMMANDS = {"pack test": "commands:test"}
