//! Runs the registry under criterion and writes the report.
//!
//! One measurement goes this way: `plan` lists the sizes worth trying, `session` walks up them
//! while its budget lasts, `verify` checks each answer, `stopwatch` times it, `revisit` times
//! the short calls again, and this file hands the results to `dicesum_report`.

mod describe;
mod error;
mod folders;
mod heap;
mod job;
mod machine;
mod noise;
mod numerics;
mod options;
mod plan;
mod revisit;
mod session;
mod stopwatch;
mod traces;
mod verify;

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use criterion::{Criterion, PlottingBackend};
use dicesum_report::results::{FORMAT_VERSION, Results, Run, RunKind};
pub use error::Error;
use folders::CriterionHome;
use job::Job;
use options::{Mode, Options};
use plan::{Pace, Plan, Sweep};
use session::Session;

/// Does what the command line asks. `target` is cargo's target folder.
///
/// # Errors
///
/// If an answer is wrong, the flags cannot be followed, or the report cannot be written.
pub fn run(target: &Path) -> Result<(), Error> {
    let options = Options::from_command_line()?;
    let pace = Pace::new(options.quick, machine::memory_bytes());
    let home = CriterionHome::new(target);
    let mut criterion = criterion(&options, &pace, &home);

    let mut plans = plan::everything(&pace, machine::cores());
    plan::keep(&mut plans, |plan, dice| options.selects(&plan.id(dice)));
    if plans.is_empty() {
        if options.mode == Mode::Measure {
            eprintln!("No benchmark matches, so no report is written. --list shows their names.");
        }
        return Ok(());
    }
    for baseline in options.baselines_needed() {
        if !plans.iter().any(|plan| plan.sizes.iter().any(|&dice| home.has(baseline, plan, dice))) {
            return Err(Error::NoBaseline(baseline.to_owned()));
        }
    }

    match options.mode {
        Mode::Measure => return measure_and_report(&options, &pace, &home, criterion, &plans),
        Mode::Test => plans.iter_mut().for_each(Plan::keep_small_sizes),
        Mode::Replay => plan::keep(&mut plans, |plan, dice| {
            options.baselines_needed().all(|baseline| home.has(baseline, plan, dice))
        }),
        Mode::List | Mode::Profile => {}
    }
    plans.iter().try_for_each(|plan| session::without_report(&mut criterion, plan, &pace))
}

/// criterion with this project's defaults, which its own flags then override.
fn criterion(options: &Options, pace: &Pace, home: &CriterionHome) -> Criterion {
    let criterion = Criterion::default()
        .output_directory(home.path())
        .plotting_backend(PlottingBackend::Plotters)
        .sample_size(plan::CRITERION_SAMPLES)
        .nresamples(2000)
        .warm_up_time(Duration::from_secs_f64(pace.warm_up_seconds))
        .measurement_time(Duration::from_secs_f64(pace.measurement_seconds))
        .configure_from_args();
    if options.plots { criterion } else { criterion.without_plots() }
}

fn measure_and_report(
    options: &Options,
    pace: &Pace,
    home: &CriterionHome,
    mut criterion: Criterion,
    plans: &[Plan],
) -> Result<(), Error> {
    let (started, date) = (Instant::now(), SystemTime::now());
    let kind = match (&options.filter, options.quick) {
        (Some(_), _) => RunKind::Filtered,
        (None, true) => RunKind::Quick,
        (None, false) => RunKind::Full,
    };
    // Whatever can fail without a stopwatch is done first, while failing wastes no time.
    let root = folders::workspace_root();
    let folder = folders::report_folder(&root, kind);
    dicesum_report::check_folder(&folder)?;
    home.forget_last_run()?;
    let mut results = Results {
        format_version: FORMAT_VERSION,
        run: Run {
            kind,
            filter: options.filter.as_ref().map(|text| text.replace(char::is_control, " ")),
            date: humantime::format_rfc3339_seconds(date).to_string(),
            seconds: 0.0,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: machine::commit(&root),
            compiler: env!("DICESUM_COMPILER").to_owned(),
            machine: machine::describe(),
            budget: pace.budget,
            noise: Default::default(),
            criterion_pages: None,
        },
        algorithms: describe::registry(&root)?,
        by_dice: Vec::new(),
        by_faces: Vec::new(),
        by_threads: Vec::new(),
        accuracy: Some(numerics::accuracy()),
        breaking_points: numerics::breaking_points(),
        distributions: numerics::distributions(),
        traces: traces::all(),
    };

    let mut session = Session::new(options, pace, home, plans, started);
    let jobs: Vec<Job> = plans.iter().map(Job::new).collect();
    let mut measured = Vec::new();
    for job in &jobs {
        noise::check(&mut results.run.noise, machine::cores());
        measured.push(session.measure(&mut criterion, job)?);
    }
    for (plan, series) in plans.iter().zip(session.finish(measured)) {
        match plan.sweep {
            Sweep::Dice => results.by_dice.push(series),
            Sweep::Faces => results.by_faces.push(series),
            Sweep::Threads => results.by_threads.push(series),
        }
    }
    noise::check(&mut results.run.noise, machine::cores());
    criterion.final_summary();
    results.run.seconds = started.elapsed().as_secs_f64();

    let page = folders::publish(&mut results, &folder, home)?;
    println!("{}", page.display());
    Ok(())
}
