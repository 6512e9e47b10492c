"""One headless Chromium and one server for all the browser tests."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from serving import Server
from support import write_ruleset

from .driving import PATIENCE, Visitors
from .parlour import FILES, RULES

pytest.register_assert_rewrite(f"{__package__}.audits")

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="package")
def browser():
    named = os.environ.get("REFEREE_BROWSER")
    path = next(filter(None, map(shutil.which, [named] if named else BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("REFEREE_NEEDS_BROWSER") == "1" else pytest.skip
        lack = f"REFEREE_BROWSER is {named}, which is not a program" if named else "No browser was found"
        give_up(f"{lack}. Install Chromium (apt install chromium), or set REFEREE_BROWSER to its path.")
    expect.set_options(timeout=PATIENCE)
    # Playwright keeps an event loop running in this thread, which would break any later test that uses asyncio.
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    served = Server(folder, write_ruleset(folder / "parlour", RULES, FILES))
    yield served
    served.kill()


@pytest.fixture
def visit(browser, server):
    """Opens a path as a new visitor. The test fails if any page complains, or calls on another origin."""
    visitors = Visitors(browser, server.origin)
    yield visitors
    visitors.leave()
    assert visitors.complaints == []


@pytest.fixture
def parlour(server):
    """The path of each seat at a new game of the tests' own ruleset."""
    return server.begin("parlour", ["Ann", "Bob"])
