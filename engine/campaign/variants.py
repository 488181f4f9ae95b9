"""The same cast under other rules, to compare odds. Nothing here is saved."""

from dataclasses import replace

from dplus.campaign.moving.measures import by_level, proportion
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
    levels = old.rules["levels"], new.rules["levels"]
    skills = {id: by_level(bonus, *levels) for id, bonus in character.skills.items()}
    plain = replace(character, life=None, will=None)
    moved = replace(plain, skills=skills, ruleset=new.content.ruleset.id)
    was, now, state = old.pools(plain), new.pools(moved), character.state
    return replace(
        moved,
        life=character.life and max(proportion(character.life, was.life, now.life), 1),
        will=character.will and proportion(character.will, was.will, now.will),
        state=state._replace(
            life_lost=proportion(state.life_lost, was.life, now.life),
            will_spent=proportion(state.will_spent, was.will, now.will),
        ),
    )
