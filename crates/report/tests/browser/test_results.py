"""The ranking answers for any n, and a filtered run's short page shows what changed."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from test_layout import TEXT_FAULTS

ROWS = """(panel) => [...panel.querySelectorAll(".ranking tbody tr")].map((row) =>
    [...row.children].map((cell) => cell.textContent.trim()))"""


def ranking(page):
    return page.locator("#fastest [data-ranking]:visible")


@pytest.mark.parametrize("typed", ["1,234", "1234", " 1 234 ", "1.234e3", "１２３４"])
def test_any_number_of_dice_is_ranked_as_people_type_it(visit, typed):
    page = visit("#fastest")
    ranking(page).get_by_label("Number of dice").fill(typed)
    expect(ranking(page).locator("[data-slot=n]")).to_have_text("1,234 dice")
    rows = ranking(page).evaluate(ROWS)
    # Nothing was timed at that size, so every time is marked as an estimate.
    assert rows[0][3] == "1×" and all(row[2].endswith(("*", "–")) for row in rows)
    page.reload()
    assert ranking(page).evaluate(ROWS) == rows


def test_what_is_no_number_of_dice_is_refused_and_changes_nothing(visit):
    panel = ranking(visit("?n=1,000#fastest"))
    rows = panel.evaluate(ROWS)
    for typed in ["0", "-3", "2.5", "many", "1,00", "1e99"]:
        panel.get_by_label("Number of dice").fill(typed)
        expect(panel.get_by_role("alert")).to_contain_text("Type a whole number")
        assert panel.evaluate(ROWS) == rows


def test_the_script_ranks_as_the_page_does_without_it(visit, report):
    page = visit()
    written = page.evaluate(
        f"""(html) => [...new DOMParser().parseFromString(html, "text/html")
            .querySelectorAll("[data-ranking]")].map({ROWS})""",
        (report / "index.html").read_text("utf-8"),
    )
    assert len(written) == 2 and len(written[0]) > 6
    assert [panel.evaluate(ROWS) for panel in page.locator("[data-ranking]").all()] == written


def test_on_a_phone_the_ranking_shows_its_times_without_scrolling(visit):
    panel = ranking(visit("#fastest", width=390))
    box = panel.locator(".ranking tbody tr").first.locator("td").nth(2).bounding_box()
    assert box["x"] + box["width"] <= 390


def test_the_short_page_has_its_changes_and_no_course(visit, report):
    """Needs the report of a filtered run that was compared with another, in filtered/."""
    page = visit(folder="filtered")
    expect(page.locator(".kicker")).to_have_text("Your own experiment")
    expect(page.locator("#changes .result").first).to_contain_text(re.compile(r"\d+ slower"))
    expect(page.locator(".chapter")).to_have_count(0)

    targets = page.evaluate("[...document.links].map((link) => link.getAttribute('href'))")
    ids = page.evaluate("all('[id]').map((part) => '#' + part.id)")
    assert [
        it for it in targets if it not in ids and not (report / "filtered" / it).is_file()
    ] == []

    page.get_by_label("Speed relative to").select_option(index=1)
    expect(page.locator(".main-chart svg:visible")).to_contain_text("times as fast as")
    for width in [390, 1280]:
        page.set_viewport_size({"width": width, "height": 720})
        assert page.evaluate(TEXT_FAULTS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.evaluate(Path(os.environ["AXE"]).read_text("utf-8"))
    violations = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((r) => r.violations)")
    assert [(it["id"], it["nodes"][0]["html"]) for it in violations] == []
