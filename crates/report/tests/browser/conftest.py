"""Opens the report in $DICESUM_REPORT_DIR, and fails any test in which the page misbehaves."""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, Page, sync_playwright


@pytest.fixture(scope="session")
def report() -> Path:
    return Path(os.environ["DICESUM_REPORT_DIR"]).resolve()


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser: Browser, report: Path) -> Iterator[Callable[..., Page]]:
    """Opens the page at some width. A console message, an error or a request is a fault."""
    address = (report / "index.html").as_uri()
    faults: list[str] = []

    def open_page(width: int = 1280, **options: Any) -> Page:
        page = browser.new_page(viewport={"width": width, "height": 720}, offline=True, **options)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("request", lambda request: faults.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert [fault for fault in faults if fault != address] == []
