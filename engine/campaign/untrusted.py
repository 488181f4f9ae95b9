"""Reading characters without running any of their game's code."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import Any

from dplus.base.errors import DplusError
from dplus.base.i18n import Text
from dplus.campaign.state import Member
from dplus.packs.content import Content
from dplus.rules.character.character import Character
from dplus.rules.character.state import Health, Pools
from dplus.rules.game import Game


class SealedGame(Game):
    """Gives the pools and the status that were saved with each member, and refuses all else."""

    def __init__(self, content: Content, members: Iterable[Member], obstacle: Text) -> None:
        self.content = content
        self.rules = MappingProxyType(dict(content.rules))
        self.obstacle = obstacle
        # Only code says what else is rolled, so each characteristic shows its own die.
        self.formulas = {}
        self._members = {member.character.name: member for member in members}

    def pools(self, character: Character) -> Pools:
        """Those saved already count what is granted."""
        return self._saved(character).pools

    def ask(self, hook: str, **offered: Any) -> Any:
        if hook != "judge_life":
            raise DplusError(self.obstacle)
        return Health(offered["life"], self._saved(offered["character"]).character.state.status)

    def _saved(self, character: Character) -> Member:
        member = self._members.get(character.name)
        if member is None or member.character != character:
            raise DplusError(self.obstacle)
        return member

    def __getattr__(self, name: str) -> Any:
        if name in ("plugins", "verbs"):
            raise DplusError(self.obstacle)
        raise AttributeError(name)
