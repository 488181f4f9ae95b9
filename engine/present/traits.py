"""Traits under their kinds, and what each kind asks of a new character."""

from collections.abc import Iterable
from typing import NamedTuple

from dplus.base.i18n import Text, _, plural
from dplus.packs.content import Content
from dplus.packs.schema.entries import TraitKind
from dplus.present.cards import Card
from dplus.present.words import capitalised, strung
from dplus.rules.character.traits import by_kind, kind_name
from dplus.rules.creation.plan import CreationPlan
from dplus.rules.creation.trait_rules import paying_budget


class TraitGroup(NamedTuple):
    """There is no `kind` unless the pack declares it."""

    heading: Text
    cards: tuple[Card, ...]
    kind: TraitKind | None
    # Such as "pick 1" or "3 points".
    terms: str

    @property
    def title(self) -> Text:
        return f"{self.heading} ({self.terms})" if self.terms else self.heading


def trait_groups(
    content: Content, cards: Iterable[Card], plan: CreationPlan | None = None
) -> list[TraitGroup]:
    """Only a `plan` tells whether the creation rules pay for a kind."""
    by_id = {it.id: it for it in cards}
    kinds, groups = by_kind(content, by_id), []
    for id, ids in kinds.items():
        is_rest = not id and len(kinds) > 1
        heading = _("Other traits") if is_rest else capitalised(kind_name(content, id))
        kind = content.trait_kinds.get(id or "")
        terms = strung([_count(kind), *_points(content, kind, plan)]) if kind else ""
        groups.append(TraitGroup(heading, tuple(map(by_id.__getitem__, ids)), kind, terms))
    return groups


def _count(kind: TraitKind) -> Text:
    least, most = kind.least, kind.most
    if most is None:
        return _("pick at least {count}", count=least) if least else ""
    if not most:
        return _("gained in play")
    if least == most:
        return _("pick {count}", count=most)
    if least:
        return _("pick {least} to {most}", least=least, most=most)
    return _("pick up to {count}", count=most)


def _points(content: Content, kind: TraitKind, plan: CreationPlan | None) -> Iterable[Text]:
    if kind.shares:
        yield _("same budget as {kind}", kind=kind_name(content, kind.shares))
    elif plan and (budget := paying_budget(kind, plan)):
        yield _("paid from “{budget}”", budget=budget.label)
    elif kind.budget is not None and (plan or not kind.paid_from):
        yield plural("{count} point", "{count} points", kind.budget)
    if (most := kind.maximum_points) is not None:
        yield plural("{count} point at most", "{count} points at most", most)
