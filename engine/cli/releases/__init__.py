"""Searching, translating, comparing, building and removing packs."""

from dplus.cli.packs import ORDER, TITLE

__all__ = ["COMMANDS", "ORDER", "TITLE"]

COMMANDS = {
    "pack translate": "translate:translate",
    "pack diff": "diff:diff",
    "pack build": "build:build",
    "pack remove": "remove:remove",
    "search": "search:search",
}
