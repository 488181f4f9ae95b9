"""Each request is answered in its reader's language."""

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dplus.base.i18n import LANGUAGES, system_language, use_language

COOKIE = "dplus_language"
_YEAR = 365 * 24 * 3600


class Language:
    """By `?lang=`, which a cookie remembers; else `chosen`; else the browser; else the locale."""

    def __init__(self, app: ASGIApp, chosen: str | None) -> None:
        self.app, self.chosen = app, chosen

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        asked = request.query_params.get("lang")
        accepted = request.headers.get("accept-language", "").lower().split(",")
        wishes = (asked, request.cookies.get(COOKIE), self.chosen)
        wishes_in_order = (*wishes, *(it.strip()[:2] for it in accepted), system_language())
        language = next(it for it in wishes_in_order if it and it in LANGUAGES)

        async def send_marked(event: Message) -> None:
            if event["type"] == "http.response.start":
                headers = MutableHeaders(scope=event)
                headers["Content-Language"] = language
                if asked == language and not scope["path"].startswith("/api/"):
                    cookie = f"{COOKIE}={language}; Path=/; Max-Age={_YEAR}; SameSite=Lax; HttpOnly"
                    headers.append("Set-Cookie", cookie)
            await send(event)

        with use_language(language):
            return await self.app(scope, receive, send_marked)
