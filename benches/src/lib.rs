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
//! | `criterion` | runs the plain criterion benchmark, which has baselines and pages of its own |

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

pub use crate::criterion::is_criterions_turn;

/// Does what the command line asks. `target` is cargo's target folder.
///
/// # Errors
///
/// If an answer is wrong, the flags cannot be followed, or the report cannot be written.
pub fn run(target: &Path) -> Result<(), Error> {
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
    match options.mode() {
        Mode::Measure => {
            plan::choose_sizes(&mut plans, options.filter.is_some());
            return measure_and_report(&options, &pace, target, &plans);
        }
        Mode::Replay => return criterion::run(&options, target).map(drop),
        Mode::Test => plans.iter_mut().for_each(Plan::keep_small_sizes),
        Mode::List | Mode::Profile => {}
    }
    for (plan, &dice) in plans.iter().flat_map(|plan| plan.sizes.iter().map(move |it| (plan, it))) {
        println!("{}: benchmark", plan.id(dice));
        if options.mode() != Mode::List {
            let job = Job::new(plan);
            let seconds = job.probe(dice)?.0;
            job.time(dice, (options.profile_time.unwrap_or(0.0) / seconds) as u64);
        }
    }
    Ok(())
}

fn measure_and_report(
    options: &Options,
    pace: &Pace,
    target: &Path,
    plans: &[Plan],
) -> Result<(), Error> {
    let progress = Progress::start(pace.budget.run_seconds, options.quiet);
    // Do the steps that can fail before any timing, so that a failure wastes no measurements.
    let root = folders::workspace_root();
    let folder = folders::report_folder(&root, options.kind());
    dicesum_report::check_folder(&folder)?;
    let setting = collect::Setting::new(options, pace, &root)?;

    let jobs: Vec<Job> = plans.iter().map(Job::new).collect();
    let surveys = survey::all(&jobs, pace, &progress)?;
    let counts = count::all(&surveys, &progress);
    let sampled = rounds::run(&surveys, pace, &progress);
    let pages = criterion::run(options, target)?;
    let results = collect::results(setting, &surveys, &counts, &sampled, progress.elapsed(), None);

    let page = folders::publish(&results, &folder, target)?;
    drop(progress);
    if !options.bencher_format() {
        println!("{}", dicesum_report::summary(&results));
    }
    println!("criterion's pages: {}", pages.display());
    println!("{}", page.display());
    Ok(())
}
