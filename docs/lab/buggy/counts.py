"""Reads n, and prints the probability of every total of n dice."""

from ctypes import c_int32

n = int(input())
# Each row is an array of the machine's own integers, as in Java or C.
ways = [(c_int32 * (6 * n + 1))() for _ in range(n + 1)]
ways[0][0] = 1
for dice in range(1, n + 1):
    for total in range(dice, 6 * dice + 1):
        ways[dice][total] = sum(ways[dice - 1][max(0, total - 6) : total])

for total in range(n, 6 * n + 1):
    print(total, ways[n][total] / 6**n)
