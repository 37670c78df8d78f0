"""Reads n, and prints the probability of every total of n dice."""

n = int(input())
row = [1.0]
for _ in range(n):
    padded = [0.0] * 5 + row + [0.0] * 5
    row = [sum(padded[start : start + 6]) / 6 for start in range(len(row) + 5)]
print(list(enumerate(row, start=n)))
