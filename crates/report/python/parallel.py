def convolve(a: list[float], b: list[float]) -> list[float]:
    c = [0.0] * (len(a) + len(b) - 1)
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            c[i + j] += x * y
    return c


def probabilities(n: int, f: int = 6) -> list[float]:
    half = probabilities(n // 2, f) if n > 1 else [1.0]
    both = convolve(half, half)
    return convolve(both, [1 / f] * f) if n % 2 else both
