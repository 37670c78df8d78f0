"""The page is whole and legible at any width, on paper, without JavaScript and read aloud."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

# Opens every fold and shows every view, where the script's next change of view cannot undo it.
SHOW_EVERYTHING = """async () => {
    changeView({ answers: "all", open: folds.map((fold) => fold.id) });
    watchers.length = 0;
    all(".appendix details, #changes-others").forEach((details) => (details.open = true));
    all("[data-view]").forEach((view) => (view.hidden = false));
}"""

# A text's box is taller than its letters, so boxes may overlap by a little.
TEXT_FAULTS = """() => all("figure svg").filter(isShown).flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const scale = svg.getScreenCTM().a;
    const texts = all("text", svg).filter(isShown);
    const boxes = texts.map((text) => text.getBoundingClientRect());
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.3 * a.height;
    return boxes.flatMap((box, index) => {
        // A step of a picture draws some of its cells again.
        const collides = (other, at) => meet(box, other)
            && texts[at].textContent !== texts[index].textContent;
        const faults = {
            clipped: box.left < frame.left || box.right > frame.right || box.top < frame.top
                || box.bottom > frame.bottom,
            overlaps: boxes.slice(0, index).some(collides),
            tiny: texts[index].parentElement.getAttribute("font-size") * scale < 11,
        };
        return Object.keys(faults).filter((fault) => faults[fault])
            .map((fault) => `${svg.ariaLabel}: "${texts[index].textContent}" ${fault}`);
    });
})"""

TABLES_HAVE_CUES = """() => all("table").filter(isShown).every((table) => {
    const box = table.parentElement;
    return box.scrollWidth <= box.clientWidth + 1
        || getComputedStyle(box, "::before").content.includes("Scroll") && box.tabIndex === 0;
})"""


def test_the_page_is_under_two_megabytes(report):
    assert (report / "index.html").stat().st_size < 2_000_000


def test_at_any_width_text_is_legible_and_nothing_hides_off_the_side(visit):
    page = visit("?path=full")
    page.evaluate(SHOW_EVERYTHING)
    assert page.locator(".chart svg:visible").count() > 40
    for width in [320, 375, 530, 600, 768, 960, 1024, 1280, 1920]:
        page.set_viewport_size({"width": width, "height": 720})
        page.wait_for_function(TABLES_HAVE_CUES)
        assert (width, page.evaluate(TEXT_FAULTS)) == (width, [])
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_first_screen_has_the_problem_the_chart_and_a_finding(visit):
    page = visit()
    for part in ["h1", ".main-chart .chart:visible", ".opening .findings"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".main-chart svg:visible .slopes")).to_have_text("nn²n³")


@pytest.mark.chromium_only
def test_every_link_leads_somewhere(visit, report):
    page = visit()
    links = set(page.evaluate("[...document.links].map((link) => link.getAttribute('href'))"))
    ids = page.evaluate("all('[id]').map((part) => '#' + part.id)")
    assert len(ids) == len(set(ids))
    # The page says in which folder the playground is beside it.
    links.remove("../playground.html")
    # The planner's link is to another view of this page.
    links.remove("?path=50")
    assert [link for link in links if link not in ids and not (report / link).is_file()] == []


@pytest.mark.parametrize("view", ["everything", "?slides=on#memo-doubling", "?relative=fft"])
def test_axe_finds_no_fault_of_accessibility(visit, view):
    page = visit(view if "?" in view else "?path=full")
    if view == "everything":
        page.evaluate(SHOW_EVERYTHING)
        # A drawing is one labelled image to a screen reader, and its shapes would take minutes.
        page.evaluate("all('svg').forEach((svg) => svg.replaceChildren())")
        page.evaluate("all('#numbers tbody tr + tr').forEach((row) => row.remove())")
    if "relative" in view:
        page.evaluate("planner.showModal()")
    page.evaluate(Path(os.environ["AXE"]).read_text("utf-8"))
    violations = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((r) => r.violations)")
    assert [(it["id"], it["nodes"][0]["html"]) for it in violations] == []


@pytest.mark.chromium_only
def test_without_javascript_the_course_can_be_read_and_answered(visit):
    page = visit(java_script_enabled=False)
    assert page.locator(".idea figure svg:visible").count() == page.locator(".idea .file").count()
    assert page.locator("button, input").count() == 0
    page.locator("#lower-bound [data-right] summary").click()
    expect(page.locator("#lower-bound details p:visible")).to_contain_text("Right.")
    page.locator("#memory > summary").click()
    assert page.locator("#memory svg:visible").count() == page.locator("#memory .file").count() > 0


@pytest.mark.chromium_only
def test_on_paper_it_is_a_handout_with_its_numbers_and_no_stranded_words(visit):
    # A page of its own, since the others must not be left printing.
    page = visit("?slides=on&path=full", width=700, offline=True)
    page.emulate_media(media="print")
    printed = "(parts) => parts.map((it) => it.checkVisibility({ visibilityProperty: true }))"

    def on_paper(selector):
        return set(page.locator(selector).evaluate_all(printed))

    assert on_paper(".idea, .chapter figure, [data-right] p, #numbers td") == {True}
    assert on_paper("button, input, output, .bar, .file, .on-screen, .notes") == {False}
    # A fold is printed with what is in it, or not at all.
    for fold in page.locator(".appendix details").all():
        assert len(set(fold.locator(":scope > :not(.on-screen)").evaluate_all(printed))) == 1
