//! Finds how far each series can go, with one call at each size that is checked and not recorded.
//!
//! All the series climb together, the one furthest from its goal first. So a slow or busy machine
//! loses the largest sizes of several, and never the whole of one.

use dicesum::registry::Dice;
use dicesum_report::results::Stop;

use crate::Error;
use crate::job::{Finding, Job};
use crate::pace::{Pace, Ration};
use crate::progress::Progress;

/// A first call shorter than this is timed again, because cold caches and the heap meter slow it.
const LONG_SECONDS: f64 = 1.0;

/// Over this many seconds, the cost of reading the clock is negligible.
const SHORT_SECONDS: f64 = 0.000_25;

/// The share of the run's time that is planned. The rest is for points whose samples disagree.
const PLANNED_SHARE: f64 = 0.9;

/// The sizes of one series that will be timed.
pub(crate) struct Survey<'a> {
    pub(crate) job: &'a Job<'a>,
    /// Smallest first, and at least one.
    pub(crate) sites: Vec<Site>,
    pub(crate) stop: Stop,
}

/// One size, with what its answer showed and the calls that it will get.
pub(crate) struct Site {
    pub(crate) dice: Dice,
    pub(crate) finding: Finding,
    pub(crate) ration: Ration,
}

/// A size that a series could go on to.
#[derive(Clone, Copy)]
struct Step {
    dice: Dice,
    /// Its time, predicted from that of the last size.
    seconds: f64,
    /// How near that is to the series' goal.
    nearness: f64,
}

pub(crate) fn all<'a>(
    jobs: &'a [Job<'a>],
    pace: &Pace,
    progress: &Progress,
) -> Result<Vec<Survey<'a>>, Error> {
    progress.stage("Checking answers and choosing sizes");
    let mut sites: Vec<Vec<Site>> = jobs.iter().map(|_| Vec::new()).collect();
    let mut next: Vec<_> = jobs.iter().map(|job| step(job, &[], 0, pace)).collect();
    // The time that a size will need in later stages: its samples and its count.
    let owed_for = |ration: Ration| ration.seconds() + ration.call_seconds - pace.asked_seconds;
    let mut owed = 0.0;
    let mut to_match = vec![0; jobs.len()];

    while let Some((index, Step { dice, seconds, .. })) = furthest_from_its_goal(&next) {
        let (job, share) = (&jobs[index], jobs[index].plan.goal.share);
        let needed = progress.elapsed() + owed + seconds + owed_for(pace.ration(seconds, share));
        if !sites[index].is_empty() && needed > PLANNED_SHARE * pace.budget.run_seconds {
            next[index] = Err(Stop::Time);
            continue;
        }
        progress.working_on(&job.plan.id(dice));
        let (first_call, finding) = job.probe(dice)?;
        let ration = pace.ration(rough_time(|calls| job.time(dice, calls), first_call), share);
        owed += owed_for(ration);
        sites[index].push(Site { dice, finding, ration });
        for (other, it) in jobs.iter().enumerate() {
            if it.plan.is_control_for(job.plan) {
                to_match[other] = dice.count();
            } else if other != index {
                continue;
            }
            next[other] = step(it, &sites[other], to_match[other], pace);
        }
    }
    let stops = next.into_iter().filter_map(Result::err);
    Ok(jobs
        .iter()
        .zip(sites)
        .zip(stops)
        .map(|((job, sites), stop)| Survey { job, sites, stop })
        .collect())
}

fn furthest_from_its_goal(next: &[Result<Step, Stop>]) -> Option<(usize, Step)> {
    let open = next.iter().enumerate().filter_map(|(index, step)| Some((index, step.ok()?)));
    open.min_by(|(_, left), (_, right)| left.nearness.total_cmp(&right.nearness))
}

/// The size after those `done`, or why there is none. A control must reach `to_match` dice.
fn step(job: &Job, done: &[Site], to_match: usize, pace: &Pace) -> Result<Step, Stop> {
    let plan = job.plan;
    let &dice = plan.sizes.get(done.len()).ok_or(plan.stop)?;
    let Some(last) = done.last() else { return Ok(Step { dice, seconds: 1e-9, nearness: 0.0 }) };

    let growth = plan.forecast(dice).seconds / plan.forecast(last.dice).seconds;
    let seconds = last.ration.call_seconds * growth;
    let is_required = plan.parameter(dice) <= plan.goal.size.max(to_match);
    let has_arrived = last.ration.call_seconds >= plan.goal.seconds;
    if !is_required && (has_arrived || seconds > pace.budget.call_seconds) {
        return Err(Stop::Time);
    }
    let nearness = seconds / plan.goal.seconds;
    // Required sizes come before any series overshoots its goal, and the quickest of them first.
    Ok(Step {
        dice,
        seconds,
        nearness: if is_required { nearness / (1.0 + nearness) } else { nearness },
    })
}

/// About how long one call takes, given the time of the first and a way to time more.
fn rough_time(mut time: impl FnMut(u64) -> f64, first_call: f64) -> f64 {
    if first_call > LONG_SECONDS {
        return first_call;
    }
    let (mut calls, mut before) = (1, first_call);
    loop {
        // Of two tries, at most one is likely to have been interrupted.
        let seconds = time(calls).min(before);
        if seconds > SHORT_SECONDS {
            return seconds / calls as f64;
        }
        calls *= 8;
        before = time(calls);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Options;
    use crate::plan;

    #[test]
    fn the_cost_of_reading_the_clock_stays_out_of_a_short_call() {
        let rough = rough_time(|calls| 40e-9 + 10e-9 * calls as f64, 30e-6);
        assert!((rough / 10e-9 - 1.0).abs() < 1e-3);
        assert_eq!(rough_time(|_| unreachable!(), 2.0), 2.0);
    }

    #[test]
    fn with_no_time_left_every_series_still_gets_its_first_size() {
        let options = Options::of("^(memo|window)/float").unwrap();
        let mut pace = Pace::new(&options, None);
        pace.budget.run_seconds = 1e-9;
        let mut plans = plan::everything(&pace, 2);
        plan::keep(&mut plans, |plan, dice| options.selects(&plan.id(dice)));
        let jobs: Vec<Job> = plans.iter().map(Job::new).collect();

        let surveys = all(&jobs, &pace, &Progress::start(1.0, true)).unwrap();

        let reached: Vec<_> = surveys.iter().map(|it| (it.sites.len(), it.stop)).collect();
        assert_eq!(reached, [(1, Stop::Time); 2]);
    }
}
