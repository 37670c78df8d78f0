def probabilities(n: int, f: int = 6) -> list[float]:
    row = [1.0]
    for _ in range(n):
        padded = [0.0] * (f - 1) + row
        row = [sum(padded[k : k + f]) / f for k in range(len(padded))]
    return row
