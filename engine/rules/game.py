"""A game: the content of its packs, and their code."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.packs.content import Content, Setting
from dplus.packs.entries import OptionValue, Skill
from dplus.packs.later_options import RulesInForce
from dplus.packs.library import Library
from dplus.packs.loading import load_content
from dplus.rules.character import Character
from dplus.rules.state import Pools

# Each option's id, to its value in this game.
Rules = Mapping[str, Any]


class Game:
    """A universe, an edition and house rules, ready to play."""

    def __init__(self, content: Content) -> None:
        # The hook specs are annotated with this class, so they can only be imported after it.
        from dplus.rules.hooks.loading import load_plugins
        from dplus.rules.hooks.verbs import load_verbs

        self.content = content
        self.rules: Rules = MappingProxyType(RulesInForce(content))
        self.plugins = load_plugins(content.packs)
        self.verbs = load_verbs(self)

    def ask(self, hook: str, **offered: object) -> Any:
        """The first answer to a hook, or the list of all answers, as the hook is specified."""
        caller = getattr(self.plugins.hook, hook)
        answer = caller(game=self, rules=self.rules, **offered)
        if answer is None:
            raise DplusError(
                _(
                    "No pack answers the hook {hook}. The edition {ruleset} must implement it.",
                    hook=hook,
                    ruleset=self.content.ruleset.id,
                )
            )
        return answer

    @cached_property
    def skills(self) -> Mapping[str, Skill]:
        """Skills and schools, which share one namespace."""
        return ChainMap(self.content.skills, self.content.schools)  # type: ignore[arg-type]

    def term(self, id: str) -> Text:
        """The game's own word for a pool, a characteristic, a level or a difficulty."""
        entry = self.content.terms.get(id)
        return entry.name if entry else id.replace("_", " ")

    def power_tiers(self, character: Character) -> list[int]:
        """The tier of each of their powers that this game knows."""
        powers = self.content.powers
        return [powers[id].tier for id in character.powers if id in powers]

    def pools(self, character: Character) -> Pools:
        derived: Pools = self.ask("derive_pools", character=character)
        return Pools(
            derived.life if character.life is None else character.life,
            derived.will if character.will is None else character.will,
        )

    def blank_character(self, name: str = "") -> Character:
        content = self.content
        return Character(
            name=name,
            universe=content.universe.id,
            ruleset=content.ruleset.id,
            house_rules=tuple(pack.id for pack in content.house_rules),
            characteristics={},
        )


def load_game(
    universe: str,
    ruleset: str | None = None,
    *,
    house_rules: Iterable[str] = (),
    options: Mapping[str, OptionValue] | None = None,
    packs: Iterable[str | PathLike[str]] = (),
) -> Game:
    """Load a game from the installed packs, and from the folders in `packs`."""
    setting = Setting(universe, ruleset, tuple(house_rules), dict(options or {}))
    return Game(load_content(setting, Library([Path(folder) for folder in packs])))
