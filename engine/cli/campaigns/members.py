"""dplus campaign add, spawn, edit, retire and recall"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.cli.campaigns.replies import Member, Members, act, counted, own_campaign
from dplus.cli.command import Reply, UsageError, command
from dplus.cli.parameters import Argument, Option
from dplus.cli.table import TableOptions
from dplus.table.table import names_a_file

if TYPE_CHECKING:
    from dplus.campaign.draft import CampaignAction

Name = Annotated[str | None, Option("--name", _("Their name in the campaign."), "NAME")]
Force = Annotated[bool, Option("--force", _("Allow a character who is not legal."))]


def _from_file(
    path: Path, where: TableOptions, action: Callable[[dict[str, Any]], "CampaignAction"]
) -> Reply:
    """Play an action on the data of a character file, whose faults are given their lines."""
    from dplus.rules.character_file import read_character_file
    from dplus.rules.character_file.resolving import Resolver

    campaign, file = own_campaign(where), read_character_file(path)
    data = file.document.data | ({"ruleset": where.ruleset} if where.ruleset else {})
    try:
        return act(campaign, action(data))
    except DplusError as error:
        if not error.problems:
            raise
        resolver = Resolver(file.document, file.values, campaign.view().content)
        raise DplusError(error.message, resolver.placed(error.problems)) from error


@command(_("Add a character to the cast."), example="dplus campaign add ada.toml")
def add(
    source: Annotated[
        str, Argument("CHARACTER_FILE", _("A character file, or the id of an archetype or NPC."))
    ],
    where: TableOptions,
    name: Name = None,
    force: Force = False,
) -> Reply:
    from dplus.campaign.actions.members import AddCharacter, Spawn

    if not (names_a_file(source) or Path(source).is_file()):
        return act(own_campaign(where), Spawn(source, name=name))
    return _from_file(Path(source), where, lambda it: AddCharacter(it, name=name, force=force))


@command(_("Add NPCs of the pack to the cast."), example="dplus campaign spawn 3 bandits")
def spawn(
    who: Annotated[list[str], Argument("NPC", _("An id or a name, with or without a number."))],
    where: TableOptions,
    name: Name = None,
) -> Reply:
    from dplus.campaign.actions.members import Spawn

    return act(own_campaign(where), Spawn(counted(who), name=name))


@command(
    _("Rename or describe a member of the cast, or replace their sheet."),
    example='dplus campaign edit "Bandit 1" --name Slim',
)
def edit(
    who: Member,
    where: TableOptions,
    name: Name = None,
    description: Annotated[str | None, Option("--description", _("Who they are."), "TEXT")] = None,
    notes: Annotated[
        str | None,
        Option("--notes", _("Notes that print on their sheet, for their player to read."), "TEXT"),
    ] = None,
    sheet: Annotated[
        Path | None, Option("--from", _("Take their sheet from this character file."), "FILE")
    ] = None,
    force: Force = False,
) -> Reply:
    from dplus.campaign.actions.members import EditCharacter

    def action(data: dict[str, Any] | None) -> EditCharacter:
        return EditCharacter(
            who, character=data, name=name, description=description, notes=notes, force=force
        )

    if sheet is not None:
        return _from_file(sheet, where, action)
    if (name, description, notes) == (None, None, None):
        raise UsageError(_("Say what to change, with --name, --description, --notes or --from."))
    return act(own_campaign(where), action(None))


@command(
    _("Take characters out of play. Their sheets are kept."),
    example='dplus campaign retire "Bandit 1" "Bandit 2"',
)
def retire(who: Members, where: TableOptions) -> Reply:
    from dplus.campaign.actions.retiring import Retire

    return act(own_campaign(where), Retire(tuple(who)))


@command(_("Bring retired characters back."), example='dplus campaign recall "Bandit 1"')
def recall(who: Members, where: TableOptions) -> Reply:
    from dplus.campaign.actions.retiring import Recall

    return act(own_campaign(where), Recall(tuple(who)))
