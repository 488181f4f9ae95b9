"""dplus pack book, dplus pack screen and dplus character sheet"""

from typing import Annotated

from dplus.base.errors import Problem
from dplus.base.i18n import _
from dplus.cli.command import Reply, UsageError, command
from dplus.cli.options import RulesOptions
from dplus.cli.packs.targets import Target, game_of
from dplus.cli.paper.output import Printing
from dplus.cli.parameters import Argument, Option
from dplus.cli.table import TableOptions, open_table
from dplus.packs.loading import load_content
from dplus.rules.game import Game


@command(
    _("Typeset a pack as a booklet, in HTML or PDF."),
    example="dplus pack book western --output western.pdf",
)
def book(
    target: Target,
    printing: Printing,
    rules: RulesOptions,
    for_players: Annotated[
        bool, Option("--players", _("Leave out the bestiary and the scenarios."))
    ] = False,
) -> Reply:
    from dplus.publish.paper import books

    id, setting, library = game_of(target, rules)
    content = load_content(setting, library)
    pack = next(it for it in content.packs if it.id == id)
    caveat = books.without_code(content)
    document = books.book(content, pack, printing.paper, for_players=for_players)
    warning = _("{caveat} To have them, read the code, then run: dplus pack trust", caveat=caveat)
    return printing.write(document, [Problem(warning, "warning")] if caveat else [])


@command(
    _("Print a GM screen: the rules in force and the odds, on one page."),
    example="dplus pack screen western --house-rule criticals --output screen.pdf",
)
def screen(
    printing: Printing,
    where: TableOptions,
    target: Annotated[
        str | None,
        Argument("PACK", _("A pack’s folder, zip or id. By default, the campaign’s game.")),
    ] = None,
) -> Reply:
    from dplus.publish.paper import screens

    if target is None:
        game = _chosen_game(where)
    elif where.campaign or where.universe:
        raise UsageError(_("PACK already chooses the game. Leave out --campaign and --universe."))
    else:
        _id, setting, library = game_of(target, where)
        game = Game(load_content(setting, library))
    return printing.write(screens.screen(game, printing.paper))


@command(
    _("Print a character’s sheet on one page, in HTML or PDF."),
    example="dplus character sheet anne.toml --output anne.pdf",
)
def sheet(
    printing: Printing,
    where: TableOptions,
    who: Annotated[
        str | None,
        Argument("WHO", _("A character file, a name in the campaign, or an NPC or archetype.")),
    ] = None,
    blank: Annotated[bool, Option("--blank", _("An empty sheet, to fill in by hand."))] = False,
) -> Reply:
    from dplus.publish.paper import sheets

    if who is None:
        if not blank:
            raise UsageError(_("Name a character, or add --blank for an empty sheet."))
        return printing.write(sheets.sheet(_chosen_game(where), None, printing.paper))
    table = open_table(where, [who])
    character = table.character(who)
    document = sheets.sheet(table.game, None if blank else character, printing.paper)
    return printing.write(document, [*table.warnings, *sheets.abridgement(document)])


def _chosen_game(where: TableOptions) -> Game:
    """The campaign's, or the one that the flags name. With neither, the bare edition."""
    return open_table(where, []).game
