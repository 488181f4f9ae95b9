"""Finding a member by number, and letting a sheet into the cast."""

from collections.abc import Mapping, Sequence
from typing import Any

from dplus.base.errors import DplusError, Problem, errors_in
from dplus.base.i18n import _
from dplus.campaign.actions.members import AddCharacter, EditCharacter
from dplus.campaign.state import Member
from dplus.web import forms
from dplus.web.forms import Fields
from dplus.web.opened import Opened
from dplus.web.site import NotFound


def member_of(opened: Opened, number: int) -> Member:
    if (member := opened.view.members.get(number)) is None:
        raise NotFound(_("This character is not in the campaign. Pick one from the list."))
    return member


def admit(
    opened: Opened,
    form: Fields,
    data: Mapping[str, Any],
    problems: Sequence[Problem],
    number: int | None = None,
) -> int:
    """Add a character, or replace the sheet of that member. Gives their number."""
    view, force = opened.view, bool(form.text("force"))
    name = form.text("name") or str(data.get("name", ""))
    # The action refuses this too, but knows no file, and so no line.
    if errors_in(problems) and not force and form.number("revision", -1) == view.revision:
        message = _("{who} is not legal here. Mend that, or tick “Allow anyway”.", who=name)
        raise DplusError(message, problems)
    if number is not None:
        edit = EditCharacter(view.name_of(number), character=data, force=force)
        forms.perform(opened, form, edit)
        return number
    event = forms.perform(opened, form, AddCharacter(data, name=name, force=force))
    return opened.campaign.view().number_of(event.facts["names"][0]) or 0
