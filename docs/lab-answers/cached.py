"""The probability of every total of n dice, by recursion with a cache."""

from functools import cache


@cache
def chance(dice: int, total: int) -> float:
    if not dice <= total <= 6 * dice:
        return 0.0
    if dice == 0:
        return 1.0
    return sum(chance(dice - 1, total - face) for face in range(1, 7)) / 6


def probabilities(n: int) -> list[float]:
    # Each row finds the one before it in the cache, so the recursion stays shallow.
    for dice in range(n + 1):
        row = [chance(dice, total) for total in range(dice, 6 * dice + 1)]
    return row
