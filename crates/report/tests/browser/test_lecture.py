"""A lecturer can plan a path, keep it as a link, and have notes for it."""

import re
import runpy
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

PATH = "currentPath().map((idea) => idea.id)"
PRINTED = "(parts) => parts.map((it) => it.checkVisibility({ visibilityProperty: true }))"


def plan(page):
    page.locator(".opening").get_by_text("Plan a lecture").click()
    return page.locator(".planner")


def minutes(planner):
    return int(re.search(r"about (\d+)", planner.locator("output").inner_text())[1])


def test_each_ready_path_takes_about_the_time_in_its_name(visit):
    planner = plan(visit())
    expect(planner).to_contain_text("The minutes are estimates")
    for length in [20, 50, 90]:
        planner.get_by_role("button", name=f"{length} min").click()
        ticked = planner.locator("label:has(:checked) small").all_inner_texts()
        assert minutes(planner) == sum(int(text.split()[0]) for text in ticked)
        # A quick run leaves out the slides that it has no evidence for.
        assert 0.85 * length <= minutes(planner) <= 1.05 * length


def test_the_usual_path_has_what_a_first_lecture_needs(visit):
    page = visit()
    needed = {"ranking", "nested-loops", "rolling-cost", "sliding", "cases", "interview"}
    assert needed <= set(page.evaluate(PATH))
    assert page.locator("#step-fft .idea:visible").count() <= 4
    expect(page.locator(".idea:visible", has_text="loses the tails")).to_have_count(1)


def test_ticked_slides_add_up_and_their_link_opens_them_alone(visit):
    page = visit("?path=20&step.rows=4")
    planner = plan(page)
    before = minutes(planner)
    planner.locator("[value=derivation]").check()
    planner.locator("[value=task]").uncheck()
    assert minutes(planner) == before + 4 - 1
    path, link = page.evaluate(PATH), planner.locator("a").get_attribute("href")
    assert "derivation" in path and "task" not in path and "step" not in link

    page = visit(link + "&slides=on")
    for slide in path:
        expect(page.locator(".idea:visible")).to_have_id(slide)
        page.keyboard.press("ArrowDown")
    expect(page.locator(".remote output")).to_have_text(f"{len(path)} / {len(path)}")


def test_a_path_that_names_no_slide_is_the_usual_one(visit):
    usual = visit().evaluate(PATH)
    assert visit("?path=nonsense,,").evaluate(PATH) == usual


def test_going_deeper_keeps_the_readers_place_and_their_path(visit):
    page = visit("?path=20#bounds")
    path, top = page.evaluate(PATH), page.locator("#bounds").bounding_box()["y"]
    for on in [True, False]:
        # Playwright's own click would first scroll to where the bar lies when it is not stuck.
        page.locator(".menu").get_by_label("Go deeper in every chapter").dispatch_event("click")
        assert page.locator("#bounds").bounding_box()["y"] == pytest.approx(top, abs=2)
        expect(page.locator("#derivation")).to_be_visible(visible=on)
    assert page.evaluate(PATH) == path


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("?slides=on#roots", "roots"),
        ("?deeper=step-fft&slides=on#there-and-back", "there-and-back"),
        ("?path=full&slides=on&step.rows=18#rows", "rows"),
        ("?slides=on#take-away", "take-away"),
        ("?path=full&slides=on#rolling-rust-9", "rolling-rust-1"),
    ],
)
def test_a_link_from_an_earlier_release_opens_its_slide(visit, link, shown):
    expect(visit(link).locator(".idea:visible")).to_have_id(shown)


def test_the_presenters_window_follows_the_slides_and_turns_them(visit):
    page = visit("?slides=on#lower-bound")
    with page.expect_popup() as opened:
        page.keyboard.press("n")
    notes = opened.value
    for words in ["The next step", "Usual wrong answer", "2 min (an estimate)", "B: No, never"]:
        expect(notes.locator(".card")).to_contain_text(words)
    expect(page.locator(".notes:visible")).to_have_count(0)
    notes.keyboard.press("End")
    expect(page.locator(".current")).to_have_id("take-away")
    page.keyboard.press("Home")
    expect(notes.locator("h2")).to_have_text("1. Adding up dice")
    notes.close()
    page.keyboard.press("PageDown")
    expect(page.locator(".current")).to_have_id("two-dice")


@pytest.mark.chromium_only
def test_the_notes_and_the_analysis_can_be_printed(visit):
    page = visit("?path=20", width=700, offline=True)
    page.evaluate("window.print = () => {}; undefined")

    def on_paper(selector):
        page.emulate_media(media="print")
        printed = set(page.locator(selector).evaluate_all(PRINTED))
        page.emulate_media(media="screen")
        return printed

    plan(page).get_by_text("Print the notes").click()
    assert page.locator(".card").count() == len(page.evaluate(PATH))
    assert (on_paper(".card dd"), on_paper("main")) == ({True}, {False})

    page.locator(".appendix").get_by_text("Print the analysis").click()
    assert on_paper("#fastest, #theory table, #memory .wide svg, #method p") == {True}
    assert on_paper(".chapter, .card, .appendix .source") == {False}

    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert (on_paper("#task"), on_paper("#theory table")) == ({True}, {False})


def test_the_nested_loops_add_as_often_as_their_slide_says(report):
    file = Path(__file__).parents[2] / "python" / "loops.py"
    lines = file.read_text("utf-8").splitlines()
    probabilities = runpy.run_path(str(file))["probabilities"]
    additions = []

    def trace(frame, event, _):
        if event == "line" and "+=" in lines[frame.f_lineno - 1]:
            additions.append(frame.f_lineno)
        return trace

    sys.settrace(trace)
    try:
        probabilities(20)
    finally:
        sys.settrace(None)
    assert len(additions) == 15 * 20**2 - 9 * 20
    assert "15<var>n</var>² − 9<var>n</var>" in (report / "index.html").read_text("utf-8")


def test_the_summary_speaks_only_of_what_the_path_taught(visit):
    for path, is_taught in [("20", False), ("50", True)]:
        moral = visit(f"?path={path}#take-away").get_by_text("A lower bound says when to stop.")
        expect(moral).to_be_visible(visible=is_taught)
