def probabilities(n: int, f: int = 6) -> list[float]:
    size = n * (f - 1) + 1
    a = [0.0] * f + [(1 / f) ** n]  # a[-1] is the latest entry
    for k in range(1, (size + 1) // 2):
        plus = (n + k - 1) * a[-1] + (size + f - k) * a[-f - 1]
        a.append((plus - (n * f + f - k) * a[-f]) / k)
    return a[f:] + a[f : f + size // 2][::-1]
