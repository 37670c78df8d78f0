"""Questions, steppers and the contents work, and the URL holds the view."""

import re

from playwright.sync_api import expect

# As a browser's translation does, this replaces all text that is not marked, in new elements.
TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
        if (!text.data.trim() || text.parentElement.closest("[translate=no], script")) continue;
        text.replaceWith(Object.assign(document.createElement("font"), { textContent: "译文" }));
    }
}"""

STEPPERS = ["call-tree", "cache", "rows", "sliding", "convolution", "roots", "fft-cost"]

# What the reader has chosen, as the controls show it and as the figures do.
STATE = """() => ({
    pressed: all("[aria-pressed=true]").map((button) => button.textContent),
    panels: all("[data-view]:not([hidden])").map((panel) => panel.dataset.view),
    unticked: all("[data-hideable] input:not(:checked)").map((box) => box.value),
    hidden: [...new Set(all("svg .off").map((line) => line.dataset.line))],
    steps: all(".stepper input").map((slider) => slider.value),
    captions: all(".frame.now").map((frame) => frame.dataset.caption),
    open: all("main details[open] > summary").map((summary) => summary.textContent),
})"""


def test_no_measurement_shows_before_its_question_is_answered(visit):
    page = visit("?path=full")
    questions = page.locator(".idea:has(.question)")
    assert questions.count() >= 7
    expect(questions.locator(".shown > :not(.given):visible")).to_have_count(0)
    expect(questions.locator("details p:visible")).to_have_count(0)
    page.get_by_text("Contents").click()
    page.get_by_label("Show every answer").check()
    expect(questions.locator("[data-right] p:visible")).to_have_count(questions.count())
    expect(page.locator(".asking")).to_have_count(0)


def test_each_choice_gets_its_own_reason_and_the_measurement(visit):
    idea = visit("#memo-doubling").locator("#memo-doubling")
    for choice in idea.locator("details").all():
        choice.locator("summary").press("Enter")
        expect(idea.locator("details p:visible")).to_have_text(choice.locator("p").inner_text())
        expect(idea.locator(".chart")).to_be_visible()
    idea.get_by_role("button", name="Ask me again").click()
    expect(idea.locator(".chart")).to_be_hidden()


def test_a_stepper_starts_at_the_start_and_stops_at_the_end(visit):
    page = visit("?path=full")
    for name in STEPPERS:
        picture = page.locator(f"#{name} .picture")
        caption, steps = picture.locator("output"), picture.locator(".frame").count()
        expect(caption).to_contain_text(f"Step 1 of {steps}.")
        picture.get_by_text("Back", exact=True).press("Enter")
        picture.get_by_text("Next", exact=True).press("Enter")
        expect(caption).to_contain_text("Step 2 of")
        expect(picture.locator(".frame").nth(1)).to_have_css("display", "inline")
        picture.locator("input").press("End")
        picture.get_by_text("Next", exact=True).press("Enter")
        expect(caption).to_contain_text(f"Step {steps} of")
        expect(picture.locator(".to-come")).to_have_count(0)


def test_tabbing_to_a_stepper_keeps_its_picture_in_view(visit):
    page = visit("#limit")
    picture = page.locator("#rows .picture")
    picture.locator("a.file").evaluate("(link) => link.focus({ preventScroll: true })")
    page.keyboard.press("Shift+Tab")
    expect(picture.get_by_text("Next", exact=True)).to_be_focused()
    expect(picture).to_be_in_viewport(ratio=0.99)
    bar = page.locator(".bar").bounding_box()
    assert picture.bounding_box()["y"] >= bar["y"] + bar["height"]


def test_one_choice_of_number_governs_every_view(visit):
    page = visit()
    page.locator(".main-chart").get_by_text("exact", exact=True).click()
    groups = page.locator("[data-switches^='Kind of number']:has([data-view^=exact])")
    assert groups.count() > 10
    expect(groups.locator("[data-view^=exact]:not([hidden])")).to_have_count(groups.count())
    expect(groups.locator("[data-view^=float]:not([hidden])")).to_have_count(0)
    page.locator("#reach").evaluate("(part) => part.scrollIntoView()")
    page.locator(".bar").get_by_text("float", exact=True).click()
    expect(groups.locator("[data-view^=exact]:not([hidden])")).to_have_count(0)
    # The chart, the ranking and the appendix have one each, as has a comparison at the top.
    switches = 3 + page.locator("main > #changes").count()
    expect(page.locator(".switch[aria-label='Kind of number']")).to_have_count(switches)


def test_a_link_a_reload_and_back_all_restore_the_view(visit, report):
    page = visit()
    start = page.evaluate(STATE)
    main = page.locator(".main-chart")
    main.get_by_text("exact", exact=True).click()
    main.get_by_text("linear", exact=True).click()
    main.get_by_label("memo").uncheck()
    expect(main.locator(".chart:visible a")).to_have_attribute("download", "time-exact-linear.svg")
    page.locator("#lower-bound summary").first.click()
    page.locator("#memory > summary").click()
    page.locator("#rows").get_by_text("Next", exact=True).click()
    expect(page).to_have_url(re.compile("step.rows=2.*#(rows|step-rolling|cache)$"))
    chosen, link = page.evaluate(STATE), page.url
    assert all(chosen[part] != start[part] for part in start)

    page.reload()
    assert page.evaluate(STATE) == chosen
    page.goto((report / "charts" / "time-exact.svg").as_uri())
    page.evaluate("history.back()")
    page.wait_for_function("document.querySelector('.current') !== null")
    assert page.evaluate(STATE) == chosen
    # Back undoes one choice at a time, whatever its kind.
    for key in ["step.rows", "open", "answer.lower-bound", "hide.times"]:
        assert f"{key}=" in page.evaluate("location.search")
        page.evaluate("history.back()")
        # In Firefox a locator would now wait for a page to load, and none is loading.
        page.wait_for_function("(key) => !chosen(key)", arg=key)
    assert page.evaluate("document.querySelector('.main-chart input[value=memo]').checked")
    assert page.evaluate(STATE)["hidden"] == []

    page = visit(link[link.index("?") :])
    assert page.evaluate(STATE) == chosen
    expect(page.locator("#" + link.split("#")[1])).to_be_in_viewport()


def test_the_contents_stay_in_reach_and_say_where_the_reader_is(visit):
    page = visit()
    page.locator("#crossover").evaluate("(idea) => idea.scrollIntoView()")
    expect(page.locator(".here")).to_contain_text("Fourier")
    expect(page.get_by_text("Contents")).to_be_in_viewport()
    # A locator's own click may scroll the page first, and a reader's mouse does not.
    box = page.get_by_text("Contents").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".menu [aria-current]")).to_be_visible()
    expect(page.locator(".menu [aria-current]")).to_contain_text("Fourier")
    page.locator(".menu").get_by_text("More threads").click()
    expect(page.locator("#threads > p").first).to_be_in_viewport()
    expect(page.locator(".here")).to_have_text("More threads")
    expect(page.locator(".menu")).to_be_hidden()


def test_a_link_from_the_appendix_shows_the_chart_and_asks_nothing(visit):
    page = visit("#race")
    page.locator("#race").get_by_role("link", name="in the tail").click()
    expect(page.locator("#one-total .chart")).to_be_in_viewport()
    expect(page.locator("#one-total .chart")).to_be_visible()


def test_a_place_typed_into_the_address_of_an_open_page_is_unfolded(visit):
    page = visit()
    page.evaluate("location.hash = 'threads'")
    page.wait_for_function("document.getElementById('threads').open")


def test_a_translation_leaves_code_formulas_and_controls_working(visit):
    page = visit()
    kept = "all('pre, code, var, .formula, svg').map((part) => part.textContent)"
    before = page.evaluate(kept)
    page.evaluate(TRANSLATE)
    assert page.evaluate(kept) == before
    expect(page.locator("#bounds li").first).to_contain_text("O(n²)")
    expect(page.locator("h1")).to_have_text("译文")

    page.locator(".main-chart button[value=exact]").click()
    expect(page.locator(".main-chart [aria-pressed=true]").first).to_have_attribute(
        "value", "exact"
    )
    page.locator("#lower-bound summary").first.click()
    expect(page.locator("#lower-bound .board")).to_be_visible()
    expect(page.locator("#rows output")).to_have_text("译文")
    page.locator("#rows .stepper button").last.click()
    expect(page.locator("#rows output")).to_contain_text("Step 2 of")
