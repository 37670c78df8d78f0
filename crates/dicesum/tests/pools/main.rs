//! The library as its users see it.

mod brute_force;
mod huge;
mod large;
mod limits;
mod parsing;
mod published;
mod quantiles;

use dicesum::{Column, Distribution, Pool, Solver};
use proptest::test_runner::{Config, RngSeed};

fn pool(text: &str) -> Pool {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn distribution(text: &str) -> Distribution {
    pool(text).distribution().unwrap()
}

/// The text of every cell of a table.
fn cells(solver: &Solver, pool: &Pool, columns: &[Column]) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    let Ok(()) = solver.clone().columns(columns).table(pool).unwrap().each_row(|row| {
        let cell = |index| {
            let mut text = Vec::new();
            row.write_cell(index, &mut text);
            String::from_utf8(text).unwrap()
        };
        rows.push((0..columns.len()).map(cell).collect());
        Ok::<(), std::convert::Infallible>(())
    });
    rows
}

fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(6), cases, failure_persistence: None, ..Config::default() }
}

/// The relative difference of two printed numbers, whatever their exponents.
fn relative_error(printed: &str, truth: &str) -> f64 {
    let parts = |text: &str| {
        let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
        (mantissa.parse::<f64>().unwrap(), exponent.parse::<i64>().unwrap())
    };
    let ((mantissa, exponent), (true_mantissa, true_exponent)) = (parts(printed), parts(truth));
    (mantissa * 10_f64.powf((exponent - true_exponent) as f64) / true_mantissa - 1.0).abs()
}
