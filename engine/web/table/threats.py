"""The party's chance against each NPC of the bestiary."""

from functools import partial
from time import monotonic
from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.campaign.view import CampaignView
from dplus.odds.simulation import SimulationResult, simulate
from dplus.rules.actions.combat import Fight
from dplus.web.jobs import Jobs
from dplus.web.table.seats import seats_of

RUNS = 100
PATIENCE_SECONDS = 0.5


class Threats(NamedTuple):
    """`found` is by NPC. One that cannot be simulated has the reason instead."""

    found: dict[str, SimulationResult | DplusError]
    done: int
    total: int


def group(npc: str, count: int) -> str:
    return f"{count} {npc}"


def party_of(view: CampaignView) -> tuple[str, ...]:
    """The player characters who stand. In a fight, only those who are in it."""
    seats = (it for it in seats_of(view).values() if it.fighting or not view.encounter)
    return tuple(it.name for it in seats if it.stands and it.character.kind == "pc")


def weigh(jobs: Jobs, view: CampaignView, party: tuple[str, ...], count: int) -> Threats:
    """One job an NPC, in turn, so that each figure is shown as soon as it is known."""
    state = repr((view.setting, view.pins, [view.characters[name] for name in party]))
    found: dict[str, SimulationResult | DplusError] = {}
    deadline = monotonic() + PATIENCE_SECONDS
    for id in view.content.npcs:
        fight = Fight(party, group(id, count))
        work = partial(simulate, view.roster(), fight, RUNS, 0, 1)
        job = jobs.run((state, fight), work, wait=max(deadline - monotonic(), 0))
        if not job.finished:
            break
        try:
            found[id] = job.result()
        except DplusError as error:
            found[id] = error
    return Threats(found, len(found), len(view.content.npcs))
