"""The addresses of the odds. A question is all in its address, so it can be bookmarked."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import Response

from dplus.base.i18n import Text, _, current_language
from dplus.odds.asking import RUNS, check_effort
from dplus.packs.entries import CHARACTERISTICS
from dplus.packs.lookup import unknown
from dplus.publish.charts import numbers
from dplus.publish.charts.bins import binned
from dplus.publish.charts.model import Report
from dplus.publish.charts.svg import chart_svg, figure_texts
from dplus.web.apart import work_apart
from dplus.web.forms import Fields, Form
from dplus.web.jobs import Job, Progress
from dplus.web.odds import asking
from dplus.web.odds.questions import answer
from dplus.web.opened import Opened, ThisCampaign
from dplus.web.rendering import render
from dplus.web.settings.rules import house_rules_for
from dplus.web.site import NotFound, Site, ThisSite

router = APIRouter(prefix="/campaigns/{campaign}/odds")

KINDS: dict[str, Text] = {"check": _("A check"), "duel": _("A duel"), "fight": _("An encounter")}
OFFERED_RUNS = (1_000, RUNS, 100_000)


@router.get("")
def first(request: Request, site: ThisSite, opened: ThisCampaign, form: Form) -> Response:
    return page("check", request, site, opened, form)


@router.get("/{kind}")
def page(kind: str, request: Request, site: ThisSite, opened: ThisCampaign, form: Form) -> Response:
    view = opened.view
    packs = view.pinned.library(site.library()).packs()
    editions = set(view.content.universe.rulesets) - {view.content.ruleset.id}
    return render(
        request,
        "odds/page.html",
        kind=_known(kind),
        kinds=KINDS,
        form=form,
        game=view.game,
        characteristics=CHARACTERISTICS,
        tactics=[(id, label) for id, (label, _tactics) in asking.TACTICS.items()],
        groups=asking.GROUPS,
        offered_runs=OFFERED_RUNS,
        usual_runs=RUNS,
        house_rules=house_rules_for(view.content, packs),
        editions=[pack for pack in packs if pack.id in editions],
        answer_url=_answer_url(site, opened, kind, form) if form.text("ask") else None,
    )


@router.get("/{kind}/answer")
def show_answer(
    kind: str, request: Request, site: ThisSite, opened: ThisCampaign, form: Form
) -> Response:
    job = _job(site, opened, _known(kind), form)
    return render(
        request,
        "odds/answer.html",
        job=job,
        report=job.result() if job.finished else None,
        url=f"{opened.url}/odds/{kind}/answer?{request.url.query}",
        numbers=numbers,
        binned=binned,
        chart_svg=chart_svg,
        figure_texts=figure_texts,
    )


def _known(kind: str) -> str:
    if kind not in KINDS:
        raise NotFound(unknown(_("question"), kind, KINDS))
    return kind


def _answer_url(site: Site, opened: Opened, kind: str, form: Fields) -> str:
    """It names the revision and the packs asked about, so that play does not restart the work."""
    compared = site.library().versions(form.text("compare"))
    state = " ".join((str(opened.view.revision), *(it.digest[:12] for it in compared)))
    query = urlencode([*(it for it in form.items if it[0] != "lang"), ("at", state)])
    return f"{opened.url}/odds/{kind}/answer?{query}"


def _job(site: Site, opened: Opened, kind: str, form: Fields) -> Job[Report]:
    view, runs = opened.view, form.number("runs", RUNS)
    action, compare = asking.asked_action(kind, form), form.text("compare")
    check_effort(runs)

    def work(progress: Progress) -> Report:
        questions = asking.questions(view, view.pinned.library(site.library()), action, compare)
        if kind == "check":
            # It takes less time than starting a process.
            return answer(progress, kind, questions, runs)
        return work_apart(answer, kind, questions, runs)(progress)

    place = opened.campaign.path, form.text("at") or view.revision, current_language()
    return site.jobs.run((*place, kind, repr(action), compare, runs), work)
