#!/usr/bin/env python3
"""Asks the command one question each of many random huge pools, and counts the quick answers.

The pools are seeded, so every run asks the same questions. The target is 99% answered in a second.
"""

import argparse
import math
import random
import shlex
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from measure import DICESUM, build, duration, heading, row

TARGET = 0.99
PATIENCE = 3.0
LARGEST_TOTAL = 10**18
FEWEST_TOTALS = 10**6


@dataclass(frozen=True)
class Term:
    """Some dice of one kind, with the ends, mean and variance of their total."""

    text: str
    lowest: int
    highest: int
    mean: float
    variance: float


def about(rng: random.Random, least: int, most: int) -> int:
    """A number from 10^least to 10^most, as likely to have any length. Half of them are round."""
    number = 10 ** rng.uniform(least, most)
    return round(float(f"{number:.1g}") if rng.random() < 0.5 else number)


def fair(count: int, faces: int) -> Term:
    mean, variance = count * (faces + 1) / 2, count * (faces**2 - 1) / 12
    return Term(f"{count}d{faces}", count, count * faces, mean, variance)


def listed(count: int, faces: dict[int, int]) -> Term:
    whole = sum(faces.values())
    mean = sum(face * weight for face, weight in faces.items()) / whole
    variance = sum((face - mean) ** 2 * weight for face, weight in faces.items()) / whole
    text = ",".join(f"{face}:{weight}" for face, weight in faces.items())
    ends = count * min(faces), count * max(faces)
    return Term(f"{count}d{{{text}}}", *ends, count * mean, count * variance)


def weighted(rng: random.Random, most_weight: int) -> Term:
    faces = sorted(rng.sample(range(21), rng.randint(2, 5)))
    return listed(about(rng, 3, 15), {face: about(rng, 0, most_weight) for face in faces})


def with_a_far_face(rng: random.Random) -> Term:
    faces = [*sorted(rng.sample(range(7), rng.randint(1, 3))), about(rng, 2, 6)]
    return listed(about(rng, 0, 9), {face: rng.randint(1, 3) for face in faces})


KINDS: tuple[Callable[[random.Random], Term], ...] = (
    lambda rng: fair(rng.randint(1, 20), rng.choice((4, 6, 8, 20, 100))),
    lambda rng: fair(about(rng, 3, 15), about(rng, 1, 3)),
    lambda rng: fair(rng.randint(1, 3), about(rng, 6, 15)),
    lambda rng: weighted(rng, 1),
    lambda rng: weighted(rng, 12),
    with_a_far_face,
)
PLACES = ("near the mean", "anywhere", "near an end", "a quantile")


def question(rng: random.Random, place: str) -> list[str]:
    """A pool of one to three kinds of dice, and what to ask of it."""
    lowest = highest = 0
    while highest - lowest < FEWEST_TOTALS or highest > LARGEST_TOTAL:
        terms = [rng.choice(KINDS)(rng) for _ in range(rng.randint(1, 3))]
        lowest, highest = sum(term.lowest for term in terms), sum(term.highest for term in terms)
    pool = "+".join(term.text for term in terms)
    if place == "a quantile":
        share = rng.choice(("1e-9", "5%", "1/2", "95%", f"{rng.randint(1, 999) / 1000}"))
        return [pool, "--quantile", share]
    mean, deviation = sum(term.mean for term in terms), math.sqrt(sum(t.variance for t in terms))
    total = {
        "near the mean": min(max(round(rng.gauss(mean, 2 * deviation)), lowest), highest),
        "anywhere": rng.randint(lowest, highest),
        "near an end": rng.choice((lowest + about(rng, 0, 3), highest - about(rng, 0, 3))),
    }[place]
    return [pool, rng.choice(("--exactly", "--at-least", "--at-most")), str(total)]


@dataclass(frozen=True)
class Outcome:
    words: list[str]
    seconds: float
    # None if it was stopped.
    status: int | None

    def verdict(self) -> str:
        if self.status is None:
            return f"stopped after {PATIENCE:.0f} s"
        return {0: "answered", 2: "refused"}.get(self.status, "failed")

    def is_quick(self) -> bool:
        return self.status == 0 and self.seconds <= 1


def ask(command: str, words: list[str]) -> Outcome:
    start, status = time.perf_counter(), None
    try:
        run = subprocess.run([command, *words], capture_output=True, timeout=PATIENCE, check=False)
        status = run.returncode
    except subprocess.TimeoutExpired:
        pass
    return Outcome(words, time.perf_counter() - start, status)


def summarise(title: str, outcomes: list[Outcome]) -> None:
    quick = sum(outcome.is_quick() for outcome in outcomes)
    refusals = [outcome.seconds for outcome in outcomes if outcome.status == 2]
    times = sorted(outcome.seconds for outcome in outcomes)
    row(
        title,
        len(outcomes),
        f"{quick / len(outcomes):.1%}",
        duration(times[len(times) // 2]),
        len(outcomes) - quick - len(refusals),
        f"{len(refusals)}, within {duration(max(refusals))}" if refusals else 0,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=250, help="questions for each place in the row")
    parser.add_argument("--command", help="a dicesum that is already built")
    options = parser.parse_args()
    if not options.command:
        build()
    rng, command = random.Random(options.seed), options.command or DICESUM
    heading("Question", "Asked", "Answered within 1 s", "Median time", "Slower", "Refused")
    outcomes: list[Outcome] = []
    for place in PLACES:
        outcomes += [ask(command, question(rng, place)) for _ in range(options.each)]
        summarise(place, outcomes[-options.each :])
    summarise("all", outcomes)

    missed = [outcome for outcome in outcomes if not outcome.is_quick()]
    print()
    for outcome in missed:
        print(f"{outcome.verdict()}, {duration(outcome.seconds)}: {shlex.join(outcome.words)}")
    if any(outcome.verdict() == "failed" for outcome in missed):
        sys.exit("The command failed.")
    if len(missed) > (1 - TARGET) * len(outcomes):
        sys.exit("The target is missed.")


if __name__ == "__main__":
    main()
