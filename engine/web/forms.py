"""Reading a form, and playing its action once."""

from collections.abc import AsyncIterator, Callable, Sequence
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import FormData, UploadFile
from starlette.responses import RedirectResponse, Response

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.campaign.campaign import StaleRevision
from dplus.campaign.events import Event
from dplus.campaign.registry import AnyAction
from dplus.dice.sources import read_faces
from dplus.web.opened import Opened


class Fields:
    """The query of the address, then the form. So a button adds its own in its `formaction`."""

    def __init__(self, items: Sequence[tuple[str, str | UploadFile]]) -> None:
        self._data = FormData(list(items))
        self.items = [(name, it.strip()) for name, it in items if isinstance(it, str)]

    def texts(self, name: str) -> list[str]:
        """Each value that is not blank."""
        return [value for key, value in self.items if key == name and value]

    def text(self, name: str) -> str:
        return next(iter(self.texts(name)), "")

    def number(self, name: str, default: int = 0) -> int:
        typed = self.text(name)
        if (number := whole_number(typed) if typed else default) is None:
            raise not_a_number(typed)
        return number

    def file(self, name: str) -> tuple[str, bytes]:
        """The name that an upload claims, which is only for show, and its content."""
        upload = self._data.get(name)
        if not isinstance(upload, UploadFile) or not upload.filename:
            raise DplusError(_("No file is chosen. Choose one."))
        return upload.filename, upload.file.read()


def whole_number(typed: str) -> int | None:
    signed = typed.replace("−", "-")
    digits = signed[1:] if signed.startswith(("+", "-")) else signed
    return int(signed) if digits.isdecimal() and len(digits) < 19 else None


def not_a_number(typed: Text) -> DplusError:
    return DplusError(_("“{typed}” is not a whole number. Write one like 2 or -1.", typed=typed))


async def _fields(request: Request) -> AsyncIterator[Fields]:
    async with request.form() as form:
        yield Fields([*request.query_params.multi_items(), *form.multi_items()])


Form = Annotated[Fields, Depends(_fields)]


def perform(opened: Opened, form: Fields, action: AnyAction) -> Event:
    """Play an action for a form that holds `ui.guard(opened)`, with its `dice` if it has any."""
    faces = read_faces(form.text("dice")) or None
    return once(opened, form, action, lambda **it: opened.campaign.perform(action, faces, **it))


def once(opened: Opened, form: Fields, deed: object, change: Callable[..., Event]) -> Event:
    """The same deed from the same revision is a double click. Any other from the past is stale."""
    revision = form.number("revision", -1)
    request_id = f"form {revision} {form.text('dice')} {deed!r}"
    stale = StaleRevision(
        _("The campaign has changed since this page showed it. Look again, then retry.")
    )
    try:
        event = change(expected_revision=revision, request_id=request_id)
    except StaleRevision as error:
        raise stale from error
    if event.repeated and opened.campaign.revision != revision + 1:
        raise stale
    return event


def go_to(url: str) -> Response:
    """The answer to a form that worked."""
    return RedirectResponse(url, 303)
