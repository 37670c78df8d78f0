"""Every control works, by mouse, by touch and by keyboard."""

import csv
import re
from collections.abc import Callable
from pathlib import Path

import pytest
from playwright.sync_api import Locator, Page, expect

Visit = Callable[..., Page]

SECONDS = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1.0}


def main_chart(page: Page) -> Locator:
    return page.locator(".main-chart .chart:visible")


def assert_reads_naives_last_point(chart: Locator, report: Path) -> None:
    with (report / "results.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    wanted = {"algorithm": "naive", "numbers": "float", "faces": "6"}
    last = max((row for row in rows if wanted.items() <= row.items()), key=lambda r: int(r["n"]))

    expect(chart.locator("output")).to_contain_text(f"naive n = {last['n']}:")
    value, unit = chart.locator("output").inner_text().split()[-2:]
    assert float(value) * SECONDS[unit] == pytest.approx(float(last["seconds"]), rel=0.01)


def test_the_main_chart_switches_between_kinds_of_number_and_scales(visit: Visit) -> None:
    page = visit()
    for choice, file in [
        ("exact", "time-exact"),
        ("semi-log", "time-exact-semi-log"),
        ("float", "time-float-semi-log"),
        ("log-log", "time-float"),
    ]:
        button = page.locator(".main-chart").get_by_role("button", name=choice)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
        expect(main_chart(page).locator("a")).to_have_attribute("href", f"charts/{file}.svg")


def test_every_switch_shows_one_view_from_the_keyboard(visit: Visit) -> None:
    groups = visit().locator("main [data-switches]").all()
    assert len(groups) > 10
    for group in groups:
        button = group.locator("button").last
        button.press("Enter")
        shown = group.locator("[data-view]:visible")
        expect(shown).to_have_attribute("data-view", button.inner_text())


def test_a_hidden_line_stays_hidden_in_every_view_until_it_is_ticked_again(visit: Visit) -> None:
    page = visit()
    memo = main_chart(page).locator("[data-line=memo]:visible")
    box = page.get_by_role("checkbox", name="memo")
    expect(memo).to_have_count(2)
    box.uncheck()
    expect(memo).to_have_count(0)
    page.locator(".main-chart").get_by_role("button", name="exact").click()
    expect(memo).to_have_count(0)
    box.press("Space")
    expect(memo).to_have_count(2)


@pytest.mark.parametrize("touch", [False, True])
def test_pointing_at_a_marker_reads_its_value(visit: Visit, report: Path, touch: bool) -> None:
    page = visit(390 if touch else 1280, has_touch=touch)
    # Markers are drawn from the last point backwards, after the line and its band.
    marker = main_chart(page).locator("svg:visible .line[data-line=naive] polyline + polygon")
    if touch:
        marker.tap(force=True)
    else:
        marker.hover(force=True)
    assert_reads_naives_last_point(main_chart(page), report)


def test_the_keyboard_walks_along_a_line_and_on_to_the_next(visit: Visit, report: Path) -> None:
    chart = main_chart(visit())
    chart.press("ArrowRight")
    expect(chart.locator("output")).to_contain_text("naive n = 1:")
    chart.press("End")
    assert_reads_naives_last_point(chart, report)
    chart.press("ArrowDown")
    expect(chart.locator("output")).to_contain_text("memo")
    chart.press("Escape")
    expect(chart.locator("output")).to_be_empty()


@pytest.mark.parametrize("step", ["rolling", "window"])
def test_the_reader_can_step_through_a_picture(visit: Visit, step: str) -> None:
    picture = visit().locator(f"#step-{step} .picture")
    frames = picture.locator(".frame")

    def assert_shows(index: int) -> None:
        expect(picture.locator(".frame:visible")).to_have_count(1)
        expect(frames.nth(index)).to_be_visible()
        caption = re.escape(frames.nth(index).get_attribute("data-caption") or "missing")
        expect(picture.locator("output")).to_have_text(re.compile(f"^Step {index + 1} .*{caption}"))

    picture.get_by_role("slider").press("Home")
    assert_shows(0)
    picture.get_by_role("button", name="Next").click()
    assert_shows(1)
    picture.get_by_role("slider").press("ArrowRight")
    assert_shows(2)
    picture.get_by_role("button", name="Back").press("Enter")
    assert_shows(1)
