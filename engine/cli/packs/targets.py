"""The pack that a command is about, and the game in which to look at it."""

from typing import Annotated

from dplus.base.errors import errors_in
from dplus.base.i18n import _
from dplus.cli.framework.parameters import Argument
from dplus.cli.options import RulesOptions
from dplus.packs.content import Setting
from dplus.packs.library.library import Library, locate
from dplus.packs.sources.header import pack_has_errors

Target = Annotated[str, Argument("PACK", _("A pack’s folder or zip, or the id of a pack."))]


def game_of(typed: str, rules: RulesOptions) -> tuple[str, Setting, Library]:
    """The pack's id, the smallest game that has it, and where that game's packs are."""
    from dplus.packs.checking import setting_for
    from dplus.packs.library.catalog import Catalog, read_head

    library = rules.library()
    source = locate(typed, library)
    head, problems = read_head(source)
    if head is None or errors_in(problems):
        raise pack_has_errors(source.location, problems)
    library = Library.pinned([source], library)
    smallest = setting_for(head, Catalog(library), rules.ruleset)
    return head.id, rules.choice().on_top_of(smallest, library), library
