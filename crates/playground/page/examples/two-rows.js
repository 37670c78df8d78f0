// Right for three dice.
// Where does it first go wrong, and why there?
function probabilities(n) {
  let before = new Array(6 * n + 1).fill(0);
  let after = new Array(6 * n + 1).fill(0);
  before.fill(1 / 6, 1, 7);

  for (let dice = 2; dice <= n; dice++) {
    for (let total = dice; total <= 6 * dice; total++) {
      let chance = 0;
      for (let face = 1; face <= 6 && face < total; face++) {
        chance += before[total - face] / 6;
      }
      after[total] = chance;
    }
    [before, after] = [after, before];
  }
  return before.slice(n);
}
