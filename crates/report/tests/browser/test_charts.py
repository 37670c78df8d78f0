"""A chart can be read by mouse, by touch and by keyboard, and saved as it stands."""

import csv
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

SECONDS = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1.0}
SVG = "{http://www.w3.org/2000/svg}"


def main_chart(page):
    return page.locator(".main-chart .chart:visible")


def assert_reads_naives_last_point(chart, report):
    with (report / "results.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    wanted = {"algorithm": "naive", "numbers": "float", "faces": "6"}
    last = max((row for row in rows if wanted.items() <= row.items()), key=lambda r: int(r["n"]))

    expect(chart.locator("output")).to_contain_text(f"naive n = {last['n']}:")
    value, unit = chart.locator("output").inner_text().split()[-2:]
    assert float(value) * SECONDS[unit] == pytest.approx(float(last["seconds"]), rel=0.01)


def on_screen(path):
    """The first point of a path, in the viewport."""
    path.scroll_into_view_if_needed()
    return path.evaluate("""(path) => {
        const [x, y] = path.getAttribute("d").match(/\\d+/g).map(Number);
        const at = new DOMPoint(x, y).matrixTransform(path.getScreenCTM());
        return [at.x, at.y];
    }""")


def naives_last_marker(page):
    # Markers are drawn from the last point backwards, after the line.
    return on_screen(main_chart(page).locator("svg:visible .line[data-line=naive] path").last)


def exported(figure):
    """The file that the figure's link would save."""
    link = figure.locator("a.file")
    link.dispatch_event("pointerdown")
    assert link.get_attribute("download").endswith(".svg")
    return ElementTree.fromstring(link.evaluate("async (a) => (await fetch(a.href)).text()"))


def test_pointing_at_a_marker_reads_its_value(visit, report):
    page = visit()
    page.mouse.move(*naives_last_marker(page))
    assert_reads_naives_last_point(main_chart(page), report)


@pytest.mark.chromium_only
def test_touching_a_marker_reads_its_value(visit, report):
    page = visit(width=390, has_touch=True)
    page.touchscreen.tap(*naives_last_marker(page))
    assert_reads_naives_last_point(main_chart(page), report)


def test_the_middle_of_a_tall_bar_reads_its_value(visit):
    chart = visit("?dice=1+die#distribution").locator("#distribution .chart:visible").first
    bars = chart.locator("svg:visible .bars")
    box = bars.bounding_box()
    bars.hover(position={"x": box["width"] * 2.5 / 6, "y": box["height"] / 2}, force=True)
    expect(chart.locator("output")).to_have_text("1 die total = 3: 16.7%")


def test_the_keyboard_walks_along_a_line_and_on_to_the_next(visit, report):
    chart = main_chart(visit())
    chart.press("ArrowRight")
    expect(chart.locator("output")).to_contain_text("naive n = 1:")
    chart.press("Shift+ArrowRight")
    assert_reads_naives_last_point(chart, report)
    chart.press("ArrowDown")
    expect(chart.locator("output")).to_contain_text("memo")
    chart.press("Escape")
    expect(chart.locator("output")).to_be_empty()


def test_a_chart_in_focus_leaves_the_scrolling_keys_to_the_page(visit):
    page = visit("?answers=all#crossover")
    page.evaluate("addEventListener('keydown', (key) => (window.kept ||= key.defaultPrevented))")
    chart = page.locator("#crossover .chart")
    for key in ["ArrowDown", "ArrowUp", "PageDown", "End", "Home"]:
        chart.press(key)
    assert page.evaluate("window.kept") is False


def test_each_line_of_the_error_charts_can_be_hidden(visit):
    groups = visit("#accuracy").locator("#accuracy [data-hideable]").all()
    assert len(groups) == 2
    for group in groups:
        for box in group.get_by_role("checkbox").all():
            box.uncheck()
        expect(group.locator(".line:visible, .label:visible")).to_have_count(0)


def test_an_exported_chart_is_the_one_on_screen_with_its_title(visit):
    chart = main_chart(visit("?number=exact&hide.times=memo"))
    svg = exported(chart)
    lines = {group.get("data-line") for group in svg.iter(f"{SVG}g")}
    assert "rolling" in lines and "memo" not in lines
    assert "exact numbers" in next(svg.iter(f"{SVG}text")).text


def test_an_exported_picture_is_the_step_on_screen_with_its_title(visit):
    picture = visit("?step.rows=3#rows").locator("#rows .picture")
    svg = exported(picture)
    frames = [group for group in svg.iter(f"{SVG}g") if group.get("data-caption")]
    assert [frame.get("data-caption") for frame in frames] == ["Ways for 1 die to total 2: 1."]
    assert frames[0].get("display") is None
    assert [g.get("data-since") for g in svg.iter(f"{SVG}g") if g.get("data-since")] == list("012")
    assert "The rows of 3d4" in [text.text for text in svg.iter(f"{SVG}text")]


def test_every_chart_file_is_well_formed_and_has_its_title(report):
    files = list((report / "charts").glob("*.svg"))
    assert len(files) == (report / "index.html").read_text("utf-8").count('<a class="file"')
    for file in files:
        svg = ElementTree.parse(file).getroot()
        first, *_, last = (text.text for text in svg.iter(f"{SVG}text"))
        # A chart's title is drawn first, and a picture's last.
        assert svg.get("aria-label").startswith((first, last)), file
