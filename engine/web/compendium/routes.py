"""The compendium's addresses. It runs no untrusted code, so any campaign can be read."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from dplus.packs.schema.sections import unknown_section
from dplus.present.lore import footnote
from dplus.publish.search import search
from dplus.web.compendium.chapters import Reader
from dplus.web.forms import Form
from dplus.web.open_campaign import ThisCampaign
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
    reader, words = Reader(opened), form.text("q")[:LONGEST_SEARCH]
    if section not in reader.titles:
        raise NotFound(unknown_section(section, reader.titles))
    groups = reader.groups(section)
    rules = groups[0].cards if section == "rules" else ()
    return render(
        request,
        "compendium/page.html",
        reader=reader,
        section=section,
        groups=groups,
        footnote=footnote(part for it in rules for part in it.paragraphs),
        words=words,
        hits=search(reader.content, words),
        most_hits=MOST_HITS,
        longest_search=LONGEST_SEARCH,
    )
