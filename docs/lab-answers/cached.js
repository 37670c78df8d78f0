// The probability of every total of n dice, by recursion with a cache.
const known = new Map();

function chance(dice, total) {
  if (total < dice || total > 6 * dice) return 0;
  if (dice === 0) return 1;
  const question = `${dice} ${total}`;
  if (!known.has(question)) {
    let sum = 0;
    for (let face = 1; face <= 6; face++) sum += chance(dice - 1, total - face);
    known.set(question, sum / 6);
  }
  return known.get(question);
}

function probabilities(n) {
  return Array.from({ length: 5 * n + 1 }, (_, index) => chance(n, n + index));
}
