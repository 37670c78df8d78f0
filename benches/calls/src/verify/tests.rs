use super::*;
use crate::size::dice;

const NOTHING: Cost = Cost::new(0.0, 0.0);

fn named(name: &str) -> Entry {
    Entry::BuiltIn(registry::find(name).unwrap())
}

#[test]
fn right_answers_pass_by_another_family_or_by_identity() {
    for entry in registry::algorithms().iter().map(Entry::BuiltIn) {
        for answer in Numbers::ALL.map(|numbers| entry.solve(dice(5, 6), numbers)) {
            let by = |allowance| verify(entry, dice(5, 6), &answer, allowance).unwrap().by;
            let Verification::Algorithm(other) = by(AMPLE) else { panic!("no oracle") };
            assert!(other != entry.name() && Some(&*other) != entry.variant_of());
            assert!(matches!(by(NOTHING), Verification::Identity(_)));
        }
    }
}

#[test]
fn the_answer_to_another_question_fails_with_a_total_and_both_values() {
    // 4d4 and 6d3 both have 13 totals. Their second entries are 4 and 6 ways.
    let fault = |asked, numbers| {
        verify(named("window"), asked, &named("window").solve(dice(6, 3), numbers), NOTHING)
            .unwrap_err()
    };
    let exact = fault(dice(4, 4), Numbers::Exact);
    assert!(exact.starts_with("for the total 5 it gives 6, and ") && exact.ends_with(" gives 4"));
    assert!(fault(dice(4, 4), Numbers::Float).starts_with("for the total 4 it gives 0.00137"));
    assert_eq!(
        fault(dice(5, 3), Numbers::Float),
        "it has 13 entries, and the totals from 5 to 15 are 11"
    );
}

#[test]
fn lost_tails_pass_only_for_a_method_that_admits_to_losing_them_and_are_measured() {
    let error = |claimed, solver| {
        let answer = named(solver).solve(dice(100, 6), Numbers::Float);
        verify(named(claimed), dice(100, 6), &answer, AMPLE).map(|it| it.relative_error.unwrap())
    };
    assert!(error("fft", "fft").unwrap() > 1e50);
    assert!(error("rolling", "rolling").unwrap() < 1e-13);
    assert!(error("window", "fft").is_err());
}

#[test]
fn nan_agrees_with_nothing() {
    assert!(!agree(f64::NAN, 0.5, [FloatError::Absolute(1.0); 2]));
}
