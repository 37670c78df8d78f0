"""Reads n, and prints the probability of every total of n dice."""

n = int(input())
ways = [1.0]
rolls = 1.0
for _ in range(n):
    padded = [0.0] * 5 + ways + [0.0] * 5
    ways = [sum(padded[start : start + 6]) for start in range(len(ways) + 5)]
    rolls *= 6
print([count / rolls for count in ways])
