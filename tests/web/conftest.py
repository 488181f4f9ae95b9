import os
import shutil
from threading import Thread

import httpx
import pytest

from dplus.packs.content import Setting
from dplus.web.server import Server
from dplus.web.site import Site

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def site(home):
    return Site()


@pytest.fixture
def saga(site):
    """A western campaign with its ready-made characters, at /campaigns/saga."""
    return site.campaign(site.create("saga", Setting("western"), ready_made=True))


@pytest.fixture
def server(site):
    """The real server, on a free port of this process."""
    running = Server(site, 0)
    thread = Thread(target=running.run, daemon=True)
    thread.start()
    yield running
    running.stop()


@pytest.fixture
def client(server):
    """Without a browser. It follows redirects."""
    with httpx.Client(
        base_url=server.url, follow_redirects=True, trust_env=False, timeout=60
    ) as it:
        yield it


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    if (program := next(filter(None, map(shutil.which, names)), None)) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)


@pytest.fixture
def page(browser, server):
    """A tab whose `goto` takes a path. Any console error in its context fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=20_000)
    size = {"width": 1440, "height": 900}
    context = browser.new_context(base_url=server.url, locale="en-GB", viewport=size)
    errors = []
    context.on("console", lambda it: errors.append(it.text) if it.type == "error" else None)
    context.on("weberror", lambda it: errors.append(str(it.error)))
    yield context.new_page()
    context.close()
    assert errors == []
