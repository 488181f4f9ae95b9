"""The balance of a pack."""

from dplus.cli.packs import ORDER as PACKS_ORDER
from dplus.cli.packs import TITLE as PACKS_TITLE

TITLE, ORDER = PACKS_TITLE, PACKS_ORDER
COMMANDS = {"pack balance": "commands:balance"}
