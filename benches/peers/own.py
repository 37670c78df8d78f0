#!/usr/bin/env python3
"""Holds dicesum to the targets that compare it with itself. It needs cargo and GNU time."""

import argparse
import math
import sys

from measure import DICESUM, OURS, best, build, duration, heading, row, two_digits, watched

POWERS = (6, 9, 12, 15)
WIDE_POOLS = ((100, 13), (10_000, 20), (1000, 100), (100, 10_000))
ONE_ANSWER = [DICESUM, "1000000d6", "--at-least", "3600000"]


def in_process(method: str, count: int, faces: int = 6) -> list[str]:
    return [OURS, "time", method, "1", f"{count}:{','.join('1' * faces)}"]


def tail(power: int) -> list[str]:
    """Three standard deviations above the mean."""
    count = 10**power
    return in_process(f"at-least/{7 * count // 2 + round(3 * math.sqrt(count * 35 / 12))}", count)


def compare(title: str, command: list[str], base: str, other: list[str], most: float) -> bool:
    """Prints a row, and tells whether the first command took at `most` so many times the other."""
    first, second = (run.seconds for run in best([command, other], 15, 1))
    row(title, duration(first), base, duration(second), f"{two_digits(first / second)}×")
    return first <= most * second


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--built", action="store_true", help="do not run cargo")
    if not parser.parse_args().built:
        build()
    heading("Job", "Time", "Against", "Time", "Ratio")
    met = [
        compare(f"one tail of 10^{power} d6", tail(power), "10^6 d6", tail(6), 3)
        for power in POWERS[1:]
    ]
    quantile = in_process("quantile/0.95", 10**10)
    met.append(compare("a quantile of 10^10 d6", quantile, "one tail", tail(10), 20))
    title = f"`dicesum {' '.join(ONE_ANSWER[1:])}`"
    met.append(compare(title, ONE_ANSWER, "`dicesum 3d6`", [DICESUM, "3d6"], 2))
    for count, faces in WIDE_POOLS:
        tuned, plain = (
            in_process(f"{name}/float", count, faces) for name in ("tuned", "recurrence")
        )
        met.append(compare(f"`tuned` floats, {count}d{faces}", tuned, "`recurrence`", plain, 1))
    megabytes = watched(ONE_ANSWER)[0].peak_bytes / 1e6
    print(f"\n{title} takes {two_digits(megabytes)} MB.")
    if not all(met) or megabytes >= 16:
        sys.exit("A target is missed.")


if __name__ == "__main__":
    main()
