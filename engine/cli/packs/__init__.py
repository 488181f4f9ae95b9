"""Checking, reading, installing and trusting packs."""

from dplus.base.i18n import _

TITLE = _("Packs")
ORDER = 50
COMMANDS = {
    "pack list": "listing:listing",
    "pack show": "show:show",
    "pack why": "why:why",
    "pack check": "check:check",
    "pack install": "install:install",
    "pack trust": "trust:trust",
}
