"""dplus character show"""

from dplus.base.i18n import _
from dplus.cli.characters.sheet import show_sheet
from dplus.cli.command import Reply, command
from dplus.cli.options import Who
from dplus.cli.table import TableOptions, open_table
from dplus.rules.overview import overview


@command(_("Show a character’s sheet."), example="dplus character show anne.toml")
def show(who: Who, where: TableOptions) -> Reply:
    table = open_table(where, [who])
    character = table.character(who)
    return Reply(
        overview(table.game, character),
        lambda console: show_sheet(console, table.game, character),
        warnings=table.warnings,
    )
