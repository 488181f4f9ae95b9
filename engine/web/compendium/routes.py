"""The compendium's addresses. It runs no untrusted code, so any campaign can be read."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from dplus.packs.sections import unknown_section
from dplus.publish.paper.summary import RULING_MARK, RULINGS
from dplus.publish.search import search
from dplus.web.compendium.chapters import TITLES, entries_of, groups, with_rules_filled_in
from dplus.web.compendium.reader import Reader
from dplus.web.forms import Form
from dplus.web.opened import ThisCampaign
from dplus.web.rendering import render
from dplus.web.site import NotFound

router = APIRouter(prefix="/campaigns/{campaign}/compendium")

MOST_HITS = 60
LONGEST_SEARCH = 200


@router.get("")
def setting(request: Request, opened: ThisCampaign, form: Form) -> Response:
    return chapter("lore", request, opened, form)


@router.get("/{section}")
def chapter(section: str, request: Request, opened: ThisCampaign, form: Form) -> Response:
    if section not in TITLES:
        raise NotFound(unknown_section(section, TITLES))
    reader, words = Reader(opened), form.text("q")[:LONGEST_SEARCH]
    content = with_rules_filled_in(reader.content)
    entries = entries_of(content, section)
    has_rulings = section == "rules" and any(RULING_MARK in str(it.text) for it in entries)
    return render(
        request,
        "compendium/page.html",
        reader=reader,
        titles=TITLES,
        section=section,
        sizes={id: len(entries_of(content, id)) for id in TITLES},
        groups=groups(reader.game, section, entries),
        footnote=RULINGS if has_rulings else "",
        words=words,
        hits=search(content, words),
        most_hits=MOST_HITS,
        longest_search=LONGEST_SEARCH,
    )
