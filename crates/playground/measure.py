"""Times the playground in a browser, from opening the file to the race's and Python's results."""

import argparse
import shutil
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]


def launch(playwright: Any, name: str) -> Any:
    if name == "chromium":
        return playwright.chromium.launch(executable_path=shutil.which("chromium"))
    firefox = shutil.which("firefox-esr")
    return playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)


def visit(browser: Any, page: Path) -> Any:
    tab = browser.new_page()
    tab.set_default_timeout(300_000)
    tab.goto(page.resolve().as_uri())
    tab.wait_for_selector("main:not([inert])")
    return tab


def start_check(tab: Any, language: str, source: str) -> None:
    tab.select_option("[name=language]", language)
    tab.evaluate("code => parts['your-turn'].editor.replace(code)", source)
    tab.evaluate("byId('turn-check').click()")


def watch(tab: Any, start: float, events: dict[str, str]) -> None:
    for event, sign in events.items():
        tab.wait_for_selector(sign)
        print(f"{event} after {time.monotonic() - start:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path, help="a copy with Python inside")
    parser.add_argument("browser", choices=["chromium", "firefox"])
    arguments = parser.parse_args()
    with sync_playwright() as playwright:
        browser = launch(playwright, arguments.browser)
        start, tab = time.monotonic(), visit(browser, arguments.page)
        start_check(tab, "python", (ROOT / "docs/lab/mystery/b.py").read_text("utf-8"))
        first_verdict = "#turn-status:has-text('Right up to')"
        watch(tab, start, {"Python's first verdict": first_verdict, "its class": "#finding b"})
        tab.close()

        start, tab = time.monotonic(), visit(browser, arguments.page)
        tab.click("#race-start")
        watch(tab, start, {"the race's chart": "#race-chart svg", "its end": "#race-stop:disabled"})
        for row in tab.locator("#classes tr").all_inner_texts():
            print(" ".join(row.split()))


if __name__ == "__main__":
    main()
