"""How often `dicesum check` names the right growth class: `growth.py DICESUM [--busy]`.

Given a playground with Python inside in place of DICESUM, it makes 20 checks in that.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple


class Trial(NamedTuple):
    file: str
    form: str
    source: str
    growth: str
    words: list[str]


def read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def trials(name: str = "set") -> Iterator[Trial]:
    mains = read("set")["main"]
    for solution in read(name)["solution"]:
        file, source, growth = solution["file"], solution["source"], solution["class"]
        whole = source + mains[file.split(".")[-1]]
        yield Trial(file, "function", source, growth, [file])
        if solution.get("whole"):
            yield Trial(file, "program", whole, growth, [file])
        if "command" in solution:
            yield Trial(file, "command", whole, growth, ["--", *solution["command"]])


def check(dicesum: Path, trial: Trial) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, trial.file).write_text(trial.source, encoding="utf-8")
        if "java" in trial.words:
            Path(folder, "Main.java").write_text(trial.source, encoding="utf-8")
            subprocess.run(["javac", "Main.java"], cwd=folder, check=True)
        start = time.monotonic()
        command = [str(dicesum), "check", "--format", "json", *trial.words]
        run = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return {**json.loads(run.stdout), "seconds": time.monotonic() - start}


def outcome(truth: str, candidates: list[str]) -> str:
    if not candidates:
        return "none named"
    if truth not in candidates:
        return "WRONG"
    return {1: "named", 2: "one of two"}.get(len(candidates), "one of several")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dicesum", type=Path)
    parser.add_argument("--busy", action="store_true", help="more checks at once than cores")
    parser.add_argument("--set", default="set", choices=["set", "unseen"])
    parser.add_argument("--only", default="", help="the files whose names match this pattern")
    parser.add_argument("--save", type=Path, default=os.devnull, help="append each verdict here")
    arguments = parser.parse_args()

    chosen = [trial for trial in trials(arguments.set) if re.search(arguments.only, trial.file)]
    # Beside each check, as many others as there are cores keep all of them busy.
    at_once = (os.cpu_count() or 1) + 1 if arguments.busy else 1
    outcomes: Counter[str] = Counter()
    program = arguments.dicesum.resolve()
    with ThreadPoolExecutor(at_once) as pool:
        if program.suffix == ".html":
            import in_page

            scripts = [it for it in chosen if Path(it.file).suffix in in_page.LANGUAGES]
            chosen = list(islice(cycle(it for it in scripts if it.form != "command"), 20))
            files = [(trial.file, trial.source) for trial in chosen]
            verdicts = in_page.verdicts(program, files, loops=at_once - 1)
        else:
            verdicts = pool.map(partial(check, program), chosen)
        for trial, found in zip(chosen, verdicts, strict=True):
            candidates = found["growth_candidates"]
            result = outcome(trial.growth, candidates)
            outcomes[result] += 1
            print(f"{trial.file:16} {trial.form:9} {found['seconds']:5.1f} s ", end="")
            print(f"n = {found['largest_n_checked']:<7} {result:15}", *candidates, flush=True)
            with arguments.save.open("a", encoding="utf-8") as file:
                print(json.dumps({**trial._asdict(), "found": found}), file=file)
    print(", ".join(f"{name}: {count}" for name, count in outcomes.most_common()))
    sys.exit("WRONG" in outcomes)


if __name__ == "__main__":
    main()
