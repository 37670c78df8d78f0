"""Work can be stopped, or can go wrong, and the next run works."""

import pytest

RIGHT = """
function probabilities(n) {
  %s
  let row = [1];
  for (let dice = 0; dice < n; dice++) {
    const next = Array(row.length + 5).fill(0);
    row.forEach((chance, i) => { for (let f = 0; f < 6; f++) next[i + f] += chance / 6; });
    row = next;
  }
  return row;
}"""


def assert_next_check_works(playground):
    assert playground.check(RIGHT % "", max_n="8").startswith("Correct at every n tried, up to 8.")


def test_a_race_can_be_stopped_run_again_and_saved(either):
    either.start_race(["memo", "fft"], "exact", seconds="120")
    either.page.wait_for_selector("#race-chart figure")
    either.press("race-stop")
    assert either.text("#race-status").startswith("Stopped")

    either.fill("race-form", faces="4")
    either.start_race(["naive", "rolling", "full-table"])
    either.wait_for_end("race")
    assert either.text("#race-status").startswith("Finished")
    assert either.texts("#doublings caption") == ["naive", "rolling", "full-table"]
    assert "not yet" not in either.text("#classes")
    header, *rows = (line.split(",") for line in either.saved_file("race-save")[1].splitlines())
    assert header == ["algorithm", "numbers", "faces", "dice", "seconds"]
    assert [row[:4] for row in rows[:2]] == [["naive", "float", "4", n] for n in "12"]
    assert all(float(row[4]) > 0 for row in rows)


def test_a_solution_joins_the_race(built):
    # It waits on the clock that times it, so it has times to show on any device.
    wait = "for (const end = performance.now() + 10 * n * n; performance.now() < end; );"
    assert built.check(RIGHT % wait, max_n="4").startswith("Correct")
    assert built.texts("#doublings caption") == ["yours"]
    assert built.texts("#race-chart .wide .line[data-line=yours]")


def test_an_endless_loop_gets_a_message(built):
    words = built.check(RIGHT % "while (n === 3);", time_limit="5")
    assert words.startswith("Error at n = 3. Right up to 2.") and "did not finish in 5 s" in words
    words = built.check(RIGHT % "while (n >= 7);", time_limit="1")
    assert words.startswith("Right up to n = 6, but no answer at 7.") and "Correct" not in words
    assert not built.texts(".verdict.correct")
    assert_next_check_works(built)


def test_stop_ends_an_endless_loop(built):
    built.start_check(RIGHT % "while (n === 2);")
    built.page.wait_for_selector("#turn-status:has-text('Trying n = 2')")
    built.press("turn-stop")
    assert built.text("#turn-status") == "Stopped."
    assert_next_check_works(built)


def test_a_full_memory_gets_a_message(built):
    if built.browser == "firefox":
        pytest.skip("Firefox's heap cannot be made small, so this would take the machine's memory")
    hog = "for (const kept = []; n === 3; ) kept.push(new Array(1e6).fill(0.5));"
    # Playwright takes the end of any frame for that of its tab, and gives up every wait but a
    # script's. So this has a tab to itself, and waits in a script.
    with built.page.context.browser.new_page() as page:
        playground = type(built)(page, built.path, built.browser)
        playground.open()
        words, next_words = page.evaluate(
            """async (programs) => {
                const { time_limit, max_n, language } = byId("turn-form").elements;
                [time_limit.value, max_n.value, language.value] = [60, 8, "javascript"];
                const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
                const findings = [];
                for (const program of programs) {
                    parts["your-turn"].editor.replace(program);
                    byId("turn-check").click();
                    while (!byId("turn-stop").disabled) await pause();
                    findings.push(byId("finding").innerText);
                }
                return findings;
            }""",
            [RIGHT % hog, RIGHT % ""],
        )
    assert words.startswith("Error at n = 3. Right up to 2.") and "memory" in words
    assert next_words.startswith("Correct")


def test_a_throw_gets_its_cause(built):
    for fault, n, expected in [
        ("for (let text = 'x'; n === 5; ) text += text;", 5, "memory"),
        ("if (n === 5) probabilities(n);", 5, "recursion is too deep"),
        ("nowhere();", 1, "nowhere is not defined"),
    ]:
        words = built.check(RIGHT % fault)
        assert words.startswith(f"Error at n = {n}.") and expected in words, fault
    assert built.text(".failing").strip() == "nowhere();"
    assert "mine.js:3: SyntaxError" in built.check(RIGHT % "let = = 1;")
    assert built.text(".failing").strip() == "let = = 1;"
    assert_next_check_works(built)


def test_a_question_can_be_stopped_or_refused(built):
    built.fill("ask-form", pool="11d6", algorithm="naive")
    built.page.evaluate("['ask-go', 'ask-stop'].forEach((id) => byId(id).click())")
    assert built.text("#answer") == "Stopped."
    built.ask("30d6", "exactly", value="99", algorithm="naive")
    assert "the limit is 10 seconds" in built.text("#answer .mistake")
    built.ask("1000000000000d6", "exactly", value="3500000000000", algorithm="fft")
    assert "would not fit in memory" in built.text("#answer .mistake")
    assert built.ask("2d6", "exactly", value="7")["fraction"] == "1/6"


def test_what_the_top_level_prints_or_throws_is_shown(built):
    code = RIGHT % "" + "\nconsole.log(probabilities(1).length)"
    assert built.check(code, max_n="3").startswith("Correct")
    assert built.text("#printed pre").strip() == "6"
    assert built.check(code + "\nnowhere()", max_n="3").startswith("Correct")
    assert "nowhere is not defined" in built.text("#printed")


def test_a_verdict_is_marked_as_old_once_the_program_or_its_options_change(built):
    assert_next_check_works(built)
    assert not built.page.is_visible("#stale")
    built.page.press("#code .cm-content", "x")
    assert built.page.is_visible("#stale") and built.texts("#finding.stale")
    built.press("turn-undo")
    assert not built.page.is_visible("#stale")
    built.fill("turn-form", require_n="9")
    assert built.page.is_visible("#stale")


def test_undoing_a_key_leaves_the_program_that_was_put_in_just_before_it(built):
    # With the clock stopped, the editor takes both edits to come at the same moment.
    built.page.evaluate("() => { const now = Date.now(); Date.now = () => now }")
    built.type("total")
    built.page.press("#code .cm-content", "x")
    built.press("turn-undo")
    assert built.code() == "total"


def test_a_reload_during_a_check_reports_nothing(built):
    built.start_check(RIGHT % "while (n === 2);")
    built.page.wait_for_selector("#turn-status:has-text('Trying n = 2')")
    built.reload()
    assert built.text("#turn-status, #finding").strip() == "" and "while" in built.code()
