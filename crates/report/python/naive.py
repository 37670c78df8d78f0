from itertools import product


def probabilities(n: int, f: int = 6) -> list[float]:
    tally = [0] * (n * (f - 1) + 1)
    for roll in product(range(1, f + 1), repeat=n):
        tally[sum(roll) - n] += 1
    return [ways / f**n for ways in tally]
