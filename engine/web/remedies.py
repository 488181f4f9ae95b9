"""The web's wording of each remedy: a screen's control, or the API's action.

Each replaces the whole message, and may use its fields. One that is absent reads as in a terminal.
"""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from pathlib import PurePath

from dplus.base.errors import DplusError
from dplus.base.i18n import Joined, Message, Text, _
from dplus.base.remedies import Remedy

Wording = Mapping[Enum | None, Message]

ON_SCREEN: Wording = {
    Remedy.RECALL: _("{who} is retired. Press “Bring back”, under Characters."),
    Remedy.REVIVE: _(
        "{who} is {dead}. To bring them back, set their life under “Conditions, gear…”."
    ),
    Remedy.START_FIGHT: _("No fight is under way. Press “Start a fight”, under Play."),
    Remedy.END_FIGHT: _("A fight is under way. Press “End the fight” first, under Play."),
    Remedy.END_STEP: _(
        "Some results of this step have yet to land. Press “Next turn” first, under Play."
    ),
    Remedy.RULE_PRICE: _("{entry} has no price. Fill in “Agreed price”."),
    Remedy.NAME_CURRENCY: _("This game has no currency, so nothing is bought or sold."),
    Remedy.ALLOW_ILLEGAL: _("{who} is not legal here. Mend that, or tick “Allow anyway”."),
    Remedy.RENAME: _("The cast already has {who}. Give another name."),
    Remedy.ROLL_QUESTION: _("“{question}” has not been rolled. Roll it in the builder."),
    Remedy.CONVERT: _(
        "{who} is made for another game. Import their file under Characters, to convert it."
    ),
    Remedy.MAKE_NPC: _("Only an NPC has a maximum of their own. Clear it, or make them an NPC."),
    Remedy.RECORD_PURCHASE: _("Set it back, or buy it with XP on their sheet."),
    Remedy.INVENT_SKILL: _("There is no skill “{typed}”. {remedy}"),
    Remedy.RESTORE_BACKUP: _("Bring it back from its backups, on the start screen."),
    Remedy.NEW_CAMPAIGN: _("Go back to a copy of it, or import its last export."),
    Remedy.NAME_CAMPAIGN: _("Go back to a copy of it, or import its last export."),
    Remedy.ADD_CHARACTER: _(
        "{file} is not the export of a campaign. A character’s file is imported under Characters."
    ),
    Remedy.PACK_WITH_ID: Message("{pack}"),
    Remedy.INSTALL_PACK: _(
        "There is no {noun} “{typed}”. {remedy} To add one, install its zip under Settings."
    ),
    Remedy.INSTALL_BASE: _(
        "{pack} needs {needed}, which is not installed. Install its zip first, under Settings."
    ),
    Remedy.REPLACE_PACK: _(
        "{id} {version} is already installed, with other content. "
        "Tick “Replace an installed copy of the same version” to replace it."
    ),
    Remedy.NEW_PACK: _("Choose a zip that holds a pack."),
    Remedy.ZIP_AGAIN: _(
        "This has a password or an unusual compression. Zip it again, without either."
    ),
    Remedy.INSTALL_TYPST: _(
        "This dplus cannot make PDFs. Press “Print”, and have the browser save that as a PDF."
    ),
}
BY_API: Wording = {
    Remedy.RECALL: _("{who} is retired. Bring them back with the action recall."),
    Remedy.REVIVE: _(
        "{who} is {dead}. To bring them back, set their life with the action overrule."
    ),
    Remedy.START_FIGHT: _("No fight is under way. Start one with the action start_combat."),
    Remedy.END_FIGHT: _("A fight is under way. End it first, with the action end_combat."),
    Remedy.END_STEP: _(
        "Some results of this step have yet to land. Send the action next_turn first."
    ),
    Remedy.RULE_PRICE: _("{entry} has no price. Rule one with the field price."),
    Remedy.NAME_CURRENCY: _(
        "This game has no currency. Set the option currency with the action change_rules."
    ),
    Remedy.ALLOW_ILLEGAL: _("{who} is not legal here. Mend that, or set force to true."),
    Remedy.RENAME: _(
        "The cast already has {who}. Give another name, or use the action edit_character."
    ),
}
# Only a terminal can trust code, and its reader needs the whole path.
_IN_A_TERMINAL = (Remedy.TRUST_PACK, Remedy.TRUST_CAMPAIGN)


def reworded(error: DplusError, wording: Wording) -> DplusError:
    problems = (replace(it, message=_reword(it.message, wording)) for it in error.problems)
    return DplusError(_reword(error.message, wording), problems)


def on_screen(value: object) -> object:
    """For all that a template prints: a warning or a fault may have a remedy too."""
    return _reword(value, ON_SCREEN) if isinstance(value, (Message, Joined)) else value


def _reword(text: Text, wording: Wording) -> Text:
    if isinstance(text, Joined):
        return Joined(tuple(_reword(it, wording) for it in text.items), text.separator)
    if not isinstance(text, Message) or not (text.values or text.remedy):
        return text
    better = wording.get(text.remedy, text)
    values = tuple((key, _value(key, it, text, wording)) for key, it in text.values)
    return Message(better.template, values, better.plural, better.translations, better.remedy)


def _value(key: str, value: Text | int, text: Message, wording: Wording) -> Text | int:
    """A screen names a file without its folder."""
    if key == "file" and isinstance(value, str) and wording is not BY_API:
        return value if text.remedy in _IN_A_TERMINAL else PurePath(value).name
    return value if isinstance(value, int) else _reword(value, wording)
