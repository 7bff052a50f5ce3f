import os
import shutil

import pytest

from tests.web import NO_BROWSER
from tests.web.visitors import serving


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path / "games") as site:
        yield site


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session, as Playwright keeps an event loop running in its thread."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        is_required = os.environ.get("SPRINGTIDE_BROWSER") == "required"
        (pytest.fail if is_required else pytest.skip)(NO_BROWSER)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Each page is another person's browser. None may raise an error or break its policy."""
    contexts, faults = [], []

    def new_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        context.set_default_timeout(90_000)
        context.add_init_script("try { localStorage['springtide/pace'] ??= '0' } catch {}")
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not faults
