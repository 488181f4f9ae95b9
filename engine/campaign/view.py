"""A campaign at one revision, to read."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dplus.base.errors import PluginError
from dplus.campaign.cast import CastRoster
from dplus.campaign.pinning import PinnedGame
from dplus.campaign.sealed import SealedGame
from dplus.campaign.state import CampaignState, Encounter
from dplus.packs.content import Content, Setting
from dplus.rules.game import Game
from dplus.rules.overview import overview


@dataclass(frozen=True, kw_only=True)
class CampaignView(CampaignState):
    """Everything here was read in one transaction, and no later action changes it."""

    revision: int
    can_undo: bool
    can_redo: bool
    pinned: PinnedGame

    @property
    def content(self) -> Content:
        return self.pinned.content

    @property
    def game(self) -> Game:
        """Raises DplusError while some of its code is not trusted."""
        return self.pinned.game

    @cached_property
    def readable_game(self) -> Game:
        """The game or, if its code may not run or will not load, enough of it to show the cast."""
        try:
            if (obstacle := self.pinned.obstacle()) is None:
                return self.game
        except PluginError as error:
            obstacle = error.message
        return SealedGame(self.content, self.members.values(), obstacle)

    def roster(self, game: Game | None = None) -> CastRoster:
        """A copy of the cast, for odds, perhaps under another game. Nothing is saved."""
        return CastRoster(game or self.game, self, own=self.game)

    def to_json(self) -> dict[str, Any]:
        game = self.readable_game
        return {
            **setting_json(self.setting),
            "aside": {
                "house_rules": list(self.aside.house_rules),
                "options": dict(self.aside.options),
            },
            "packs": {pack.id: pack.version for pack in self.content.packs},
            "untrusted": [pack.id for pack in self.pinned.untrusted()],
            "revision": self.revision,
            "clock": {**self.clock._asdict(), "day": self.clock.day},
            "characters": {name: overview(game, it) for name, it in self.characters.items()},
            "retired": list(self.retired),
            "encounter": self._encounter_json(self.encounter) if self.encounter else None,
        }

    def _encounter_json(self, encounter: Encounter) -> dict[str, Any]:
        name = self.name_of
        return {
            "round": encounter.round,
            "order": [list(map(name, step)) for step in encounter.order],
            "initiative": {
                name(number): score
                for number, score in encounter.initiative.items()
                if number not in encounter.away
            },
            "turn": list(map(name, encounter.now)),
            "acted": [name(number) for number in encounter.acted if number in encounter.now],
            "held": [name(held.actor) for held in encounter.held],
            "dodges": {
                name(number): self.members[number].character.state.dodges
                for number in encounter.fighters
            },
        }


def setting_json(setting: Setting) -> dict[str, Any]:
    return {
        "universe": setting.universe,
        "ruleset": setting.ruleset,
        "house_rules": list(setting.house_rules),
        "options": dict(setting.options),
    }
