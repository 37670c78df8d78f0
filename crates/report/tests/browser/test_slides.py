"""The course can be given as slides, from a clicker."""

import re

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
    page.evaluate("history.replaceState = () => {}")
    assert page.evaluate(FAULTS) == []


def test_a_clicker_takes_reveals_and_steppers_as_steps(visit):
    page = visit("?slides=on#lower-bound")
    current = page.locator(".current")
    page.keyboard.press("PageDown")
    expect(current.locator("[data-right] p")).to_be_visible()
    page.keyboard.press("PageUp")
    expect(current.locator(".board")).to_be_hidden()
    page.keyboard.press("a")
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


def test_a_clicker_gets_through_a_long_stepper_in_five_presses(visit):
    page = visit("?slides=on#rows")
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    steps = page.locator("#rows .frame").count()
    assert steps > 10
    expect(page.locator("#rows output")).to_contain_text(f"Step {steps} of")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".current")).to_have_id("rolling-code")

    page = visit("?slides=on&step.call-tree=3#call-tree")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#call-tree output")).to_contain_text("asked before")


def test_the_course_takes_the_short_path_until_the_reader_goes_deeper(visit):
    page = visit()
    expect(page.locator(".deeper:visible")).to_have_count(0)
    assert page.locator(".idea:visible").count() <= 30
    page.locator("#step-fft").get_by_label("Go deeper").check()
    page.reload()
    expect(page.locator("#there-and-back")).to_be_visible()
    expect(page.locator("#derivation")).to_be_hidden()
    page.locator(".opening").get_by_label("Go deeper").check()
    expect(page.locator(".idea:not(:visible)")).to_have_count(0)

    page = visit("#derivation")
    expect(page.locator("#derivation h3")).to_be_in_viewport()
    page.get_by_text("Contents").click()
    page.locator(".menu").get_by_text("Slide a window").click()
    expect(page.locator("#sliding h3")).to_be_in_viewport()

    page = visit("?slides=on#roots")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".idea:visible")).to_have_id("fft-cost")
