"""Holds `dicesum check` to the lab's answers: `lab.py DICESUM`.

Verdicts, first wrong n and causes are asserted. Growth depends on the clock, so it is not.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

LAB = Path("docs/lab")

# The first wrong n, and words from the cause.
WRONG = {
    "buggy/two_rows.py": (4, "reused array"),
    "buggy/Counts.java": (14, "32-bit overflow: the largest counts"),
    "buggy/ratios.cpp": (25, "64-bit overflow: the number of rolls"),
    "buggy/divide_last.py": (397, "as a double it is infinite"),
}

# How far to check. The last four go past the n at which a double gives out.
RIGHT = {
    "mystery/a.py": 7,
    "mystery/c.py": 20,
    "mystery/b.py": 500,
    "answers/cached.py": 500,
    "answers/quadratic.cpp": 2000,
    "answers/linear.py": 5000,
}


def command(source: Path, scratch: Path) -> list[str]:
    """Compiles `source` if it needs that, and returns what runs it."""
    if source.suffix == ".cpp":
        program = scratch / source.stem
        subprocess.run(["g++", "-O2", "-Wall", "-Werror", "-o", program, source], check=True)
        return [str(program)]
    if source.suffix == ".java":
        subprocess.run(["javac", "-d", scratch, source], check=True)
        return ["java", "-cp", str(scratch), source.stem]
    return [sys.executable, str(source)]


def is_as_known(dicesum: str, name: str, scratch: Path) -> bool:
    options = ["--format", "json", "--time-limit", "120", "--max-n", str(RIGHT.get(name, 1000))]
    run = subprocess.run(
        [dicesum, "check", *options, "--", *command(LAB / name, scratch)],
        stdout=subprocess.PIPE,
        check=False,
    )
    found = json.loads(run.stdout)
    summary = run.returncode, found["verdict"], found["first_wrong_n"], found["largest_n_checked"]
    cause = (found["fault"] or {}).get("cause") or ""
    print(name, *summary, cause)
    if name in RIGHT:
        return summary == (0, "correct", None, RIGHT[name])
    first, words = WRONG[name]
    return summary == (1, "wrong", first, first - 1) and words in cause


def main() -> None:
    sources = (path for path in LAB.glob("*/*") if path.suffix in (".py", ".cpp", ".java"))
    names = sorted(path.relative_to(LAB).as_posix() for path in sources)
    if names != sorted(WRONG | RIGHT):
        sys.exit(f"Each of these needs a known verdict, and no others: {names}")
    with tempfile.TemporaryDirectory() as scratch:
        surprises = [name for name in names if not is_as_known(sys.argv[1], name, Path(scratch))]
    if surprises:
        sys.exit(f"Unexpected verdicts: {surprises}")


if __name__ == "__main__":
    main()
