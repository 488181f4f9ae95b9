"""dplus pack list"""

from dplus.base.i18n import Text, _, joined
from dplus.cli.framework.command import Reply, command
from dplus.cli.grids import grid
from dplus.cli.options import PackOptions
from dplus.packs.content import Pack
from dplus.packs.content_json import pack_data
from dplus.packs.library.trust import is_trusted
from dplus.packs.schema.sections import KINDS

_ORIGINS: dict[str, Text] = {
    "bundled": _("bundled"),
    "python": "pip",
    "installed": _("installed"),
    "folder": _("folder"),
}


@command(
    _("List the universes, house rules and editions that you have."), example="dplus pack list"
)
def listing(packs: PackOptions) -> Reply:
    library = packs.library()
    found = sorted(library.packs(all_versions=True), key=lambda pack: list(KINDS).index(pack.kind))
    headings = (_("Id"), _("Name"), _("Version"), _("Kind"), _("Editions"), _("From"))
    return Reply(
        {"packs": [pack_data(pack) for pack in found]},
        lambda console: console.print(grid(headings, map(_row, found), by_id=True)),
        warnings=library.problems(),
    )


def _row(pack: Pack) -> list[Text]:
    origin = _ORIGINS[pack.source.origin]
    if not is_trusted(pack.source):
        origin = joined([origin, _("code not trusted")])
    editions: list[Text] = [*pack.rulesets]
    editions += [_("borrows {id}", id=pack.borrows)] if pack.borrows else []
    return [pack.id, pack.name, pack.version, KINDS[pack.kind], joined(editions), origin]
