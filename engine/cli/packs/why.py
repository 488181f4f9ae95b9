"""dplus pack why"""

from typing import TYPE_CHECKING, Annotated

from rich.console import Console

from dplus.base.i18n import Text, _
from dplus.base.json_data import json_object
from dplus.cli.framework.command import Reply, command
from dplus.cli.framework.parameters import Argument
from dplus.cli.grids import cell, grid
from dplus.cli.options import RulesOptions
from dplus.cli.packs.targets import Target, game_of
from dplus.cli.terminal import say

if TYPE_CHECKING:
    from dplus.packs.provenance import Traced


@command(
    _("Give the pack, file and line behind each field of an entry or an option."),
    example="dplus pack why western damage.lethal",
)
def why(
    target: Target,
    entry: Annotated[str, Argument("ENTRY", _("An id or a name, alone or after its section."))],
    rules: RulesOptions,
) -> Reply:
    from dplus.packs.library.catalog import Catalog
    from dplus.packs.provenance import trace
    from dplus.packs.resolve.resolving import resolve

    _id, setting, library = game_of(target, rules)
    resolution = resolve(setting, Catalog(library))
    traces = trace(resolution, entry)

    def show(console: Console) -> None:
        for index, found in enumerate(traces):
            title = f"{found.entry.name} ({found.section}.{found.entry.id})"
            say(console, "\n" * bool(index) + title, "bold")
            rows = _rows(found.fields, _("by default"), found.lenders)
            rows += _rows(found.in_force, "--option", found.lenders)
            console.print(grid((_("Field"), _("Value"), _("Set by")), rows))

    ruleset = resolution.sound_content().ruleset.id
    entries = [json_object(it) | {"fields": it.fields | it.in_force} for it in traces]
    return Reply({"ruleset": ruleset, "entries": entries}, show)


def _rows(
    fields: "dict[str, Traced]", without_source: Text, lenders: dict[str, str]
) -> list[list[Text]]:
    rows = []
    for name, (value, source) in fields.items():
        place = str(source) if source else without_source
        if name in lenders:
            place = _("{place}, borrowed from {edition}", place=place, edition=lenders[name])
        rows.append([name, cell(value), place])
    return rows
