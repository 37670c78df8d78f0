//! One series on its way up: which size it should try next, and what that will cost.

use std::path::Path;

use dicesum::registry::Dice;
use dicesum_core::Cost;
use dicesum_report::results::{Stop, is_power_of_ten};

use super::{Site, Survey, Twin};
use crate::pace::Pace;
use crate::plan::{MOST_SECONDS, Plan};

/// A function with no forecast may be exponential, so it tries every number of dice up to this.
const ONE_BY_ONE: usize = 16;

/// A call shorter than this is mostly overhead, and says little about a longer one.
const TELLING_SECONDS: f64 = 0.001;

pub(super) struct Climb<'a> {
    pub(super) plan: &'a Plan,
    twin: Twin,
    pace: &'a Pace,
    /// The sizes to probe. They are the plan's, and for the user's own function some extra ones
    /// too: it has no forecast, so it must not leap to a size that could take years.
    rungs: Vec<Dice>,
    /// One for each rung that it has reached.
    pub(super) sites: Vec<Site>,
    /// It goes on to this size, however long the calls take.
    required: usize,
    /// Its next step, or why it has ended.
    pub(super) next: Result<Step, Stop>,
    /// About how much the rungs that it has yet to reach will add to the run.
    pub(super) seconds_to_go: f64,
}

/// A size that a series could go on to, with the predicted cost of a call.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) dice: Dice,
    pub(super) cost: Cost,
    /// Whether it comes after every step of the main series.
    pub(super) can_wait: bool,
    /// Its time, as a share of the series' goal.
    pub(super) nearness: f64,
}

impl<'a> Climb<'a> {
    pub(super) fn new(plan: &'a Plan, twin: Twin, pace: &'a Pace) -> Self {
        let mut rungs = plan.sizes.clone();
        if let Some(&top) = plan.sizes.last().filter(|&&top| plan.forecast(top).is_none()) {
            let counts = (1..ONE_BY_ONE).chain((ONE_BY_ONE.ilog2()..30).map(|power| 1 << power));
            let lower = counts.take_while(|&count| count < top.count());
            rungs.extend(lower.map(|count| dicesum_calls::dice(count, top.faces())));
            rungs.sort_by_key(|dice| dice.count());
            rungs.dedup();
        }
        let (next, required) = (Err(plan.stop), plan.goal.size);
        let mut climb =
            Self { plan, twin, pace, rungs, sites: Vec::new(), required, next, seconds_to_go: 0.0 };
        climb.look_ahead();
        climb
    }

    pub(super) fn reach(&mut self, site: Site) {
        self.sites.push(site);
        self.look_ahead();
    }

    pub(super) fn must_reach(&mut self, size: usize) {
        self.required = self.required.max(size);
        self.look_ahead();
    }

    pub(super) fn end(&mut self, stop: Stop) {
        (self.next, self.seconds_to_go) = (Err(stop), 0.0);
    }

    /// The time that later stages will spend on a size whose call takes `seconds`: its samples and
    /// its count. For edited code, the twin needs the same again, and a probe of its own.
    pub(super) fn owed_for(&self, dice: Dice, seconds: f64) -> f64 {
        let own = self.pace.ration(seconds, self.plan.goal.share).seconds() + seconds;
        match self.twin {
            _ if !self.plan.sizes.contains(&dice) => 0.0,
            Twin::Everywhere => 2.0 * (own + seconds),
            Twin::Nowhere | Twin::SpotChecks => own,
        }
    }

    /// All that a `step` adds to the run: a probe, of about two calls, and the later stages.
    pub(super) fn time_for(&self, step: Step) -> f64 {
        2.0 * step.cost.seconds + self.owed_for(step.dice, step.cost.seconds)
    }

    pub(super) fn into_survey(mut self, build: &'a Path) -> Survey<'a> {
        // The extra rungs are not timed, unless the function is so slow that it never got past
        // them. Then they are needed to name its class. If the user chose the sizes, only those
        // stay.
        let stopped_early = self.sites.last().is_some_and(|top| top.dice.count() <= ONE_BY_ONE);
        if !stopped_early || self.plan.goal.size > 0 {
            self.sites.retain(|site| self.plan.sizes.contains(&site.dice));
        }
        let stop = self.next.err().unwrap_or(Stop::Time);
        Survey { plan: self.plan, build, sites: self.sites, stop }
    }

    /// Works out the next step, and predicts the rest of the climb to see how long it will take.
    fn look_ahead(&mut self) {
        let last = self.sites.last().map(|site| site.probe.seconds);
        self.next = self.step(self.sites.len(), last);
        let (mut rung, mut step) = (self.sites.len(), self.next);
        self.seconds_to_go = 0.0;
        while let Ok(taken) = step {
            self.seconds_to_go += self.time_for(taken);
            rung += 1;
            step = self.step(rung, Some(taken.cost.seconds));
        }
    }

    /// The step on to `rung`, or why there is none. A call on the rung before takes `below`
    /// seconds.
    fn step(&self, rung: usize, below: Option<f64>) -> Result<Step, Stop> {
        let (goal, budget) = (self.plan.goal, self.pace.budget);
        let &dice = self.rungs.get(rung).ok_or(self.plan.stop)?;
        let cost @ Cost { seconds, bytes, .. } = self.predict(dice);
        let Some(below) = below else {
            return Ok(Step { dice, cost, can_wait: false, nearness: 0.0 });
        };
        let is_required = self.plan.parameter(dice) <= self.required;
        let is_out_of_reach = if is_required {
            // An extra rung only leads to the next size that was asked for. So once the calls are
            // long enough to predict from, it is that size which must be within reach.
            let wanted = self.plan.sizes.iter().find(|it| it.count() >= dice.count());
            let wanted = wanted.filter(|_| below > 0.01 && !self.plan.sizes.contains(&dice));
            self.predict(*wanted.unwrap_or(&dice)).seconds > MOST_SECONDS
        } else {
            // A series ends on a doubling, and not on the power of ten just before one.
            let (from, to) = (self.rungs[rung - 1].count(), dice.count());
            let is_between = is_power_of_ten(from as u64) && to > from + 1;
            (below >= goal.seconds && !is_between) || seconds > budget.call_seconds
        };
        if is_out_of_reach {
            return Err(Stop::Time);
        } else if bytes > budget.memory_bytes as f64 {
            return Err(Stop::Memory);
        }
        let can_wait = !goal.is_main && seconds > TELLING_SECONDS;
        Ok(Step { dice, cost, can_wait, nearness: seconds / goal.seconds })
    }

    /// The cost of a call: the forecast, scaled to this machine once a call has been long enough.
    fn predict(&self, dice: Dice) -> Cost {
        let Some(forecast) = self.plan.forecast(dice) else { return self.extrapolate(dice) };
        let Some(last) = self.sites.last() else { return forecast };
        let (took, expected) = (last.probe.seconds, self.plan.forecast(last.dice));
        let seconds = match expected.filter(|_| took > TELLING_SECONDS) {
            Some(expected) => forecast.seconds * took / expected.seconds,
            None => forecast.seconds.max(took),
        };
        Cost::new(seconds, forecast.bytes)
    }

    /// The cost of a call, if it goes on growing by the same power of *n* as lately.
    fn extrapolate(&self, dice: Dice) -> Cost {
        let Some(last) = self.sites.last() else {
            return Cost::new(1e-7 * dice.count() as f64, 0.0);
        };
        let growth = |from: Dice, to: Dice| to.count() as f64 / from.count() as f64;
        // Between sizes that are any closer, noise would swamp the growth.
        let earlier = self.sites.iter().rfind(|site| growth(site.dice, last.dice) > 1.2);
        let carry_on = |value: fn(&Site) -> f64| {
            let power = |it: &Site| (value(last) / value(it)).log(growth(it.dice, last.dice));
            value(last) * growth(last.dice, dice).powf(earlier.map_or(1.0, power).max(1.0))
        };
        Cost::new(carry_on(|it| it.probe.seconds), carry_on(|it| it.probe.peak_bytes.max(1) as f64))
    }
}
