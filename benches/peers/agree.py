"""Fails unless both sides give the same answer: `agree.py JOB_NUMBER`."""

import math
import subprocess
import sys
from collections.abc import Iterator

import gmpy2
from jobs import JOBS, Job
from measure import our_command, peer_command

# NumPy's transform has an absolute error near 1e-13 an entry, and a range adds up thousands.
ENTRY_NOISE = 1e-12
RANGE_NOISE = 1e-9


def output(command: list[str]) -> Iterator[bytes]:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        yield from process.stdout
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)


def chance(line: bytes) -> float:
    """Reads a probability, or a mantissa and its power of two."""
    mantissa, *exponent = line.split()
    return math.ldexp(float(mantissa), int(exponent[0]) if exponent else 0)


def true_row(job: Job) -> list[gmpy2.mpfr]:
    """The probabilities to 200 bits, by a different recurrence from the one under test."""
    gmpy2.get_context().precision = 200
    n, f = job.terms[0][0], len(job.terms[0][1])
    last = n * (f - 1)
    row = [gmpy2.mpfr(0)] * f + [gmpy2.mpfr(f) ** -n]
    for k in range(1, last // 2 + 1):
        rising = (n + k - 1) * row[-1] + (last + f + 1 - k) * row[-f - 1]
        row.append((rising - (n * f + f - k) * row[-f]) / k)
    return [row[f + min(k, last - k)] for k in range(last + 1)]


def worst_relative_error(job: Job) -> float:
    """NumPy has no tails to compare with, so those are held to the true row."""
    row, lines = true_row(job), output(our_command(job, "answer"))
    if job.is_one_chance:
        at_least = sum(row[job.total - job.terms[0][0] :])
        return float(abs(gmpy2.mpfr(next(lines).decode().strip()) / at_least - 1))
    entries = (line.split() for line in lines)
    ours = (float(m) * gmpy2.exp2(int(e)) for m, e in entries)
    return float(max(abs(found / true - 1) for found, true in zip(ours, row, strict=True)))


def main() -> None:
    job = JOBS[int(sys.argv[1])]
    noise = RANGE_NOISE if job.is_one_chance else ENTRY_NOISE
    sides = output(our_command(job, "answer")), output(peer_command(job, "answer"))
    number = 0
    for number, (ours, theirs) in enumerate(zip(*sides, strict=True), start=1):
        if ours != theirs and (job.is_exact or not abs(chance(ours) - chance(theirs)) <= noise):
            sys.exit(f"{job.title}: line {number} is {ours[:60]!r}, and the peer's {theirs[:60]!r}")
    if number == 0:
        sys.exit(f"{job.title}: neither side printed anything")
    if job.is_one_chance or (job.ours, job.peer) == ("tuned/float", "numpy_fft"):
        error, allowed = worst_relative_error(job), 1e-12
        print(f"{job.title}: worst relative error {error:.1e}", file=sys.stderr)
        if not error <= allowed:
            sys.exit(f"{job.title}: that is above {allowed}")


if __name__ == "__main__":
    main()
