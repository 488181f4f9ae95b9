"""Commands that move a campaign to another game, or to newer packs."""

from dplus.cli.campaigns import ORDER, TITLE

__all__ = ["COMMANDS", "ORDER", "TITLE"]

COMMANDS = {f"campaign {name}": f"commands:{name}" for name in ("switch", "upgrade")}
