//! Counts the arithmetic of every call that will be timed.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Mutex;
use std::thread;

use dicesum::registry::Numbers;
use dicesum_report::results::Operations;

use crate::Error;
use crate::progress::Progress;
use crate::survey::Survey;
use crate::worker::Worker;
use dicesum_calls::{Job, Work};

/// Counting is not timed, so calls can overlap. More than two at once might not fit in memory.
const AT_ONCE: usize = 2;

/// Float calls longer than this are not counted, since smaller sizes settle their class. Counting
/// stops the processor from overlapping operations, so it makes a call several times as long.
const LONGEST_FLOAT_SECONDS: f64 = 1.5;

/// For each series, the count at each size. The race for one total has none.
pub(crate) fn all(
    surveys: &[Survey],
    progress: &Progress,
) -> Result<Vec<Vec<Option<Operations>>>, Error> {
    progress.stage("Counting operations");
    let mut counts: Vec<Vec<_>> = surveys.iter().map(|it| vec![None; it.sites.len()]).collect();
    let mut tasks = Vec::new();
    for (survey, counts) in surveys.iter().zip(&mut counts) {
        tasks.extend(survey.sites.iter().zip(counts).map(|(site, count)| (survey, site, count)));
    }
    // Longest first, so that the workers finish together.
    tasks.sort_by_key(|(_, site, _)| Reverse((site.ration.call_seconds * 1e6) as u64));

    let tasks = Mutex::new(tasks.into_iter());
    let next = || tasks.lock().expect("taking a task cannot panic").next();
    let work = || {
        let mut workers = HashMap::new();
        while let Some((&Survey { plan, build, .. }, site, count)) = next() {
            let Work::Row { entry, numbers, .. } = plan.work else { continue };
            let modelled = entry.registered().is_some_and(|it| it.operations_are_modelled(numbers));
            let is_long = site.ration.call_seconds > LONGEST_FLOAT_SECONDS;
            if is_long && numbers == Numbers::Float && !modelled && site.dice != plan.sizes[0] {
                continue;
            }
            let id = plan.id(site.dice);
            progress.working_on(&id);
            let worker = workers.entry(build).or_insert_with(|| Worker::new(build));
            let counted = worker.count(Job::new(plan.work, site.dice));
            *count = counted.map_err(|cause| Error::NoAnswer { id, cause })?;
        }
        Ok::<(), Error>(())
    };
    thread::scope(|scope| {
        let threads = [(); AT_ONCE].map(|()| scope.spawn(work));
        threads.into_iter().try_for_each(|thread| thread.join().expect("asking cannot panic"))
    })?;
    Ok(counts)
}
