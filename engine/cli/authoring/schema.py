"""dplus pack schema"""

from pathlib import Path
from typing import Annotated

from rich.console import Console

from dplus.base.errors import DplusError
from dplus.base.files import write_bytes, writing
from dplus.base.i18n import _, joined
from dplus.cli.framework.command import Reply, command
from dplus.cli.framework.parameters import Argument
from dplus.cli.options import PackOptions
from dplus.cli.outputs import Force, may_replace
from dplus.cli.terminal import say
from dplus.packs.sources.folders import read_folder
from dplus.packs.sources.header import MANIFEST


@command(
    _("Write the schemas with which editors complete and check a pack’s files."),
    details=_("They go in its folder .schemas. A file that names no schema gains a first line."),
    example="dplus pack schema my_universe",
)
def schema(
    folder: Annotated[Path, Argument("FOLDER", _("The pack’s folder."))],
    packs: PackOptions,
    force: Force = False,
) -> Reply:
    from dplus.authoring.editor_schemas.linking import (
        FOLDER,
        newly_linked,
        schema_files,
        unlinkable,
    )

    if not (folder / MANIFEST).is_file():
        raise DplusError(
            _("{folder} holds no pack.toml. Name a pack’s own folder.", folder=str(folder))
        )
    source = read_folder(folder)
    linked, schemas = newly_linked(source), schema_files(source, packs.library())
    for name in schemas:
        may_replace(folder / name, force, derived=True)
    with writing(folder / FOLDER):
        (folder / FOLDER).mkdir(exist_ok=True)
    for name, text in {**schemas, **linked}.items():
        write_bytes(folder / name, text)

    def show(console: Console) -> None:
        say(console, _("The schemas in {folder} are up to date.", folder=str(folder / FOLDER)))
        if linked:
            say(console, _("Added a #:schema line to: {files}.", files=joined(linked)))

    data = {"ok": True, "schemas": list(schemas), "linked": list(linked)}
    return Reply(data, show, warnings=unlinkable(source))
