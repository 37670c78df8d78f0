"""Times `dicesum grade` on a mixed class of 30: `grade.py DICESUM FOLDER [OPTIONS OF GRADE]`.

The class and its marks are left in FOLDER, which must be new.
"""

import subprocess
import sys
import time
from pathlib import Path

from growth import trials

BUGGY = Path(__file__).parents[3] / "docs/lab/buggy"

TROUBLE = {
    "hang.py": "def solve(n):\n    while True:\n        pass\n",
    "hog.js": "function solve(n) { for (const all = []; ; ) all.push(Buffer.alloc(1e7, 1)); }\n",
    "typo.cpp": "vector<double> solve(int n) { return }\n",
    "essay.pdf": "",
}


def main() -> None:
    dicesum, scratch, *options = sys.argv[1:]
    bugs = ["Counts.java", "divide_last.py", "ratios.cpp", "two_rows.py"]
    files = [(name, (BUGGY / name).read_text(encoding="utf-8")) for name in bugs]
    files += TROUBLE.items()
    right = [(trial.file, trial.source) for trial in trials() if trial.form != "command"]
    files += right[::2][: 30 - len(files)]
    for number, (name, source) in enumerate(files, start=1):
        folder = Path(scratch, "class", f"Student {number:02}_{number}_assignsubmission_file")
        folder.mkdir(parents=True)
        (folder / name).write_text(source, encoding="utf-8")

    start = time.monotonic()
    command = [dicesum, "grade", f"{scratch}/class", "--out", f"{scratch}/marks", *options]
    subprocess.run(command, check=True)
    print(f"{len(files)} students in {time.monotonic() - start:.0f} s")


if __name__ == "__main__":
    main()
