"""Which traits a random character tries to take, and in what order."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from dplus.packs.content import Content
from dplus.packs.schema.entries import Trait, TraitKind
from dplus.rules.character.traits import by_kind
from dplus.rules.creation.plan import CreationPlan
from dplus.rules.creation.trait_rules import closed_at_creation, paying_budget

_MOST_TRIED = 30
_MOST_EXTRA = 2
_CHANCE_OF_LATE = 0.4


class Wish(NamedTuple):
    """Up to `most` of these traits, which are of one kind."""

    traits: list[Trait]
    most: int
    # It waits for their skills, which its traits may require. The others may open skills.
    is_late: bool


def wished_traits(content: Content, plan: CreationPlan, luck: Random) -> list[Wish]:
    """Flaws come first, since they pay for the rest. With no trait, no luck is drawn."""
    wishes = list(_wishes(content, plan, luck))
    return sorted(wishes, key=lambda wish: min(it.points for it in wish.traits) >= 0)


def _wishes(content: Content, plan: CreationPlan, luck: Random) -> Iterator[Wish]:
    on_offer = (id for id, it in content.traits.items() if not closed_at_creation(content, it))
    for id, ids in by_kind(content, sorted(on_offer)).items():
        traits = [content.traits[it] for it in luck.sample(ids, min(len(ids), _MOST_TRIED))]
        if (kind := content.trait_kinds.get(id or "")) is None:
            yield Wish(traits, luck.randint(0, 1), luck.random() < _CHANCE_OF_LATE)
            continue
        payer = content.trait_kinds.get(kind.shares or "", kind)
        # Skills would leave nothing of the edition's budget.
        is_shared = paying_budget(payer, plan) is not None
        is_late = not (is_shared or kind.least) and luck.random() < _CHANCE_OF_LATE
        spends = kind.has_budget and not is_shared and any(it.points > 0 for it in traits)
        yield Wish(traits, len(traits) if spends else _count(kind, luck), is_late)


def _count(kind: TraitKind, luck: Random) -> int:
    most = kind.least + _MOST_EXTRA
    return luck.randint(kind.least, most if kind.most is None else min(kind.most, most))
