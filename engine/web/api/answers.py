"""What the API wraps around the engine's JSON. An answer may gain keys, and never loses one."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from dplus.campaign.events import Event
from dplus.campaign.view import CampaignJson


class Campaigns(TypedDict):
    campaigns: list[str]


class State(CampaignJson):
    """What `dplus campaign show --json` prints, with the campaign's name."""

    name: str


class Log(TypedDict):
    events: Annotated[Sequence[Event], "Oldest first."]


class Played(TypedDict):
    event: Event
    repeated: Annotated[bool, "The request id was seen before, so nothing was played."]
    campaign: State
