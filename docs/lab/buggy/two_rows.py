"""Reads n, and prints the probability of every total of n dice."""

n = int(input("How many dice? "))
old = [0] * (6 * n + 1)
new = [0] * (6 * n + 1)
for face in range(1, 7):
    old[face] = 1

for dice in range(2, n + 1):
    for total in range(dice, 6 * dice + 1):
        new[total] = sum(old[total - face] for face in range(1, 7) if face < total)
    old, new = new, old

for total in range(n, 6 * n + 1):
    print(f"{total}: {old[total] / 6**n:.6f}")
