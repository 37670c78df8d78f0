"""Does one job with a peer: `peer.py time|answer JOB_NUMBER`.

With `time` it prints the seconds and bytes that the job took beyond start-up and imports. With
`answer` it prints the result. Each function is the fastest way that we found for its library.
"""

import math
import os
import resource
import sys
import time
import timeit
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
# As in ours.rs.
BRIEF_REPEATS = 200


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


def gmpy2_table(job: Job) -> list[Any]:
    """The left half of the row, by whichever of dicesum's recurrences has the fewest terms."""
    last = sum(count * (len(weights) - 1) for count, weights in job.terms)
    n, weights = job.terms[0]
    f, divide = len(weights), gmpy2.divexact
    if len(job.terms) > 1:
        return gmpy2_mixed_table(job, last // 2)
    row = [gmpy2.mpz(0)] * f + [gmpy2.mpz(weights[0]) ** n]
    if set(weights) == {1}:
        for k in range(1, last // 2 + 1):
            rising = (n + k - 1) * row[-1] + (last + f + 1 - k) * row[-f - 1]
            row.append(divide(rising - (n * f + f - k) * row[-f], k))
        return row[f:]
    faces = list(enumerate(weights))[1:]
    for k in range(1, last // 2 + 1):
        ways = 0
        for j, weight in faces:
            ways += ((n + 1) * j - k) * weight * row[-j]
        row.append(divide(ways, k * weights[0]))
    return row[f:]


def gmpy2_mixed_table(job: Job, last: int) -> list[Any]:
    """Fair dice of several kinds, by running sums."""
    dice = sum(count for count, _ in job.terms)
    kinds = [(count * len(die), len(die), [0] * len(die)) for count, die in job.terms]
    row, earlier = [gmpy2.mpz(1)], 0
    for k in range(1, last + 1):
        newest = row[-1]
        earlier += newest
        ways = dice * earlier
        for weight, faces, sums in kinds:
            sums[(k - 1) % faces] += newest
            ways -= weight * sums[k % faces]
        row.append(gmpy2.divexact(ways, k))
    return row


def icepool_table(job: Job) -> Any:
    count, weights = job.terms[0]
    return (count @ icepool.d(len(weights))).quantities()


def numpy_power(job: Job, length: int) -> NDArray[numpy.float64]:
    """irfft(rfft(die) ** n), skipping the powers that vanish."""
    count, weights = job.terms[0]
    values = numpy.fft.rfft(numpy.array(weights) / sum(weights), length)
    large = numpy.flatnonzero(numpy.abs(values) > 1e-30 ** (1 / count))
    powers = values[large] ** count
    values[:] = 0
    values[large] = powers
    return numpy.fft.irfft(values, length)


def numpy_fft(job: Job) -> NDArray[numpy.float64]:
    """The whole row, at a length with small factors."""
    count, weights = job.terms[0]
    totals = count * (len(weights) - 1) + 1
    smooth = (2**a * 3**b * 5**c for a in range(1, 30) for b in range(8) for c in range(8))
    return numpy_power(job, min(length for length in smooth if length >= totals))[:totals]


def numpy_wrapped(job: Job) -> tuple[int, NDArray[numpy.float64]]:
    """The first offset and the entries of the row's middle, ten standard deviations each way.

    The rest is below the transform's noise, so it may as well wrap round.
    """
    count, faces = job.terms[0][0], len(job.terms[0][1])
    length = 2 ** math.ceil(math.log2(20 * math.sqrt(count * (faces**2 - 1) / 12)))
    first = (count * (faces - 1) - length) // 2
    return first, numpy.roll(numpy_power(job, length), -first)


def numpy_at_least(job: Job) -> float:
    first, middle = numpy_wrapped(job)
    return float(middle[job.total - job.terms[0][0] - first :].sum())


def numpy_convolve(job: Job) -> NDArray[numpy.float64]:
    count, weights = job.terms[0]
    die = numpy.array(weights) / sum(weights)
    row: NDArray[Any] = numpy.ones(1)
    for _ in range(count):
        row = numpy.convolve(row, die)
    return row


def gmpy2_splitting(job: Job, cuts: bool = False) -> None:
    """Inclusion-exclusion, summed from its last term as one fraction, by halves."""
    n, f = job.terms[0][0], len(job.terms[0][1])
    k, r = job.total - n, n - 1
    terms = k // f
    precision = n + int(k * math.log2((k + r) / k) + r * math.log2((k + r) / r)) + 256

    def stretch(high: int, low: int) -> tuple[Any, Any, Any]:
        """The last term and the sum over a denominator, as shares of the term for j = high."""
        if high - low <= 32:
            last, total, denominator = gmpy2.mpz(1), gmpy2.mpz(0), gmpy2.mpz(1)
            for j in range(high, low, -1):
                rest = k - f * j + f
                below = math.perm(rest, f) * (n - j + 1)
                last *= -j * math.perm(rest + r, f)
                total, denominator = total * below + last, denominator * below
            return last, total, denominator
        middle = (high + low) // 2
        early, late = stretch(high, middle), stretch(middle, low)
        last, denominator = early[0] * late[0], early[2] * late[2]
        total = early[1] * late[2] + early[0] * late[1]
        spare = min(last.bit_length(), denominator.bit_length()) - precision
        if cuts and spare > 0:
            return last >> spare, total >> spare, denominator >> spare
        return last, total, denominator

    _, total, denominator = stretch(terms, 0)
    above = abs(total + denominator) * (gmpy2.comb(n, terms) * gmpy2.comb(k % f + r, r))
    print((above + denominator // 2) // denominator if cuts else gmpy2.divexact(above, denominator))


def gmpy2_cut_splitting(job: Job) -> None:
    gmpy2_splitting(job, cuts=True)


def lines(job: Job, answer: Any) -> Iterable[str]:
    last = sum(count * (len(weights) - 1) for count, weights in job.terms)
    if job.is_one_chance:
        return [repr(answer)]
    if job.peer == "numpy_wrapped":
        first, middle = answer
        answer = numpy.pad(middle, (first, last + 1 - first - len(middle)))
    if not job.is_exact:
        return (f"{float(chance)!r} 0" for chance in answer)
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
    if job.is_one_chance:
        seconds = min(timeit.repeat(lambda: solve(job), number=1, repeat=BRIEF_REPEATS))
    print(seconds, rss_bytes(resource.getrusage(resource.RUSAGE_SELF)) - before)


if __name__ == "__main__":
    main()
