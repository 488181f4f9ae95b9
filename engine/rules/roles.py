"""Who takes part in an action, as actor, other party or bystander, and with which reactions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.dice.sources import RandomDice
from dplus.packs.lookup import find
from dplus.packs.schema.entries import EffectEntry, Item, Power, Trait, Weapon
from dplus.rules.character.character import Character, Role
from dplus.rules.character.sheet import Sheet
from dplus.rules.game import Game
from dplus.rules.runtime.people import side_of
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.reactions import Reactions


def read_reaction(game: Game, text: str) -> tuple[str, EffectEntry, int | None]:
    """WHO=ENTRY, or WHO=ENTRY:2 for its second occasion."""
    name, _equals, what = (it.strip() for it in text.rpartition("="))
    if not (name and what):
        raise DplusError(_("Write a reaction as WHO=ENTRY, not “{text}”.", text=text))
    if not (reactions := game.content.reactions):
        raise DplusError(_("Nothing in this game is a reaction. Leave it out."))
    first, _colon, last = what.rpartition(":")
    if first and last.isascii() and last.isdigit() and 0 < len(last.lstrip("0")) < 5:
        return name, find(reactions, first, _("reaction")), int(last.lstrip("0"))
    return name, find(reactions, what, _("reaction")), None


def chosen_reactions(
    game: Game, typed: Iterable[str], character: Callable[[str], Character]
) -> Reactions:
    """One that gives no occasion is for its next."""
    chosen: dict[str, tuple[tuple[str, int], ...]] = {}
    for text in typed:
        name, entry, occasion = read_reaction(game, text)
        who = character(name)
        if isinstance(entry, Power | Trait | Item | Weapon):
            sheet = Sheet(game, who)
            if entry.id not in (*sheet.words, *sheet.items(), game.rules["default_weapon"]):
                message = _(
                    "{who} does not have {entry}. Give it to them first.",
                    who=who.name,
                    entry=entry.name,
                )
                raise DplusError(message)
        earlier = chosen.get(who.name, ())
        after = max((number for id, number in earlier if id == entry.id), default=0)
        chosen[who.name] = (*earlier, (entry.id, occasion or after + 1))
    return chosen


def with_sides(people: Iterable[Character], sides: Mapping[str, int]) -> dict[str, Character]:
    """By name. `sides` holds the fighters, in the order in which they were named."""
    roles = {name: Role(side, rank) for rank, (name, side) in enumerate(sides.items())}
    return {it.name: replace(it, role=roles[it.name]) if it.name in roles else it for it in people}


def turned_sides(
    game: Game, people: Iterable[Character], sides: Mapping[str, int]
) -> Mapping[str, int]:
    """The sides, once the conditions that change them are counted."""
    if not (sides and game.content.features.changing_side):
        return sides
    play = Play(game, with_sides(people, sides).values(), RandomDice(0), explain=False)
    return {name: side_of(play, play.named[name]) for name in sides}


def with_roles(
    named: Sequence[Character],
    present: Iterable[Character],
    reactions: Reactions,
    *,
    has_actor: bool = True,
    hostile: bool = False,
) -> list[Character]:
    """Those named, then whoever else of those `present` an effect could see.

    That is the fighters, whose role has a side, or else the party; the sources of their conditions;
    those who bear a condition from one of these; and whoever reacts.
    """
    cast = [
        _as(it, ("foe" if hostile else "other") if at else "actor") if has_actor else _as(it, "")
        for at, it in enumerate(named)
    ]
    others = {it.name: it for it in present}
    party = {name for name, it in others.items() if it.kind == "pc"} | {it.name for it in named}
    seen = {name for name, it in others.items() if it.role.side} or {
        name for name, it in others.items() if name in party or it.state.summoner in party
    }
    seen |= {*reactions, *(it.name for it in named)}
    for who in [*named, *(others[name] for name in seen if name in others)]:
        seen.update(filter(None, (who.state.summoner, *(it.source for it in who.state.conditions))))
    borne = ((name, it.source) for name, who in others.items() for it in who.state.conditions)
    seen |= {name for name, source in borne if source in seen}
    seen -= {it.name for it in named}
    cast += (_as(it, "bystander") for name, it in others.items() if name in seen)
    return [replace(it, role=it.role._replace(reactions=reactions.get(it.name, ()))) for it in cast]


def _as(character: Character, part: str) -> Character:
    return replace(character, role=Role(*character.role[:2], part))  # type: ignore[arg-type]
