"""The probability of every total of n dice."""


def probabilities(n: int) -> list[float]:
    # Return a list with the probability of each total, from n up to 6 * n.
    return []
