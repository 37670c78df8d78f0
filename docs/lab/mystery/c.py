"""Reads n, and prints the probability of every total of n dice."""


def probability(dice: int, total: int) -> float:
    row = [1.0]
    for _ in range(dice):
        padded = [0.0] * 5 + row + [0.0] * 5
        row = [sum(padded[start : start + 6]) / 6 for start in range(len(row) + 5)]
    return row[total - dice]


n = int(input())
print("total,probability")
for total in range(n, 6 * n + 1):
    print(f"{total},{probability(n, total)}")
