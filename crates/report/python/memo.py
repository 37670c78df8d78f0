from functools import cache


def probabilities(n: int, f: int = 6) -> list[float]:
    @cache
    def chance(dice: int, total: int) -> float:
        if not dice <= total <= dice * f:
            return 0.0
        if dice == 0:
            return 1.0
        rests = range(total - f, total)
        return sum(chance(dice - 1, rest) for rest in rests) / f

    return [chance(n, total) for total in range(n, n * f + 1)]
