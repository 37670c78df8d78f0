// Return the probability of each total, from n up to 6n.
// This makes every roll. It is right, but slow: speed it up.
function probabilities(n) {
  const row = new Array(5 * n + 1).fill(0);

  function roll(diceLeft, total, chance) {
    if (diceLeft === 0) {
      row[total - n] += chance;
      return;
    }
    for (let face = 1; face <= 6; face++) {
      roll(diceLeft - 1, total + face, chance / 6);
    }
  }

  roll(n, 0, 1);
  return row;
}
