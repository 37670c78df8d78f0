"""Drafts, links, typed text and layout."""

import os
from pathlib import Path
from urllib.parse import quote

MARKUP = "<img src=x onerror=\"document.title='ran'\"></textarea></script>"


def fragment(link):
    return link[link.index("#") :]


def test_what_was_typed_survives_a_reload_an_example_and_starting_again(built):
    page, (mine, example, *_) = built.page, built.texts("#drafts option")
    page.fill("#code", "  // mine, 骰子")
    page.press("#code", "Enter")
    typed = "  // mine, 骰子\n  "
    page.select_option("#drafts", example)
    page.fill("#code", "// half mended")
    built.reload()
    assert page.input_value("#code") == "// half mended"
    page.select_option("#drafts", mine)
    assert page.input_value("#code") == typed
    page.click("#turn-reset")
    assert "function probabilities" in page.input_value("#code")
    page.click("#turn-reset")
    assert page.input_value("#code") == typed


def test_a_links_code_waits_for_the_reader_and_replaces_nothing(built):
    page, mine = built.page, built.texts("#drafts option")[0]
    code = "function solve(n) { throw new Error('1 + 1 & 100% #') }"
    page.fill("#code", code)
    page.click("#turn-share")
    link = fragment(page.input_value("#turn-link input"))
    page.fill("#code", "// mine")

    built.open(link)
    assert page.input_value("#code") == code and page.is_visible("#from-link")
    assert not built.texts("iframe") and built.text("#turn-status, #finding").strip() == ""
    page.click("#turn-check")
    built.wait_for_end("turn")
    assert "1 + 1 & 100% #" in built.text("#finding")

    page.fill("#code", "// edited")
    built.open(link)
    assert page.input_value("#code") == "// edited"
    page.select_option("#drafts", mine)
    assert page.input_value("#code") == "// mine"


def test_a_link_restores_an_answer_or_an_error(built):
    for pool in ["2d6+1d{1,2:3} - 1", "2d6 + d"]:
        built.ask(pool, "between", value="5", to="9", digits="12")
        shown, link = built.text("#answer"), built.page.evaluate("location.hash")
        built.open(link)
        assert built.text("#answer") == shown
        assert built.page.input_value("[name=pool]") == pool
    built.open("#ask?pool=3d6&question=median")
    assert 'does not offer: question "median"' in built.text("#answer")


def test_each_suggested_question_has_an_answer(built):
    for link in built.page.locator("#ask > p > a").all():
        built.page.evaluate("emptied('answer')")
        link.click()
        built.page.wait_for_selector("#answer :is(dl, .mistake)")
        assert built.texts("#answer dd")


def test_typed_text_stays_text(built):
    built.open(f"#ask?pool={quote(MARKUP)}")
    assert "<img" in built.text("#answer")
    built.open(f"#your-turn?code={quote(MARKUP)}")
    assert built.page.input_value("#code") == MARKUP
    for ending in ["throw", "return"]:
        assert "<img" in built.check(f"function solve(n) {{ {ending} `{MARKUP}` }}")
        assert not built.texts("img") and built.page.title() != "ran"


def test_it_fits_a_phone_and_is_accessible(built, examples):
    built.check(examples["counts"].read_text())
    built.start_race(["naive", "recurrence", "window-unmirrored"])
    built.page.wait_for_selector("#race-chart figure [data-line=recurrence]", state="attached")
    built.press("race-stop")
    built.ask("100d6", digits="50")
    built.page.evaluate(Path(os.environ["AXE"]).read_text())
    for width in [1280, 320]:
        built.page.set_viewport_size({"width": width, "height": 720})
        assert built.page.evaluate("document.documentElement.scrollWidth") <= width
    faults = built.page.evaluate("axe.run()")["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []
