#!/usr/bin/env python3
"""Runs each kind of request at a tenth of its limit, and compares it with its estimate.

Memory, beyond that of `dicesum 3d6`, must not pass the estimate. Nor must time, which must also
be at least a third of it. It needs cargo and GNU time.
"""

import argparse
import re
import sys

from measure import DICESUM, build, duration, heading, row, two_digits, watched

LEAST_TIME_RATIO = 1 / 3
TOO_MANY_DICE = 10**11
LESSONS = ("naive", "memo", "rolling", "window", "parallel", "fft", "recurrence")

# N stands for the number of dice, and K for 3.5 times that.
REQUESTS = (
    "Nd6",
    "Nd6 --format csv",
    "Nd6 --format json --columns total,at-least,at-most",
    "Nd100 --format csv",
    "Nd6+Nd20 --format csv",
    "Nd6 --versus Nd6+1 --all",
    "Nd{0:7,1:3}",
    "Nd{1,2,2,5} --format csv",
    "Nd{1,2,1000000} --format csv",
    "Nd{1,3,80,1800,45000,1000000,3100000,9000000} --format csv",
    "Nd{1,1,2,4} --summary",
    "Nd6 --format csv --columns total,ways",
    "Nd6 --format csv --columns total,fraction",
    "Nd6 --format csv --digits 50",
    "Nd6 --exactly K --columns ways",
    "Nd6+d1000000000000 --at-least K --columns ways",
    "Nd2+Nd3 --at-least K --columns fraction",
    *(
        f"Nd{faces} --format csv --algorithm {name} --numbers {numbers} --threads 1"
        for name in LESSONS
        for faces in (2, 6, 100)
        for numbers in ("exact", "float")
    ),
)


def sized(request: str, dice: int) -> str:
    return request.replace("N", str(dice)).replace("K", str(7 * dice // 2))


def holds(request: str, share: float, bare_bytes: float) -> bool:
    """Runs the size that a refusal suggests at `share` of the limits, and prints a row."""
    command = [DICESUM, "--trial", str(share)]
    _, refusal = watched([*command, *sized(request, TOO_MANY_DICE).split()])
    suggested = re.search(r"up to about '?(\d+)d", refusal)
    if not suggested:
        sys.exit(f"{request} got no suggestion:\n{refusal}")
    request = sized(request, int(suggested[1]))
    run, messages = watched([*command, *request.split()])
    estimate = re.search(r"^estimate: (\S+) seconds, (\S+) bytes", messages, re.M)
    if not estimate:
        sys.exit(f"{request} failed:\n{messages}")

    used = max(0, run.peak_bytes - bare_bytes)
    time_ratio, memory_ratio = run.seconds / float(estimate[1]), used / float(estimate[2])
    is_held = LEAST_TIME_RATIO <= time_ratio <= 1 and memory_ratio <= 1
    time = duration(run.seconds), f"{two_digits(time_ratio)}×"
    memory = f"{used / 1e6:.0f} MB", f"{memory_ratio:.2f}×"
    row(f"`{request}`", *time, *memory, "" if is_held else "**missed**")
    return is_held


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filter", nargs="?", default="", help="a pattern that a request must have")
    parser.add_argument("--share", type=float, default=0.1, help="of the limits; 1 is full size")
    parser.add_argument("--built", action="store_true", help="do not run cargo")
    options = parser.parse_args()
    requests = [request for request in REQUESTS if re.search(options.filter, request)]
    if not requests:
        parser.error(f"no request has {options.filter!r}")
    if not options.built:
        build()
    bare_bytes = watched([DICESUM, "3d6"])[0].peak_bytes
    heading("Request", "Time", "Of its estimate", "Memory", "Of its estimate", "")
    held = [holds(request, options.share, bare_bytes) for request in requests]
    if not all(held):
        sys.exit(f"{held.count(False)} of {len(held)} estimates do not hold.")


if __name__ == "__main__":
    main()
