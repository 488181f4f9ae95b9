"""The engine's remedies name commands. Here they name a screen's control, or the API's action."""

from dataclasses import replace
from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import Joined, Message, Text, _


class Remedy(NamedTuple):
    """Each replaces the whole message, and may use its fields."""

    on_screen: Message
    by_api: Message | None = None


# By words that the engine's own message holds.
REMEDIES = {
    "dplus campaign recall": Remedy(
        _("{who} is retired. Press “Bring back”, under Characters."),
        _("{who} is retired. Bring them back with the action recall."),
    ),
    "allow it with --force": Remedy(
        _("{who} is not legal here. Mend that, or tick “Allow anyway”."),
        _("{who} is not legal here. Mend that, or set force to true."),
    ),
    "dplus campaign edit": Remedy(
        _("The cast already has {who}. Give another name."),
        _("The cast already has {who}. Give another name, or use the action edit_character."),
    ),
    "dplus combat start": Remedy(
        _("No fight is under way. Press “Start a fight”, under Play."),
        _("No fight is under way. Start one with the action start_combat."),
    ),
    "dplus combat end": Remedy(
        _("A fight is under way. Press “End the fight” first, under Play."),
        _("A fight is under way. End it first, with the action end_combat."),
    ),
    "dplus combat next": Remedy(
        _("Some results of this step have yet to land. Press “Next turn” first, under Play."),
        _("Some results of this step have yet to land. Send the action next_turn first."),
    ),
    "overrule their life": Remedy(
        _("{who} is dead. To bring them back, set their life under “Conditions, gear…”."),
        _("{who} is dead. To bring them back, set their life with the action overrule."),
    ),
    "replace it with --force": Remedy(
        _(
            "{id} {version} is already installed, with other content. "
            "Tick “Replace an installed copy of the same version” to replace it."
        )
    ),
    "To add one: dplus pack install": Remedy(
        _("There is no {noun} “{typed}”. {remedy} To add one, install its zip under Settings.")
    ),
    "Install it with dplus pack install": Remedy(
        _("{pack} needs {needed}, which is not installed. Install its zip first, under Settings.")
    ),
    "start a pack with: dplus pack new": Remedy(_("Choose a zip that holds a pack.")),
}


def reworded(error: DplusError, *, for_api: bool) -> DplusError:
    def reword(text: Text) -> Text:
        if isinstance(text, Joined):
            return replace(text, items=tuple(map(reword, text.items)))
        if not isinstance(text, Message):
            return text
        values = tuple((key, it if isinstance(it, int) else reword(it)) for key, it in text.values)
        remedy = next((it for words, it in REMEDIES.items() if words in text.template), None)
        better = remedy and (remedy.by_api if for_api else remedy.on_screen)
        return replace(better or text, values=values)

    problems = (replace(it, message=reword(it.message)) for it in error.problems)
    return DplusError(reword(error.message), problems)
