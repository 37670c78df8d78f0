"""Gives the command's driver what a new process would have, inside one interpreter."""

import gc
import json
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType
from typing import TextIO

FOLDER, ANSWER = Path("/work"), Path("/answer")
INPUT, OUTPUT, ERRORS = Path("/input"), Path("/output"), Path("/errors")

# More than any answer. The judge would refuse it anyway.
MOST_BYTES = 100_000_000


@cache
def compiled(path: str, text: str) -> CodeType:
    return compile(text, path, "exec")


def connect(number: int, path: Path, mode: str) -> TextIO:
    """Puts the file at `path` behind the standard stream with this `number`."""
    opened = os.open(path, os.O_RDWR)
    if opened != number:
        os.dup2(opened, number)
        os.close(opened)
    return open(number, mode, encoding="utf-8", closefd=False)  # type: ignore[return-value]


def text_of(path: Path) -> str:
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(MOST_BYTES)


def run(order: str) -> str:
    """Does what `python -B DRIVER ...` would. Takes and gives JSON, as python.js has it."""
    files, (_, *arguments), typed, is_inspecting = json.loads(order)
    for name, text in [*files, (INPUT, typed), (OUTPUT, ""), (ERRORS, ""), (ANSWER, "")]:
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / name).write_text(text, "utf-8")
    streams = [connect(0, INPUT, "r"), connect(1, OUTPUT, "w"), connect(2, ERRORS, "w")]
    for name, stream in zip(["stdin", "stdout", "stderr"], streams, strict=True):
        vars(sys).update({name: stream, f"__{name}__": stream})
    os.environ.pop("DICESUM_INSPECT", None)
    if is_inspecting:
        os.environ["DICESUM_INSPECT"] = str(ANSWER)
    sys.argv, sys.path = arguments, ["", *LIBRARY]

    status: object = 0
    try:
        names = {"__name__": "__main__", "__file__": arguments[0]}
        exec(compiled(arguments[0], files[1][1]), names)
    except SystemExit as ending:
        status = ending.code or 0
    if not isinstance(status, int):
        print(status, file=streams[2])
        status = 1
    for stream in streams:
        # The program may have closed it.
        with suppress(OSError, ValueError):
            stream.flush()
    printed, errors, wrote = map(text_of, [OUTPUT, ERRORS, ANSWER])
    return json.dumps({"status": status, "printed": printed, "errors": errors, "wrote": wrote})


def tidy() -> None:
    """Frees all that the last run made."""
    for name in ["solution", "__main__"]:
        sys.modules.pop(name, None)
    gc.enable()
    gc.collect()


LIBRARY = sys.path[:]
# The driver ends its process at once, and this one must go on.
vars(os)["_exit"] = sys.exit
# What is here now is never garbage, so tidying need not look at it.
gc.freeze()
