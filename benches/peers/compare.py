#!/usr/bin/env python3
"""Compares dicesum with FLINT, NumPy, gmpy2 and icepool, and prints Markdown tables.

It needs Linux or macOS, Python 3.11 or later and cargo, and sets up the rest under target/.
"""

import argparse
import math
import os
import resource
import subprocess
import sys
import venv

from jobs import JOBS, ONE_COUNT, PEERS, PRINT, Job
from measure import (
    HERE,
    OURS,
    TARGET,
    Sample,
    best,
    build,
    duration,
    heading,
    our_command,
    peer_command,
    row,
    rss_bytes,
    two_digits,
)

ENVIRONMENT = TARGET / "peers-venv"


def set_up() -> None:
    """Builds our side, installs the peers, and starts again under their interpreter."""
    python = ENVIRONMENT / "bin" / "python"
    if not python.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "-qr", HERE / "requirements.txt"], check=True)
    build()
    os.execv(python, [str(python), __file__, "--ready", *sys.argv[1:]])


def megabytes(run: Sample) -> str:
    """A child's peak starts at this process's size, so a small one is only an upper bound."""
    is_bound = run.peak_bytes < 1.05 * rss_bytes(resource.getrusage(resource.RUSAGE_SELF))
    return f"{'≤ ' if is_bound else ''}{math.ceil(run.peak_bytes / 1e6)} MB"


def missed_targets(job: Job, ours: Sample, peer: Sample) -> list[str]:
    targets = {}
    if job.speedup:
        targets[f"{job.speedup:g}×"] = peer.seconds / ours.seconds >= job.speedup
    if job.most_megabytes:
        targets[f"{job.most_megabytes:g} MB"] = ours.peak_bytes < job.most_megabytes * 1e6
    if share := job.most_memory_share:
        targets[f"{share:.0%} of the memory"] = ours.peak_bytes <= share * peer.peak_bytes
    place = f"{job.title}, against {PEERS[job.peer]}"
    return [f"Missed {name}: {place}" for name, met in targets.items() if not met]


def check_answers(jobs: list[Job]) -> None:
    for job in jobs:
        # In a process of its own, because a child's peak memory starts at its parent's size.
        subprocess.run([sys.executable, HERE / "agree.py", str(JOBS.index(job))], check=True)


def against_peers(jobs: list[Job], rounds: int) -> None:
    heading("Job", "Peer and method", "dicesum", "Peer", "Ratio", "Memory, ours / peer's")
    missed = []
    for job in jobs:
        ours, peer = best([our_command(job, "time"), peer_command(job, "time")], rounds, 10)
        ratio = peer.seconds / ours.seconds
        lead = f"{two_digits(ratio)}×" if ratio >= 1 else f"**peer leads {two_digits(1 / ratio)}×**"
        times = duration(ours.seconds), duration(peer.seconds)
        row(job.title, PEERS[job.peer], *times, lead, f"{megabytes(ours)} / {megabytes(peer)}")
        missed += missed_targets(job, ours, peer)
    print("", *missed or ["Every target is met."], sep="\n")


def answer_bytes(job: Job) -> float:
    """The size of what dicesum keeps or prints, from the entropy of each total. It is modelled."""
    totals = sum(count * (len(weights) - 1) for count, weights in job.terms) + 1
    bits = sum(count * math.log2(sum(weights)) for count, weights in job.terms)
    if job.ours == ONE_COUNT:
        return bits * math.log10(2)
    if not job.is_exact:
        return 8 * totals / 2
    # Tilting the dice by e^(-t * face) sweeps their mean over the left half of the row.
    area, previous = 0.0, (totals / 2, bits)
    for step in range(1, 400):
        mean = entropy = 0.0
        for count, weights in job.terms:
            slope = 1e-4 * 1.03**step
            tilted = [weight * math.exp(-slope * face) for face, weight in enumerate(weights)]
            offset = sum(face * weight for face, weight in enumerate(tilted)) / sum(tilted)
            mean += count * offset
            entropy += count * (math.log(sum(tilted)) + slope * offset) / math.log(2)
        area += (previous[0] - mean) * (previous[1] + entropy) / 2
        previous = mean, entropy
    return 2 * area * math.log10(2) if job.ours == PRINT else area / 8


def against_the_answer(jobs: list[Job], rounds: int) -> None:
    columns = "Answer", "Time", "Floor", "At 10× the dice: answer", "time", "memory"
    heading("Job", *columns)
    for job in jobs:
        larger, size = job.times_ten(), answer_bytes(job)
        floor = [OURS, "time", "floor", "1", str(round(size))]
        small, written = best([our_command(job, "time"), floor], rounds, 10)
        (large,) = best([our_command(larger, "time")], rounds, 10)
        growth = answer_bytes(larger) / size, large.seconds / small.seconds
        factors = (
            f"{two_digits(factor)}×" for factor in (*growth, large.peak_bytes / small.peak_bytes)
        )
        times = duration(small.seconds), duration(written.seconds)
        row(job.title, f"{two_digits(size / 1e6)} MB", *times, *factors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "filter", nargs="?", default="", help="run the jobs with this in their title"
    )
    parser.add_argument("--rounds", type=int, default=9, help="the most runs of each side")
    parser.add_argument("--scaling", action="store_true", help="floors and 10× sizes (needs 8 GB)")
    parser.add_argument("--only", choices=["answers", "times"], help="compare these alone")
    parser.add_argument("--ready", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    jobs = [job for job in JOBS if options.filter in job.title]
    if not jobs:
        parser.error(f"no job has {options.filter!r} in its title")
    if not options.ready:
        set_up()
    if options.scaling:
        tuned = {
            job.title: job
            for job in jobs
            if job.speedup and (job.is_command or "tuned" in job.ours)
        }
        against_the_answer(list(tuned.values()), options.rounds)
        return
    if options.only != "times":
        check_answers(jobs)
    if options.only != "answers":
        against_peers(jobs, options.rounds)


if __name__ == "__main__":
    main()
