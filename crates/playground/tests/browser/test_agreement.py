"""The page says what the command says. If only the committed page fails, rebuild it."""

import csv
import re

# The page's fields, and the command's options that mean the same.
QUESTIONS = [
    ("2d6 + 1d8 - 1", {"question": "at-least", "value": "12"}, "--at-least 12"),
    ("4dF", {"question": "at-most", "value": "-1"}, "--at-most=-1"),
    ("100d6", {"question": "between", "value": "340", "to": "360"}, "--at-least 340 --at-most 360"),
    ("2d{0:0.9,1:0.1}", {"question": "exactly", "value": "1"}, "--exactly 1"),
    ("1000000d6", {"question": "exactly", "value": "1,000,000"}, "--exactly 1000000"),
    ("9d4", {"question": "versus", "value": "6d6"}, "--versus 6d6"),
    ("10000000000d6", {"question": "quantile", "value": "95%"}, "--quantile 95%"),
    ("3000d6", {"question": "at-least", "value": "11000", "digits": "50"}, "--at-least 11000"),
    (
        "1000000000000d6",
        {"question": "at-least", "value": "3500005000000", "digits": "12"},
        "--at-least 3500005000000",
    ),
    (
        "1000000000000000d6",
        {"question": "exactly", "value": "4000000000000000", "digits": "12"},
        "--exactly 4000000000000000",
    ),
]

MISTAKES = [
    ("3d", {}, ""),
    ("2d6 1d8", {}, ""),
    ("4d6kh3", {}, ""),
    ("d6+d8", {"algorithm": "window"}, "--algorithm window"),
    ("3d6", {"question": "between", "value": "9", "to": "5"}, "--at-least 9 --at-most 5"),
]

# The first wrong n of each example, and how far to check it.
EXAMPLES = {"starter": (None, 6), "two-rows": (4, 9), "counts": (14, 20), "divide-last": (397, 500)}


def algorithms(dicesum):
    return re.findall(r"^([a-z][a-z-]*)(?: \(|$)", dicesum("algorithms").stdout, re.M)


def test_answers_have_the_commands_digits(either, dicesum):
    for pool, fields, options in QUESTIONS:
        digits = fields.get("digits", "6")
        printed = dicesum(pool, *options.split(), "--digits", digits, "--format", "csv")
        [expected] = csv.DictReader(printed.stdout.splitlines())
        expected = {name: expected[name] for name in expected.keys() - {"pool", "versus"}}
        figures = either.ask(pool, **fields)
        assert expected and {name: figures.get(name) for name in expected} == expected, pool
        is_huge = pool.startswith("100000")
        assert len(either.texts("#ask-chart figure")) == (0 if is_huge else 1), pool

    for pool in ["3d6", "1000001d6", "5d{1,2,2,7}"]:
        summary = " ".join(dicesum(pool, "--summary").stdout.split())
        figures = either.ask(pool)
        assert len(figures) == 4
        assert all(f"{name} {figures[name].replace(' or', '')}" in summary for name in figures)


def test_every_algorithm_gives_the_commands_table(either, dicesum):
    names = algorithms(dicesum)
    assert either.texts("#ask-form [name=algorithm] option")[1:] == names
    for name in names:
        for numbers, columns in [("exact", "total,ways"), ("float", "total")]:
            options = ["--algorithm", name, "--numbers", numbers, "--digits", "6"]
            options += ["--columns", f"{columns},probability,at-least", "--format", "plain"]
            either.ask("5d6", algorithm=name, numbers=numbers)
            assert either.texts("#answer-rest td") == dicesum("5d6", *options).stdout.split(), name


def test_errors_are_the_commands(either, dicesum):
    for pool, fields, options in MISTAKES:
        assert either.ask(pool, **fields) == {}
        error = dicesum(pool, *options.split()).stderr.splitlines()[0].removeprefix("error: ")
        assert error in either.text("#answer .mistake")


def test_each_example_gets_the_commands_verdict(either, dicesum, examples):
    offered = []
    for name in either.texts("#drafts [label='In JavaScript'] option"):
        either.choose(name)
        offered.append(either.code())
    assert sorted(offered) == sorted(path.read_text() for path in examples.values())

    for name, path in examples.items():
        first_wrong, max_n = EXAMPLES[name]
        printed = dicesum("check", str(path), "--max-n", str(max_n), "--time-limit", "60").stdout
        words = either.check(path.read_text(), max_n=str(max_n))
        # What follows the first blank line is about times.
        assert words.split("\n\n")[0].strip() == printed.split("\n\n")[0].strip()
        assert words.startswith(f"Wrong at n = {first_wrong}." if first_wrong else "Correct")
        assert ("Likely cause" in words) == bool(first_wrong)


def test_made_up_times_get_their_true_class(either):
    def points(power):
        return [
            {"n": 2**k, "first": 1, "samples": [1e-8 * 2 ** (k * power)] * 5} for k in range(18)
        ]

    powers = {"rolling": 2, "recurrence": 1, "memo": 3}
    series = [{"algorithm": name, "points": points(power)} for name, power in powers.items()]
    lines = either.page.evaluate(
        "standings => new Engine().request({ standings })",
        {"numbers": "float", "faces": 6, "series": series},
    )["lines"]
    classes = [(line["class"], line["differs"]) for line in lines]
    assert classes == [("n²", False), ("n", False), ("n³", True)]


def test_the_file_is_small(either):
    assert either.path.stat().st_size < 2_000_000
