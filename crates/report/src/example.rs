//! The running example of the course: three four-sided dice.

pub(crate) const DICE: usize = 3;
pub(crate) const FACES: usize = 4;

/// The ways for `count` such dice to show each total, lowest first. It holds up to 63 dice.
pub(crate) fn row(count: usize) -> Vec<u128> {
    let add_die = |row: Vec<u128>, _| {
        let entry = |k: usize| row.iter().take(k + 1).skip((k + 1).saturating_sub(FACES)).sum();
        (0..row.len() + FACES - 1).map(entry).collect()
    };
    (0..count).fold(vec![1], add_die)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_row_is_the_tally_of_every_roll() {
        let mut tally = vec![0; 10];
        (0..64).for_each(|roll| tally[roll / 16 + roll / 4 % 4 + roll % 4] += 1);
        assert_eq!(super::row(super::DICE), tally);
    }
}
