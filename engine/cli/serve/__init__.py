"""The command that opens the web table."""

from dplus.base.i18n import _

TITLE = _("In the browser")
ORDER = 5
COMMANDS = {"serve": "commands:serve"}
