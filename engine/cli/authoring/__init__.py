"""Starting a pack or a plugin, and help while writing one."""

from dplus.base.i18n import _

TITLE = _("Writing a pack")
ORDER = 45
COMMANDS = {
    "pack new": "new:pack",
    "pack schema": "schema:schema",
    "effect try": "effects:try_",
    "plugin new": "new:plugin",
    "plugin hooks": "hooks:hooks",
}
