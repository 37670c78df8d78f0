//! criterion's share of the work.
//!
//! It lists, tests, profiles and compares saved baselines by itself. In a measuring run it cannot
//! take the samples, since it cannot interleave benchmarks. So it is given the samples that the
//! shuffled rounds took.

mod analysis;
mod home;
mod nanoseconds;

pub(crate) use analysis::{analyse, hand_over, share};
use criterion::{
    AxisScale, BenchmarkGroup, BenchmarkId, Criterion, PlotConfiguration, PlottingBackend,
    SamplingMode,
};
pub(crate) use home::Home;
use nanoseconds::Nanoseconds;

use crate::Error;
use crate::job::Job;
use crate::plan::Plan;

/// Hands the series to criterion to list, test, profile or replay. What it runs is verified first.
pub(crate) fn drive(plans: &[Plan], home: &Home) -> Result<(), Error> {
    let mut criterion = with_defaults(home).configure_from_args();
    for plan in plans {
        let (job, mut group) = (Job::new(plan), group(&mut criterion, &plan.group()));
        for &dice in &plan.sizes {
            let mut probed = None;
            group.bench_function(BenchmarkId::from_parameter(plan.parameter(dice)), |bencher| {
                probed.get_or_insert_with(|| job.probe(dice));
                bencher.iter_custom(|calls| job.time(dice, calls) * 1e9);
            });
            probed.transpose()?;
        }
    }
    Ok(())
}

/// criterion with this project's defaults, for its own flags to override.
fn with_defaults(home: &Home) -> Criterion<Nanoseconds> {
    Criterion::default()
        .with_measurement(Nanoseconds)
        .output_directory(home.path())
        .plotting_backend(PlottingBackend::Plotters)
        .nresamples(2000)
}

fn group<'a>(
    criterion: &'a mut Criterion<Nanoseconds>,
    name: &str,
) -> BenchmarkGroup<'a, Nanoseconds> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
    group
}
