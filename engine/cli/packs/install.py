"""dplus pack install"""

from pathlib import Path
from typing import Annotated

from rich.console import Console

from dplus.base.i18n import _
from dplus.cli.framework.command import Reply, command
from dplus.cli.framework.parameters import Argument, Option
from dplus.cli.terminal import confirm, say
from dplus.packs.content import Pack
from dplus.packs.content_json import pack_data
from dplus.packs.sources.folders import read_folder


@command(
    _("Check a pack and copy it into your library."),
    details=_("Versions are kept side by side, and the newest is the default."),
    example="dplus pack install my_universe",
)
def install(
    source: Annotated[
        str, Argument("SOURCE", _("A folder, a zip, or git+https://… with an optional @REF."))
    ],
    trust: Annotated[bool, Option("--trust", _("Allow its Python code to run."))] = False,
    force: Annotated[
        bool, Option("--force", _("Replace an installed copy of the same version."))
    ] = False,
) -> Reply:
    from dplus.authoring.releases.installation import install_source
    from dplus.authoring.releases.repositories import is_repository, read_repository

    found = read_repository(source) if is_repository(source) else read_folder(Path(source))
    done = install_source(found, force=force, trusts=lambda pack: trust or _user_trusts(pack))

    def show(console: Console) -> None:
        for note in done.notes:
            say(console, note)

    data = {"ok": True, "changed": done.changed, "default": done.is_default}
    return Reply(data | pack_data(done.pack), show, warnings=done.warnings)


def _user_trusts(pack: Pack) -> bool:
    question = _(
        "{id} has Python code, which can do anything that you can on this computer. Trust it?",
        id=pack.id,
    )
    return confirm(question)
