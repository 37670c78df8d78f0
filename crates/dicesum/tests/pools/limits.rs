//! What is refused, and what is not.

use dicesum::registry::{self, Numbers};
use dicesum::{Column, Cost, Error, Precision, Refusal, Solver};

use crate::{distribution, pool};

fn named(name: &str) -> Solver {
    Solver::new().algorithm(registry::find(name).unwrap())
}

fn refusal(solver: &Solver, text: &str) -> Refusal {
    match solver.table(&pool(text)) {
        Err(Error::TooCostly(refusal)) => *refusal,
        _ => panic!("{text} was not refused"),
    }
}

#[test]
fn real_pools_are_within_the_limits() {
    let ladder: Vec<String> = (1..=400).map(|faces| format!("1d{faces}")).collect();
    let contest = "200d{1,3,8,18,45,100}-200d{1,4,10,21,53,100}";
    let ways = Solver::new().columns(&[Column::Total, Column::Ways, Column::AtLeast]);
    for text in ["30000d6", "5d10000", &ladder.join("+"), "10d{1,1000000}", contest] {
        assert!(ways.table(&pool(text)).is_ok(), "{text}");
    }
    assert!(Solver::new().table(&pool("1000000d6")).is_ok());
    assert_eq!(distribution("10d{1,1000000}").iter().count(), 11);
}

#[test]
fn a_refusal_gives_the_estimate_the_limit_and_a_pool_that_fits() {
    let ways = Solver::new().columns(&[Column::Ways]);
    for text in ["999999999999d6", "1000000d6+2", "d1000000000000"] {
        let refusal = refusal(&ways, text);
        assert!(refusal.to_string().contains("(the limit is 60 seconds)"), "{refusal}");
        assert!(ways.table(&refusal.smaller_pool.unwrap()).is_ok());
    }
    assert!(refusal(&ways, "1000000d6").floats_would_work);
    assert!(!refusal(&ways, "999999999999d6").floats_would_work);
}

#[test]
fn a_named_algorithm_is_limited_by_its_own_cost() {
    let naive = refusal(&named("naive"), "50d6");
    assert!(naive.only_time && naive.default_would_work);
    assert!(named("memo").table(&pool("50d6")).is_ok());
    assert!(refusal(&named("full-table"), "3000d6").to_string().contains("the limit is 4 GB"));
}

#[test]
fn without_the_time_limit_memory_and_the_stack_are_still_safe() {
    let patient = Solver::new().without_time_limit();
    assert!(patient.clone().columns(&[Column::Ways]).table(&pool("1000000d6")).is_ok());
    assert!(!refusal(&patient, "999999999999d6").only_time);
    for name in ["naive", "naive-by-total"] {
        let solver = named(name).numbers(Numbers::Float).without_time_limit();
        assert!(!refusal(&solver, "100000d2").only_time);
    }
}

#[test]
fn other_limits_are_held_to_and_named() {
    let solver = Solver::new().limits(Cost::new(0.5, 1e7));
    let refusal = refusal(&solver, "3000000d6");
    let message = refusal.to_string();
    assert!(message.contains("is 0.5 seconds)") && message.contains("is 0.01 GB)"), "{message}");
    assert!(solver.table(&refusal.smaller_pool.unwrap()).is_ok());
    assert!((0.01..0.5).contains(&solver.estimated().seconds));
}

#[test]
fn a_lesson_is_refused_as_soon_as_its_own_estimate_passes_the_limit() {
    let dice = registry::Dice::new(100_000, 6).unwrap();
    let seconds = registry::find("rolling").unwrap().cost(dice, Numbers::Float).seconds;
    let refusal = refusal(&named("rolling").numbers(Numbers::Float), "100000d6");
    assert!(seconds > 60.0 && refusal.estimate.seconds >= seconds);
}

#[test]
fn tables_side_by_side_share_the_limits() {
    let (solver, two) =
        (Solver::new().limits(Cost::new(60.0, 3e7)), [pool("1000000d6"), pool("1000000d6")]);
    assert!(solver.tables(&two[..1]).is_ok());
    let Err(Error::TooCostly(refusal)) = solver.tables(&two) else { panic!("each takes 20 MB") };
    assert!(solver.tables(&vec![refusal.smaller_pool.unwrap(); 2]).is_ok());
}

#[test]
fn a_smaller_pool_answers_the_question_that_was_refused() {
    let ways = Solver::new().limits(Cost::new(0.05, 1e8)).columns(&[Column::Ways]);
    for text in ["50000d{0,1,7}+d6", "90000d3+90000d4"] {
        let totals = [pool(text).highest() / 2..];
        let Err(Error::TooCostly(refusal)) = ways.chances(&pool(text), &totals) else {
            panic!("{text}")
        };
        let smaller = refusal.smaller_pool.unwrap();
        for share in 0..=8 {
            assert!(
                ways.chances(&smaller, &[smaller.highest() * share / 8..]).is_ok(),
                "{smaller}"
            );
        }
    }
}

#[test]
fn settings_that_cannot_work_are_typed_errors() {
    let error = |solver: Solver, text| solver.table(&pool(text)).unwrap_err();
    assert_eq!(error(named("fft"), "d6+d8"), Error::NeedsFairDice("fft"));
    assert_eq!(error(named("fft"), "d{1,3}"), Error::NeedsFairDice("fft"));
    let float_ways = Solver::new().numbers(Numbers::Float).columns(&[Column::Ways]);
    assert_eq!(error(float_ways, "3d6"), Error::NeedsExactNumbers);
    let endless = Solver::new().precision(Precision::Digits(999_999_999));
    assert_eq!(error(endless, "3d6"), Error::TooManyDigits(999_999_999));
    let (high, low) = (pool("d6+900000000000000000"), pool("d6-900000000000000000"));
    assert_eq!(high.versus(&low).unwrap_err(), Error::TooFarApart);
}
