"""The course can be given as slides, from a clicker."""

import re

import pytest
from playwright.sync_api import expect

# Goes through every slide, with each choice picked and each step taken, and lists what is amiss.
FAULTS = """() => ideas.flatMap((idea) => {
    const faults = new Set();
    const inspect = () => {
        const shown = [...ideas, ...all(".chapter > :not(.idea, .code)")].filter(isShown);
        if (shown.length !== 1 || !isShown(idea)) faults.add("is not alone");
        if (idea.scrollHeight > idea.clientHeight + 1 || idea.scrollWidth > idea.clientWidth + 1) {
            faults.add("is cut off");
        }
        const box = idea.getBoundingClientRect();
        if (box.bottom > innerHeight + 1 || box.right > innerWidth + 1) faults.add("is off screen");
        const words = idea.querySelector("div.words");
        if (words?.scrollWidth > words?.clientWidth + 1) faults.add("runs into its figure");
        for (const part of all("p, li, pre, td, th, summary, figcaption, text", idea)) {
            const scale = part.getScreenCTM?.()?.a ?? 1;
            const size = parseFloat(getComputedStyle(part).fontSize) * scale;
            if (isShown(part) && size < 16.5) faults.add(`has text of ${size.toFixed(1)} px`);
        }
    };
    changeView({}, { at: idea });
    inspect();
    for (const choice of all(".question summary", idea)) {
        choice.click();
        inspect();
    }
    const slider = idea.querySelector(".stepper input");
    const longest = all(".frame", idea).map((frame) => frame.dataset.caption.length);
    if (slider) {
        slider.value = longest.indexOf(Math.max(...longest)) + 1;
        slider.oninput();
        inspect();
    }
    return [...faults].map((fault) => `${idea.id} ${fault}`);
})"""


def test_every_slide_is_whole_and_legible(visit):
    page = visit("?slides=on&path=full")
    assert page.locator(".idea").count() > 40
    # Browsers limit how fast the URL may change, and this test does not read it.
    page.evaluate("history.replaceState = history.pushState = () => {}")
    assert page.evaluate(FAULTS) == []


def test_on_a_phone_a_slide_is_one_column_with_its_controls_in_reach(visit):
    page = visit("?slides=on&path=full&answers=all", width=390)
    page.evaluate("history.replaceState = () => {}")
    faults = page.evaluate("""() => ideas.filter((idea) => {
        changeView({}, { at: idea });
        const isSqueezed = all("div.words, .shown", idea).some((part) => part.clientWidth < 340);
        return isSqueezed || idea.scrollWidth > idea.clientWidth + 1;
    }).map((idea) => idea.id)""")
    assert faults == []
    for button in page.locator(".bar button:visible").all():
        expect(button).to_be_in_viewport(ratio=1)


def test_a_clicker_takes_reveals_and_steppers_as_steps(visit):
    page = visit("?slides=on#lower-bound")
    current = page.locator(".current")
    page.keyboard.press("PageDown")
    expect(current.locator("[data-right] p")).to_be_visible()
    page.keyboard.press("PageUp")
    expect(current.locator(".board")).to_be_hidden()
    page.keyboard.press("1")
    expect(current.locator("details[open]")).to_contain_text("Not so.")

    page = visit("?slides=on&path=full#roots")
    for step, key in enumerate(["ArrowRight", "Space", "PageDown"], start=2):
        page.keyboard.press(key)
        expect(current.locator("output")).to_contain_text(f"Step {step} of 4")
    page.keyboard.press("ArrowRight")
    expect(current).to_have_id("transform-code")
    page.keyboard.press("ArrowLeft")
    expect(current.locator("output")).to_contain_text("Step 4 of 4")
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    expect(current).to_have_id("take-away")


def test_slides_start_and_end_where_the_reader_is(visit):
    page = visit("#even-odd")
    page.keyboard.press("s")
    expect(page.locator(".idea:visible")).to_have_id("even-odd")
    page.keyboard.press("ArrowDown")
    page.reload()
    expect(page.locator(".idea:visible")).to_have_id("roots")
    page.get_by_text("Leave slides").click()
    expect(page).not_to_have_url(re.compile("slides"))
    expect(page.locator("#roots h3")).to_be_in_viewport()


def test_a_chart_that_was_clicked_does_not_take_the_clicker(visit):
    page = visit("?slides=on")
    page.locator(".main-chart .chart:visible").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".current")).to_have_id("two-dice")


def test_a_clicker_reaches_every_frame_and_the_slider_skips(visit):
    page = visit("?slides=on#rows")
    caption, steps = page.locator("#rows output"), page.locator("#rows .frame").count()
    for step in range(1, steps + 1):
        expect(caption).to_contain_text(f"Step {step} of {steps}.")
        page.keyboard.press("PageDown")
    expect(page.locator(".current")).to_have_id("nested-loops")
    page.keyboard.press("PageUp")
    page.locator("#rows input").fill("9")
    page.keyboard.press("Space")
    expect(caption).to_contain_text("Step 10 of")


def test_a_step_back_goes_to_the_last_step_of_a_slide_that_was_skipped(visit):
    page = visit("?slides=on&path=full#transform-code")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".current output")).to_contain_text("Step 4 of 4")


def test_the_clicker_works_after_a_tick_in_the_menu(visit):
    for key in ["PageDown", "ArrowRight", "Space"]:
        page = visit("?slides=on#task")
        page.get_by_text("Contents").click()
        page.get_by_label("Show every answer").check()
        page.wait_for_function("document.activeElement === document.body")
        page.keyboard.press(key)
        expect(page.locator(".current")).to_have_id("naive-doubling")
        expect(page.locator(".menu")).to_be_hidden()


@pytest.mark.parametrize("key", ["b", "."])
def test_a_clicker_blanks_the_screen_and_answers_nothing(visit, key):
    page = visit("?slides=on#lower-bound")
    cover = "getComputedStyle(document.body, '::after').backgroundColor"
    page.keyboard.press(key)
    assert page.evaluate(cover) == "rgb(0, 0, 0)"
    page.keyboard.press("PageDown")
    assert page.evaluate(cover) != "rgb(0, 0, 0)"
    expect(page.locator(".current.asking")).to_have_id("lower-bound")


def test_a_look_at_the_slides_from_the_appendix_comes_back_to_the_same_line(visit):
    page = visit("#theory")
    page.evaluate("scrollBy(0, 400)")
    top = page.locator("#theory").bounding_box()["y"]
    page.keyboard.press("s")
    expect(page.locator(".idea:visible")).to_have_count(1)
    page.keyboard.press("s")
    assert page.locator("#theory").bounding_box()["y"] == pytest.approx(top, abs=2)


def test_slides_can_be_turned_off_in_the_address(visit):
    expect(visit("?slides=off").locator("#task")).to_be_visible()


def test_a_slide_offers_its_chart_as_a_file(visit):
    link = visit("?slides=on&answers=all#crossover").locator(".current a.file")
    expect(link).to_be_in_viewport(ratio=1)


def test_the_course_takes_the_short_path_until_the_reader_goes_deeper(visit):
    page = visit()
    expect(page.locator(".idea:not([data-path]):visible")).to_have_count(0)
    assert page.locator(".idea:visible").count() <= 30
    page.locator("#step-fft").get_by_label("Go deeper").check()
    page.reload()
    expect(page.locator("#there-and-back")).to_be_visible()
    expect(page.locator("#derivation")).to_be_hidden()
    page.locator(".opening").get_by_label("Go deeper").check()
    expect(page.locator(".idea:not(:visible)")).to_have_count(0)

    page = visit("#derivation")
    expect(page.locator("#derivation h3")).to_be_in_viewport()
    page = visit("?path=20")
    page.get_by_text("Contents").click()
    page.locator(".menu").get_by_text("Slide a window").click()
    expect(page.locator("#sliding h3")).to_be_in_viewport()

    page = visit("?slides=on#sliding")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".idea:visible")).to_have_id("crossover")
