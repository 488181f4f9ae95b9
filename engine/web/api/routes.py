"""The API's addresses."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from inspect import cleandoc
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from starlette.responses import Response

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.campaign.events import Event
from dplus.campaign.moving.previews import preview_switch, preview_upgrade
from dplus.campaign.registry import ACTIONS, build_action
from dplus.campaign.view import CampaignView
from dplus.dice.sources import RandomDice, read_faces
from dplus.packs.content import Setting
from dplus.packs.describing import content_data, to_data
from dplus.rules.actions.base import Action
from dplus.rules.actions.combat import Fight
from dplus.web.api import schemas
from dplus.web.opened import Opened, ThisCampaign
from dplus.web.rendering import json_response
from dplus.web.site import ThisSite

MOST_EVENTS = 1_000
MOST_RUNS = 100_000
_ONE = "/campaigns/{campaign}"
INTRODUCTION = (
    "Create or pick a campaign, then post actions to it. People are given by name. Skills, spells "
    "and other entries are given by id or by name, and a refusal suggests the right one. Texts "
    "follow `Accept-Language` or `?lang=` (en, fr); keys and ids never change. A refusal changes "
    "nothing: 404 is an unknown address, 409 a stale revision, and 422 what the rules refuse."
)

router = APIRouter(
    prefix="/api",
    responses={"4XX": {"model": schemas.Refusal, "description": "Refused"}},
    generate_unique_id_function=lambda route: route.name,
)


@dataclass
class Guards:
    expected_revision: Annotated[
        int | None, Query(description="Refuse with 409 if the campaign has moved on from it.")
    ] = None
    request_id: Annotated[
        str | None, Query(description="Sent again, it gives the first answer and plays nothing.")
    ] = None


async def _body(request: Request) -> dict[str, Any]:
    try:
        data = json.loads(await request.body() or "{}")
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise DplusError(_("The body is not a JSON object. Send the action’s fields as one."))
    return data


Guarded = Annotated[Guards, Depends()]
Body = Annotated[dict[str, Any], Depends(_body)]


def _state(name: str, view: CampaignView) -> dict[str, Any]:
    return {"name": name, **view.to_json()}


def _played(opened: Opened, event: Event) -> Response:
    state = _state(opened.name, opened.campaign.view())
    return json_response({"event": event.to_json(), "repeated": event.repeated, "campaign": state})


@router.get("/campaigns", response_model=schemas.Campaigns, tags=["campaigns"])
def list_campaigns(site: ThisSite) -> Response:
    """The names to give as `campaign`."""
    return json_response({"campaigns": list(site.files())})


@router.get("/packs", response_model=dict[str, dict[str, Any]], tags=["campaigns"])
def list_packs(site: ThisSite) -> Response:
    """The universes, editions and house rules that a campaign may choose, by id."""
    shown = ("name", "kind", "version", "description", "rulesets")
    packs = site.library().packs()
    return json_response({it.id: {key: to_data(getattr(it, key)) for key in shown} for it in packs})


@router.post("/campaigns", response_model=schemas.State, status_code=201, tags=["campaigns"])
def create_campaign(site: ThisSite, new: schemas.NewCampaign) -> Response:
    """Start a campaign. It never replaces another."""
    setting = Setting(new.universe, new.ruleset, tuple(new.house_rules))
    name = site.create(new.name, setting, ready_made=new.ready_made)
    return json_response(_state(name, site.campaign(name).view()), 201)


@router.get(_ONE, response_model=schemas.State, tags=["campaigns"])
def show_campaign(opened: ThisCampaign) -> Response:
    """The setting, the cast and the fight, as they stand."""
    return json_response(_state(opened.name, opened.view))


@router.get(f"{_ONE}/content", response_model=dict[str, dict[str, Any]], tags=["campaigns"])
def show_content(opened: ThisCampaign) -> Response:
    """Each section of the campaign's game, with its entries by id."""
    return json_response(content_data(opened.view.content))


@router.get(f"{_ONE}/revision", response_model=schemas.Revision, tags=["campaigns"])
def revision(site: ThisSite, campaign: str) -> Response:
    """Cheap enough to poll."""
    return json_response({"revision": site.campaign(campaign).revision})


@router.get(f"{_ONE}/log", response_model=schemas.Log, tags=["journal"])
def log(
    opened: ThisCampaign,
    limit: Annotated[int, Query(ge=1, le=MOST_EVENTS)] = 50,
    before: Annotated[int | None, Query(description="An event's id, for the page before.")] = None,
    undone: bool = False,
) -> Response:
    """The last events. With `undone`, those that were undone are listed too."""
    events = opened.campaign.events(limit, before=before, undone=undone)
    return json_response({"events": [event.to_json() for event in events]})


@router.post(f"{_ONE}/undo", response_model=schemas.Played, tags=["journal"])
def undo(opened: ThisCampaign, guards: Guarded) -> Response:
    """Take back the last action that stands."""
    return _played(opened, opened.campaign.undo(**vars(guards)))


@router.post(f"{_ONE}/redo", response_model=schemas.Played, tags=["journal"])
def redo(opened: ThisCampaign, guards: Guarded) -> Response:
    """Put back the last action undone, exactly as it fell."""
    return _played(opened, opened.campaign.redo(**vars(guards)))


@router.post(f"{_ONE}/previews/switch", response_model=schemas.Preview, tags=["previews"])
def preview_of_switch(opened: ThisCampaign, wish: schemas.Destination) -> Response:
    """What the action `switch` would do. Nothing changes."""
    preview = preview_switch(opened.campaign, wish.universe, wish.ruleset, wish.choices)
    return json_response(preview.to_json())


@router.post(f"{_ONE}/previews/upgrade", response_model=schemas.Preview, tags=["previews"])
def preview_of_upgrade(opened: ThisCampaign, wish: schemas.Choices) -> Response:
    """What the action `upgrade` would do. Nothing changes."""
    return json_response(preview_upgrade(opened.campaign, wish.choices).to_json())


def _player(name: str) -> Callable[..., Response]:
    def play(
        opened: ThisCampaign,
        fields: Body,
        guards: Guarded,
        dice: Annotated[str | None, Query(description="Faces rolled at the table: 7,2,5.")] = None,
        seed: int | None = None,
    ) -> Response:
        if dice is not None and seed is not None:
            raise DplusError(_("dice gives every face, so seed would do nothing. Keep one."))
        source = RandomDice(seed) if dice is None else read_faces(dice)
        action = build_action(name, fields)
        return _played(opened, opened.campaign.perform(action, source, **vars(guards)))

    return play


def _calculator(name: str) -> Callable[..., Response]:
    def calculate(opened: ThisCampaign, fields: Body) -> Response:
        action = build_action(name, fields)
        assert isinstance(action, Action)
        return json_response(opened.table().question(action).odds().found.to_json())

    return calculate


for _name, _kind in ACTIONS.items():
    router.post(
        f"{_ONE}/actions/{_name}",
        name=_name,
        description=cleandoc(_kind.__doc__ or ""),
        response_model=schemas.Played,
        openapi_extra=schemas.body_of(_name),
        tags=["actions"],
    )(_player(_name))

for _name in (name for name, kind in ACTIONS.items() if kind.TRAITS.odds):
    router.post(
        f"{_ONE}/odds/{_name}",
        name=f"odds_of_{_name}",
        description=f"The chances of the action `{_name}`, from the same fields. Nothing changes.",
        response_model=schemas.Odds,
        openapi_extra=schemas.body_of(_name),
        tags=["odds"],
    )(_calculator(_name))


@router.post(f"{_ONE}/odds/duel", response_model=schemas.Odds, tags=["odds"])
def odds_of_duel(opened: ThisCampaign, pair: schemas.Duellists) -> Response:
    """Who wins if these two fight until one falls. Nothing changes."""
    question = opened.table().question(Fight(pair.who, pair.other))
    return json_response(question.duel().found.to_json())


@router.post(
    f"{_ONE}/odds/fight",
    response_model=schemas.Odds,
    openapi_extra=schemas.body_of("fight"),
    tags=["odds"],
)
def odds_of_fight(
    opened: ThisCampaign,
    fields: Body,
    runs: Annotated[int, Query(ge=1, le=MOST_RUNS)] = 1_000,
    seed: int | None = None,
) -> Response:
    """Play a whole fight `runs` times. Nothing changes."""
    fight = build_action("fight", fields)
    assert isinstance(fight, Fight)
    return json_response(opened.table().question(fight).simulation(runs, seed).found.to_json())
