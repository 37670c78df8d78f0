"""Makes the growth benchmark's checks in the playground, in Chromium. It needs Playwright."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

LANGUAGES = {".py": "python", ".js": "javascript"}

CHECK = """([language, code]) => {
    byId("turn-form").elements.language.value = language;
    parts["your-turn"].editor.replace(code);
    const check = Judge.prototype.check;
    return new Promise((resolve) => {
        Judge.prototype.check = function (...all) {
            Judge.prototype.check = check;
            const finding = check.apply(this, all);
            resolve(finding);
            return finding;
        };
        byId("turn-check").click();
    });
}"""


def verdicts(page: Path, files: list[tuple[str, str]], loops: int) -> Iterator[dict[str, Any]]:
    """Checks each name and source in turn, beside so many endless `loops`."""
    others = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(loops)]
    try:
        with sync_playwright() as playwright:
            tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            tab.goto(page.as_uri())
            tab.wait_for_selector("main:not([inert])")
            for name, source in files:
                start = time.monotonic()
                found = tab.evaluate(CHECK, [LANGUAGES[Path(name).suffix], source])
                yield {**found, "seconds": time.monotonic() - start}
                tab.wait_for_selector("#turn-stop:disabled")
    finally:
        for other in others:
            other.kill()
