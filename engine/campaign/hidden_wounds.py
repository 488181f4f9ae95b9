"""Wounds outlast a change of maximum: lowering one and raising it again leaves them as they were.

A sheet holds its losses within its maximums, and death is for good. So what a lower maximum hides
is kept beside the sheet, until play touches that pool again.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, get_args

from dplus.base.i18n import Text, _
from dplus.campaign.draft import Draft
from dplus.campaign.state import Member
from dplus.rules.character.sheet import Sheet
from dplus.rules.character.state import State, Status

_FIELDS = {"life": ("life_lost", "status"), "will": ("will_spent",)}
_GRAVITY = get_args(Status).index


def keep_wounds(draft: Draft, before: Mapping[int, Member], *, resizes: bool) -> None:
    """After an action. `before` holds the members as it found them.

    Unless the GM `resizes`, a grant that comes or goes is play, which hides nothing: putting a
    condition back raises nobody from the dead.
    """
    is_play = not resizes and draft.pinned.content.features.reshapes
    for number, old in before.items():
        if draft.state.members[number] is not old:
            for pool in _FIELDS:
                _keep(draft, number, old, pool, is_play)
    for warning in () if is_play else falls(draft, before):
        draft.tell("warning", warning)


def falls(draft: Draft, before: Mapping[int, Member]) -> Iterator[Text]:
    """A sentence for each one who is the worse for a lower maximum of life."""
    for number, old in before.items():
        new = draft.state.members[number]
        status = new.character.state.status
        if new.pools.life < old.pools.life and _GRAVITY(status) > _GRAVITY(
            old.character.state.status
        ):
            yield _(
                "With a maximum of {number} {pool}, the wounds of {who} leave them {status}. "
                "Raising it again brings them back.",
                number=new.pools.life,
                pool=draft.game.term("life"),
                who=new.character.name,
                status=draft.game.term(status),
            )


def _keep(draft: Draft, number: int, old: Member, pool: str, is_play: bool) -> None:
    new, key = draft.state.members[number], f"hidden_{pool}"
    most, state = getattr(new.pools, pool), new.character.state
    had = _losses(old.character.state, pool)
    if most == getattr(old.pools, pool) and _losses(state, pool) == had:
        return

    def judged(losses: Mapping[str, Any]) -> State:
        character = replace(new.character, state=state._replace(**losses))
        return Sheet(draft.game, character).starting_state()

    kept = {name: it for name, it in new.kept.items() if name != key}
    # Otherwise it is play that has moved the pool, and the sheet is right.
    if not is_play and most != getattr(old.pools, pool) and judged(had) == state:
        hidden = old.kept.get(key)
        is_current = hidden and hidden["under"] == _standing(old, pool)
        true = hidden["losses"] if hidden and is_current else had
        state = judged(true)
        if _losses(state, pool) != true:
            kept[key] = {"losses": true, "under": {"maximum": most, **_losses(state, pool)}}
    if (kept, state) != (new.kept, new.character.state):
        draft.put(number, replace(new.character, state=state), kept=kept)


def _losses(state: State, pool: str) -> dict[str, Any]:
    return {name: getattr(state, name) for name in _FIELDS[pool]}


def _standing(member: Member, pool: str) -> dict[str, Any]:
    """A switch moves the pools by its own rules, and what was hidden then no longer applies."""
    return {"maximum": getattr(member.pools, pool), **_losses(member.character.state, pool)}
