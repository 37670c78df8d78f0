"""Runs the `$ ` lines in the console blocks of Markdown files, and compares what they print."""

import difflib
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def examples(page: Path) -> Iterator[tuple[str, str]]:
    """Each command, with the output shown under it."""
    for block in re.findall(r"^```console\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S):
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, _, shown = example.partition("\n")
            yield command, shown


def printed(command: str) -> str:
    environment = {key: value for key, value in os.environ.items() if key != "COLUMNS"}
    return subprocess.run(
        ["bash", "-c", command],
        env=environment | {"LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    ).stdout


def main() -> None:
    faults = 0
    for page in map(Path, sys.argv[1:]):
        found = list(examples(page))
        if not found:
            sys.exit(f"{page} has no examples")
        for command, shown in found:
            sides = shown.rstrip().splitlines(), printed(command).rstrip().splitlines()
            if difference := list(difflib.unified_diff(*sides, page.name, command, lineterm="")):
                print(*difference, sep="\n")
                faults += 1
        print(f"{page.name}: ran {len(found)} examples")
    if faults:
        sys.exit(f"{faults} examples print something else")


if __name__ == "__main__":
    main()
