"""The traits that someone has, by kind."""

from collections.abc import Iterable

from dplus.base.i18n import Text
from dplus.packs.content import Content
from dplus.packs.schema.entries import Trait
from dplus.packs.wording import term_name
from dplus.rules.character.character import Character
from dplus.rules.character.past import past


def held_traits(content: Content, character: Character) -> tuple[str, ...]:
    """Their own, and those that their past grants them."""
    own, more = own_traits(content, character), granted_traits(content, character)
    return (*own, *(id for id in more if id not in own)) if more else own


def granted_traits(content: Content, character: Character) -> tuple[str, ...]:
    episodes = past(content, character)
    return tuple({id: None for it in episodes for id in it.endowment.traits}) if episodes else ()


def own_traits(content: Content, character: Character) -> tuple[str, ...]:
    """Those that they list. A player character who has none of a kind has its default."""
    if not content.trait_kinds or character.kind != "pc":
        return character.traits
    ids = (*character.traits, *granted_traits(content, character))
    kinds = {content.traits[id].kind for id in ids if id in content.traits}
    unpicked = (it for it in content.trait_kinds.values() if it.id not in kinds)
    return (*(it.default for it in unpicked if it.default), *character.traits)


def clashes(content: Content, trait: Trait, ids: Iterable[str]) -> list[Trait]:
    """Those of `ids` that cannot go with it, whichever of the two says so."""
    others = (content.traits[id] for id in ids if id != trait.id and id in content.traits)
    return [it for it in others if it.id in trait.excludes or trait.id in it.excludes]


def kind_name(content: Content, kind: str | None) -> Text:
    if kind and kind in content.trait_kinds:
        return content.trait_kinds[kind].name
    return term_name(content.terms, kind) if kind else content.schema["traits"].title or ""


def by_kind(content: Content, ids: Iterable[str]) -> dict[str | None, list[str]]:
    """The declared kinds in the pack's order, then the others, then the traits that have none."""
    groups: dict[str | None, list[str]] = {id: [] for id in content.trait_kinds}
    for id in ids:
        groups.setdefault(content.traits[id].kind if id in content.traits else None, []).append(id)
    return {kind: groups[kind] for kind in sorted(groups, key=lambda it: not it) if groups[kind]}
