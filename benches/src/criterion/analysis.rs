//! Plays the samples of the rounds back to criterion, which runs no algorithm.
//!
//! This happens in other processes, because criterion reads its flags from the command line and
//! prints several lines for each point, and neither can be changed from inside.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, io, thread};

use criterion::BenchmarkId;

use super::Home;
use crate::options::{CRITERION_SAMPLES, Options};
use crate::progress::Progress;
use crate::survey::Survey;
use crate::{Error, machine};

/// Set in such a process, to its share of the groups: `1/2` for the second of two.
const VARIABLE: &str = "DICESUM_ANALYSE_SAMPLES";
const SAMPLES_FILE: &str = "samples.json";
const ERRORS_FILE: &str = "errors.txt";

/// Each group's name, and for each of its sizes the seconds of one call in each sample.
type Groups = Vec<(String, Vec<(usize, Vec<f64>)>)>;

/// Has criterion analyse every point that has enough samples. Returns the path of its pages.
pub(crate) fn hand_over(
    surveys: &[Survey],
    samples: &[Vec<Vec<f64>>],
    options: &Options,
    home: &Home,
    progress: &Progress,
) -> Result<Option<PathBuf>, Error> {
    progress.stage("The report is written, and criterion is analysing the samples");
    let group = |(survey, samples): (&Survey, &Vec<Vec<f64>>)| {
        let sizes = survey.sites.iter().map(|site| survey.job.plan.parameter(site.dice));
        let points = sizes.zip(samples.clone()).filter(|point| point.1.len() >= CRITERION_SAMPLES);
        (survey.job.plan.group(), points.collect())
    };
    let groups: Groups = surveys.iter().zip(samples).map(group).collect();
    home.forget_last_run()?;

    // Drawing the pages is slow, so it is shared out unless the lines must come in order.
    let processes = if options.shows_criterion() { 1 } else { machine::cores().min(8) };
    if options.shows_criterion() {
        progress.clear();
    }
    let errors = home.path().join(ERRORS_FILE);
    let run = || {
        fs::write(home.path().join(SAMPLES_FILE), serde_json::to_string(&groups)?)?;
        let errors = fs::File::create(&errors)?;
        let start = |index| {
            let mut command = Command::new(env::current_exe()?);
            command.args(options.for_analysis()).env(VARIABLE, format!("{index}/{processes}"));
            let output = if options.shows_criterion() { Stdio::inherit() } else { Stdio::null() };
            command.stdout(output).stderr(errors.try_clone()?).spawn()
        };
        let analyses = (0..processes).map(start).collect::<io::Result<_>>()?;
        // One more process, with no groups to analyse, writes the index of all the pages.
        Ok(all_succeed(analyses, progress)? && all_succeed(vec![start(processes)?], progress)?)
    };
    if !run().map_err(|source| Error::Io { path: home.path().to_owned(), source })? {
        return Err(Error::Criterion(errors));
    }
    // After a success the file holds only warnings that one nanosecond is too little time.
    let _ = fs::remove_file(errors);
    Ok(Some(home.path().join("report").join("index.html")).filter(|pages| pages.exists()))
}

fn all_succeed(children: Vec<Child>, progress: &Progress) -> io::Result<bool> {
    let mut succeeded = true;
    for mut child in children {
        while child.try_wait()?.is_none() {
            thread::sleep(Duration::from_millis(50));
            progress.working_on("");
        }
        succeeded &= child.wait()?.success();
    }
    Ok(succeeded)
}

/// If this is one of those processes: its index, and how many share the work.
pub(crate) fn share() -> Option<(usize, usize)> {
    let share = env::var(VARIABLE).ok()?;
    let (index, processes) = share.split_once('/')?;
    Some((index.parse().ok()?, processes.parse().ok()?))
}

/// The work of one such process.
pub(crate) fn analyse(home: &Home, (index, processes): (usize, usize)) -> Result<(), Error> {
    let path = home.path().join(SAMPLES_FILE);
    let read = || -> io::Result<Groups> { Ok(serde_json::from_slice(&fs::read(&path)?)?) };
    let groups = read().map_err(|source| Error::Io { path: path.clone(), source })?;

    // With no time allowed, criterion warms up with one call, and makes one for each sample.
    let mut criterion = super::with_defaults(home)
        .warm_up_time(Duration::from_nanos(1))
        .measurement_time(Duration::from_nanos(1))
        .configure_from_args();
    if index == processes {
        criterion.final_summary();
        return Ok(());
    }
    for (name, points) in groups.into_iter().skip(index).step_by(processes) {
        let mut group = super::group(&mut criterion, &name);
        for (size, samples) in points {
            group.sample_size(samples.len());
            let mut samples = [None].into_iter().chain(samples.into_iter().map(Some));
            group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
                bencher.iter_custom(|calls| match samples.next().expect("it asks for each once") {
                    Some(seconds) => calls as f64 * seconds * 1e9,
                    // The warm-up: it records nothing, but criterion's clock must move.
                    None => {
                        thread::sleep(Duration::from_micros(1));
                        0.0
                    }
                });
            });
        }
    }
    Ok(())
}
