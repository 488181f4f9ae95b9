"""What an entry requires, tested before anything is paid or rolled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dplus.base.i18n import Text
from dplus.dice.sources import RandomDice
from dplus.effects.host import Situation
from dplus.effects.tree import Expression
from dplus.packs.schema.entries import CommonAction, Effect, Entry, Spell, Usable
from dplus.rules.character.character import Character, Role
from dplus.rules.game import Game
from dplus.rules.runtime.effect_runs import EffectRun, only_if
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.refusal import Refusal


def unmet(game: Game, character: Character, entry: Entry) -> Text | None:
    """Why they cannot choose or buy it, if its `requires` is false for them."""
    if (requires := getattr(entry, "requires", None)) is None:
        return None
    play = Play(game, [replace(character, role=Role())], RandomDice(0), explain=False)
    for test in _failed(play, play.fighters[0], entry, [requires], ()):
        return only_if(game.content, entry.name, test)
    return None


def is_allowed(play: Play, who: Fighter, entry: Usable, targets: Sequence[Fighter]) -> bool:
    return next(_failed(play, who, entry, _tested_in_play(entry), targets), None) is None


def require_allowed(play: Play, who: Fighter, entry: Usable, targets: Sequence[Fighter]) -> None:
    for test in _failed(play, who, entry, _tested_in_play(entry), targets):
        raise Refusal(who, only_if(play.game.content, entry.name, test))


def _tested_in_play(entry: Usable) -> list[Effect | None]:
    """Nobody chooses a spell or an action beforehand, so its `requires` holds at each use."""
    return [entry.requires if isinstance(entry, Spell | CommonAction) else None, entry.effect]


def _failed(
    play: Play,
    who: Fighter,
    entry: Entry,
    effects: Sequence[Effect | None],
    targets: Sequence[Fighter],
) -> Iterator[Expression]:
    for effect in filter(None, effects):
        for holds, test in effect.program.gates:
            for target in targets or (None,):
                if not holds(EffectRun(play, entry.name, effect, Situation(who, target))):
                    yield test
