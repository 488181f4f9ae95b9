"""The engine's remedies name commands. Here they name a screen's control, or the API's action."""

from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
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
    "dplus campaign restore --campaign": Remedy(
        _("Bring it back from its backups, on the start screen.")
    ),
    "Name a file that “dplus campaign new”": Remedy(
        _("Go back to a copy of it, or import its last export.")
    ),
    "start it with: dplus campaign new": Remedy(
        _("Go back to a copy of it, or import its last export.")
    ),
    "is not the export of a campaign": Remedy(
        _(
            "{file} is not the export of a campaign. "
            "A character’s file is imported under Characters."
        )
    ),
    "{pack} (id {id})": Remedy(Message("{pack}")),
    "dplus character convert": Remedy(
        _("{who} is made for another game. Import their file under Characters, to convert it.")
    ),
    "Zip it with dplus pack build": Remedy(
        _("This has a password or an unusual compression. Zip it again, without either.")
    ),
    'add kind = "npc"': Remedy(
        _("Only an NPC has a maximum of their own. Clear it, or make them an NPC.")
    ),
    "under [[advances]]": Remedy(_("Set it back, or buy it with XP on their sheet.")),
    "declared under [invented]": Remedy(_("There is no skill “{typed}”. {remedy}")),
    "A PDF needs typst": Remedy(
        _("This dplus cannot make PDFs. Press “Print”, and have the browser save that as a PDF.")
    ),
}


def reworded(error: DplusError, *, for_api: bool) -> DplusError:
    problems = (replace(it, message=_reword(it.message, for_api)) for it in error.problems)
    return DplusError(_reword(error.message, for_api), problems)


def on_screen(value: object) -> object:
    """For all that a template prints: a warning or a fault may name a command too."""
    return _reword(value, False) if isinstance(value, Message | Joined) else value


def _reword(text: Text, for_api: bool) -> Text:
    if isinstance(text, Joined):
        return Joined(tuple(_reword(it, for_api) for it in text.items), text.separator)
    if not isinstance(text, Message) or not (text.values or _remedy(text.template)):
        return text
    remedy = _remedy(text.template)
    better = (remedy and (remedy.by_api if for_api else remedy.on_screen)) or text
    values = tuple((key, _value(key, it, text.template, for_api)) for key, it in text.values)
    return Message(better.template, values, better.plural, better.translations)


def _value(key: str, value: Text | int, template: str, for_api: bool) -> Text | int:
    """A screen names a file without its folder, unless it is in a command to be typed."""
    if key == "file" and isinstance(value, str) and not for_api and " trust " not in template:
        return PurePath(value).name
    return value if isinstance(value, int) else _reword(value, for_api)


@lru_cache(maxsize=4096)
def _remedy(template: str) -> Remedy | None:
    return next((it for words, it in REMEDIES.items() if words in template), None)
