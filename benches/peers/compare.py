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

from jobs import AT_LEAST, JOBS, ONE_COUNT, PRINT, Job
from measure import HERE, OURS, TARGET, Sample, best, our_command, peer_command, rss_bytes

ENVIRONMENT = TARGET / "peers-venv"
PEER_NAMES = {"flint": "FLINT", "numpy": "NumPy"}


def set_up() -> None:
    """Builds our side, installs the peers, and starts again under their interpreter."""
    python = ENVIRONMENT / "bin" / "python"
    if not python.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "-qr", HERE / "requirements.txt"], check=True)
    targets = ["-p", "dicesum-cli", "--bins", "-p", "dicesum-peers", "--example", "ours"]
    subprocess.run(["cargo", "build", "--release", *targets], cwd=HERE, check=True)
    os.execv(python, [str(python), __file__, "--ready", *sys.argv[1:]])


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def duration(run: Sample) -> str:
    return f"{run.seconds:.3g} s" if run.seconds >= 0.9995 else f"{run.seconds * 1e3:.3g} ms"


def megabytes(run: Sample) -> str:
    """A child's peak starts at this process's size, so a small one is only an upper bound."""
    is_bound = run.peak_bytes < 1.05 * rss_bytes(resource.getrusage(resource.RUSAGE_SELF))
    return f"{'≤ ' if is_bound else ''}{math.ceil(run.peak_bytes / 1e6)} MB"


def verdict(job: Job, ours: Sample, peer: Sample) -> str:
    targets = {}
    if job.speedup:
        targets[f"{job.speedup:g}×"] = peer.seconds / ours.seconds >= job.speedup
    if job.most_megabytes:
        targets[f"{job.most_megabytes:g} MB"] = ours.peak_bytes < job.most_megabytes * 1e6
    if share := job.most_memory_share:
        targets[f"{share:.0%} of the memory"] = ours.peak_bytes <= share * peer.peak_bytes
    return ", ".join(f"{name} {'met' if met else '**missed**'}" for name, met in targets.items())


def against_peers(jobs: list[Job], rounds: int) -> None:
    heading("Job", "Peer", "dicesum", "Peer's time", "Ratio", "Memory, ours / peer's", "Target")
    for job in jobs:
        # In a process of its own, because a child's peak memory starts at its parent's size.
        subprocess.run([sys.executable, HERE / "agree.py", str(JOBS.index(job))], check=True)
        ours, peer = best([our_command(job, "time"), peer_command(job, "time")], rounds, 20)
        library = job.peer.split("_")[0]
        memory = f"{megabytes(ours)} / {megabytes(peer)}"
        ratio = f"{peer.seconds / ours.seconds:,.2f}×"
        cells = duration(ours), duration(peer), ratio, memory, verdict(job, ours, peer)
        row(job.title, PEER_NAMES.get(library, library), *cells)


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
        factors = (f"{factor:.3g}×" for factor in (*growth, large.peak_bytes / small.peak_bytes))
        row(job.title, f"{size / 1e6:.3g} MB", duration(small), duration(written), *factors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "filter", nargs="?", default="", help="run the jobs with this in their title"
    )
    parser.add_argument("--rounds", type=int, default=9, help="the most runs of each side")
    parser.add_argument("--scaling", action="store_true", help="floors and 10× sizes (needs 8 GB)")
    parser.add_argument("--ready", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    jobs = [job for job in JOBS if options.filter in job.title]
    if not jobs:
        parser.error(f"no job has {options.filter!r} in its title")
    if not options.ready:
        set_up()
    if options.scaling:
        tuned = [job for job in jobs if job.speedup and (job.is_command or "tuned" in job.ours)]
        # Printing 300000d6 would take minutes, and the range query is the float table again.
        skipped = [job for job in tuned if job.title == "print 30000d6" or job.ours == AT_LEAST]
        against_the_answer([job for job in tuned if job not in skipped], options.rounds)
    else:
        against_peers(jobs, options.rounds)


if __name__ == "__main__":
    main()
