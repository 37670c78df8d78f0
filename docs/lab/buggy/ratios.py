"""Reads n, and prints the probability of every total of n dice."""

from ctypes import c_uint64

n = int(input())
ways = [1.0]
# One of the machine's own integers, as in C++.
rolls = c_uint64(1)
for _ in range(n):
    padded = [0.0] * 5 + ways + [0.0] * 5
    ways = [sum(padded[start : start + 6]) for start in range(len(ways) + 5)]
    rolls.value *= 6

for total, count in enumerate(ways, start=n):
    print(f"sum: {total} ratio: {count / rolls.value}")
