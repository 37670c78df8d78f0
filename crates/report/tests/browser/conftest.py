"""Opens the report in $DICESUM_REPORT_DIR, and fails any test in which the page misbehaves."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

# Nothing waits this long unless it is broken, however busy the machine.
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS / 4)


def pytest_configure(config):
    config.addinivalue_line("markers", "chromium_only: needs emulation that Firefox lacks")


def pytest_generate_tests(metafunc):
    if "browser" in metafunc.fixturenames:
        alone = metafunc.definition.get_closest_marker("chromium_only")
        names = ["chromium"] if alone else ["chromium", "firefox"]
        metafunc.parametrize("browser", names, indirect=True)


@pytest.fixture(scope="session")
def report():
    return Path(os.environ["DICESUM_REPORT_DIR"]).resolve()


@pytest.fixture(scope="session")
def launched():
    """Each browser, started when it is first asked for, with one page that tests share."""
    browsers = {}
    with sync_playwright() as playwright:

        def launch(name):
            if name not in browsers:
                path = shutil.which(name) or shutil.which(f"{name}-esr")
                assert path, f"{name} is not on PATH"
                # This channel drives a stock Firefox, through WebDriver BiDi.
                channel = "moz-firefox" if name == "firefox" else None
                browser = playwright[name].launch(executable_path=path, channel=channel)
                browsers[name] = (browser, browser.new_page())
            return browsers[name]

        yield launch


@pytest.fixture
def browser(launched, request):
    return launched(request.param)


@pytest.fixture
def visit(browser, report):
    """Opens a view of the page. A console message, an error or a request for more is a fault."""
    browser, shared = browser
    addresses = {folder: (report / folder / "index.html").as_uri() for folder in ["", "filtered"]}
    faults = []
    listeners = {
        "console": lambda message: faults.append(message.text),
        "pageerror": lambda error: faults.append(error.message),
        "request": lambda request: faults.append(request.url),
    }
    pages = []

    def open_page(view="", width=1280, folder="", **options):
        page = browser.new_page(**options) if options else shared
        if page not in pages:
            pages.append(page)
            for event, listener in listeners.items():
                page.on(event, listener)
        page.set_default_timeout(PATIENCE_MS)
        page.goto("about:blank")
        page.set_viewport_size({"width": width, "height": 720})
        page.goto(addresses[folder] + view)
        return page

    yield open_page
    for page in pages:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
        if page is not shared:
            page.context.close()
    own = (*addresses.values(), "about:", "blob:", "data:", (report / "charts").as_uri())
    assert [fault for fault in faults if not fault.startswith(own)] == []
