"""The probability of every total of n dice, in linear time."""


def probabilities(n: int) -> list[float]:
    length = 5 * n + 1

    # Only the ratios between the counts matter, so the first may as well be 1.
    half = [1.0]
    for k in range(1, (length + 1) // 2):
        terms = (((n + 1) * j - k) * half[k - j] for j in range(1, min(k, 5) + 1))
        half.append(sum(terms) / k)
        if half[k] > 1e200:
            # Shrink the counts before they overflow. Those that are already 0 are
            # left alone, or this step would make the whole loop quadratic.
            index = k
            while index >= 0 and half[index] > 0:
                half[index] *= 1e-200
                index -= 1

    # Past the middle the terms cancel, and rounding errors would swamp them.
    row = half + half[: length // 2][::-1]
    rolls = sum(row)
    return [count / rolls for count in row]
