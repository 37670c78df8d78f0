def roll(dice: int, f: int, total: int, tally: list[int]) -> None:
    if dice == 0:
        tally[total] += 1
    else:
        for face in range(1, f + 1):
            roll(dice - 1, f, total + face, tally)


def probabilities(n: int, f: int = 6) -> list[float]:
    tally = [0] * (n * f + 1)
    roll(n, f, 0, tally)
    return [ways / f**n for ways in tally[n:]]
