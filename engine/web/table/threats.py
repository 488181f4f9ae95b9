"""The party's chance against each NPC. Another process imports this module to play the fights."""

from collections.abc import Sequence
from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.campaign.view import CampaignView
from dplus.odds.simulation import simulate
from dplus.packs.content import Content
from dplus.rules.actions.combat import Fight
from dplus.rules.character import Character, from_profile
from dplus.rules.game import Game
from dplus.rules.roster import MOST_SPAWNED, Roster
from dplus.rules.tactics import Tactics
from dplus.table.campaign_table import CampaignTable
from dplus.web.apart import work_apart
from dplus.web.jobs import Job, Jobs, Progress
from dplus.web.table.seats import seats_of

RUNS = 100
# As on the Odds screen, so that both give the same chance.
_SPREAD = Tactics("random")


class Threat(NamedTuple):
    """`refusal` says why the fight cannot be simulated, and there is then no figure."""

    chance: float = 0
    losses: float = 0
    refusal: Text = ""


def group(npc: str, count: int) -> str:
    return f"{count} {npc}"


def party_of(table: CampaignTable) -> list[Character]:
    """The player characters who stand. In a fight, only those who are in it."""
    seats = (it for it in seats_of(table.view).values() if it.fighting or not table.view.encounter)
    names = tuple(it.name for it in seats if it.character.kind == "pc")
    return [it for it in table.question(Fight(names, ())).characters if it.state.status == "ok"]


def weigh(
    jobs: Jobs, view: CampaignView, party: Sequence[Character], count: int
) -> Job[dict[str, Threat]]:
    if not 1 <= count <= MOST_SPAWNED:
        raise DplusError(_("Bring in from 1 to {limit} at a time.", limit=MOST_SPAWNED))
    key = repr((view.setting, view.pins, party, count))
    return jobs.run(key, work_apart(play_bestiary, view.game.content, party, count))


def play_bestiary(
    progress: Progress, content: Content, party: Sequence[Character], count: int
) -> dict[str, Threat]:
    """By NPC. Each figure is reported as soon as it is known."""
    game, names = Game(content), tuple(it.name for it in party)
    found: dict[str, Threat] = {}
    for id, profile in content.npcs.items():
        # Seated here, since a name could also be that of someone in the party.
        roster, npc = Roster(game, party), from_profile(profile, "npc", game.blank_character())
        enemies = tuple(roster.add(npc, numbered=True).name for _copy in range(count))
        try:
            fight = Fight(names, enemies, tactics=_SPREAD, their_tactics=_SPREAD)
            result = simulate(roster, fight, RUNS, 0, 1)
            found[id] = Threat(result.endings["first"].value, result.casualties["first"].value)
        except DplusError as error:
            found[id] = Threat(refusal=error.message)
        progress(len(found), len(content.npcs), dict(found))
    return found
