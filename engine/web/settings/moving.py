"""Switching and upgrading: a preview, the GM's choices, then one action."""

from functools import partial
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import Response

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.campaign.moving.previews import preview_switch, preview_upgrade
from dplus.campaign.moving.switching import Switch
from dplus.campaign.moving.upgrading import Upgrade
from dplus.web import forms
from dplus.web.forms import Fields, Form, go_to
from dplus.web.odds.long_questions import upgrade_shifts
from dplus.web.open_campaign import Opened, ThisCampaign
from dplus.web.rendering import render
from dplus.web.replies import go_with_news
from dplus.web.settings.choices import Plan, read_choices, shown
from dplus.web.site import ThisSite
from dplus.web.subprocesses import work_apart

router = APIRouter()


@router.get("/destination")
def choose_destination(opened: ThisCampaign, form: Form) -> Response:
    """Tried here first, so that a refusal appears beside the form."""
    view, (universe, ruleset) = opened.view, _destination(form)
    if (universe, ruleset) == (view.setting.universe, view.setting.ruleset):
        raise DplusError(_("The campaign already plays this. Pick another universe or edition."))
    after = preview_switch(opened.campaign, universe, ruleset).after
    query = urlencode({"universe": after.universe, "ruleset": after.ruleset})
    return go_to(f"{opened.url}/settings/switch?{query}")


@router.get("/switch")
@router.post("/switch/preview")
def show_switch(request: Request, opened: ThisCampaign, form: Form) -> Response:
    plan = partial(preview_switch, opened.campaign, *_destination(form))
    return _show(request, opened, form, "switch", plan)


@router.get("/matches")
def show_matches(request: Request, opened: ThisCampaign, form: Form) -> Response:
    plan = partial(preview_switch, opened.campaign, None, None)
    return _show(request, opened, form, "matches", plan)


@router.post("/switch")
@router.post("/matches")
def switch(opened: ThisCampaign, form: Form) -> Response:
    choices = read_choices(opened.view, form)
    forms.perform(
        opened, form, Switch(*_destination(form), choices=choices, seen=form.text("seen"))
    )
    return go_with_news(f"{opened.url}/settings", form)


@router.get("/upgrade")
@router.post("/upgrade/preview")
def show_upgrade(request: Request, site: ThisSite, opened: ThisCampaign, form: Form) -> Response:
    if site.packs:
        # Those folders were read when the campaign was opened, and may have been edited since.
        site.packs_changed()
    plan = partial(preview_upgrade, site.campaign(opened.name), odds=False)
    return _show(request, opened, form, "upgrade", plan)


@router.get("/upgrade/odds")
def show_shifts(request: Request, site: ThisSite, opened: ThisCampaign, form: Form) -> Response:
    path = opened.campaign.path
    seen, revision = form.text("seen"), form.number("revision")
    if revision != opened.view.revision:
        raise DplusError(_("The campaign has changed since this preview. Reload the page."))
    work = work_apart(upgrade_shifts, path, site.packs)
    job = site.jobs.run(("shifts", path, revision, seen), work)
    url = f"{opened.url}/settings/upgrade/odds?{request.url.query}"
    shifts = job.result() if job.finished else None
    return render(request, "settings/shifts.html", job=job, shifts=shifts, url=url)


@router.post("/upgrade")
def upgrade(opened: ThisCampaign, form: Form) -> Response:
    choices = read_choices(opened.view, form)
    forms.perform(opened, form, Upgrade(choices=choices, seen=form.text("seen")))
    return go_with_news(f"{opened.url}/settings", form)


def _destination(form: Fields) -> tuple[str | None, str | None]:
    return form.text("universe") or None, form.text("ruleset") or None


def _show(request: Request, opened: Opened, form: Fields, kind: str, plan: Plan) -> Response:
    looked = shown(opened.view, form, plan)
    return render(
        request,
        "settings/move.html",
        kind=kind,
        **looked._asdict(),
        new=looked.preview.pinned.content,
        new_term=looked.preview.pinned.game.term,
        nouns=looked.preview.pinned.content.schema.nouns,
        game=opened.view.game,
    )
