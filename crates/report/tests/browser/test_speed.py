"""The opening chart shows speed relative to any algorithm, and fits the lines that are left."""

import csv
import math

import pytest
from playwright.sync_api import expect
from test_layout import TEXT_FAULTS


def values(page, name):
    """The points of a line, as n: (thousandths across, thousandths down, the value in words)."""
    line = page.locator(f".main-chart [data-view]:visible .wide .line[data-line={name}]")
    points = [point.split("|") for point in line.get_attribute("data-values").split(";")]
    return {int(n.replace(",", "")): (float(x), float(y), words) for x, y, n, words in points}


def test_each_point_is_the_ratio_of_two_measured_times(visit, report):
    with (report / "results.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["numbers"] == "float"]

    def times(name):
        own = [row for row in rows if (row["algorithm"], row["faces"]) == (name, "6")]
        return {int(row["n"]): float(row["seconds"]) for row in reversed(own)}

    page = visit()
    page.get_by_label("Speed relative to").select_option("rolling")
    rolling, fft, drawn = times("rolling"), times("fft"), values(page, "fft")
    assert drawn.keys() == rolling.keys() & fft.keys()
    ratios = {n: rolling[n] / fft[n] for n in drawn}
    level, last = values(page, "rolling")[1][1], max(drawn)
    decade = (level - drawn[last][1]) / math.log10(ratios[last])
    for n, (_, down, words) in drawn.items():
        assert float(words.strip("×").replace(",", "")) == pytest.approx(ratios[n], rel=0.01)
        assert level - down == pytest.approx(decade * math.log10(ratios[n]), abs=1)


def test_the_keyboard_chooses_the_algorithm_and_the_address_keeps_it(visit):
    page = visit()
    chart = page.locator(".main-chart .chart:visible")
    page.get_by_label("Speed relative to").press("ArrowDown")
    page.reload()
    expect(chart.locator("svg:visible")).to_contain_text("times as fast as naive")
    chart.press("ArrowRight")
    expect(chart.locator("output")).to_have_text("naive n = 1: 1×")
    page.evaluate("history.back()")
    expect(chart.locator("svg:visible")).to_contain_text("Time for every total")


def test_the_lines_that_are_left_fill_the_chart(visit):
    page = visit()
    before = values(page, "naive")
    for box in page.locator(".main-chart .lines input:not([value=naive])").all():
        box.uncheck()
    after, last = values(page, "naive"), max(before)
    assert before[last][0] < 500 and after[last][0] > 900 and after[last][1] < 100
    assert [point[2] for point in after.values()] == [point[2] for point in before.values()]
    page.locator(".main-chart").get_by_label("naive").uncheck()
    assert "NaN" not in page.locator(".main-chart").inner_html()


@pytest.mark.parametrize("width", [390, 1280])
def test_every_view_is_legible(visit, width):
    page = visit(width=width)
    page.evaluate(
        "history.replaceState = () => {}; all('main > :not(#top)').map(it => it.remove())"
    )
    for number in ["float", "exact"]:
        for scale in ["log-log", "semi-log", "linear"]:
            for relative in ["", "naive", "rolling", "tuned"]:
                view = {"number": number, "scale": scale, "relative": relative}
                page.evaluate("(view) => changeView({ ...view, 'hide.times': 'memo' })", view)
                assert (view, page.evaluate(TEXT_FAULTS)) == (view, [])


def test_the_words_beside_the_chart_are_true_of_its_axes(visit):
    page = visit()
    for scale, has_equal_factors in [("linear", False), ("semi-log", False), ("log-log", True)]:
        page.locator(".main-chart").get_by_text(scale, exact=True).click()
        hint = page.locator("[data-hint]:visible").inner_text()
        assert ("equal factors" in hint) == has_equal_factors
