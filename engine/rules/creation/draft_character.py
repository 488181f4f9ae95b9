"""A character under construction, and how far they are from being legal and complete."""

from dataclasses import dataclass, replace
from typing import Any

from dplus.base.errors import Problem, errors_in
from dplus.rules.character.character import Character
from dplus.rules.creation.checking import CreationStatus, creation_status
from dplus.rules.creation.plan_problems import left
from dplus.rules.game import Game


@dataclass(frozen=True)
class DraftCharacter:
    game: Game
    character: Character
    status: CreationStatus

    @classmethod
    def of(cls, game: Game, character: Character) -> "DraftCharacter":
        return cls(game, character, creation_status(game, character))

    def changed(self, **fields: Any) -> "DraftCharacter":
        return DraftCharacter.of(self.game, replace(self.character, **fields))

    @property
    def errors(self) -> list[Problem]:
        return errors_in(self.status.problems)

    @property
    def breaches(self) -> list[Problem]:
        """The errors that adding something else would not settle."""
        return [it for it in self.errors if it not in self.status.objections]

    @property
    def unspent(self) -> int:
        return sum(max(left(it), 0) for it in self.status.plan.budgets if not it.optional)

    @property
    def distance(self) -> tuple[int, int]:
        """How illegal, then how incomplete. The sizes of faults give a search its slope."""
        status, errors = self.status, len(self.errors)
        overspent = sum(max(-left(budget), 0) for budget in status.plan.budgets)
        excess = overspent + max(-status.pools.will, 0)
        return errors and errors + excess, self.unspent + len(status.problems) - errors


def with_amount(character: Character, field: str, id: str, amount: int) -> Character:
    """Set one of their skills or trades. Zero removes it."""
    amounts = {**getattr(character, field), id: amount}
    if not amount:
        del amounts[id]
    return replace(character, **{field: amounts})  # type: ignore[arg-type]


def with_entry(character: Character, field: str, id: str) -> Character:
    """Add to their powers, weapons or items."""
    return replace(character, **{field: (*getattr(character, field), id)})  # type: ignore[arg-type]


def without_entry(character: Character, field: str, id: str) -> Character:
    ids = list(getattr(character, field))
    ids.remove(id)
    return replace(character, **{field: tuple(ids)})  # type: ignore[arg-type]
