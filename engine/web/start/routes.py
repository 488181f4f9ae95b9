"""The start screen's addresses."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from dplus.authoring.releases.installation import Installation
from dplus.packs.content import Setting
from dplus.web.forms import Form, go_to
from dplus.web.rendering import render
from dplus.web.settings.installing import install_upload
from dplus.web.site import LONGEST_NAME, Site, ThisSite, campaign_url
from dplus.web.start.shelves import offers, saved_campaigns

router = APIRouter()


@router.get("/")
def home(request: Request, site: ThisSite) -> Response:
    return go_to(campaign_url(site.named.stem)) if site.named else start(request, site)


@router.get("/campaigns")
def start(request: Request, site: ThisSite) -> Response:
    return _show(request, site)


@router.post("/packs")
def install(request: Request, site: ThisSite, form: Form) -> Response:
    return _show(request, site, install_upload(site, form))


def _show(request: Request, site: Site, installed: Installation | None = None) -> Response:
    library = site.library()
    return render(
        request,
        "start/page.html",
        saved=saved_campaigns(site),
        offers=offers(library, site.files()),
        problems=library.problems(),
        folder=site.folder,
        longest_name=LONGEST_NAME,
        installed=installed,
    )


@router.post("/campaigns")
def create(site: ThisSite, form: Form) -> Response:
    house_rules = tuple(form.texts("house_rules"))
    setting = Setting(form.text("universe"), form.text("ruleset") or None, house_rules)
    name = site.create(form.text("name"), setting, ready_made=bool(form.text("ready_made")))
    return go_to(campaign_url(name))
