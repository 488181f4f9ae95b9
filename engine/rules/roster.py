"""The characters at a table, and the names by which people call them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.base.names import fold
from dplus.dice.sources import DiceSource, RandomDice, ScriptedDice
from dplus.packs.lookup import match, remedy
from dplus.rules.actions.base import Action, Given, perform
from dplus.rules.character import Character, from_profile
from dplus.rules.game import Game

MOST_SPAWNED = 100
_COUNTED = re.compile(r"([0-9]{1,9})\s*[x×*]?\s+(.+)")


def ready_made(game: Game, typed: str) -> Character | None:
    """The pack's NPC or archetype with that id or name."""
    if npc := match(game.content.npcs, typed):
        return from_profile(npc, "npc", game.blank_character())
    if archetype := match(game.content.archetypes, typed):
        return from_profile(archetype, "pc", game.blank_character())
    return None


def _singulars(typed: str) -> Iterator[str]:
    """What an English or French plural may be the plural of."""
    yield typed
    words = fold(typed)
    for ending, singular in (("s", ""), ("x", ""), ("es", ""), ("ies", "y"), ("men", "man")):
        yield re.sub(rf"{ending}\b", singular, words, count=1)
        yield re.sub(rf"{ending}\b", singular, words)
    yield from (re.sub(r"ves\b", "f", words), re.sub(r"aux\b", "al", words))


def as_dice(dice: DiceSource | Sequence[int] | None) -> DiceSource:
    if dice is None:
        return RandomDice()
    return dice if isinstance(dice, DiceSource) else ScriptedDice(dice)


class Roster:
    """Characters who keep what happens to them from one action to the next, in memory.

    A name that is not here yet brings in the pack's NPC or archetype of that name.
    """

    def __init__(self, game: Game, characters: Iterable[Character] = ()) -> None:
        self.game = game
        self.characters: dict[str, Character] = {}
        for character in characters:
            self.add(character)

    def add(self, character: Character, *, numbered: bool = False) -> Character:
        """Seat a character. A name that is taken gets a number."""
        taken = set(map(fold, self.characters))
        if numbered or fold(character.name) in taken:
            names = (f"{character.name} {number}" for number in count(1 if numbered else 2))
            character = replace(character, name=next(it for it in names if fold(it) not in taken))
        self.characters[character.name] = character
        return character

    def spawn(self, typed: str) -> list[Character]:
        """Seat new NPCs or archetypes: "bandit", or "3 bandits"."""
        if (single := self._newcomer(typed)) is not None:
            return [self.add(single)]
        counted = _COUNTED.fullmatch(typed.strip())
        number, name = (int(counted[1]), counted[2]) if counted else (1, typed)
        model = next(filter(None, map(self._newcomer, _singulars(name))), None) if counted else None
        if model is None and (here := self.find(name)):
            raise DplusError(
                _("{who} is already here. Name an NPC or an archetype to bring in.", who=here.name)
            )
        if model is None:
            raise self._nobody(name)
        if not 1 <= number <= MOST_SPAWNED:
            raise DplusError(_("Bring in from 1 to {limit} at a time.", limit=MOST_SPAWNED))
        return [self.add(model, numbered=number > 1) for _copy in range(number)]

    def find(self, typed: str) -> Character | None:
        """The one already here with that name, in any case, with or without accents."""
        if typed in self.characters:
            return self.characters[typed]
        wanted = fold(typed)
        return next((it for name, it in self.characters.items() if fold(name) == wanted), None)

    def character(self, typed: str) -> Character:
        """The one here with that name, else the pack's NPC or archetype, who then stays."""
        if found := self.find(typed):
            return found
        if (newcomer := self._newcomer(typed)) is None:
            raise self._nobody(typed)
        return self.find(newcomer.name) or self.add(newcomer)

    def prepare(self, action: Action[Given]) -> tuple[Action[Given], list[Character]]:
        """The action with exact names, and those whom it involves."""
        exact = action.with_names(self._namer(action.REFLEXIVE))
        return exact, [self.characters[name] for name in dict.fromkeys(exact.names())]

    def perform(
        self, action: Action[Given], dice: DiceSource | Sequence[int] | None = None
    ) -> Given:
        """Play an action with fair dice, or with the faces given. A refusal changes nothing."""
        before = dict(self.characters)
        try:
            result = perform(self.game, *self.prepare(action), as_dice(dice))
        except BaseException:
            self.characters = before
            raise
        self.characters.update(result.characters)
        return result

    def _newcomer(self, typed: str) -> Character | None:
        return ready_made(self.game, typed)

    def _namer(self, reflexive: bool) -> Callable[[str, str], list[str]]:
        """Within one action, an NPC named twice is two of them."""
        named: set[str] = set()

        def exact(field: str, typed: str) -> list[str]:
            if field not in ("who", "other") and _COUNTED.match(typed) and not self.find(typed):
                found = self.spawn(typed)
            else:
                found = [self.character(typed)]
            if found[0].name in named:
                if (twin := self._newcomer(typed)) is None:
                    raise DplusError(_("{who} is named twice. Name them once.", who=found[0].name))
                found = [self.add(twin)]
            if not (reflexive and field == "who"):
                named.update(it.name for it in found)
            return [it.name for it in found]

        return exact

    def _nobody(self, typed: str) -> DplusError:
        content = self.game.content
        known = {**self.characters, **content.npcs, **content.archetypes}
        return DplusError(
            _(
                "There is no character, NPC or archetype “{typed}”. {remedy}",
                typed=typed,
                remedy=remedy(typed, known),
            )
        )
