"""Times the playground's default race in a browser, from opening the file: `measure.py BROWSER`."""

import shutil
import sys
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

PAGE = Path(__file__).resolve().parents[2] / "reports/playground.html"


def launch(playwright: Any, name: str) -> Any:
    if name == "chromium":
        return playwright.chromium.launch(executable_path=shutil.which("chromium"))
    firefox = shutil.which("firefox-esr")
    return playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)


def watch(tab: Any, page: Path) -> None:
    start = time.monotonic()
    tab.goto(page.as_uri())
    tab.wait_for_selector("main:not([inert])")
    tab.click("#race-start")
    for event, sign in [("first picture", "#race-chart svg"), ("finished", "#race-stop:disabled")]:
        tab.wait_for_selector(sign, timeout=300_000)
        print(f"{event} after {time.monotonic() - start:.1f} s")
    for row in tab.locator("#classes tr").all_inner_texts():
        print(" ".join(row.split()))


if __name__ == "__main__":
    if sys.argv[1:] not in (["chromium"], ["firefox"]):
        sys.exit("Name the browser: chromium or firefox.")
    with sync_playwright() as playwright:
        watch(launch(playwright, sys.argv[1]).new_page(), PAGE)
