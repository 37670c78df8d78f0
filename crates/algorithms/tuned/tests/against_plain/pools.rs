//! Dice described twice: as a `Sum`, and as plain convolution, which is the oracle.

use std::collections::BTreeMap;

use dicesum_core::BigUint;
use dicesum_tuned::Sum;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A count, and a die's offsets and weights. The lowest offset is 0.
pub(crate) type Term = (u64, Vec<(u64, u64)>);

pub(crate) fn fair(count: u64, faces: u64) -> Term {
    (count, (0..faces).map(|face| (face, 1)).collect())
}

pub(crate) fn sum_of(terms: &[Term]) -> Sum {
    let mut sum = Sum::new();
    for (count, faces) in terms {
        sum.add_weighted(*count, faces).unwrap();
    }
    sum
}

/// The ways for each possible offset, adding one die at a time.
pub(crate) fn convolved(terms: &[Term]) -> BTreeMap<u64, BigUint> {
    let dice = terms.iter().flat_map(|(count, faces)| (0..*count).map(move |_| faces));
    dice.fold(BTreeMap::from([(0, BigUint::ONE)]), |row, faces| {
        let mut next = BTreeMap::new();
        for (offset, ways) in &row {
            for &(face, weight) in faces {
                *next.entry(offset + face).or_default() += ways * weight;
            }
        }
        next
    })
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(6);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Up to three kinds of dice: fair, listed, lopsided, far apart, and on a common stride.
pub(crate) fn any_terms() -> impl Strategy<Value = Vec<Term>> {
    let weight = || prop_oneof![4 => 1..4_u64, 2 => 1..1000_u64, 1 => 1..1_u64 << 58];
    let listed = |count, reach| {
        (0..count, weight(), prop::collection::vec((0..reach, weight()), 0..6))
            .prop_map(|(count, lowest, rest)| (count, [vec![(0, lowest)], rest].concat()))
    };
    let term = prop_oneof![
        4 => (0..40_u64, 1..16_u64).prop_map(|(count, faces)| fair(count, faces)),
        4 => listed(30_u64, 9_u64),
        1 => listed(3, 1_000_000_000),
    ];
    (prop::collection::vec(term, 0..4), 1..4_u64).prop_map(|(mut terms, stride)| {
        terms.iter_mut().flat_map(|(_, faces)| faces).for_each(|face| face.0 *= stride);
        terms
    })
}
