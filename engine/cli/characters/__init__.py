"""Commands that make, check and show characters."""

from dplus.base.i18n import _

TITLE = _("Characters")
ORDER = 20
COMMANDS = {f"character {name}": f"{name}:{name}" for name in ("new", "check", "show", "convert")}
