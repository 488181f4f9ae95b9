"""dplus pack remove"""

from typing import Annotated

from dplus.base.i18n import _, joined
from dplus.cli.framework.command import Reply, command
from dplus.cli.framework.parameters import Argument, Option
from dplus.cli.terminal import say


@command(
    _("Remove an installed pack."),
    details=_("Campaigns keep their own copy, and go on working."),
    example="dplus pack remove my_universe",
)
def remove(
    id: Annotated[str, Argument("ID", _("An installed pack."))],
    version: Annotated[
        str | None, Option("--version", _("Only this version, instead of all."), "VERSION")
    ] = None,
    force: Annotated[bool, Option("--force", _("Even if other packs extend it."))] = False,
) -> Reply:
    from dplus.authoring.releases.removing import remove_pack

    versions = remove_pack(id, version, force=force)
    message = _("Removed {id} {versions}.", id=id, versions=joined(versions))
    return Reply({"ok": True, "removed": versions}, lambda console: say(console, message))
