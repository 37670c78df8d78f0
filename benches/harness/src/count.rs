//! Counts the arithmetic of every call that will be timed.

use std::time::Duration;

use dicesum::registry::Numbers;
use dicesum_calls::{Job, Work};
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::Error;
use crate::plan::Plan;
use crate::progress::Progress;
use crate::survey::{Site, Survey};
use crate::worker::{Request, Workers};

/// Counting is not timed, so calls can overlap. More than two at once might not fit in memory.
const AT_ONCE: usize = 2;

/// Float calls longer than this are not counted, since smaller sizes settle their class. Counting
/// stops the processor from overlapping operations, so it makes a call several times as long.
const LONGEST_FLOAT_SECONDS: f64 = 1.5;

/// Fills in the `operations` of each site that is worth counting.
pub(crate) fn all(surveys: &mut [Survey], progress: &Progress) -> Result<(), Error> {
    progress.stage("Counting operations");
    let mut tasks = Vec::new();
    for &mut Survey { plan, build, ref mut sites, .. } in surveys {
        let wanted = sites.iter_mut().filter(|site| is_worth_counting(plan, site));
        tasks.extend(wanted.map(|site| (plan, build, site)));
    }
    // Longest first, so that the workers finish together.
    tasks.sort_by(|(.., left), (.., right)| right.probe.seconds.total_cmp(&left.probe.seconds));

    let pool = ThreadPoolBuilder::new().num_threads(AT_ONCE).build();
    pool.expect("the system can start two threads").install(|| {
        let tasks = tasks.into_iter().par_bridge();
        tasks.try_for_each_init(Workers::default, |workers, (plan, build, site)| {
            let (id, job) = (plan.id(site.dice), Job::new(plan.work, site.dice));
            progress.working_on(&id);
            let counted = workers.ask(build, Request::Operations { job }, Duration::MAX);
            site.operations = counted.map_err(|cause| Error::NoAnswer { id, cause })?;
            Ok(())
        })
    })
}

/// The race for one total is never counted. A series' smallest size always is.
fn is_worth_counting(plan: &Plan, site: &Site) -> bool {
    let Work::Row { entry, numbers, .. } = plan.work else { return false };
    let is_long = numbers == Numbers::Float && site.probe.seconds > LONGEST_FLOAT_SECONDS;
    !is_long || entry.is_modelled(numbers) || site.dice == plan.sizes[0]
}
