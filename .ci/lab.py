"""Holds `dicesum grade` to the lab's answers: `lab.py DICESUM`.

Verdicts, first wrong n and causes are asserted. Growth depends on the clock, so it is not.
A handout that is correct must not pass.
"""

import csv
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DOCS = Path("docs")

# The first wrong n, and words from the cause.
WRONG = {
    "lab/buggy/two_rows.py": (4, "reused array"),
    "lab/buggy/Counts.java": (14, "32-bit overflow: the largest counts"),
    "lab/buggy/counts.py": (14, "32-bit overflow: the largest counts"),
    "lab/buggy/ratios.py": (25, "64-bit overflow: the number of rolls"),
    "lab/buggy/ratios.cpp": (25, "64-bit overflow: the number of rolls"),
    "lab/buggy/divide_last.py": (397, "as a double it is infinite"),
}

# The lab's mark is for 500 dice, past the n at which a double gives out.
REQUIRED = 500
RIGHT = [
    "lab/mystery/b.py",
    "lab-answers/cached.py",
    "lab-answers/Cached.java",
    "lab-answers/cached.js",
    "lab-answers/quadratic.cpp",
    "lab-answers/linear.py",
    "lab-answers/fourier.py",
]

# These are right, but too slow for that.
FEW = 6
SLOW = ["lab/mystery/a.py", "lab/mystery/c.py", "lab/starter/fourier.py"]

# The student's own file, before they have written anything.
EMPTY = "lab/starter/mine.py"


def surprises(dicesum: str, names: list[str], n: int) -> list[str]:
    """Grades `names` as a class, and returns those whose rows are not as they should be."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "class"), Path(scratch, "marks")
        for index, name in enumerate(names):
            (folder / f"{index:02}").mkdir(parents=True)
            shutil.copy(DOCS / name, folder / f"{index:02}")
        options = [f"--require-n={n}", f"--max-n={n}", "--time-limit=120"]
        # Windows cannot confine a program, and these are our own.
        options += ["--unconfined"] * (sys.platform == "win32")
        subprocess.run([dicesum, "grade", folder, "--out", out, *options], check=True)
        with open(out / "gradebook.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
    return [name for name, row in zip(names, rows, strict=True) if not is_as_known(name, row)]


def is_as_known(name: str, row: dict[str, str]) -> bool:
    summary = row["verdict"], row["first_wrong_n"], row["passed"]
    if name == EMPTY:
        return row["passed"] == "no" and "returns nothing" in row["reason"]
    if name not in WRONG and name.startswith("lab/"):
        return summary == ("correct", "", "review") and "a copy of the lab's" in row["reason"]
    if name not in WRONG:
        return summary == ("correct", "", "yes")
    first, words = WRONG[name]
    return summary == ("wrong", str(first), "no") and words in row["reason"]


def main() -> None:
    files = [*DOCS.glob("lab/*/*.*"), *DOCS.glob("lab-answers/*.*")]
    names = sorted(path.relative_to(DOCS).as_posix() for path in files)
    if names != sorted([*WRONG, *RIGHT, *SLOW, EMPTY]):
        sys.exit(f"Each of these needs a known verdict, and no others: {names}")
    dicesum = str(Path(sys.argv[1]).resolve())
    if found := surprises(dicesum, [*RIGHT, *WRONG, EMPTY], REQUIRED) + surprises(
        dicesum, SLOW, FEW
    ):
        sys.exit(f"Unexpected verdicts: {found}")


if __name__ == "__main__":
    main()
