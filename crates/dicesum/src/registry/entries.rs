//! The list itself.

use dicesum_core::{BigUint, Counted, Dice, Wide};
use dicesum_tuned::{ExactTable, FloatTable, Progress};

use super::{Algorithm, Complexity, Count, FloatError, Method, Row, Threads, forecast};

/// A [`Method`] from a function that is generic over its numbers.
macro_rules! generic {
    ($($solve:ident)::+, $number:ty, $forecast:path, $complexity:expr) => {
        Method {
            solve: |dice| Row::listed($($solve)::+::<$number>(dice)),
            count: Count::Run(|dice| drop($($solve)::+::<Counted<$number>>(dice))),
            complexity: $complexity,
            forecast: $forecast,
        }
    };
}

/// Time, space, and the growth class of the time in *n*.
const fn theory(time: &'static str, space: &'static str, growth: &'static str) -> Complexity {
    Complexity { time, space, growth }
}

/// The bound for a method whose errors only add up, by a few roundings for each face of each die.
fn roundings_add_up(dice: Dice) -> FloatError {
    FloatError::Relative((4 + dice.count() * dice.faces()) as f64 * f64::EPSILON)
}

pub(super) const ALL: &[Algorithm] = &[
    Algorithm {
        name: "naive",
        variant_of: None,
        idea: "Make every roll, and tally the totals.",
        source: &[("naive/src/lib.rs", &["solve", "roll"])],
        threads: Threads::One,
        exact: generic!(
            dicesum_naive::solve,
            BigUint,
            forecast::naive,
            theory("Θ(fⁿ)", "Θ(nf)", "exponential")
        ),
        float: generic!(
            dicesum_naive::solve,
            f64,
            forecast::naive,
            theory("Θ(fⁿ)", "Θ(nf)", "exponential")
        ),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "naive-by-total",
        variant_of: Some("naive"),
        idea: "Ask what the other dice must total, and remember nothing.",
        source: &[("naive/src/lib.rs", &["by_total", "ways"])],
        threads: Threads::One,
        exact: generic!(
            dicesum_naive::by_total,
            BigUint,
            forecast::naive_by_total,
            theory("Θ(fⁿ⁺¹)", "Θ(nf)", "exponential")
        ),
        float: generic!(
            dicesum_naive::by_total,
            f64,
            forecast::naive_by_total,
            theory("Θ(fⁿ⁺¹)", "Θ(nf)", "exponential")
        ),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "memo",
        variant_of: None,
        idea: "The same recursion, with each answer kept in a cache.",
        source: &[("memo/src/lib.rs", &["solve", "ways"])],
        threads: Threads::One,
        exact: generic!(
            dicesum_memo::solve,
            BigUint,
            forecast::memo,
            theory("Θ(n³f² log f)", "Θ(n³f log f)", "n^3")
        ),
        float: generic!(
            dicesum_memo::solve,
            f64,
            forecast::memo,
            theory("Θ(n²f²)", "Θ(n²f)", "n^2")
        ),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "rolling",
        variant_of: None,
        idea: "Add one die at a time, keeping two rows.",
        source: &[("rolling/src/lib.rs", &["solve", "add_die", "sums"])],
        threads: Threads::One,
        exact: generic!(
            dicesum_rolling::solve,
            BigUint,
            forecast::rolling,
            theory("Θ(n³f² log f)", "Θ(n²f log f)", "n^3")
        ),
        float: generic!(
            dicesum_rolling::solve,
            f64,
            forecast::rolling,
            theory("Θ(n²f²)", "Θ(nf)", "n^2")
        ),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "full-table",
        variant_of: Some("rolling"),
        idea: "Add one die at a time, keeping every row.",
        source: &[("rolling/src/lib.rs", &["full_table"])],
        threads: Threads::One,
        exact: generic!(
            dicesum_rolling::full_table,
            BigUint,
            forecast::full_table,
            theory("Θ(n³f² log f)", "Θ(n³f log f)", "n^3")
        ),
        float: generic!(
            dicesum_rolling::full_table,
            f64,
            forecast::full_table,
            theory("Θ(n²f²)", "Θ(n²f)", "n^2")
        ),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "half-table",
        variant_of: Some("rolling"),
        idea: "Compute half of each row, and mirror it.",
        source: &[("rolling/src/lib.rs", &["half_table"])],
        threads: Threads::One,
        exact: generic!(
            dicesum_rolling::half_table,
            BigUint,
            forecast::half_table,
            theory("Θ(n³f² log f)", "Θ(n²f log f)", "n^3")
        ),
        float: generic!(
            dicesum_rolling::half_table,
            f64,
            forecast::half_table,
            theory("Θ(n²f²)", "Θ(nf)", "n^2")
        ),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "window",
        variant_of: None,
        idea: "Get each sum of f neighbours from two prefix sums.",
        source: &[("window/src/lib.rs", &["solve", "add_die"])],
        threads: Threads::One,
        exact: generic!(
            dicesum_window::solve,
            BigUint,
            forecast::window,
            theory("Θ(n³f log f)", "Θ(n²f log f)", "n^3")
        ),
        float: generic!(
            dicesum_window::solve,
            f64,
            forecast::window,
            theory("Θ(n²f)", "Θ(nf)", "n^2")
        ),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "parallel",
        variant_of: None,
        idea: "Double the dice by convolution, on every core.",
        source: &[("parallel/src/lib.rs", &["power", "convolve"])],
        threads: Threads::All,
        exact: generic!(
            dicesum_parallel::solve,
            BigUint,
            forecast::parallel,
            theory("O(n⁴f² log² f)", "Θ(n²f log f)", "n^4")
        ),
        float: generic!(
            dicesum_parallel::solve,
            f64,
            forecast::parallel,
            theory("Θ(n²f²)", "Θ(nf)", "n^2")
        ),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "fft",
        variant_of: None,
        idea: "Transform the die, raise each value to the n-th power, and transform back.",
        source: &[
            ("fft/src/float.rs", &["probabilities", "unfold"]),
            ("fft/src/exact.rs", &["ways", "ways_modulo"]),
        ],
        threads: Threads::One,
        exact: Method {
            solve: |dice| Row::listed(dicesum_fft::ways(dice)),
            count: Count::Model(dicesum_fft::exact_operations),
            complexity: theory("Θ(n³f log² f + n²f log f log nf)", "Θ(n²f log f)", "n^3"),
            forecast: forecast::fft,
        },
        float: Method {
            solve: |dice| Row::listed(dicesum_fft::probabilities(dice)),
            count: Count::Model(dicesum_fft::float_operations),
            complexity: theory("Θ(nf log nf)", "Θ(nf)", "n log n"),
            forecast: forecast::fft,
        },
        float_error: |dice| FloatError::Absolute(dicesum_fft::noise_floor(dice)),
    },
    Algorithm {
        name: "recurrence",
        variant_of: None,
        idea: "Get each entry of the answer from three earlier ones.",
        source: &[("recurrence/src/lib.rs", &["solve"])],
        threads: Threads::One,
        exact: generic!(
            dicesum_recurrence::solve,
            BigUint,
            forecast::recurrence,
            theory("Θ(n²f log f)", "Θ(n²f log f)", "n^2")
        ),
        float: Method {
            solve: |dice| Row::listed(dicesum_recurrence::probabilities(dice)),
            count: Count::Run(|dice| drop(dicesum_recurrence::solve::<Counted<Wide>>(dice))),
            complexity: theory("Θ(nf)", "Θ(nf)", "n"),
            forecast: forecast::recurrence,
        },
        // Near the middle it sums each step's error, and then sums those sums.
        float_error: |dice| {
            FloatError::Relative((8.0 + (dice.totals() as f64).powf(1.25)) * f64::EPSILON)
        },
    },
    Algorithm {
        name: "tuned",
        variant_of: None,
        idea: "The recurrence, with one fused pass over the machine words of each entry.",
        source: &[
            ("tuned/src/exact/binary.rs", &["multiply_add_divide"]),
            ("tuned/src/float/fair.rs", &["fill_small"]),
        ],
        threads: Threads::OneAndHelper,
        exact: Method {
            solve: |dice| {
                let table = ExactTable::new(&dice.into(), &Progress::default());
                Row::packed(dice.totals(), move |index| table.ways(index as u64))
            },
            count: Count::Model(dicesum_tuned::exact_operations),
            complexity: theory("Θ(n²f log f)", "Θ(n²f log f)", "n^2"),
            forecast: |size| ExactTable::cost(&size.source.into()),
        },
        float: Method {
            solve: |dice| {
                let table = FloatTable::new(&dice.into(), &Progress::default());
                let table = table.expect("fair dice of one kind always resolve");
                Row::packed(dice.totals(), move |index| table.get(index as u64).to_f64())
            },
            count: Count::Model(dicesum_tuned::float_operations),
            complexity: theory("Θ(nf)", "Θ(nf)", "n"),
            forecast: |size| FloatTable::cost(&size.source.into()),
        },
        float_error: |_| FloatError::Relative(1e-12),
    },
];
