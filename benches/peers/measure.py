"""Runs one side of a job in a fresh process, and takes its time and peak memory."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from jobs import JOBS, Job

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent.parent / "target")).resolve()
OURS = str(TARGET / "release" / "examples" / "ours")
DICESUM = str(TARGET / "release" / "dicesum")


@dataclass(frozen=True)
class Sample:
    seconds: float
    peak_bytes: float


def rss_bytes(usage: resource.struct_rusage) -> int:
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def build() -> None:
    targets = ["--workspace", "--bin", "dicesum", "--example", "ours"]
    subprocess.run(["cargo", "build", "--release", *targets], cwd=HERE, check=True)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def two_digits(number: float) -> str:
    """A shared machine's times are good to no more."""
    rounded = float(f"{number:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"


def duration(seconds: float) -> str:
    scale, unit = (
        (1, "s") if seconds >= 0.995 else (1e3, "ms") if seconds >= 995e-6 else (1e6, "µs")
    )
    return f"{two_digits(seconds * scale)} {unit}"


def our_command(job: Job, mode: str, threads: int = 2) -> list[str]:
    if job.is_command:
        arguments = job.ours.format(n=job.terms[0][0], total=job.total).split()[1:]
        return [DICESUM, *arguments, "--threads", str(threads), "--no-limit"]
    terms = [f"{count}:{','.join(map(str, weights))}" for count, weights in job.terms]
    return [OURS, mode, job.ours.format(total=job.total), str(threads), *terms]


def peer_command(job: Job, mode: str) -> list[str]:
    if job.peer == "one thread":
        return our_command(job, mode, threads=1)
    return [sys.executable, str(HERE / "peer.py"), mode, str(JOBS.index(job))]


def sample(command: list[str]) -> Sample:
    """A worker prints its own time, and perhaps its memory. `dicesum` is timed from outside."""
    output = subprocess.DEVNULL if command[0] == DICESUM else subprocess.PIPE
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=output) as process:
        printed = [float(word) for word in process.stdout.read().split()] if process.stdout else []
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    outside = [time.perf_counter() - start, float(rss_bytes(usage))]
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Sample(*printed, *outside[len(printed) :])


def watched(command: list[str]) -> tuple[Sample, str]:
    """Runs a command with its output discarded, and gives its messages too.

    A child's peak memory starts at its parent's size, so GNU time, which is small, is the parent.
    """
    with tempfile.NamedTemporaryFile("r") as kilobytes:
        timed = ["time", "--quiet", "--format=%M", f"--output={kilobytes.name}", *command]
        start = time.perf_counter()
        run = subprocess.run(
            timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False
        )
        return Sample(time.perf_counter() - start, 1024 * float(kilobytes.read())), run.stderr


def best(commands: list[list[str]], rounds: int, patience: float) -> list[Sample]:
    """Runs the commands in turn, and keeps each one's fastest run. Noise only ever adds time."""
    samples: list[list[Sample]] = []
    start = time.perf_counter()
    while len(samples) < rounds and (len(samples) < 2 or time.perf_counter() - start < patience):
        samples.append([sample(command) for command in commands])
    return [min(runs, key=lambda run: run.seconds) for runs in zip(*samples, strict=True)]
