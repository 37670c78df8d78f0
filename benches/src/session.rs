//! Walks up each series, for as long as its share of the time lasts.

use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{
    AxisScale, BenchmarkGroup, BenchmarkId, Criterion, PlotConfiguration, SamplingMode,
};
use dicesum::registry::{Dice, Numbers};
use dicesum_report::results::{self, Operations, Point, Series, Stop, Verification};

use crate::folders::CriterionHome;
use crate::job::Job;
use crate::options::Options;
use crate::plan::{CRITERION_SAMPLES, Pace, Plan};
use crate::revisit::{self, Measured};
use crate::stopwatch::{Stopwatch, Timing};
use crate::{Error, heap, verify};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// A series stops short of its share, since the next point would not fit. So each is offered more.
const OVERBOOKING: f64 = 1.3;

/// A run in progress.
pub(crate) struct Session<'a> {
    options: &'a Options,
    pace: &'a Pace,
    home: &'a CriterionHome,
    started: Instant,
    /// Time that the user's own flags added, which the budget does not pay for.
    extra_seconds: f64,
    /// The series still to come, the current one first.
    plans_left: &'a [Plan],
    series_count: usize,
}

/// What the last point cost, from which the next is predicted.
#[derive(Clone, Copy, Default)]
struct Spent {
    call_seconds: f64,
    probing_seconds: f64,
    counting_seconds: f64,
}

impl Spent {
    fn times(self, growth: f64) -> Self {
        Self {
            call_seconds: self.call_seconds * growth,
            probing_seconds: self.probing_seconds * growth,
            counting_seconds: self.counting_seconds * growth,
        }
    }
}

impl<'a> Session<'a> {
    pub(crate) fn new(
        options: &'a Options,
        pace: &'a Pace,
        home: &'a CriterionHome,
        plans: &'a [Plan],
        started: Instant,
    ) -> Self {
        let series_count = plans.len();
        Self { options, pace, home, started, extra_seconds: 0.0, plans_left: plans, series_count }
    }

    /// Measures the next series. It gets at least its first point, however late the run is.
    pub(crate) fn measure<'j>(
        &mut self,
        criterion: &mut Criterion,
        job: &'j Job,
    ) -> Result<Measured<'j>, Error> {
        let plan = job.plan;
        let deadline = self.start_series(plan);
        let (mut group, mut stopwatches) = (group(criterion, plan), Vec::new());
        let (mut points, mut stop) = (Vec::<Point>::new(), plan.stop);
        let mut spent = Spent::default();

        for (index, &dice) in plan.sizes.iter().enumerate() {
            if let Some(last) = points.last() {
                let cost = |dice| plan.algorithm.cost(dice, plan.numbers);
                let (before, next) = (cost(plan.sizes[index - 1]), cost(dice));
                spent = spent.times(next.seconds / before.seconds);
                let bytes = last.peak_bytes as f64 * next.bytes / before.bytes;
                if bytes > self.pace.budget.memory_bytes as f64 {
                    stop = Stop::Memory;
                    break;
                }
                if !self.fits(spent, deadline) {
                    stop = Stop::Time;
                    break;
                }
            }

            let start = Instant::now();
            let (first_call, peak_bytes, verified) = probe(job, dice, self.pace)?;
            spent.probing_seconds = start.elapsed().as_secs_f64();
            // Predictions miss cliffs, such as the end of a cache or another program starting.
            let at_least =
                Spent { call_seconds: first_call.as_secs_f64() / 2.0, ..Spent::default() };
            if !points.is_empty() && !self.fits(at_least, deadline) {
                stop = Stop::Time;
                break;
            }
            let mut stopwatch = Stopwatch::new(move |calls| job.time(dice, calls), first_call);
            let timing = self.time(&mut group, plan, dice, &mut stopwatch);
            stopwatches.push(stopwatch);
            spent.call_seconds = timing.median;
            let operations = self.can_count(spent).then(|| {
                let start = Instant::now();
                let operations = count(plan, dice);
                spent.counting_seconds = start.elapsed().as_secs_f64();
                operations
            });
            points.push(Point {
                n: dice.count() as u64,
                faces: dice.faces() as u64,
                seconds: timing.median,
                seconds_low: timing.low,
                seconds_high: timing.high,
                samples: timing.samples as u32,
                operations,
                peak_bytes,
                verified,
            });
        }

        let numbers = match plan.numbers {
            Numbers::Exact => results::Numbers::Exact,
            Numbers::Float => results::Numbers::Float,
        };
        let (algorithm, threads) = (plan.algorithm.name.to_owned(), plan.threads as u32);
        Ok(Measured { series: Series { algorithm, numbers, threads, points, stop }, stopwatches })
    }

    /// Spends the end of the budget on sampling the short calls again.
    pub(crate) fn finish(self, mut measured: Vec<Measured>) -> Vec<Series> {
        revisit::all(&mut measured, self.pace, || self.clock() < self.pace.budget.run_seconds);
        measured.into_iter().map(|one| one.series).collect()
    }

    /// The seconds of the budget that are gone.
    fn clock(&self) -> f64 {
        self.started.elapsed().as_secs_f64() - self.extra_seconds
    }

    /// Shows progress, and returns the time on the [`clock`](Self::clock) when the series must end.
    fn start_series(&mut self, plan: &Plan) -> f64 {
        let to_go = (self.pace.budget.run_seconds - self.clock()).max(0.0);
        let left = (to_go - self.pace.rounds_seconds).max(0.0);
        let weight_left: f64 = self.plans_left.iter().map(|plan| plan.weight).sum();
        self.plans_left = &self.plans_left[1..];
        let (number, count) = (self.series_count - self.plans_left.len(), self.series_count);
        eprintln!("== [{number}/{count}] {}, with at most {to_go:.0} s to go", plan.group());
        self.clock() + left * (OVERBOOKING * plan.weight / weight_left).min(1.0)
    }

    fn fits(&self, next: Spent, deadline: f64) -> bool {
        let counting = if self.can_count(next) { next.counting_seconds } else { 0.0 };
        let calls = self.pace.calls_per_point * next.call_seconds;
        let needed = calls.max(self.pace.measurement_seconds) + next.probing_seconds + counting;
        next.call_seconds <= self.pace.budget.call_seconds && self.clock() + needed <= deadline
    }

    /// Counting defeats vector instructions, so it can be far slower than the call that it counts.
    fn can_count(&self, next: Spent) -> bool {
        next.counting_seconds <= self.pace.budget.call_seconds
    }

    /// Has criterion time one point.
    fn time(
        &mut self,
        group: &mut Group,
        plan: &Plan,
        dice: Dice,
        stopwatch: &mut Stopwatch,
    ) -> Timing {
        let Self { options, pace, .. } = *self;
        // This run may get further than the baseline's did, and criterion would panic.
        if let Some(name) =
            options.baseline.as_ref().filter(|name| !self.home.has(name, plan, dice))
        {
            eprintln!("{} is not in the baseline {name:?}: timed, but not compared", plan.id(dice));
            return stopwatch.timing();
        }
        if !pace.quick && options.measurement_seconds.is_none() {
            // criterion warns unless there is time for more than one call in each sample.
            let enough = stopwatch.estimate.mul_f64(1.4 * CRITERION_SAMPLES as f64);
            group.measurement_time(enough.max(Duration::from_secs_f64(pace.measurement_seconds)));
        }
        let start = Instant::now();
        group.bench_function(BenchmarkId::from_parameter(plan.parameter(dice)), |bencher| {
            bencher.iter_custom(|calls| stopwatch.run(calls));
        });
        let asked = [options.warm_up_seconds, options.measurement_seconds].into_iter().flatten();
        self.extra_seconds += asked.sum::<f64>().min(start.elapsed().as_secs_f64());
        stopwatch.timing()
    }
}

/// Hands a series to criterion to list, test, profile or replay. What it runs is verified first.
pub(crate) fn without_report(
    criterion: &mut Criterion,
    plan: &Plan,
    pace: &Pace,
) -> Result<(), Error> {
    let (job, mut group) = (Job::new(plan), group(criterion, plan));
    for &dice in &plan.sizes {
        let mut probed = None;
        group.bench_function(BenchmarkId::from_parameter(plan.parameter(dice)), |bencher| {
            probed.get_or_insert_with(|| probe(&job, dice, pace));
            bencher.iter_custom(|calls| job.time(dice, calls));
        });
        probed.transpose()?;
    }
    Ok(())
}

fn group<'a>(criterion: &'a mut Criterion, plan: &Plan) -> Group<'a> {
    let mut group = criterion.benchmark_group(plan.group());
    group.sampling_mode(SamplingMode::Flat);
    group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
    group
}

/// Makes a call that is not a sample, for its rough time, its peak heap and its verdict.
fn probe(job: &Job, dice: Dice, pace: &Pace) -> Result<(Duration, u64, Verification), Error> {
    let plan = job.plan;
    let allowance = verify::Allowance {
        seconds: pace.budget.call_seconds / 2.0,
        bytes: pace.budget.memory_bytes as f64,
    };
    let call = || {
        let start = Instant::now();
        (job.answer(dice), start.elapsed())
    };
    let ((verdict, elapsed), peak_bytes) = heap::peak_of(call, |(answer, elapsed)| {
        (verify::verify(plan.algorithm, dice, answer, allowance), *elapsed)
    });
    let verified = verdict.map_err(|fault| Error::WrongAnswer { id: plan.id(dice), fault })?;
    Ok((elapsed, peak_bytes, verified))
}

fn count(plan: &Plan, dice: Dice) -> Operations {
    let counted = plan.algorithm.operations(dice, plan.numbers);
    let modelled = plan.algorithm.operations_are_modelled(plan.numbers);
    Operations { arithmetic: counted.arithmetic, words: counted.words, modelled }
}
