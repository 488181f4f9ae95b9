"""The menus of a preview. Each is named by its member's number, which outlasts a new name."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.campaign.moving.conversion_report import Conversion, Fate
from dplus.campaign.moving.previews import Preview
from dplus.campaign.moving.sheet_capacity import DECLARED
from dplus.campaign.view import CampaignView
from dplus.web.forms import Fields

_CHOICE = "choice."
Plan = Callable[[dict[str, str]], Preview]


class Menu(NamedTuple):
    """`proposed` is the entry's fate with no choice made. With no `field`, it cannot be changed."""

    fate: Fate
    proposed: Fate
    field: str
    chosen: str


class Shown(NamedTuple):
    preview: Preview
    # By each member's number.
    people: dict[int, tuple[Conversion, list[Menu]]]
    # Why some choices are left out.
    dropped: list[Text]


def read_choices(view: CampaignView, form: Fields) -> dict[str, str]:
    names = {f"#{number}": view.name_of(number) for number in view.members}
    typed = (
        (name.removeprefix(_CHOICE).rpartition(":"), value)
        for name, value in form.items
        if name.startswith(_CHOICE) and value
    )
    return {f"{names.get(who, who)}{colon}{entry}": value for (who, colon, entry), value in typed}


def shown(view: CampaignView, form: Fields, plan: Plan) -> Shown:
    """A choice that the campaign has outgrown does not take the others with it."""
    proposed, asked = plan({}), read_choices(view, form)
    keys = {fate.key for it in proposed.characters for fate in it.fates}
    choices = {key: value for key, value in asked.items() if key in keys}
    dropped: list[Text] = []
    if choices != asked:
        dropped.append(_("An entry that you had chosen for has left its sheet since."))
    preview = _together(plan, choices) if choices else proposed
    if preview is None:
        preview, wanted, choices = proposed, choices, {}
        for key, value in wanted.items():
            try:
                preview = plan(choices | {key: value})
                choices[key] = value
            except DplusError as error:
                dropped.append(_("One choice is left out. {why}", why=error.message))
    people = {
        number: (it, list(_menus(number, it, first, choices)))
        for number, it, first in zip(
            view.members, preview.characters, proposed.characters, strict=False
        )
    }
    return Shown(preview, people, dropped)


def _together(plan: Plan, choices: dict[str, str]) -> Preview | None:
    with suppress(DplusError):
        return plan(choices)
    return None


def _menus(
    number: int, conversion: Conversion, proposed: Conversion, choices: dict[str, str]
) -> Iterator[Menu]:
    asleep = {fate.key for fate in conversion.fates if fate.was_dormant}
    for fate, first in zip(conversion.fates, proposed.fates, strict=True):
        # Of two entries with one id, a choice goes to the dormant one.
        is_meant = fate.was_dormant or fate.key not in asleep
        can_change = (
            is_meant and fate.section in DECLARED and (fate.after or first.after or fate.candidates)
        )
        field = f"{_CHOICE}#{number}:{fate.section}.{fate.before.id}" if can_change else ""
        yield Menu(fate, first, field, choices.get(fate.key, "") if field else "")
