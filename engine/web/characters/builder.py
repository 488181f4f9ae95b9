"""The builder's addresses. All that it offers and counts comes from the game's creation plan."""

from dataclasses import replace

from fastapi import APIRouter, Request
from starlette.responses import Response

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.dice.ladder import LADDER
from dplus.packs.entries import CHARACTERISTICS
from dplus.rules.character import Character
from dplus.rules.character_file import character_to_data
from dplus.rules.creation.checking import check_character, made_elsewhere
from dplus.rules.creation.drafts import Draft
from dplus.rules.creation.generation import random_character
from dplus.rules.state import State
from dplus.web.characters import drafting
from dplus.web.characters.drafting import Invention
from dplus.web.characters.members import admit, member_of
from dplus.web.characters.replies import go_with_news
from dplus.web.compendium.chapters import TITLES
from dplus.web.compendium.reader import Reader
from dplus.web.forms import Fields, Form
from dplus.web.opened import Opened, ThisCampaign
from dplus.web.rendering import render

router = APIRouter()


@router.get("/new")
def new(request: Request, opened: ThisCampaign, form: Form) -> Response:
    model = form.text("model")
    return _show(
        request, opened, "builder", drafting.modelled(opened.view.game, model), model=model
    )


@router.get("/{number:int}/edit")
def edit(number: int, request: Request, opened: ThisCampaign) -> Response:
    character = member_of(opened, number).character
    seen = drafting.fingerprint(character)
    return _show(request, opened, "builder", character, number=number, seen=seen)


@router.post("/draft")
def preview(request: Request, opened: ThisCampaign, form: Form) -> Response:
    return _show(
        request,
        opened,
        "draft",
        _drafted(opened, form),
        inventions=drafting.typed_inventions(form),
        attempt=form.number("attempt"),
        model=form.text("model"),
        number=_number(form),
        seen=form.text("seen"),
    )


@router.post("/draft/{how}")
def fill(how: str, request: Request, opened: ThisCampaign, form: Form) -> Response:
    """`how` is "complete", "random", "blank" or a model. A name that was typed stays."""
    game, model, typed = opened.view.game, form.text("model"), _drafted(opened, form)
    if how == "complete":
        character = random_character(game, start=typed)
    else:
        own_name = "" if typed.name == drafting.modelled(game, model).name else typed.name
        model = "" if how in ("random", "blank") else how
        character = drafting.modelled(game, model)
        if how == "random":
            character = random_character(game, start=replace(character, kind=typed.kind))
        character = replace(character, name=own_name or character.name)
    if not typed.name and not model:
        character = replace(character, name="")
    attempt = form.number("attempt") + 1
    return _show(request, opened, "refilled", character, model=model, attempt=attempt)


@router.post("")
def save(opened: ThisCampaign, form: Form) -> Response:
    character, number = replace(_drafted(opened, form), state=State()), _number(form)
    if not character.name:
        raise DplusError(_("Give the character a name."))
    if number is not None:
        now = drafting.fingerprint(member_of(opened, number).character)
        if now not in (form.text("seen"), drafting.fingerprint(character)):
            raise DplusError(
                _("This sheet has been changed elsewhere. Reload the page, then edit it again.")
            )
    problems = [replace(it, field="") for it in check_character(opened.view.game, character)]
    number = admit(opened, form, character_to_data(character), problems, number)
    return go_with_news(f"{opened.url}/characters/{number}", form)


def _number(form: Fields) -> int | None:
    return form.number("member") if form.text("member") else None


def _drafted(opened: Opened, form: Fields) -> Character:
    game, number = opened.view.game, _number(form)
    if number is None:
        return drafting.drafted(game, drafting.modelled(game, form.text("model")), form)
    return drafting.drafted(game, member_of(opened, number).character, form)


def _show(
    request: Request,
    opened: Opened,
    template: str,
    character: Character,
    *,
    inventions: list[Invention] | None = None,
    attempt: int = 0,
    model: str = "",
    number: int | None = None,
    seen: str = "",
) -> Response:
    """A new `attempt` gives the fields new ids, so that the script starts them afresh."""
    game = opened.view.game
    draft = Draft.of(game, character)
    rows = drafting.inventions_of(character) if inventions is None else inventions
    is_free = character.kind == "npc" or made_elsewhere(game, character) is not None
    planned = {sides for dice in draft.status.plan.dice for sides in dice}
    return render(
        request,
        f"characters/{template}.html",
        reader=Reader(opened),
        titles=TITLES,
        game=game,
        draft=draft,
        is_free=is_free,
        dice=sorted({*(LADDER if is_free else planned), *character.characteristics.values()}),
        characteristics=CHARACTERISTICS,
        bought=drafting.bought(character),
        inventions=rows if rows and not rows[-1].name else [*rows, Invention()],
        attempt=attempt,
        model=model,
        number=number,
        seen=seen,
    )
