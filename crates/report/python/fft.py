from cmath import rect, tau


def fft(p: list[complex], turn: float = tau) -> list[complex]:
    if len(p) == 1:
        return p
    evens, odds = fft(p[0::2], turn), fft(p[1::2], turn)
    xs = [rect(1, turn * k / len(p)) for k in range(len(p))]
    parts = zip(evens * 2, xs, odds * 2, strict=True)
    return [even + x * odd for even, x, odd in parts]


def probabilities(n: int, f: int = 6) -> list[float]:
    totals = n * (f - 1) + 1
    size = 1 << totals.bit_length()
    values = fft([complex(1 / f)] * f + [0j] * (size - f))
    row = fft([value**n for value in values], -tau)
    return [entry.real / size for entry in row[:totals]]
