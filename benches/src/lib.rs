//! Measures the registry, and writes the report.
//!
//! A run has five stages, and each hands a finished value to the next:
//!
//! | Stage | Does |
//! |---|---|
//! | `plan` | lists the series, and the sizes worth trying |
//! | `survey` | makes one untimed call at each size, checks it, and picks the sizes that fit |
//! | `rounds` | times those calls, in shuffled rounds |
//! | `collect` | turns all that into `results.json`, from which `dicesum_report` draws the page |
//! | `criterion` | gives criterion the same samples, for its baselines, comparisons and pages |

mod collect;
mod count;
mod criterion;
mod describe;
mod error;
mod folders;
mod heap;
mod job;
mod machine;
mod noise;
mod numerics;
mod options;
mod pace;
mod plan;
mod progress;
mod race;
mod rounds;
mod size;
mod summary;
mod survey;
mod traces;
mod verify;

use std::path::Path;

pub use error::Error;
use job::Job;
use options::{Mode, Options};
use pace::Pace;
use plan::Plan;
use progress::Progress;

use crate::criterion::Home;

/// Does what the command line asks. `target` is cargo's target folder.
///
/// # Errors
///
/// If an answer is wrong, the flags cannot be followed, or the report cannot be written.
pub fn run(target: &Path) -> Result<(), Error> {
    let home = Home::new(target);
    if let Some(share) = criterion::share() {
        return criterion::analyse(&home, share);
    }
    let options = Options::from_command_line()?;
    let pace = Pace::new(&options, machine::memory_bytes());

    let mut plans = plan::everything(&pace, machine::cores());
    plan::keep(&mut plans, |plan, dice| options.selects(&plan.id(dice)));
    if plans.is_empty() {
        if options.mode() == Mode::Measure {
            eprintln!("No benchmark matches, so no report is written. --list shows their names.");
        }
        return Ok(());
    }
    for baseline in options.baselines_needed() {
        if !plans.iter().any(|plan| plan.sizes.iter().any(|&dice| home.has(baseline, plan, dice))) {
            return Err(Error::NoBaseline(baseline.to_owned()));
        }
    }

    match options.mode() {
        Mode::Measure => {
            plan::choose_sizes(&mut plans, options.filter.is_some());
            return measure_and_report(&options, &pace, &home, &plans);
        }
        Mode::Test => plans.iter_mut().for_each(Plan::keep_small_sizes),
        Mode::Replay => plan::keep(&mut plans, |plan, dice| {
            options.baselines_needed().all(|baseline| home.has(baseline, plan, dice))
        }),
        Mode::List | Mode::Profile => {}
    }
    criterion::drive(&plans, &home)
}

/// The folder that criterion must be told of in `CRITERION_HOME`, before any thread starts.
pub fn criterion_folder(target: &Path) -> std::path::PathBuf {
    Home::shared(target)
}

fn measure_and_report(
    options: &Options,
    pace: &Pace,
    home: &Home,
    plans: &[Plan],
) -> Result<(), Error> {
    let progress = Progress::start(pace.budget.run_seconds, options.quiet);
    // Do the steps that can fail before any timing, so that a failure wastes no measurements.
    let root = folders::workspace_root();
    let folder = folders::report_folder(&root, options.kind());
    dicesum_report::check_folder(&folder)?;
    home.create()?;
    let setting = collect::Setting::new(options, pace, &root)?;

    let jobs: Vec<Job> = plans.iter().map(Job::new).collect();
    let surveys = survey::all(&jobs, pace, &progress)?;
    let counts = count::all(&surveys, &progress);
    let sampled = rounds::run(&surveys, pace, &progress);
    let record = collect::record(setting, &surveys, &counts, &sampled, progress.elapsed());

    let page = folders::publish(&record, &folder, home.path())?;
    let analysed = criterion::hand_over(&surveys, &sampled.samples, options, home, &progress);
    drop(progress);
    if !options.bencher_format() {
        println!("{}", dicesum_report::summary(&record));
    }
    if let Ok(Some(pages)) = &analysed {
        println!("criterion's pages: {}", pages.display());
    }
    println!("{}", page.display());
    analysed.map(drop)
}
