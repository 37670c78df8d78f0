// Right for a hundred dice.
// Where does it first go wrong, and why there?
function probabilities(n) {
  let ways = [1];

  for (let dice = 1; dice <= n; dice++) {
    const next = new Array(ways.length + 5).fill(0);
    for (let i = 0; i < ways.length; i++) {
      for (let face = 0; face < 6; face++) {
        next[i + face] += ways[i];
      }
    }
    ways = next;
  }
  const rolls = 6 ** n;
  return ways.map((count) => count / rolls);
}
