"""Opens the playground from file:// in each browser. .ci/playground runs these tests.

Nothing here asserts a time, or a class that came from one. Each wait is for an event.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[4]
PATIENCE_MS = 180_000


class Playground:
    """One tab, and what a reader does in it."""

    def __init__(self, page, path, browser):
        self.page, self.path, self.browser = page, path, browser

    def open(self, fragment=""):
        self.page.goto("about:blank")
        self.page.goto(self.path.as_uri() + fragment)
        self.wait_until_ready()

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def wait_until_ready(self):
        self.page.wait_for_selector("main:not([inert])")
        self.wait_for_end("ask")

    def wait_for_end(self, part):
        self.page.wait_for_selector(f"#{part}-stop:disabled")

    def fill(self, form, **fields):
        self.page.evaluate(
            """([form, fields]) => {
                for (const [name, value] of Object.entries(fields)) {
                    const field = document.getElementById(form).elements[name];
                    field.value = value;
                    if (field.value !== value) throw new Error(`no ${name} is called ${value}`);
                    field.dispatchEvent(new Event("change", { bubbles: true }));
                }
            }""",
            [form, fields],
        )

    def press(self, button):
        """Quicker than a click, which first waits for the page to stand still."""
        self.page.evaluate("id => document.getElementById(id).click()", button)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def ask(self, pool, question="table", **fields):
        usual = {"digits": "", "algorithm": "", "numbers": ""}
        self.fill("ask-form", pool=pool, question=question, **(usual | fields))
        self.press("ask-go")
        self.wait_for_end("ask")
        return dict(zip(self.texts("#answer dt"), self.texts("#answer dd"), strict=True))

    def code(self):
        return self.page.evaluate("parts['your-turn'].editor.code")

    def type(self, code):
        self.page.evaluate("code => parts['your-turn'].editor.replace(code)", code)

    def choose(self, program):
        self.fill("turn-form", drafts=program)

    def start_check(self, code, **options):
        self.type(code)
        usual = {"language": "javascript", "max_n": "", "time_limit": "60"}
        self.fill("turn-form", **(usual | options))
        self.press("turn-check")

    def saved_file(self, button):
        """Catches the file on its way out, since not every browser's driver reports downloads."""
        return self.page.evaluate(
            """async (button) => {
                let blob, name;
                URL.createObjectURL = (given) => ((blob = given), "#");
                HTMLAnchorElement.prototype.click = function () { name = this.download };
                document.getElementById(button).click();
                return [name, await blob.text()];
            }""",
            button,
        )

    def check(self, code, **options):
        self.start_check(code, **options)
        self.wait_for_end("turn")
        return self.text("#finding :is(b, pre)")

    def start_race(self, algorithms, numbers="float", seconds="5"):
        self.page.evaluate(
            """names => document.getElementsByName("algorithm")
                .forEach((box) => (box.checked = names.includes(box.value)))""",
            algorithms,
        )
        self.fill("race-form", numbers=numbers, seconds=seconds)
        self.press("race-start")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def tab(request, playwright):
    """The browser's name, its one tab, and the errors raised and requests made there."""
    if request.param == "chromium":
        # A small heap, so that filling it is quick and harmless.
        flags = ["--js-flags=--max-old-space-size=256"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
    else:
        firefox = shutil.which("firefox-esr")
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
    page = browser.new_context(viewport={"width": 1280, "height": 720}).new_page()
    page.set_default_timeout(PATIENCE_MS)
    faults = []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
    yield request.param, page, faults
    browser.close()


def visit(tab, path):
    browser, page, faults = tab
    playground = Playground(page, path, browser)
    playground.open()
    yield playground
    page.evaluate("localStorage.clear()")
    page.set_viewport_size({"width": 1280, "height": 720})
    seen, faults[:] = faults[:], []
    assert seen == []


@pytest.fixture
def built(tab):
    """The page that was just built."""
    yield from visit(tab, Path(os.environ["DICESUM_PLAYGROUND"]).resolve())


@pytest.fixture
def with_python(tab):
    """Its copy with Python inside."""
    yield from visit(tab, Path(os.environ["DICESUM_PLAYGROUND_WITH_PYTHON"]).resolve())


@pytest.fixture(params=["built", "committed"])
def either(request, tab):
    """That page, and then the one in the repository."""
    paths = {"built": os.environ["DICESUM_PLAYGROUND"], "committed": "reports/playground.html"}
    yield from visit(tab, Path(paths[request.param]).resolve())


@pytest.fixture(scope="session")
def dicesum():
    """Runs the command, once for any one list of arguments."""
    runs = {}

    def run(*words):
        if words not in runs:
            command = [os.environ["DICESUM"], *words]
            runs[words] = subprocess.run(command, capture_output=True, text=True, check=False)
        return runs[words]

    return run


@pytest.fixture(scope="session")
def examples():
    """Each example's file, by its name."""
    return {path.stem: path for path in (ROOT / "crates/playground/page/examples").glob("*.js")}
