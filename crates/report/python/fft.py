from cmath import exp, tau


def fft(p: list[complex], turn: float = tau) -> list[complex]:
    if len(p) == 1:
        return p
    even, odd = fft(p[0::2], turn), fft(p[1::2], turn)
    xs = [exp(1j * turn * k / len(p)) for k in range(len(odd))]
    plus = [even[k] + x * odd[k] for k, x in enumerate(xs)]
    minus = [even[k] - x * odd[k] for k, x in enumerate(xs)]
    return plus + minus


def probabilities(n: int, f: int = 6) -> list[float]:
    totals = n * (f - 1) + 1
    size = 1 << totals.bit_length()
    values = fft([complex(1 / f)] * f + [0j] * (size - f))
    row = fft([value**n for value in values], -tau)
    return [entry.real / size for entry in row[:totals]]
