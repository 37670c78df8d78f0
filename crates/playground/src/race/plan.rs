//! Which point to time next.
//!
//! First every algorithm climbs, in turn, to the largest size that its share of the time allows.
//! Those samples pay for warming up, so they only stand in until there are others. Then every
//! point is sampled once in each of several rounds. A device's speed drifts, and would bend a
//! curve that was timed from one end to the other, so each round is in another order.

use std::collections::VecDeque;

use dicesum::registry::{Algorithm, Class, Dice, Numbers};
use serde::{Deserialize, Serialize};

/// No algorithm is given more dice than it is forecast to do in this much memory.
pub(crate) const MOST_BYTES: f64 = 200e6;

/// A race takes at least this many rounds, even if it overruns, and more if it has time.
pub(super) const FEWEST_ROUNDS: usize = 3;
const PLANNED_ROUNDS: usize = 4;
const MOST_ROUNDS: usize = 9;

/// One algorithm's times, smallest size first.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Series {
    pub(super) algorithm: String,
    pub(super) points: Vec<Point>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Point {
    pub(super) n: usize,
    /// The seconds in a call during the climb, and then in each round.
    pub(super) first: f64,
    pub(super) samples: Vec<f64>,
}

pub(super) struct Plan {
    algorithms: Vec<&'static Algorithm>,
    numbers: Numbers,
    faces: usize,
    pub(super) series: Vec<Series>,
    /// The seconds that the race should take, and that any one sample takes at least.
    length: f64,
    shortest_sample: f64,
    spent: f64,
    /// The series that are still climbing, in the order of their turns.
    climbing: VecDeque<usize>,
    /// The rounds begun, and the series and point of each sample left in the last of them.
    pub(super) round: usize,
    waiting: Vec<(usize, usize)>,
}

impl Plan {
    pub(super) fn new(
        algorithms: Vec<&'static Algorithm>,
        numbers: Numbers,
        faces: usize,
        length: f64,
        shortest_sample: f64,
    ) -> Self {
        let series =
            algorithms.iter().map(|it| Series { algorithm: it.name.into(), points: vec![] });
        Self {
            series: series.collect(),
            climbing: (0..algorithms.len()).collect(),
            algorithms,
            numbers,
            faces,
            length,
            shortest_sample,
            spent: 0.0,
            round: 0,
            waiting: Vec::new(),
        }
    }

    /// Takes one sample with `time`, which gives the seconds in a call. False if the race is over.
    pub(super) fn step(&mut self, time: impl Fn(&Algorithm, Dice) -> f64) -> bool {
        let faces = self.faces;
        let dice = |n| Dice::new(n, faces).expect("the climb chose this size");
        while let Some(index) = self.climbing.pop_front() {
            if let Some(n) = self.next_size(index) {
                let first = time(self.algorithms[index], dice(n));
                self.series[index].points.push(Point { n, first, samples: Vec::new() });
                self.spent += first.max(self.shortest_sample);
                self.climbing.push_back(index);
                return true;
            }
        }
        if self.waiting.is_empty() && self.round < self.rounds() {
            self.begin_round();
        }
        let Some((index, place)) = self.waiting.pop() else { return false };
        let point = &mut self.series[index].points[place];
        let seconds = time(self.algorithms[index], dice(point.n));
        point.samples.push(seconds);
        self.spent += seconds.max(self.shortest_sample);
        true
    }

    /// About how much of the race is done, from 0 to 1.
    pub(super) fn progress(&self) -> f64 {
        let points = self.series.iter().map(|series| series.points.len()).sum::<usize>();
        match self.round {
            0 => (self.spent / self.length).min(1.0 / (PLANNED_ROUNDS + 1) as f64),
            round => {
                let done = round as f64 - self.waiting.len() as f64 / points as f64;
                (done + 1.0) / (self.rounds() + 1) as f64
            }
        }
    }

    /// The size after the series' last, unless the times so far say that it would take too long.
    fn next_size(&self, index: usize) -> Option<usize> {
        let (algorithm, points) = (self.algorithms[index], &self.series[index].points);
        let [.., before, last] = &points[..] else { return Some(points.len() + 1) };
        let is_exponential = algorithm.complexity(self.numbers).class == Class::Exponential;
        let n = if is_exponential { last.n + 1 } else { 2 * last.n };

        // One ratio is noisy, so it is kept between those of linear and cubic growth.
        let ratio = (last.first / before.first).clamp(2.0, 8.0);
        let forecast = last.first * if is_exponential { self.faces as f64 } else { ratio };
        let so_far = points.iter().map(|point| point.first).sum::<f64>();
        let share = self.length / (self.series.len() * (PLANNED_ROUNDS + 1)) as f64;
        // With 32-bit addresses, the limit on dice can come before that on memory.
        let fits = algorithm.cost(Dice::new(n, self.faces).ok()?, self.numbers).bytes <= MOST_BYTES;
        (fits && so_far + forecast <= share).then_some(n)
    }

    /// The rounds that there is time for in all.
    fn rounds(&self) -> usize {
        let latest = |point: &Point| *point.samples.last().unwrap_or(&point.first);
        let cost = |point: &Point| latest(point).max(self.shortest_sample);
        let whole: f64 = self.series.iter().flat_map(|series| &series.points).map(cost).sum();
        let unfinished: f64 = self
            .waiting
            .iter()
            .map(|&(index, place)| cost(&self.series[index].points[place]))
            .sum();
        let more = (self.length - self.spent - unfinished) / whole;
        (self.round + more as usize).clamp(FEWEST_ROUNDS, MOST_ROUNDS)
    }

    fn begin_round(&mut self) {
        self.round += 1;
        for (index, series) in self.series.iter().enumerate() {
            self.waiting.extend((0..series.points.len()).map(|place| (index, place)));
        }
        fastrand::Rng::with_seed(self.round as u64).shuffle(&mut self.waiting);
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
        let mut plan = Plan::new(lessons.collect(), Numbers::Float, 6, 20.0, shortest_sample);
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
