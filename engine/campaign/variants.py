"""The same cast under other rules, to compare odds. Nothing here is saved."""

from dataclasses import replace

from dplus.campaign.state import CampaignState
from dplus.rules.character import Character
from dplus.rules.game import Game


def cast_under(state: CampaignState, old: Game, new: Game) -> CampaignState:
    if old.content.ruleset.id == new.content.ruleset.id:
        return state
    members = {
        number: replace(member, character=_in_edition(member.character, old, new))
        for number, member in state.members.items()
    }
    return replace(state, members=members)


def _in_edition(character: Character, old: Game, new: Game) -> Character:
    """Skills keep their named level; an NPC's own pools and all losses keep their proportion."""
    skills = {id: _bonus(bonus, old, new) for id, bonus in character.skills.items()}
    plain = replace(character, life=None, will=None)
    moved = replace(plain, skills=skills, ruleset=new.content.ruleset.id)
    was, now, state = old.pools(plain), new.pools(moved), character.state
    return replace(
        moved,
        life=character.life and max(_scaled(character.life, was.life, now.life), 1),
        will=character.will and _scaled(character.will, was.will, now.will),
        state=state._replace(
            life_lost=_scaled(state.life_lost, was.life, now.life),
            will_spent=_scaled(state.will_spent, was.will, now.will),
        ),
    )


def _bonus(bonus: int, old: Game, new: Game) -> int:
    reached = [(value, level) for level, value in old.rules["levels"].items() if value <= bonus]
    return int(new.rules["levels"].get(max(reached)[1], bonus)) if reached else bonus


def _scaled(amount: int, was: int, now: int) -> int:
    return amount * max(now, 0) // was if was > 0 else amount
