def probabilities(n: int) -> list[float]:
    row = [1]
    for _ in range(n):
        new = [0] * (len(row) + 5)
        for k in range(len(row)):
            for face in range(6):
                new[k + face] += row[k]
        row = new
    return [ways / 6**n for ways in row]
