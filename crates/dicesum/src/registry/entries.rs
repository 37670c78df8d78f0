//! The table of every algorithm and variant.

use dicesum_core::{BigUint, Counted, Dice, Wide};
use dicesum_fft::Complex64;
use dicesum_growth::Class::{self, Cubic, Exponential, Linear, Linearithmic, Quadratic, Quartic};
use dicesum_tuned::{ExactTable, FloatTable, Progress};

use super::{About, Algorithm, Complexity, Cost, Count, Expectation, FloatError, Method, Row};
use super::{TUNED, Threads, expectation, forecast};

/// A [`Method`] from a function that is generic over its numbers.
macro_rules! generic {
    ($($solve:ident)::+, $number:ty, $forecast:path, $complexity:expr) => {
        method(
            |dice| Row::from($($solve)::+::<$number>(dice)),
            Count::Run(|dice| drop($($solve)::+::<Counted<$number>>(dice))),
            $forecast,
            $complexity,
        )
    };
}

const fn method<N>(
    solve: fn(Dice) -> Row<N>,
    count: Count,
    forecast: fn(forecast::Size) -> Cost,
    complexity: Complexity,
) -> Method<N> {
    Method {
        solve,
        about: About {
            count,
            complexity,
            forecast,
            expectation: None,
            leaves_out: &[],
            control_for: None,
            remark: None,
        },
    }
}

impl<N> Method<N> {
    const fn expecting(self, expectation: Expectation) -> Self {
        Self { about: About { expectation: Some(expectation), ..self.about }, ..self }
    }

    const fn controlling_for(self, cause: &'static str) -> Self {
        Self { about: About { control_for: Some(cause), ..self.about }, ..self }
    }

    const fn remarking(self, remark: &'static str) -> Self {
        Self { about: About { remark: Some(remark), ..self.about }, ..self }
    }

    const fn leaving_out(self, leaves_out: &'static [&'static str]) -> Self {
        Self { about: About { leaves_out, ..self.about }, ..self }
    }
}

/// Time and space, each with its growth class in *n*.
const fn theory(
    (time, class): (&'static str, Class),
    (space, space_class): (&'static str, Class),
) -> Complexity {
    Complexity { time, space, growth: class.name(), class, space_class, is_upper_bound: false }
}

const FLOAT_ROW: (&str, Class) = ("Θ(nf)", Linear);
const EXACT_ROW: (&str, Class) = ("Θ(n²f log f)", Quadratic);

const NAIVE: Complexity = theory(("Θ(fⁿ)", Exponential), FLOAT_ROW);
const NAIVE_BY_TOTAL: Complexity = theory(("Θ(fⁿ⁺¹)", Exponential), FLOAT_ROW);
const EXACT_TABLE: Complexity = theory(("Θ(n³f² log f)", Cubic), ("Θ(n³f log f)", Cubic));
const FLOAT_TABLE: Complexity = theory(("Θ(n²f²)", Quadratic), ("Θ(n²f)", Quadratic));
const EXACT_ROLLING: Complexity = theory(("Θ(n³f² log f)", Cubic), EXACT_ROW);
const FLOAT_ROLLING: Complexity = theory(("Θ(n²f²)", Quadratic), FLOAT_ROW);
const EXACT_WINDOW: Complexity = theory(("Θ(n³f log f)", Cubic), EXACT_ROW);
const FLOAT_WINDOW: Complexity = theory(("Θ(n²f)", Quadratic), FLOAT_ROW);
const EXACT_PARALLEL: Complexity =
    Complexity { is_upper_bound: true, ..theory(("O(n⁴f² log² f)", Quartic), EXACT_ROW) };
const FLOAT_PARALLEL: Complexity = theory(("Θ(n²f²)", Quadratic), FLOAT_ROW);
const EXACT_FFT: Complexity = theory(("Θ(n³f log² f + n²f log f log nf)", Cubic), EXACT_ROW);
const FLOAT_FFT: Complexity = theory(("Θ(nf log nf)", Linearithmic), FLOAT_ROW);
const EXACT_RECURRENCE: Complexity = theory(EXACT_ROW, EXACT_ROW);
const FLOAT_RECURRENCE: Complexity = theory(FLOAT_ROW, FLOAT_ROW);

/// The bound for a method whose errors only add up, by a few roundings for each face of each die.
fn roundings_add_up(dice: Dice) -> FloatError {
    FloatError::Relative((4 + dice.count() * dice.faces()) as f64 * f64::EPSILON)
}

/// A relative error of about *n* roundings, in entries that are at most about 1/√*n*.
fn powers_of_roundings(dice: Dice) -> FloatError {
    FloatError::Absolute((4.0 + (dice.count() as f64).sqrt()) * f64::EPSILON)
}

fn transform_noise(dice: Dice) -> FloatError {
    FloatError::Absolute(dicesum_fft::noise_floor(dice))
}

pub(super) const ALL: &[Algorithm] = &[
    Algorithm {
        name: "naive",
        variant_of: None,
        idea: "Make every roll, and tally the totals.",
        source: &[("algorithms/naive/src/lib.rs", &["solve", "roll"])],
        threads: Threads::One,
        exact: Some(generic!(dicesum_naive::solve, BigUint, forecast::naive, NAIVE)),
        float: generic!(dicesum_naive::solve, f64, forecast::naive, NAIVE),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "naive-by-total",
        variant_of: Some("naive"),
        idea: "Ask what the other dice must total, and remember nothing.",
        source: &[("algorithms/naive/src/by_total.rs", &["by_total", "ways"])],
        threads: Threads::One,
        exact: Some(generic!(
            dicesum_naive::by_total,
            BigUint,
            forecast::naive_by_total,
            NAIVE_BY_TOTAL
        )),
        float: generic!(dicesum_naive::by_total, f64, forecast::naive_by_total, NAIVE_BY_TOTAL),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "memo",
        variant_of: None,
        idea: "The same recursion, with each answer kept in a cache.",
        source: &[("algorithms/memo/src/lib.rs", &["solve", "ways"])],
        threads: Threads::One,
        exact: Some(generic!(dicesum_memo::solve, BigUint, forecast::memo, EXACT_TABLE)),
        float: generic!(dicesum_memo::solve, f64, forecast::memo, FLOAT_TABLE),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "memo-in-order",
        variant_of: Some("memo"),
        idea: "Keep the cache in an array, where neighbouring totals lie side by side.",
        source: &[("algorithms/memo/src/in_order.rs", &["in_order", "ways"])],
        threads: Threads::One,
        exact: Some(generic!(dicesum_memo::in_order, BigUint, forecast::memo_in_order, EXACT_TABLE)),
        float: generic!(dicesum_memo::in_order, f64, forecast::memo_in_order, FLOAT_TABLE).controlling_for(
            "Its hash table scatters the answers over more memory than the processor's caches hold.",
        ),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "rolling",
        variant_of: None,
        idea: "Add one die at a time, keeping two rows.",
        source: &[("algorithms/rolling/src/lib.rs", &["solve", "entry"])],
        threads: Threads::One,
        exact: Some(generic!(dicesum_rolling::solve, BigUint, forecast::rolling, EXACT_ROLLING)),
        float: generic!(dicesum_rolling::solve, f64, forecast::rolling, FLOAT_ROLLING),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "full-table",
        variant_of: Some("rolling"),
        idea: "Add one die at a time, keeping every row.",
        source: &[
            ("algorithms/rolling/src/full_table.rs", &["full_table"]),
            ("algorithms/rolling/src/lib.rs", &["entry"]),
        ],
        threads: Threads::One,
        exact: Some(generic!(
            dicesum_rolling::full_table,
            BigUint,
            forecast::full_table,
            EXACT_TABLE
        )),
        float: generic!(dicesum_rolling::full_table, f64, forecast::full_table, FLOAT_TABLE),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "half-table",
        variant_of: Some("rolling"),
        idea: "Compute half of each row, and mirror it.",
        source: &[
            ("algorithms/rolling/src/half_table.rs", &["half_table"]),
            ("algorithms/rolling/src/lib.rs", &["entry"]),
        ],
        threads: Threads::One,
        exact: Some(generic!(
            dicesum_rolling::half_table,
            BigUint,
            forecast::half_table,
            EXACT_ROLLING
        )),
        float: generic!(dicesum_rolling::half_table, f64, forecast::half_table, FLOAT_ROLLING),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "rolling-blocked",
        variant_of: Some("rolling"),
        idea: "Sum 16 neighbouring entries side by side.",
        source: &[("algorithms/rolling/src/blocked.rs", &["blocked", "add_die", "sums"])],
        threads: Threads::One,
        exact: Some(generic!(
            dicesum_rolling::blocked,
            BigUint,
            forecast::rolling_blocked,
            EXACT_ROLLING
        )),
        float: generic!(dicesum_rolling::blocked, f64, forecast::rolling_blocked, FLOAT_ROLLING),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "window",
        variant_of: None,
        idea: "Slide a window along the row: one entry enters the sum, and one leaves.",
        source: &[("algorithms/window/src/lib.rs", &["solve", "slide"])],
        threads: Threads::One,
        exact: Some(generic!(dicesum_window::solve, BigUint, forecast::window, EXACT_WINDOW)),
        float: generic!(dicesum_window::solve, f64, forecast::window, FLOAT_WINDOW),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "window-half",
        variant_of: Some("window"),
        idea: "Slide to the middle of each row, and mirror it.",
        source: &[
            ("algorithms/window/src/half.rs", &["half"]),
            ("algorithms/window/src/lib.rs", &["slide"]),
        ],
        threads: Threads::One,
        exact: Some(generic!(dicesum_window::half, BigUint, forecast::window_half, EXACT_WINDOW)),
        float: generic!(dicesum_window::half, f64, forecast::window_half, FLOAT_WINDOW),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "window-unmirrored",
        variant_of: Some("window"),
        idea: "Leave out the last mirroring, and lose the right tail in floats.",
        source: &[
            ("algorithms/window/src/unmirrored.rs", &["unmirrored"]),
            ("algorithms/window/src/lib.rs", &["slide"]),
        ],
        threads: Threads::One,
        exact: Some(generic!(dicesum_window::unmirrored, BigUint, forecast::window, EXACT_WINDOW)),
        float: generic!(dicesum_window::unmirrored, f64, forecast::window, FLOAT_WINDOW),
        float_error: |dice| FloatError::Absolute(dicesum_window::noise_floor(dice)),
    },
    Algorithm {
        name: "parallel",
        variant_of: None,
        idea: "Double the dice by convolution, on every core.",
        source: &[("algorithms/parallel/src/lib.rs", &["solve", "power", "convolve"])],
        threads: Threads::All,
        exact: Some(
            generic!(dicesum_parallel::solve, BigUint, forecast::parallel, EXACT_PARALLEL)
                .expecting(expectation::EXACT_PARALLEL),
        ),
        float: generic!(dicesum_parallel::solve, f64, forecast::parallel, FLOAT_PARALLEL),
        float_error: roundings_add_up,
    },
    Algorithm {
        name: "parallel-flushed",
        variant_of: Some("parallel"),
        idea: "Take tiny factors as zero, so that no product is subnormal.",
        source: &[("algorithms/parallel/src/flushed.rs", &["flushed", "times"]), ("algorithms/parallel/src/lib.rs", &["solve", "power", "convolve"])],
        threads: Threads::All,
        exact: None,
        float: method(
            |dice| Row::from(dicesum_parallel::flushed(dice)),
            Count::Run(|dice| drop(dicesum_parallel::solve::<Counted<f64>>(dice))),
            forecast::parallel,
            FLOAT_PARALLEL,
        )
        .controlling_for("Some of its products are subnormal, which is slow, and their share changes with n."),
        float_error: powers_of_roundings,
    },
    Algorithm {
        name: "fft",
        variant_of: None,
        idea: "Transform the die, raise each value to the n-th power, and transform back.",
        source: &[
            ("algorithms/fft/src/lib.rs", &["probabilities", "power"]),
            ("algorithms/fft/src/exact.rs", &["ways", "ways_modulo", "transform"]),
        ],
        threads: Threads::One,
        exact: Some(
            method(
                |dice| Row::from(dicesum_fft::ways(dice)),
                Count::Model(dicesum_fft::exact_operations),
                forecast::fft,
                EXACT_FFT,
            )
            .expecting(expectation::EXACT_FFT)
            .leaving_out(&["probabilities", "power"]),
        ),
        float: method(
            |dice| Row::from(dicesum_fft::probabilities(dice)),
            Count::Model(dicesum_fft::float_operations),
            forecast::fft,
            FLOAT_FFT,
        )
        .leaving_out(&["ways", "ways_modulo", "transform"]),
        float_error: transform_noise,
    },
    Algorithm {
        name: "fft-by-hand",
        variant_of: Some("fft"),
        idea: "Write the transform out, as a recursion on the even and the odd powers.",
        source: &[
            ("algorithms/fft/src/by_hand.rs", &["by_hand", "transform"]),
            ("algorithms/fft/src/lib.rs", &["power"]),
        ],
        threads: Threads::One,
        exact: None,
        float: method(
            |dice| {
                let row = dicesum_fft::by_hand::<Complex64>(dice);
                Row::from(Vec::from_iter(row.iter().map(|entry| entry.re)))
            },
            Count::Run(|dice| drop(dicesum_fft::by_hand::<Counted<Complex64>>(dice))),
            forecast::fft_by_hand,
            FLOAT_FFT,
        ),
        float_error: transform_noise,
    },
    Algorithm {
        name: "fft-wrapped",
        variant_of: Some("fft"),
        idea: "Transform only half of the row, and let the far tail wrap round.",
        source: &[("algorithms/fft/src/wrapped.rs", &["wrapped", "short_length"])],
        threads: Threads::One,
        exact: None,
        float: method(
            |dice| Row::from(dicesum_fft::wrapped(dice)),
            Count::Model(dicesum_fft::wrapped_operations),
            forecast::fft_wrapped,
            FLOAT_FFT,
        ),
        float_error: transform_noise,
    },
    Algorithm {
        name: "fft-pruned",
        variant_of: Some("fft"),
        idea: "Skip each value whose n-th power would vanish.",
        source: &[("algorithms/fft/src/pruned.rs", &["pruned"])],
        threads: Threads::One,
        exact: None,
        float: method(
            |dice| Row::from(dicesum_fft::pruned(dice)),
            Count::Model(dicesum_fft::pruned_operations),
            forecast::fft,
            FLOAT_FFT,
        ),
        float_error: transform_noise,
    },
    Algorithm {
        name: "fft-one-plan",
        variant_of: Some("fft"),
        idea: "Plan one transform, and use it in both directions.",
        source: &[("algorithms/fft/src/one_plan.rs", &["one_plan", "unfold"])],
        threads: Threads::One,
        exact: None,
        float: method(
            |dice| Row::from(dicesum_fft::one_plan(dice)),
            Count::Model(dicesum_fft::float_operations),
            forecast::fft,
            FLOAT_FFT,
        ),
        float_error: transform_noise,
    },
    Algorithm {
        name: "recurrence",
        variant_of: None,
        idea: "Get each entry of the answer from three earlier ones.",
        source: &[("algorithms/recurrence/src/lib.rs", &["solve", "probabilities"])],
        threads: Threads::One,
        exact: Some(
            generic!(dicesum_recurrence::solve, BigUint, forecast::recurrence, EXACT_RECURRENCE)
                .leaving_out(&["probabilities"]),
        ),
        float: method(
            |dice| Row::from(dicesum_recurrence::probabilities(dice)),
            Count::Run(|dice| drop(dicesum_recurrence::solve::<Counted<Wide>>(dice))),
            forecast::recurrence,
            FLOAT_RECURRENCE,
        ),
        // Near the middle of the row, errors accumulate twice over, so they outgrow its length.
        float_error: |dice| {
            FloatError::Relative((8.0 + (dice.totals() as f64).powf(1.25)) * f64::EPSILON)
        },
    },
    Algorithm {
        name: TUNED,
        variant_of: None,
        idea: "A recurrence, minding the constant factors: one fused pass over each entry.",
        source: &[
            ("algorithms/tuned/src/exact/binary.rs", &["multiply_add_divide"]),
            ("algorithms/tuned/src/float/fair.rs", &["fill_small", "fill_wide", "fill_by_running_sums"]),
        ],
        threads: Threads::OneAndHelper,
        exact: Some(
            method(
                |dice| {
                    let table = ExactTable::new(&dice.into(), &Progress::default());
                    Row::packed(dice.totals(), move |index| table.ways(index as u64))
                },
                Count::Model(dicesum_tuned::exact_operations),
                |size| ExactTable::cost(&size.source.into()),
                EXACT_RECURRENCE,
            )
            .leaving_out(&["fill_small", "fill_wide", "fill_by_running_sums"]),
        ),
        float: method(
            |dice| {
                let table = FloatTable::new(&dice.into(), &Progress::default());
                let table = table.expect("fair dice of one kind always resolve");
                Row::packed(dice.totals(), move |index| table.get(index as u64).to_f64())
            },
            Count::Model(dicesum_tuned::float_operations),
            |size| FloatTable::cost(&size.source.into()),
            FLOAT_RECURRENCE,
        )
        .remarking(
            "To keep 12 digits it switches to floats of 106 bits: always past ten million dice, and \
             past a million if a first try in f64 drifts too far.",
        )
        .leaving_out(&["multiply_add_divide"]),
        float_error: |_| FloatError::Relative(1e-12),
    },
];
