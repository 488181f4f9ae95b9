"""Reading characters without running any of their game's code."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import Any

from dplus.base.errors import DplusError
from dplus.base.i18n import Text
from dplus.campaign.state import Member
from dplus.packs.content import Content
from dplus.rules.character.character import Character
from dplus.rules.character.state import Health
from dplus.rules.game import Game


class SealedGame(Game):
    """Gives the pools and the status that were saved with each member, and refuses all else."""

    def __init__(self, content: Content, members: Iterable[Member], obstacle: Text) -> None:
        self.content = content
        self.rules = MappingProxyType(dict(content.rules))
        self.obstacle = obstacle
        self._members = {member.character.name: member for member in members}

    def ask(self, hook: str, **offered: Any) -> Any:
        character = offered.get("character")
        member = self._members.get(character.name) if isinstance(character, Character) else None
        if member and member.character == character:
            if hook == "derive_pools":
                return member.pools
            if hook == "judge_life":
                return Health(offered["life"], member.character.state.status)
        raise DplusError(self.obstacle)

    def __getattr__(self, name: str) -> Any:
        if name in ("plugins", "verbs"):
            raise DplusError(self.obstacle)
        raise AttributeError(name)
