import os
import shutil

import pytest

from dplus.packs.content import Setting

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def saga(site):
    """A western campaign with its ready-made characters, at /campaigns/saga."""
    return site.campaign(site.create("saga", Setting("western"), ready_made=True))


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
