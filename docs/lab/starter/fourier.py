"""The probability of every total of n dice, by way of the Fourier transform."""

from cmath import exp, pi


def transform(values: list[complex]) -> list[complex]:
    """The polynomial with these coefficients, at each of len(values) points round a circle."""
    size = len(values)
    points = [exp(2j * pi * k / size) for k in range(size)]
    return [sum(values[j] * points[j * k % size] for j in range(size)) for k in range(size)]


def probabilities(n: int) -> list[float]:
    totals = 5 * n + 1
    size = 1
    while size < totals:
        size *= 2
    die: list[complex] = [1 / 6 if face < 6 else 0 for face in range(size)]
    # At each point, adding a die is one multiplication.
    powers = [value**n for value in transform(die)]
    # The inverse is the same transform, of the conjugates.
    row = transform([value.conjugate() for value in powers])
    return [value.real / size for value in row[:totals]]
