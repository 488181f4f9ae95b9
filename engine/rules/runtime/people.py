"""Who is whose ally or enemy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dplus.effects.tree import Group
from dplus.rules.character import state as fields

if TYPE_CHECKING:
    from dplus.rules.runtime.fighter import Fighter
    from dplus.rules.runtime.play import Play


def side_of(play: Play, who: Fighter, *, for_good: bool = False) -> int:
    """0 outside a fight. With `for_good`, a change of side that will wear off does not count."""
    side = who.role.side
    if side and (turning := play.features.changing_side):
        for active in play.read(who.seat, fields.CONDITIONS):
            if active.id in turning and not (for_good and active.unit):
                master = play.seated(active.source)
                return (master and master.role.side) or (2 if side == 1 else 1)
    return side


def are_allies(play: Play, one: Fighter, other: Fighter) -> bool:
    if one is other:
        return False
    if one.role.side or other.role.side:
        return side_of(play, one) == side_of(play, other)
    is_attack = {one.role.part, other.role.part} == {"actor", "foe"}
    return not is_attack and _leader(play, one) == _leader(play, other)


def are_enemies(play: Play, one: Fighter, other: Fighter) -> bool:
    if one.role.side and other.role.side:
        return side_of(play, one) != side_of(play, other)
    return {one.role.part, other.role.part} in ({"actor", "other"}, {"actor", "foe"})


def _leader(play: Play, who: Fighter) -> Fighter | None:
    """Outside a fight, the summoned go with their summoner. None stands for the party."""
    leader = play.seated(who.character.state.summoner) or who
    return None if leader.character.kind == "pc" else leader


def in_order(play: Play) -> list[Fighter]:
    """As they were named."""
    return sorted(play.seats, key=lambda it: (not it.role.side, it.role.rank))


def members(play: Play, who: Fighter, group: Group) -> list[Fighter]:
    """Those of the group who stand."""
    return [
        it
        for it in in_order(play)
        if (
            (group == "everyone" and it is who)
            or (group != "enemies" and are_allies(play, who, it))
            or (group != "allies" and are_enemies(play, who, it))
        )
        and it.status == "ok"
    ]
