"""The flags that describe a new character."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import _
from dplus.cli.framework.command import UsageError
from dplus.cli.framework.parameters import Option
from dplus.packs.lookup import find
from dplus.packs.schema.entries import CHARACTERISTICS
from dplus.packs.schema.values import parse_new_name
from dplus.rules.character.character import Character, from_profile
from dplus.rules.game import Game

Word = str | None
Words = list[str] | None
# A flag, the change that it makes, and that change's two arguments.
Request = tuple[str, Callable[[Game, Character, str, str], Character], str, str]


@dataclass(frozen=True)
class CharacterFlags:
    name: Annotated[Word, Option("--name", _("The character’s name."), "NAME")] = None
    archetype: Annotated[
        Word, Option("--archetype", _("Start from one of the universe’s archetypes."), "ID")
    ] = None
    physique: Annotated[Word, Option("--physique", _("The physique die."), "DIE")] = None
    social: Annotated[Word, Option("--social", _("The social die."), "DIE")] = None
    mental: Annotated[Word, Option("--mental", _("The mental die."), "DIE")] = None
    skills: Annotated[
        Words, Option("--skill", _("A skill, with a level or a bonus. 0 removes it."), "ID=LEVEL")
    ] = None
    invented: Annotated[
        Words, Option("--invent", _("Declare a skill of your own."), "NAME=CHARACTERISTIC")
    ] = None
    powers: Annotated[Words, Option("--power", _("Add a power."), "ID")] = None
    traits: Annotated[Words, Option("--trait", _("Add a trait, such as a species."), "ID")] = None
    trades: Annotated[
        Words, Option("--trade", _("Trade a slot for life or will."), "POOL=GAIN")
    ] = None
    choices: Annotated[
        Words, Option("--choice", _("Answer a question of this game."), "ID=ANSWER")
    ] = None
    weapons: Annotated[Words, Option("--weapon", _("Add a weapon."), "ID")] = None
    items: Annotated[Words, Option("--item", _("Add an item."), "ID")] = None
    description: Annotated[Word, Option("--description", _("Who they are."), "TEXT")] = None
    npc: Annotated[bool, Option("--npc", _("Make an NPC, free of the creation rules."))] = False

    def character(self, game: Game) -> Character:
        """As much of the character as the flags say. Every bad flag is reported at once."""
        from dplus.cli.characters import edits

        character = game.blank_character()
        if self.archetype is not None:
            profile = find(
                game.content.archetypes, self.archetype, game.content.schema["archetypes"].noun
            )
            character = from_profile(profile, "pc", character)
            character = edits.without_rivals(game, character, self.traits or ())
        character = replace(
            character,
            name=parse_new_name(self.name) if self.name and self.name.strip() else character.name,
            description=character.description if self.description is None else self.description,
            kind="npc" if self.npc else "pc",
        )
        problems: list[Problem] = []
        for flag, change, first, second in self._requests():
            try:
                character = change(game, character, first, second)
            except DplusError as error:
                problems += error.problems or [Problem(error.message, field=flag)]
        if problems:
            raise DplusError(_("No character was written."), problems)
        return character

    def _requests(self) -> Iterator[Request]:
        from dplus.cli.characters import edits

        for id in CHARACTERISTICS:
            if (die := getattr(self, id)) is not None:
                yield f"--{id}", edits.with_die, id, die
        for flag, change, pairs, example in (
            ("--choice", edits.with_choice, self.choices, "ID=ANSWER"),
            ("--invent", edits.with_invented, self.invented, "Knots=mental"),
            ("--skill", edits.with_skill, self.skills, "dodge=good"),
            ("--trade", edits.with_trade, self.trades, "life=2"),
        ):
            for pair in pairs or ():
                key, equals, value = pair.rpartition("=")
                if not equals:
                    message = _("Write it like this: {flag} {example}", flag=flag, example=example)
                    raise UsageError(message)
                yield flag, change, key.strip(), value.strip()
        for section in ("traits", "powers", "weapons", "items"):
            for word in getattr(self, section) or ():
                yield f"--{section.removesuffix('s')}", edits.with_belonging, section, word
