"""The start screen's addresses."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from dplus.packs.content import Setting
from dplus.web.forms import Form, go_to
from dplus.web.rendering import render
from dplus.web.site import LONGEST_NAME, ThisSite, campaign_url
from dplus.web.start.shelves import offers, saved_campaigns

router = APIRouter()


@router.get("/")
def home(request: Request, site: ThisSite) -> Response:
    return go_to(campaign_url(site.named.stem)) if site.named else start(request, site)


@router.get("/campaigns")
def start(request: Request, site: ThisSite) -> Response:
    library = site.library()
    return render(
        request,
        "start/page.html",
        saved=saved_campaigns(site),
        offers=offers(library, site.files()),
        problems=library.problems(),
        folder=site.folder,
        longest_name=LONGEST_NAME,
    )


@router.post("/campaigns")
def create(site: ThisSite, form: Form) -> Response:
    house_rules = tuple(form.texts("house_rules"))
    setting = Setting(form.text("universe"), form.text("ruleset") or None, house_rules)
    name = site.create(form.text("name"), setting, ready_made=bool(form.text("ready_made")))
    return go_to(campaign_url(name))
