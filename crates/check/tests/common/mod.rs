//! A right answer from code that shares nothing with the checker's.

use dicesum::registry::Dice;

pub(crate) struct Entry {
    pub(crate) total: usize,
    pub(crate) ways: u128,
    pub(crate) rolls: u128,
    pub(crate) probability: f64,
}

pub(crate) fn dice(n: usize, faces: usize) -> Dice {
    Dice::new(n, faces).unwrap()
}

/// Each total of `dice`, written by `show`, with `separator` between them.
pub(crate) fn list(dice: Dice, separator: &str, show: impl Fn(&Entry) -> String) -> String {
    let mut row = vec![1_u128];
    for _ in 0..dice.count() {
        let padding = vec![0; dice.faces() - 1];
        let padded = [&padding[..], &row, &padding].concat();
        row = padded.windows(dice.faces()).map(|window| window.iter().sum()).collect();
    }
    let rolls = row.iter().sum();
    let entry =
        |(total, ways)| Entry { total, ways, rolls, probability: ways as f64 / rolls as f64 };
    (dice.count()..).zip(row).map(|pair| show(&entry(pair))).collect::<Vec<_>>().join(separator)
}

/// A line for each total.
pub(crate) fn lines(dice: Dice, show: impl Fn(&Entry) -> String) -> String {
    list(dice, "\n", show) + "\n"
}
