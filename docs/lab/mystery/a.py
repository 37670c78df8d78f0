"""Reads n, and prints the probability of every total of n dice."""


def roll(dice: int, total: int, ways: list[int]) -> None:
    if dice == 0:
        ways[total] += 1
        return
    for face in range(1, 7):
        roll(dice - 1, total + face, ways)


n = int(input())
ways = [0] * (6 * n + 1)
roll(n, 0, ways)
for total in range(n, 6 * n + 1):
    print(f"{total}: {ways[total] / 6**n:.6f}")
