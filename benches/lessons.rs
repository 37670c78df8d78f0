//! An ordinary criterion benchmark: every lesson, at a few common sizes.
//!
//! Each measuring `cargo bench` runs it, and `cargo bench --bench lessons` runs it alone.

use std::hint::black_box;
use std::time::Duration;

use criterion::{AxisScale, BenchmarkId, Criterion, PlotConfiguration, PlottingBackend};
use dicesum::registry::{self, Dice, Numbers};

/// The numbers of six-sided dice.
const SIZES: [usize; 3] = [5, 50, 500];

/// A call that is forecast to take more seconds than this is left out.
const LONGEST_CALL: f64 = 0.01;

fn lessons(criterion: &mut Criterion, numbers: Numbers) {
    let mut group = criterion.benchmark_group(numbers.name());
    group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
    for lesson in registry::algorithms().iter().filter(|it| it.variant_of.is_none()) {
        for count in SIZES {
            let dice = Dice::new(count, 6).expect("these are valid dice");
            if lesson.cost(dice, numbers).seconds > LONGEST_CALL {
                break;
            }
            group.bench_function(BenchmarkId::new(lesson.name, count), |bencher| match numbers {
                Numbers::Float => bencher.iter(|| lesson.float(black_box(dice))),
                Numbers::Exact => bencher.iter(|| lesson.exact(black_box(dice))),
            });
        }
    }
    group.finish();
}

/// Runs the benchmarks that the command line asks for.
pub fn main() {
    // criterion's defaults would take eight seconds for each of about forty benchmarks.
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(250))
        .sample_size(20)
        .nresamples(2000)
        .plotting_backend(PlottingBackend::Plotters)
        .configure_from_args();
    lessons(&mut criterion, Numbers::Float);
    lessons(&mut criterion, Numbers::Exact);
    criterion.final_summary();
}
