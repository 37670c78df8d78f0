"""Drafts, links, typed text and layout."""

import os
from pathlib import Path
from urllib.parse import quote

MARKUP = "<img src=x onerror=\"document.title='ran'\"></textarea></script>"


def fragment(link):
    return link[link.index("#") :]


def test_what_was_typed_survives_a_reload_another_program_and_starting_again(built):
    page = built.page
    built.type("")
    page.click("#code .cm-content")
    page.keyboard.type("if mine:")
    page.keyboard.press("Enter")
    page.keyboard.type("x")
    typed = "if mine:\n    x"
    built.choose("two_rows.py")
    built.type("# half mended, 骰子")
    built.reload()
    assert built.code() == "# half mended, 骰子"
    built.choose("mine.py")
    assert built.code() == typed

    page.click("#turn-reset")
    assert "def probabilities" in built.code() and "Copy 1" in built.text("#turn-news")
    built.reload()
    built.choose("Copy 1")
    assert built.code() == typed
    assert built.saved_file("turn-save") == ["solution.py", typed]


def test_the_keyboard_alone_can_indent_and_leave_the_editor(built):
    built.type("")
    built.page.focus("#code .cm-content")
    for key in ["Tab", "Escape", "Tab"]:
        built.page.keyboard.press(key)
    assert built.code() == "    "
    assert built.page.evaluate("document.activeElement.id") == "turn-check"


def test_a_second_tab_loses_nothing(built):
    with built.page.context.new_page() as page:
        other = type(built)(page, built.path, built.browser)
        other.open()
        other.type("# from the other tab")
        built.page.wait_for_selector("#code:has-text('from the other tab')")

    # A tab hears nothing of its own writes, and one that was asleep hears nothing of another's.
    built.page.evaluate("localStorage['dicesum/draft/mine.py'] = '# unheard'")
    built.type("# typed here")
    built.choose("Copy 1")
    assert built.code() == "# unheard"


def test_a_link_carries_its_program_and_options_and_replaces_nothing(built):
    page = built.page
    code = "function solve(n) { throw new Error('1 + 1 & 100% #') }"
    built.type(code)
    built.fill("turn-form", language="javascript", require_n="500", require_growth="n^2")
    page.click("#turn-share")
    link = fragment(page.input_value("#turn-news input"))
    built.type("// mine")

    built.open(link)
    assert built.code() == code and page.is_visible("#from-link")
    assert "right up to n = 500 and grow as n^2" in built.text("#requirement")
    assert not built.texts("iframe") and built.text("#turn-status, #finding").strip() == ""
    page.click("#turn-check")
    built.wait_for_end("turn")
    assert "1 + 1 & 100% #" in built.text("#finding") and built.text(".mark") == "Not passed"

    built.type("// edited")
    built.open(link)
    assert built.code() == code
    for name, kept in [("From link 1", "// edited"), ("mine.py", "// mine")]:
        built.choose(name)
        assert built.code() == kept


def test_drafts_and_links_of_format_1_open(built):
    stored = {
        "chosen": "From link 1",
        "original/From link 1": "// given",
        "draft/From link 1": "// edited",
        "draft/Your own, from a starter": "// mine",
    }
    built.page.evaluate(
        "stored => Object.entries(stored).forEach(([k, v]) => (localStorage[`dicesum/${k}`] = v))",
        stored,
    )
    built.reload()
    assert built.code() == "// edited"
    built.choose("Your own, from a starter")
    assert built.code() == "// mine"
    built.open("#your-turn?code=function+f%28n%29+%7B%7D")
    assert built.saved_file("turn-save") == ["solution.js", "function f(n) {}"]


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
    assert built.code() == MARKUP
    for ending in ["throw", "return"]:
        assert "<img" in built.check(f"function solve(n) {{ {ending} `{MARKUP}` }}")
        assert not built.texts("img") and built.page.title() != "ran"


def test_it_fits_a_phone_and_is_accessible(built, examples):
    built.check(examples["counts"].read_text())
    built.start_race(["naive", "recurrence", "window-unmirrored"])
    built.page.wait_for_selector("#race-chart figure [data-line=recurrence]", state="attached")
    built.press("race-stop")
    built.ask("100d6", digits="50")
    built.page.evaluate("all('#lab details').forEach((it) => ((it.name = ''), (it.open = true)))")
    built.page.evaluate(Path(os.environ["AXE"]).read_text())
    for width in [1280, 320]:
        built.page.set_viewport_size({"width": width, "height": 720})
        assert built.page.evaluate("document.documentElement.scrollWidth") <= width
    faults = built.page.evaluate("axe.run()")["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []
