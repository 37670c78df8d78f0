"""Python in the page, and the lab that is written in it."""

import base64
import json
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
LAB = ROOT / "docs/lab"
CACHED = (ROOT / "docs/lab-answers/cached.py").read_text()

# Stands in for the network, with the files given in base64.
SERVE = """files => {
    const real = (window.realFetch ??= fetch);
    window.asked = [];
    window.fetch = async (address) => {
        if (address.startsWith("data:")) return real(address);
        asked.push(address);
        const file = files[address.split("/").at(-1)];
        if (!file) throw new TypeError("offline");
        return real(`data:;base64,${file}`);
    };
}"""


def check(playground, code, **options):
    return playground.check(code, language="python", **options)


def test_python_is_fetched_on_first_use_and_only_if_it_is_whole(built):
    folder = ROOT / "crates/playground/node_modules/pyodide"
    names = [file["name"] for file in json.loads(built.text("#python-files"))["files"]]
    files = {name: base64.b64encode((folder / name).read_bytes()).decode() for name in names}

    built.page.evaluate(SERVE, {})
    assert "Python could not be fetched" in check(built, CACHED, max_n="3")
    built.page.evaluate(SERVE, files | {"pyodide.mjs": base64.b64encode(b"other").decode()})
    assert "pyodide.mjs is not the file" in check(built, CACHED, max_n="3")
    built.page.evaluate(SERVE, files)
    for _ in range(2):
        assert check(built, CACHED, max_n="3").startswith("Correct")
    asked = built.page.evaluate("asked")
    assert len(asked) == len(names) and all("/pyodide@" in address for address in asked)


def test_each_bug_is_predicted_and_then_gets_the_commands_verdict(with_python, dicesum):
    page = with_python.page
    for path in sorted(LAB.glob("buggy/*.py")):
        with_python.choose(path.name)
        assert with_python.code() == path.read_text()
        with_python.fill("turn-form", time_limit="60", max_n="400")
        with_python.press("turn-check")
        assert page.is_disabled("#turn-stop") and not with_python.text("#finding")
        page.fill("#predict-form [name=n]", "7")
        page.click("#predict-form button")
        with_python.press("turn-check")
        with_python.wait_for_end("turn")
        printed = dicesum("check", str(path), "--max-n", "400", "--time-limit", "60").stdout
        words = with_python.text("#finding :is(b, pre)")
        assert words.startswith("Wrong") and words.splitlines()[:3] == printed.splitlines()[:3]

    with_python.reload()
    assert with_python.text("#predicted").endswith(": 7") and not page.is_visible("#predict-form")


def test_the_labs_questions_open_their_programs_with_their_requirements(built):
    numbers = built.page.evaluate(
        "all('#lab ol').flatMap((list) => [...list.children].map((_, at) => list.start + at))"
    )
    assert numbers == list(range(1, 18))
    marked_by = re.search(
        r"--require-n (\d+) --require-growth n2", (ROOT / "docs/lab.md").read_text()
    )
    built.page.evaluate("all('[data-settings*=\"n^2\"]')[0].click()")
    assert f"up to n = {marked_by[1]} and grow as n^2" in built.text("#requirement")
    assert built.saved_file("turn-save") == ["mine.py", (LAB / "starter/mine.py").read_text()]


def test_mistakes_are_shown_at_their_lines_and_the_next_check_works(with_python):
    start = "def probabilities(n):\n    print('hello', n)\n"
    assert "NameError" in check(with_python, start + "    return nowhere")
    assert with_python.text(".failing").strip() == "return nowhere"
    assert with_python.text("#printed pre") == "hello 1\n"
    assert "mine.py:3: " in check(with_python, start + "    return [")
    assert with_python.text(".failing").strip() == "return ["
    assert "never reaches its base case" in check(with_python, start + "    probabilities(n)")
    assert "did not finish" in check(with_python, start + "    while n: pass", time_limit="1")
    assert "a .java file" in check(with_python, (LAB / "buggy/Counts.java").read_text())
    assert check(with_python, CACHED, max_n="5").startswith("Correct")


def test_a_recursion_that_ends_the_interpreter_is_explained(with_python):
    deep = "@cache\ndef down(k):\n    return k and sum(down(k - 1) for _ in [0])\n"
    code = CACHED.replace("    return row", "    down(40_000 * (n > 11))\n    return row") + deep
    words = check(with_python, code, require_n="20", max_n="20")
    assert words.startswith("For review\nError at n = 12. Right up to 11.")
    assert "Ask for the row of one die first" in words
    assert check(with_python, CACHED, require_n="20", max_n="20").startswith("Passed")
