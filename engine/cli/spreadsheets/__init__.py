"""A pack's sections, to and from spreadsheets."""

from dplus.cli.packs import ORDER, TITLE

__all__ = ["COMMANDS", "ORDER", "TITLE"]

COMMANDS = {"pack import": "commands:import_", "pack export": "commands:export"}
