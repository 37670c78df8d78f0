//! Which point to time next.
//!
//! First every algorithm climbs, in turn, to the largest size that its share of the time allows.
//! Those first times include warming up, so they are shown only until there are others. Then every
//! point is sampled once in each of several rounds. A device's speed drifts, and would bend a curve
//! that was timed from one end to the other, so each round is in another order.

use dicesum::registry::{Algorithm, Class, Dice, Numbers};
use serde::{Deserialize, Serialize};

use crate::algorithm_named;

/// No algorithm is given more dice than it is forecast to do in this much memory.
pub(crate) const MOST_BYTES: f64 = 200e6;

/// A race takes at least this many rounds, even if it overruns, and more if it has time.
pub(super) const FEWEST_ROUNDS: usize = 3;
const PLANNED_ROUNDS: usize = 4;
const MOST_ROUNDS: usize = 9;

/// What the reader chose.
#[derive(Deserialize)]
pub(crate) struct Rules {
    algorithms: Vec<String>,
    pub(super) numbers: Numbers,
    faces: usize,
    /// About how long the race should take.
    seconds: f64,
}

/// One algorithm's times, smallest size first.
#[derive(Serialize, Deserialize)]
pub(super) struct Series {
    pub(super) algorithm: String,
    pub(super) points: Vec<Point>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Point {
    pub(super) n: usize,
    /// The seconds in a call during the climb, and then in each round.
    pub(super) first: f64,
    pub(super) samples: Vec<f64>,
}

pub(super) struct Plan {
    pub(super) rules: Rules,
    /// The algorithm of each series.
    algorithms: Vec<&'static Algorithm>,
    pub(super) series: Vec<Series>,
    /// The seconds that any one sample takes at least, and that all have taken so far.
    shortest_sample: f64,
    spent: f64,
    /// The round in progress, where the climb is round 0, and how many there seems to be time for.
    pub(super) round: usize,
    rounds: usize,
    /// The series and the number of dice of each sample left in this round. The last is next.
    waiting: Vec<(usize, usize)>,
}

impl Plan {
    pub(super) fn new(rules: Rules, shortest_sample: f64) -> Result<Self, String> {
        let algorithms = rules.algorithms.iter().map(|name| algorithm_named(name));
        let algorithms = algorithms.collect::<Result<Vec<_>, _>>()?;
        if algorithms.is_empty() {
            return Err("Tick at least one algorithm.".to_owned());
        }
        if !(2..=100).contains(&rules.faces) {
            return Err("A die in the race must have from 2 to 100 faces.".to_owned());
        }
        let empty = |it: &&Algorithm| Series { algorithm: it.name.into(), points: vec![] };
        let series = algorithms.iter().map(empty).collect();
        let waiting = (0..algorithms.len()).rev().map(|index| (index, 1)).collect();
        let (spent, round, rounds) = (0.0, 0, PLANNED_ROUNDS);
        Ok(Self { rules, algorithms, series, shortest_sample, spent, round, rounds, waiting })
    }

    /// Takes one sample with `time`, which gives the seconds in a call. False if the race is over.
    pub(super) fn step(&mut self, time: impl Fn(&Algorithm, Dice) -> f64) -> bool {
        if self.waiting.is_empty() {
            self.begin_round_if_there_is_time();
        }
        let Some((index, n)) = self.waiting.pop() else { return false };
        let dice = Dice::new(n, self.rules.faces).expect("the climb chose this size");
        let seconds = time(self.algorithms[index], dice);
        self.spent += seconds.max(self.shortest_sample);
        let points = &mut self.series[index].points;
        if let Some(point) = points.iter_mut().find(|point| point.n == n) {
            point.samples.push(seconds);
        } else {
            points.push(Point { n, first: seconds, samples: Vec::new() });
            if let Some(next) = self.next_size(index) {
                self.waiting.insert(0, (index, next));
            }
        }
        true
    }

    /// About how much of the race is done, from 0 to 1. The climb counts as one more round.
    pub(super) fn progress(&self) -> f64 {
        let points = self.series.iter().map(|series| series.points.len()).sum::<usize>();
        let done = (self.round + 1) as f64 - self.waiting.len() as f64 / points as f64;
        let by_rounds = done / (self.rounds + 1) as f64;
        // Nothing says how many steps the climb has left, so it goes by the clock.
        if self.round == 0 { by_rounds.min(self.spent / self.rules.seconds) } else { by_rounds }
    }

    /// The size after the series' last, unless the times so far say that it would take too long.
    fn next_size(&self, index: usize) -> Option<usize> {
        let Rules { numbers, faces, seconds, .. } = self.rules;
        let (algorithm, points) = (self.algorithms[index], &self.series[index].points);
        let [.., before, last] = &points[..] else { return Some(2) };
        let is_exponential = algorithm.complexity(numbers).class == Class::Exponential;
        let n = if is_exponential { last.n + 1 } else { 2 * last.n };

        // One ratio is noisy, so it is kept between those of linear and cubic growth.
        let ratio = (last.first / before.first).clamp(2.0, 8.0);
        let forecast = last.first * if is_exponential { faces as f64 } else { ratio };
        let so_far = points.iter().map(|point| point.first).sum::<f64>();
        let share = seconds / (self.series.len() * (PLANNED_ROUNDS + 1)) as f64;
        // With 32-bit addresses, the limit on dice can come before that on memory.
        let fits = algorithm.cost(Dice::new(n, faces).ok()?, numbers).bytes <= MOST_BYTES;
        (fits && so_far + forecast <= share).then_some(n)
    }

    fn begin_round_if_there_is_time(&mut self) {
        let latest = |point: &Point| *point.samples.last().unwrap_or(&point.first);
        let points = self.series.iter().flat_map(|series| &series.points);
        let one_round: f64 = points.map(|point| latest(point).max(self.shortest_sample)).sum();
        let more = (self.rules.seconds - self.spent) / one_round;
        self.rounds = (self.round + more as usize).clamp(FEWEST_ROUNDS, MOST_ROUNDS);
        if self.round < self.rounds {
            self.round += 1;
            for (index, series) in self.series.iter().enumerate() {
                self.waiting.extend(series.points.iter().map(|point| (index, point.n)));
            }
            fastrand::Rng::with_seed(self.round as u64).shuffle(&mut self.waiting);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use dicesum::registry;

    use super::*;

    /// Runs a race of 20 seconds on a device that takes `slowness` times the forecast.
    fn race(slowness: f64, shortest_sample: f64) -> (Plan, Vec<(&'static str, usize)>) {
        let lessons = registry::algorithms().iter().filter(|it| it.variant_of.is_none());
        let algorithms = lessons.map(|lesson| lesson.name.to_owned()).collect();
        let rules = Rules { algorithms, numbers: Numbers::Float, faces: 6, seconds: 20.0 };
        let mut plan = Plan::new(rules, shortest_sample).unwrap();
        let order = RefCell::new(Vec::new());
        while plan.step(|algorithm, dice| {
            order.borrow_mut().push((algorithm.name, dice.count()));
            slowness * algorithm.cost(dice, Numbers::Float).seconds
        }) {}
        (plan, order.into_inner())
    }

    #[test]
    fn a_race_keeps_to_its_length_on_a_fast_device_and_a_slow_one() {
        for (slowness, shortest_sample) in [(0.3, 0.004), (3.0, 0.01), (100.0, 0.01)] {
            let (plan, _) = race(slowness, shortest_sample);
            assert!((12.0..=20.0).contains(&plan.spent), "{} s", plan.spent);
            assert_eq!(plan.progress(), 1.0);
        }
    }

    #[test]
    fn every_point_has_every_round_even_if_the_clock_makes_the_race_overrun() {
        let (plan, _) = race(1.0, 1.0);
        let mut points = plan.series.iter().flat_map(|series| &series.points);
        assert!(points.all(|point| point.samples.len() == FEWEST_ROUNDS));
    }

    #[test]
    fn sizes_double_but_for_an_exponential_and_stay_within_the_memory() {
        let (plan, _) = race(1e-3, 0.004);
        for (series, algorithm) in plan.series.iter().zip(&plan.algorithms) {
            for (place, point) in series.points.iter().enumerate() {
                assert_eq!(point.n, if algorithm.name == "naive" { place + 1 } else { 1 << place });
                assert!(
                    algorithm.cost(Dice::new(point.n, 6).unwrap(), Numbers::Float).bytes
                        <= MOST_BYTES
                );
            }
        }
    }

    #[test]
    fn each_round_has_its_own_order() {
        let (plan, order) = race(1.0, 0.004);
        let rounds: Vec<_> = order.chunks(order.len() / (plan.round + 1)).collect();
        assert!(rounds.windows(2).all(|pair| pair[0] != pair[1]));
    }
}
