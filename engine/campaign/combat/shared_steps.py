"""V23: what the fighters of a shared step have done, until it all lands together."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from dplus.campaign.state import CampaignState
from dplus.rules.actions.base import Action
from dplus.rules.character.sheet import Sheet
from dplus.rules.character.state import Change
from dplus.rules.game import Game
from dplus.rules.runtime.fighter import character_after
from dplus.rules.runtime.state_changes import land, merge_simultaneous


def holder_of(state: CampaignState, action: Action[Any]) -> int | None:
    """Its actor, if an action with exact names is theirs in a shared step."""
    encounter = state.encounter
    if encounter is None or not action.TRAITS.simultaneous:
        return None
    actor = state.number_of(action.names()[0])
    is_shared = len(encounter.now) > 1 or encounter.held
    return actor if is_shared and actor in encounter.now else None


def held_by(state: CampaignState, actor: int | None) -> tuple[Change, ...]:
    held = state.encounter.held if state.encounter else ()
    return tuple(change for it in held if it.actor == actor for change in it.changes)


def held_actions(state: CampaignState) -> list[list[Change]]:
    """The retired bear the cost of their own action, and nobody else's."""
    return [
        [it for it in changes if it.seat == actor or not state.members[it.seat].retired]
        for actor, changes in (state.encounter.held if state.encounter else ())
    ]


def due(state: CampaignState) -> list[Change]:
    """All that will land."""
    return merge_simultaneous(held_actions(state))


def after_changes(game: Game, state: CampaignState, changes: Sequence[Change]) -> CampaignState:
    members = dict(state.members)
    for change in changes:
        member = members[change.seat]
        sheet = Sheet(game, member.character)
        character = character_after(sheet, land(sheet, sheet.starting_state(), change))
        members[change.seat] = replace(member, character=character)
    return replace(state, members=members)
