//! Counts the arithmetic of every call that will be timed.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::thread;

use dicesum::registry::Numbers;
use dicesum_report::results::Operations;

use crate::plan::Work;
use crate::progress::Progress;
use crate::survey::Survey;

/// Counting is not timed, so it runs on threads. More than two at once might not fit in memory.
const THREADS: usize = 2;

/// Float calls longer than this are not counted, since smaller sizes settle their class. Counting
/// stops the processor from overlapping operations, so it makes a call several times as long.
const LONGEST_FLOAT_SECONDS: f64 = 1.5;

/// For each series, the count at each size. The race for one total has none.
pub(crate) fn all(surveys: &[Survey], progress: &Progress) -> Vec<Vec<Option<Operations>>> {
    progress.stage("Counting operations");
    let mut counts: Vec<Vec<_>> = surveys.iter().map(|it| vec![None; it.sites.len()]).collect();
    let mut tasks = Vec::new();
    for (survey, counts) in surveys.iter().zip(&mut counts) {
        tasks.extend(
            survey.sites.iter().zip(counts).map(|(site, count)| (survey.job.plan, site, count)),
        );
    }
    // Longest first, so that the threads finish together.
    tasks.sort_by_key(|(_, site, _)| Reverse((site.ration.call_seconds * 1e6) as u64));

    let tasks = Mutex::new(tasks.into_iter());
    let next = || tasks.lock().expect("taking a task cannot panic").next();
    let work = || {
        while let Some((plan, site, count)) = next() {
            let Work::Row { algorithm, numbers, .. } = plan.work else { continue };
            let modelled = algorithm.operations_are_modelled(numbers);
            let is_long = site.ration.call_seconds > LONGEST_FLOAT_SECONDS;
            if is_long && numbers == Numbers::Float && !modelled {
                continue;
            }
            progress.working_on(&plan.id(site.dice));
            let counted = algorithm.operations(site.dice, numbers);
            *count =
                Some(Operations { arithmetic: counted.arithmetic, words: counted.words, modelled });
        }
    };
    thread::scope(|scope| (0..THREADS).for_each(|_| drop(scope.spawn(work))));
    counts
}
