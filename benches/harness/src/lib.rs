//! Measures every algorithm, and writes the report.
//!
//! A *series* is one algorithm in one kind of number, at growing sizes. A run has five stages:
//!
//! | Stage | Does |
//! |---|---|
//! | `plan` | lists the series, and the sizes worth trying |
//! | `survey` | checks the answer at each size, and picks the sizes that there is time for |
//! | `count` | counts the arithmetic at those sizes |
//! | `rounds` | times them, rivals side by side, and the last run's code beside the new |
//! | `collect` | turns all that into `results.json`, from which `dicesum_report` draws the page |
//!
//! The calls themselves are made by a `worker`, with `dicesum_calls`.
//! `criterion` runs the plain criterion benchmark.

mod baselines;
mod code;
mod collect;
mod count;
mod criterion;
mod describe;
mod error;
mod folders;
mod machine;
mod numerics;
mod options;
mod pace;
mod plan;
mod progress;
mod rounds;
mod survey;
mod traces;
mod worker;

use std::path::Path;

use baselines::{Baseline, Store};
use dicesum_calls::{Job, Mine, Work};
use dicesum_report::results::{Results, Run, Sweep};
pub use error::Error;
use folders::Reports;
use options::{Mode, Options};
use pace::Pace;
use plan::Plan;
use progress::Progress;
use survey::{Survey, Twin};

pub use crate::criterion::is_criterions_turn;

/// About how long it takes to draw and write a report, for each series in it.
const DRAWING_SECONDS: f64 = 0.06;

/// Does what the command line asks. `target` is cargo's target folder, `compiler` is the one that
/// built the benchmark, and `mine` is the user's own algorithms.
///
/// # Errors
///
/// If an answer is wrong, the flags cannot be followed, or the report cannot be written.
pub fn run(target: &Path, compiler: &str, mine: &'static [Mine]) -> Result<(), Error> {
    dicesum_calls::register(mine).map_err(Error::Refused)?;
    if worker::is_worker() {
        worker::serve();
        return Ok(());
    }
    let options = Options::from_command_line().map_err(Error::Refused)?;
    let pace = Pace::new(&options, machine::memory_bytes());
    let plans = plan::asked_for(&options, &pace, machine::cores())?;
    match options.mode() {
        Mode::Measure if options.ignored => Ok(()),
        Mode::Measure => measure_and_report(&options, &pace, &plans, target, compiler),
        Mode::Replay => replay(&options, &plans, target),
        Mode::List | Mode::Test | Mode::Profile => {
            plans.iter().try_for_each(|it| visit(it, &options))
        }
    }
}

fn measure_and_report(
    options: &Options,
    pace: &Pace,
    plans: &[Plan],
    target: &Path,
    compiler: &str,
) -> Result<(), Error> {
    // Do the steps that can fail before any timing, so that a failure wastes no measurements.
    let (root, store) = (folders::workspace_root(), Store::open(target)?);
    let progress = Progress::start(options.quiet);
    let reports = Reports::new(&root, options);
    let baseline = match (&options.baseline, &options.baseline_lenient) {
        (Some(name), _) => Some(store.named(name)?),
        (_, Some(name)) => store.named(name).ok(),
        _ => store.last(&[&reports.whole, &reports.filtered]),
    };
    dicesum_report::check_folder(&reports.chosen)?;
    let setting = collect::setting(options, pace, &root, compiler)?;

    let lessons = criterion::lessons(plans);
    // The seconds that are needed after the last sample.
    let reserved =
        criterion::seconds(lessons.len(), options) + DRAWING_SECONDS * plans.len() as f64;
    let twin = |plan: &Plan| twin(plan, &setting, baseline.as_ref());
    let mut surveys = survey::all(plans, &store.build, twin, reserved, pace, &progress)?;
    tell_of_sizes_left_out(plans, &surveys, options, &progress)?;
    let new = surveys.len();
    if let Some(build) = baseline.as_ref().and_then(|baseline| baseline.build.as_deref()) {
        surveys.extend(survey::twins(&surveys, build, twin, pace, &progress));
    }
    count::all(&mut surveys, &progress)?;
    let noise = rounds::run(&mut surveys, reserved, pace, &progress)?;

    progress.stage("Running the criterion benchmark");
    if options.shows_criterion() {
        progress.clear();
    }
    let pages = criterion::run(&store.build, &lessons, options, target);
    let criterion_pages = pages.as_ref().ok().and_then(|pages| reports.link_to(pages.as_deref()?));
    let (new, old) = surveys.split_at(new);
    let before = baseline.as_ref().map(|baseline| collect::before(baseline, old, pace));
    let run = Run { seconds: progress.elapsed(), noise, criterion_pages, ..setting.run };
    let results = collect::results(Results { run, before, ..setting }, new, pace);
    drop(progress);

    let page = folders::publish(&results, &reports.chosen, &store, &options.saved_as())?;
    if !options.bencher_format() {
        println!("{}\n", dicesum_report::summary(&results));
    }
    if let Ok(Some(pages)) = &pages {
        println!("criterion's pages: {}", pages.display());
    }
    println!("{}", page.display());
    // A failure of criterion is told only now, so that it does not cost the report.
    pages.map(drop)
}

/// Where to time the `baseline`'s build of `plan` as well. Only times against *n* are compared.
fn twin(plan: &Plan, setting: &Results, baseline: Option<&Baseline>) -> Twin {
    let Work::Row { sweep: Sweep::Dice, entry, .. } = plan.work else { return Twin::Nowhere };
    let runnable = baseline.filter(|old| old.build.is_some());
    match runnable.and_then(|old| setting.is_built_as(&old.results, entry.name())) {
        Some(true) => Twin::SpotChecks,
        Some(false) => Twin::Everywhere,
        None => Twin::Nowhere,
    }
}

/// Names the series that stop short of `--dice`, and fails if nothing is left to time.
fn tell_of_sizes_left_out(
    plans: &[Plan],
    surveys: &[Survey],
    options: &Options,
    progress: &Progress,
) -> Result<(), Error> {
    for plan in plans.iter().filter(|_| options.filters.is_empty()) {
        let survey = surveys.iter().find(|survey| std::ptr::eq(survey.plan, plan));
        if let Some(count) = options.dice.get(survey.map_or(0, |survey| survey.sites.len())) {
            let series = plan.group();
            progress.tell(&format!(
                "{series} is left out from {count} dice on: it would need too much time or memory."
            ));
        }
    }
    let message = "none of those sizes could be timed; ask for fewer dice, or leave out --dice";
    if surveys.is_empty() { Err(Error::Refused(message.into())) } else { Ok(()) }
}

/// Has criterion compare two of its baselines, for the lessons that the loaded one has.
fn replay(options: &Options, plans: &[Plan], target: &Path) -> Result<(), Error> {
    let (store, mut lessons) = (Store::open(target)?, criterion::lessons(plans));
    for name in options.baseline.iter().chain(&options.load_baseline) {
        // criterion calls its last run "new".
        let saved =
            store.named(if name == "new" { baselines::LAST } else { name })?.results.by_dice;
        lessons.retain(|&lesson| saved.iter().any(|it| (&*it.algorithm, it.numbers) == lesson));
    }
    criterion::run(&store.build, &lessons, options, target).map(drop)
}

/// Lists, tests or profiles each size of `plan`, in this process.
fn visit(plan: &Plan, options: &Options) -> Result<(), Error> {
    for &dice in &plan.sizes {
        if options.mode() == Mode::List {
            println!("{}: benchmark", plan.id(dice));
            continue;
        }
        println!("Testing {}", plan.id(dice));
        let job = Job::new(plan.work, dice);
        let wrong = |fault| Error::WrongAnswer { series: plan.group(), dice, fault };
        let seconds = job.probe().map_err(wrong)?.seconds;
        job.time(0, (options.profile_time.unwrap_or(0.0) / seconds) as u64);
        println!("Success");
    }
    Ok(())
}
