"""The page is whole and legible on a projector, on a phone, on paper and without JavaScript."""

from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import Page, expect

Visit = Callable[..., Page]

SHOW_EVERYTHING = """() => {
    document.querySelectorAll("details").forEach((details) => (details.open = true));
    document.querySelectorAll("[data-view]").forEach((view) => (view.hidden = false));
}"""

# A text's box is taller than its letters, so boxes may overlap by a little.
TEXT_FAULTS = """() => [...document.querySelectorAll(".chart svg")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    if (!frame.width) return [];
    const texts = [...svg.querySelectorAll("text")];
    const boxes = texts.map((text) => text.getBoundingClientRect());
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.2 * a.height;
    return boxes.flatMap((box, index) => {
        const faults = {
            clipped: box.left < frame.left || box.right > frame.right || box.top < frame.top
                || box.bottom > frame.bottom,
            overlaps: boxes.slice(0, index).some((other) => meet(box, other)),
            tiny: texts[index].getAttribute("font-size") * svg.getScreenCTM().a < 11,
        };
        return Object.keys(faults).filter((fault) => faults[fault])
            .map((fault) => `${svg.ariaLabel}: "${texts[index].textContent}" ${fault}`);
    });
})"""


def test_the_page_is_under_two_megabytes(report: Path) -> None:
    assert (report / "index.html").stat().st_size < 2_000_000


@pytest.mark.parametrize("width", [320, 390, 768, 1280, 1920])
def test_the_page_never_scrolls_sideways(visit: Visit, width: int) -> None:
    page = visit(width)
    page.evaluate(SHOW_EVERYTHING)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("width", [390, 1280])
def test_no_text_in_a_chart_is_clipped_overlapped_or_tiny(visit: Visit, width: int) -> None:
    page = visit(width)
    page.evaluate(SHOW_EVERYTHING)
    assert page.locator(".chart svg:visible").count() > 20
    assert page.evaluate(TEXT_FAULTS) == []


def test_the_first_screen_has_the_problem_the_chart_and_a_finding(visit: Visit) -> None:
    page = visit()
    for part in ["h1", ".main-chart .chart:visible", ".findings"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_every_link_leads_somewhere(visit: Visit, report: Path) -> None:
    page = visit()
    links = page.evaluate("[...document.links].map((link) => link.getAttribute('href'))")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map((part) => '#' + part.id)")
    assert len(ids) == len(set(ids))
    assert [link for link in links if link not in ids and not (report / link).is_file()] == []


def test_every_figure_is_also_a_well_formed_svg_file(visit: Visit, report: Path) -> None:
    files = list((report / "charts").glob("*.svg"))
    assert len(files) == visit().locator(".chart, .picture").count()
    for file in files:
        assert ElementTree.parse(file).getroot().tag == "{http://www.w3.org/2000/svg}svg"


def test_without_javascript_every_figure_shows_and_no_dead_control_does(visit: Visit) -> None:
    page = visit(java_script_enabled=False)
    figures = page.locator(".chart, .picture").count()
    assert page.locator("figure svg:visible").count() == figures
    assert page.locator("button, input").count() == 0


def test_on_paper_every_figure_shows_and_no_control_does(visit: Visit) -> None:
    page = visit(700)
    page.emulate_media(media="print")
    assert page.locator("figure svg:visible").count() == page.locator(".chart, .picture").count()
    assert page.locator("button:visible, input:visible").count() == 0
