"""A character in and out: import, export and printing."""

from fastapi import APIRouter
from starlette.responses import HTMLResponse, Response

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.campaign.actions.admission import require_same_game
from dplus.publish.paper.sheets import sheet_html, sheet_pdf
from dplus.rules.character_file import CharacterFile, character_toml, parse_character_file
from dplus.rules.character_file.checking import check_file
from dplus.rules.game import Game
from dplus.web.characters.members import admit, member_of
from dplus.web.characters.replies import download, go_with_news
from dplus.web.forms import Form
from dplus.web.opened import ThisCampaign

router = APIRouter()

# A printable page brings its own style and pictures, and runs no script.
_PAPER = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; font-src data:; "
        "form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    )
}


@router.post("/import")
def import_(opened: ThisCampaign, form: Form) -> Response:
    (name, data), game = form.file("file"), opened.view.game

    def own_game(file: CharacterFile) -> Game:
        require_same_game(game.content, file)
        return game

    report = check_file(data, name, own_game)
    if report.character is None:
        raise DplusError(_("Cannot read the character in {file}.", file=name), report.problems)
    try:
        written = parse_character_file(data, name).document.data
    except DplusError as error:
        raise DplusError(error.message, report.problems) from error
    number = admit(opened, form, written, report.problems)
    return go_with_news(f"{opened.url}/characters/{number}", form)


@router.get("/{number:int}/export")
def export(number: int, opened: ThisCampaign) -> Response:
    character = member_of(opened, number).character
    return download(character_toml(character), character.name, ".toml", "application/toml")


@router.get("/blank/print")
@router.get("/{number:int}/print")
def printable(opened: ThisCampaign, number: int | None = None) -> Response:
    character = None if number is None else member_of(opened, number).character
    return HTMLResponse(sheet_html(opened.view.game, character), headers=_PAPER)


@router.get("/{number:int}/pdf")
def pdf(number: int, opened: ThisCampaign) -> Response:
    character = member_of(opened, number).character
    data = sheet_pdf(opened.view.game, character)
    return download(data, character.name, ".pdf", "application/pdf")
