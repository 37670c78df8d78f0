//! Finds how far each series can go, with a probe at each size: a call whose answer is checked, and
//! whose time is used only for planning.
//!
//! All the series climb together, the one furthest from its goal first. So a slow or busy machine
//! loses the largest sizes of several, and never the whole of one. The variants and the other
//! sweeps wait for the lessons, and so are the first to lose any.

mod climb;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::{Duration, Instant};

use dicesum::registry::Dice;
use dicesum_calls::{Job, Probe, Work};
use dicesum_core::Cost;
use dicesum_report::results::{Operations, Stop};

use self::climb::{Climb, Step};
use crate::Error;
use crate::pace::{Pace, Ration};
use crate::plan::Plan;
use crate::progress::Progress;
use crate::worker::{Request, Silence, Workers};

/// The share of the run's time that is planned. The rest allows for a machine that slows down.
const PLANNED_SHARE: f64 = 0.92;

/// In a full run, the controls may take this share more. They come after the lessons, and a lesson's
/// times can be explained only by a control that has got as far.
const CONTROLS_SHARE: f64 = 0.05;

/// Old code that was not edited is timed at only this many sizes, each shorter than `SHORT_CALL`.
const SPOT_CHECKS: usize = 4;
const SHORT_CALL: f64 = 0.003;

/// The sizes of one series that will be timed, and the build that will time them.
pub(crate) struct Survey<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) build: &'a Path,
    /// Smallest first, and at least one.
    pub(crate) sites: Vec<Site>,
    pub(crate) stop: Stop,
}

/// One size of a series, and all that is measured there.
pub(crate) struct Site {
    pub(crate) dice: Dice,
    pub(crate) probe: Probe,
    pub(crate) ration: Ration,
    /// The arithmetic in one call, once it has been counted.
    pub(crate) operations: Option<Operations>,
    /// For each round, the seconds for one call, once it has been sampled in that round.
    pub(crate) samples: Vec<Option<f64>>,
}

impl Site {
    fn new(dice: Dice, probe: Probe, plan: &Plan, pace: &Pace) -> Self {
        let ration = pace.ration(probe.seconds, plan.goal.share);
        Self { dice, probe, ration, operations: None, samples: vec![None; pace.rounds] }
    }
}

/// At which sizes a series' twin is timed: the same series, in the build of the earlier run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Twin {
    Nowhere,
    /// At a few, since its code is the same.
    SpotChecks,
    /// At all of them, since its code or the compiler has changed.
    Everywhere,
}

/// Surveys the `plans` in this `build`. The run needs `reserved` seconds for other things.
pub(crate) fn all<'a>(
    plans: &'a [Plan],
    build: &'a Path,
    twin: impl Fn(&Plan) -> Twin,
    reserved: f64,
    pace: &'a Pace,
    progress: &Progress,
) -> Result<Vec<Survey<'a>>, Error> {
    let mut workers = Workers::default();
    let mut climbs: Vec<Climb> = plans.iter().map(|it| Climb::new(it, twin(it), pace)).collect();
    let spot_checks = SPOT_CHECKS * plans.iter().filter(|it| twin(it) == Twin::SpotChecks).count();
    // The time that later stages will need for the sizes chosen so far.
    let mut owed = reserved + spot_checks as f64 * pace.ration(SHORT_CALL / 4.0, 1.0).seconds();
    let mut deadline = PLANNED_SHARE * pace.budget.run_seconds;
    let foresee = |climbs: &[Climb], owed: f64, deadline: f64| {
        let wanted = owed + climbs.iter().map(|climb| climb.seconds_to_go).sum::<f64>();
        progress.expect(wanted.min(deadline - progress.elapsed()).max(owed));
    };
    foresee(&climbs, owed, deadline);
    progress.stage("Checking answers and choosing sizes");

    while let Some((index, step)) = most_urgent(&climbs) {
        let climb = &mut climbs[index];
        let (plan, Step { dice, cost, .. }) = (climb.plan, step);
        deadline += pace.asked_seconds;
        let needed = progress.elapsed() + owed + climb.time_for(step);
        let is_control = pace.is_thorough && plans.iter().any(|it| plan.is_control_for(it));
        let grace = if is_control { CONTROLS_SHARE * pace.budget.run_seconds } else { 0.0 };
        if !climb.sites.is_empty() && needed > deadline + grace {
            climb.end(Stop::Time);
            continue;
        }
        progress.working_on(&plan.id(dice));
        match probe(&mut workers, build, plan, dice, cost) {
            Ok(Ok(found)) => {
                owed += climb.owed_for(dice, found.seconds);
                climb.reach(Site::new(dice, found, plan, pace));
                let controls = climbs.iter_mut().filter(|it| it.plan.is_control_for(plan));
                controls.for_each(|control| control.must_reach(dice.count()));
            }
            Ok(Err(fault)) => return Err(first_wrong(build, plan, step, fault)),
            Err(late @ Silence::Late(_)) if !climb.sites.is_empty() => {
                progress.tell(&format!("{} was stopped: {late}.", plan.id(dice)));
                climb.end(Stop::Time);
            }
            Err(cause) => return Err(Error::NoAnswer { id: plan.id(dice), cause }),
        }
        foresee(&climbs, owed, deadline);
    }
    let surveys = climbs.into_iter().map(|climb| climb.into_survey(build));
    Ok(surveys.filter(|survey| !survey.sites.is_empty()).collect())
}

/// The same series in the earlier `build`, as far as it has them and is not too slow.
pub(crate) fn twins<'a>(
    surveys: &[Survey<'a>],
    build: &'a Path,
    twin: impl Fn(&Plan) -> Twin,
    pace: &Pace,
    progress: &Progress,
) -> Vec<Survey<'a>> {
    let mut workers = Workers::default();
    let mut survey_again = |&Survey { plan, ref sites, stop, .. }: &Survey<'a>| {
        let short = sites.partition_point(|site| site.probe.seconds < SHORT_CALL).max(1);
        let wanted = match twin(plan) {
            Twin::Nowhere => &[],
            Twin::SpotChecks => &sites[short.saturating_sub(SPOT_CHECKS)..short],
            Twin::Everywhere => &sites[..],
        };
        let mut old = Survey { plan, build, sites: Vec::new(), stop };
        for new in wanted {
            progress.working_on(&plan.id(new.dice));
            let cost = Cost::new(new.probe.seconds, new.probe.peak_bytes as f64);
            let Ok(Ok(found)) = probe(&mut workers, build, plan, new.dice, cost) else { break };
            let (seconds, mut site) = (found.seconds, Site::new(new.dice, found, plan, pace));
            // A longer sample is more likely to be interrupted. So where the two builds are of like
            // speed, the old one makes exactly the calls that the new one does.
            let is_alike = (0.5..2.0).contains(&(seconds / cost.seconds));
            site.ration.samples = site.ration.samples.min(new.ration.samples);
            if is_alike {
                site.ration = new.ration;
            }
            old.sites.push(site);
            if !is_alike && seconds > plan.goal.seconds.max(cost.seconds) {
                break;
            }
        }
        old
    };
    surveys.iter().map(&mut survey_again).filter(|old| !old.sites.is_empty()).collect()
}

/// The step to take next, with the index of its climb.
fn most_urgent(climbs: &[Climb]) -> Option<(usize, Step)> {
    let open = climbs.iter().enumerate().filter_map(|(index, it)| Some((index, it.next.ok()?)));
    open.min_by(|(_, a), (_, b)| {
        a.can_wait.cmp(&b.can_wait).then(a.nearness.total_cmp(&b.nearness))
    })
}

/// Has `build` probe one size of `plan`, and gives up if that takes far longer than its likely
/// `cost`. The inner error says what is wrong with the answer.
fn probe<'a>(
    workers: &mut Workers<'a>,
    build: &'a Path,
    plan: &Plan,
    dice: Dice,
    cost: Cost,
) -> Result<Result<Probe, String>, Silence> {
    let request = Request::Probe { job: Job::new(plan.work, dice), bytes: cost.bytes as u64 };
    // The last term is for checking the answer.
    let patience = 5.0 + 20.0 * cost.seconds + 2e-7 * dice.totals() as f64;
    workers.ask(build, request, Duration::from_secs_f64(patience))
}

/// The error for the fewest dice that `plan` gets wrong. It tries each number in turn for two
/// seconds, and after that it halves the range.
fn first_wrong(build: &Path, plan: &Plan, step: Step, mut fault: String) -> Error {
    let mut workers = Workers::default();
    let (started, mut right, mut wrong) = (Instant::now(), 0, step.dice);
    while matches!(plan.work, Work::Row { .. }) && wrong.count() - right > 1 {
        let is_early = started.elapsed().as_secs() < 2;
        let count = if is_early { right + 1 } else { right.midpoint(wrong.count()) };
        let dice = dicesum_calls::dice(count, wrong.faces());
        match probe(&mut workers, build, plan, dice, Cost::new(step.cost.seconds, 0.0)) {
            Ok(Ok(_)) => right = count,
            Ok(Err(found)) => (wrong, fault) = (dice, found),
            Err(_) => break,
        }
    }
    Error::WrongAnswer { series: plan.group(), dice: wrong, fault }
}
