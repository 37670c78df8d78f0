from itertools import accumulate


def probabilities(n: int, f: int = 6) -> list[float]:
    row = [1.0]
    for _ in range(n):
        size = len(row) + f - 1
        sums = list(accumulate([0.0] * f + row + [0.0] * f))
        half = range((size + 1) // 2)
        left = [(sums[k + f] - sums[k]) / f for k in half]
        row = left + left[: size // 2][::-1]
    return row
