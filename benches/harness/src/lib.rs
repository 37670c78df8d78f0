//! Measures every algorithm, and writes the report.
//!
//! A run has five stages, and each hands a finished value to the next:
//!
//! | Stage | Does |
//! |---|---|
//! | `plan` | lists the series, and the sizes worth trying |
//! | `survey` | makes one untimed call at each size, checks it, and picks the sizes that fit |
//! | `count` | counts the arithmetic in those calls |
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
use dicesum_report::results::{Results, Sweep};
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
    dicesum_calls::register(mine)?;
    if worker::is_worker() {
        worker::serve();
        return Ok(());
    }
    let options = Options::from_command_line()?;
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
    let reserved =
        criterion::seconds(lessons.len(), options) + DRAWING_SECONDS * plans.len() as f64;
    let twin = |plan: &Plan| twin(plan, &setting, baseline.as_ref());
    let mut surveys = survey::all(plans, &store.build, twin, reserved, pace, &progress)?;
    tell_of_sizes_left_out(plans, &surveys, options, &progress)?;
    let new = surveys.len();
    if let Some(build) = baseline.as_ref().and_then(|baseline| baseline.build.as_deref()) {
        surveys.extend(survey::twins(&surveys, build, twin, pace, &progress));
    }
    let counts = count::all(&surveys, &progress)?;
    let sampled = rounds::run(&surveys, reserved, pace, &progress)?;

    progress.stage("Running the criterion benchmark");
    if options.shows_criterion() {
        progress.clear();
    }
    let pages = criterion::run(&store.build, &lessons, options, target);
    let link = pages.as_ref().ok().and_then(|pages| reports.link_to(pages.as_deref()?));
    let measured = collect::measured(&surveys, &counts, &sampled, pace.confidence);
    let (new, old) = measured.split_at(new);
    let before = baseline.as_ref().map(|baseline| collect::before(baseline, old));
    let results = collect::results(setting, new, before, &sampled, progress.elapsed(), link);
    drop(progress);

    let page = folders::publish(&results, &reports.chosen, &store, &options.saved_as())?;
    if !options.bencher_format() {
        println!("{}\n", dicesum_report::summary(&results));
    }
    if let Ok(Some(pages)) = &pages {
        println!("criterion's pages: {}", pages.display());
    }
    println!("{}", page.display());
    pages.map(drop)
}

fn twin(plan: &Plan, setting: &Results, baseline: Option<&Baseline>) -> Twin {
    match (plan.work, baseline) {
        (
            Work::Row { sweep: Sweep::Dice, entry, .. },
            Some(old @ Baseline { build: Some(_), .. }),
        ) => match setting.is_built_as(&old.results, entry.name()) {
            Some(true) => Twin::SpotChecks,
            Some(false) => Twin::Everywhere,
            None => Twin::Nowhere,
        },
        _ => Twin::Nowhere,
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
    if surveys.is_empty() { Err(Error::NothingTimed) } else { Ok(()) }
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
        let (seconds, _) = job.probe().map_err(wrong)?;
        job.time(0, (options.profile_time.unwrap_or(0.0) / seconds) as u64);
        println!("Success");
    }
    Ok(())
}
