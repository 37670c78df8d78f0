// Right for ten dice.
// Where does it first go wrong, and why there?
function probabilities(n) {
  let ways = Int32Array.of(1);

  for (let dice = 1; dice <= n; dice++) {
    const next = new Int32Array(ways.length + 5);
    for (let i = 0; i < ways.length; i++) {
      for (let face = 0; face < 6; face++) {
        next[i + face] += ways[i];
      }
    }
    ways = next;
  }
  return Array.from(ways, (count) => count / 6 ** n);
}
