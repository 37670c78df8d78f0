"""Does one job with a peer: `peer.py time|answer JOB_NUMBER`.

With `time` it prints the seconds and bytes that the job took beyond start-up and imports. With
`answer` it prints the result. Each function is the fastest way that we found for its library.
"""

import os
import resource
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from typing import Any

import gmpy2
import icepool
import numpy
from flint import fmpz_poly
from jobs import JOBS, Job
from measure import rss_bytes
from numpy.typing import NDArray

PRIME = 2**61 - 1


def flint_table(job: Job) -> Any:
    *others, last = [fmpz_poly(list(weights)) ** count for count, weights in job.terms]
    if not others:
        return last
    product = others[0]
    for other in others[1:]:
        product *= other
    # The row is symmetric, so its left half will do. (A truncated power is slower than a full one.)
    return product.mul_low(last, (product.degree() + last.degree()) // 2 + 1)


def flint_print(job: Job) -> None:
    """Converting to decimal is most of the work, so each count is converted once, for both ends."""
    lowest, row = job.terms[0][0], flint_table(job)
    last = row.degree()
    digits = [str(row[k]) for k in range(last // 2 + 1)]
    sys.stdout.writelines(f"{lowest + k} {digits[min(k, last - k)]}\n" for k in range(last + 1))


def icepool_table(job: Job) -> Any:
    count, weights = job.terms[0]
    return (count @ icepool.d(len(weights))).quantities()


def numpy_fft(job: Job) -> NDArray[numpy.float64]:
    """irfft(rfft(die) ** n), at a length with small factors, skipping the powers that vanish."""
    count, weights = job.terms[0]
    totals = count * (len(weights) - 1) + 1
    smooth = (2**a * 3**b * 5**c for a in range(1, 30) for b in range(8) for c in range(8))
    length = min(length for length in smooth if length >= totals)
    values = numpy.fft.rfft(numpy.array(weights) / sum(weights), length)
    large = numpy.flatnonzero(numpy.abs(values) > 1e-30 ** (1 / count))
    powers = values[large] ** count
    values[:] = 0
    values[large] = powers
    return numpy.fft.irfft(values, length)[:totals]


def numpy_at_least(job: Job) -> None:
    print(numpy_fft(job)[job.total - job.terms[0][0] :].sum())


def numpy_convolve(job: Job) -> NDArray[numpy.float64]:
    count, weights = job.terms[0]
    die = numpy.array(weights) / sum(weights)
    row: NDArray[Any] = numpy.ones(1)
    for _ in range(count):
        row = numpy.convolve(row, die)
    return row


def gmpy2_count(job: Job) -> None:
    """Inclusion-exclusion, with each term found from the last by a ratio of small numbers."""
    count, faces = job.terms[0][0], len(job.terms[0][1])
    rest = job.total - count
    ways = term = gmpy2.comb(rest + count - 1, count - 1)
    for j in range(rest // faces):
        above, below = j - count, j + 1
        for i in range(faces):
            above *= rest - i
            below *= rest + count - 1 - i
        term = gmpy2.divexact(term * above, below)
        ways += term
        rest -= faces
    print(ways)


def lines(job: Job, answer: Any) -> Iterable[str]:
    if not job.is_exact:
        return (f"{float(chance)!r} 0" for chance in answer)
    last = sum(count * (len(weights) - 1) for count, weights in job.terms)
    return (str(answer[min(k, last - k)] % PRIME) for k in range(last + 1))


def main() -> None:
    mode, job = sys.argv[1], JOBS[int(sys.argv[2])]
    solve: Callable[[Job], Any] = globals()[job.peer]
    if mode == "answer":
        answer = solve(job)
        if not job.is_command:
            print(*lines(job, answer), sep="\n")
        return
    before = rss_bytes(resource.getrusage(resource.RUSAGE_SELF))
    with open(os.devnull, "w", buffering=1 << 20) as nowhere, redirect_stdout(nowhere):
        start = time.perf_counter()
        answer = solve(job)
        seconds = time.perf_counter() - start
    print(seconds, rss_bytes(resource.getrusage(resource.RUSAGE_SELF)) - before)


if __name__ == "__main__":
    main()
