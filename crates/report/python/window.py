def probabilities(n: int, f: int = 6) -> list[float]:
    row = [1.0]
    for _ in range(n):
        old, row, window = [0.0] * f + row + [0.0] * f, [], 0.0
        for k in range(len(old) - f - 1):
            window += old[k + f] - old[k]
            row.append(window / f)
    size = len(row)
    return row[: (size + 1) // 2] + row[: size // 2][::-1]
