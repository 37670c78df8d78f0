"""Finds the smallest change that `cargo bench` notices, and how often it sees a false one.

Usage: python3 benches/sensitivity.py [TRIAL ...] [-- FLAGS FOR THE BENCHMARK]

A trial is `idle` or `busy`, which change nothing that the code does, or a percentage of extra work
for `rolling`. The last column is criterion's ratio, whose two times were not taken in turns.
It works on a copy of the repository under target/, and edits nothing else.
"""

import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "target" / "sensitivity"
LESSON = Path("crates/algorithms/rolling/src/lib.rs")
LOOP = "    for _ in 0..dice.count() {\n"
NEXT_ROW = "        row = next;\n"
EDITED, LEFT_ALONE = "rolling", "window"
CRITERION_CHANGE = Path("target/criterion/float/rolling/500/change/estimates.json")
TRIALS = ["idle", "busy", "10", "3"]
RUNS_UNCHANGED, RUNS_CHANGED = 20, 10

# No run has half so many dice.
NEVER = 1_000_000_000


@dataclass
class Comparison:
    """One run against the unedited code."""

    changes: dict[str, dict[str, str]]  # Each algorithm's row of changes.csv.
    criterion_ratio: float


def copy_repository() -> None:
    """Copies keep their dates, so that cargo builds again only what has changed."""
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    for name in filter(None, listed.split("\0")):
        (COPY / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, COPY / name)


def edit(every: int) -> None:
    """Has `rolling` make the row of every so-manyth die twice.

    Every trial has this loop, and only its number differs. Any other edit would also move the
    code in memory, which can change the time by a tenth.
    """
    source = (ROOT / LESSON).read_text(encoding="utf-8")
    if LOOP not in source or NEXT_ROW not in source:
        sys.exit(f"{LESSON} no longer has the loop that this script edits")
    turns = (
        f"    let every = std::hint::black_box({every}_usize);\n"
        "    let turns = (0..dice.count())\n"
        "        .flat_map(|die| [(die % every == every / 2).then_some(false), Some(true)]);\n"
        "    for is_kept in turns.flatten() {\n"
    )
    keep = "        if is_kept { row = next } else { std::hint::black_box(next); }\n"
    (COPY / LESSON).write_text(source.replace(LOOP, turns).replace(NEXT_ROW, keep), "utf-8")


def bench(flags: list[str]) -> None:
    asked = ["--only", f"{EDITED},{LEFT_ALONE}", "--numbers", "float", "--quiet", "--noplot"]
    folders = {"CARGO_TARGET_DIR": "target", "DICESUM_REPORT_DIR": "report", "CRITERION_HOME": ""}
    environment = {**os.environ, **folders}
    command = ["cargo", "bench", "--quiet", "--", *asked, *flags]
    subprocess.run(command, cwd=COPY, env=environment, check=True, stdout=subprocess.DEVNULL)


def compared(flags: list[str]) -> Comparison:
    bench(["--baseline", "unedited", *flags])
    with (COPY / "report" / "filtered" / "changes.csv").open(encoding="utf-8") as file:
        changes = {row["algorithm"]: row for row in csv.DictReader(file)}
    estimates = json.loads((COPY / CRITERION_CHANGE).read_text(encoding="utf-8"))
    return Comparison(changes, 1 + estimates["mean"]["point_estimate"])


@contextmanager
def busy_cores(count: int) -> Iterator[None]:
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()


def spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.3f} ({min(ratios):.2f} to {max(ratios):.2f})"


def summed_up(rows: list[dict[str, str]]) -> str:
    verdicts = Counter(row["verdict"] for row in rows).most_common()
    counted = ", ".join(f"{count} {verdict}" for verdict, count in verdicts)
    return f"{counted} | {spread([float(row['time_ratio']) for row in rows])}"


def main() -> None:
    words = [*sys.argv[1:], "--"]
    trials, flags = words[: words.index("--")] or TRIALS, words[words.index("--") + 1 : -1]
    if any(trial not in ("idle", "busy", *map(str, range(1, 51))) for trial in trials):
        sys.exit(__doc__)
    copy_repository()
    edit(NEVER)
    bench(["--save-baseline", "unedited", *flags])
    print(f"| Trial | `{EDITED}` | Its ratio | `{LEFT_ALONE}` | Its ratio | criterion's ratio |")
    print("|---|---|---|---|---|---|")
    for trial in trials:
        edit(round(100 / int(trial)) if trial.isdigit() else NEVER + 1)
        bench(["--list"])
        with busy_cores((os.cpu_count() or 1) if trial == "busy" else 0):
            count = RUNS_CHANGED if trial.isdigit() else RUNS_UNCHANGED
            runs = [compared(flags) for _ in range(count)]
        extra = float(runs[0].changes[EDITED]["operations_ratio"]) - 1
        name = f"{extra:.1%} more work" if trial.isdigit() else f"no change, {trial}"
        both = [summed_up([run.changes[one] for run in runs]) for one in (EDITED, LEFT_ALONE)]
        apart = spread([run.criterion_ratio for run in runs])
        print(f"| {name} | {' | '.join(both)} | {apart} |", flush=True)


if __name__ == "__main__":
    main()
