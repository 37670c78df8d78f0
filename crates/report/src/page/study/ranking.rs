//! Which algorithm is fastest at each size, by how much, and where and why that changes.

use std::collections::BTreeSet;

use super::contest::{Outcome, Round};
use super::reach::Curve;
use super::{Study, Timing, ratio};
use crate::results::{Numbers, Point, is_power_of_ten};

/// Where a time is an estimate, two that are closer than this ratio are a tie.
pub(in crate::page) const TOO_CLOSE_TO_ESTIMATE: f64 = 1.5;

/// The sizes that people ask about first.
const HEADLINE_SIZES: [u64; 3] = [10, 1000, 100_000];

/// The rivals in one kind of number.
pub(in crate::page) struct Ranking<'a> {
    pub(in crate::page) numbers: Numbers,
    pub(in crate::page) faces: u64,
    pub(in crate::page) rivals: Vec<Rival<'a>>,
    /// Every size at which one of them was timed.
    pub(in crate::page) sizes: Vec<u64>,
}

pub(in crate::page) struct Rival<'a> {
    pub(in crate::page) timing: &'a Timing<'a>,
    pub(in crate::page) curve: Curve,
    /// By rising *n*, its worst relative error where that is known.
    pub(in crate::page) errors: Vec<(u64, f64)>,
}

/// One rival's place at one size.
#[derive(Clone, Copy)]
pub(in crate::page) struct Standing<'a> {
    /// Which of the rivals it is.
    pub(in crate::page) rival: usize,
    /// `None` if the figures are estimates.
    pub(in crate::page) point: Option<&'a Point>,
    pub(in crate::page) seconds: f64,
    pub(in crate::page) bytes: f64,
    /// Its time, as a multiple of the fastest.
    pub(in crate::page) multiple: f64,
    /// Whether it cannot be told from the one before it.
    pub(in crate::page) is_tied: bool,
}

/// One algorithm takes the lead from another.
pub(in crate::page) struct Handover<'a> {
    pub(in crate::page) loser: &'a Timing<'a>,
    pub(in crate::page) winner: &'a Timing<'a>,
    /// The last size at which the winner was not clearly ahead of the loser, and the next.
    pub(in crate::page) from_n: u64,
    pub(in crate::page) to_n: u64,
    pub(in crate::page) reasons: Vec<Reason>,
}

/// Why the lead changes. Each is given only if the measurements show it.
pub(in crate::page) enum Reason {
    /// Even with one die the winner takes these seconds, more than the loser does, and they are
    /// still a good part of its time where it is last behind.
    SetUp(f64),
    /// The loser's numbers outgrow one word there, and the seconds for each of its operations rise.
    LongNumbers { before: f64, after: f64 },
    /// The winner is in a lower class.
    LowerClass,
}

impl<'a> Ranking<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, numbers: Numbers) -> Option<Self> {
        let rival = |timing: &'a Timing<'a>| {
            let points = timing.series.points.iter();
            let mut errors: Vec<_> =
                points.filter_map(|it| Some((it.n, it.relative_error?))).collect();
            if let Some(accuracy) = study.results.accuracy.as_ref().filter(|_| errors.is_empty()) {
                let profile = accuracy.profiles.iter().find(|it| it.method == timing.name.text);
                let worst =
                    profile.and_then(|it| it.relative_errors.iter().copied().reduce(f64::max));
                errors.extend(worst.map(|worst| (accuracy.n, worst)));
            }
            Rival { timing, curve: timing.curve(), errors }
        };
        let faces = study.main_timings(numbers).next()?.last().faces;
        let alike = study.main_timings(numbers).filter(|timing| timing.last().faces == faces);
        let rivals: Vec<Rival> = alike.map(rival).collect();
        let points = rivals.iter().flat_map(|rival| &rival.timing.series.points);
        let sizes = Vec::from_iter(points.map(|point| point.n).collect::<BTreeSet<_>>());
        Some(Self { numbers, faces, rivals, sizes })
    }

    /// The rivals whose time at `n` is known or can be estimated, fastest first.
    pub(in crate::page) fn at(&self, n: u64) -> Vec<Standing<'a>> {
        let standing = |(rival, Rival { timing, curve, .. }): (usize, &Rival<'a>)| {
            let point = timing.at(n);
            let measured = point.map(|point| (point.seconds, point.peak_bytes as f64));
            let (seconds, bytes) = measured.or_else(|| curve.at(n))?;
            Some(Standing { rival, point, seconds, bytes, multiple: 1.0, is_tied: false })
        };
        let mut all: Vec<Standing> = self.rivals.iter().enumerate().filter_map(standing).collect();
        let over = |one: &Standing, other: &Standing| match one.point.zip(other.point) {
            Some((one, other)) => ratio::in_turns(one, other).value,
            None => one.seconds / other.seconds,
        };
        let best =
            all.iter().copied().reduce(|best, it| if over(&it, &best) < 1.0 { it } else { best });
        let Some(best) = best else { return all };
        all.iter_mut().for_each(|standing| standing.multiple = over(standing, &best).max(1.0));
        all.sort_by(|left, right| left.multiple.total_cmp(&right.multiple));
        for place in 1..all.len() {
            let (ahead, behind) = (all[place - 1], all[place]);
            all[place].is_tied = match ahead.point.zip(behind.point) {
                Some((own, rival)) => Round { own, rival }.outcome() != Outcome::Faster,
                None => behind.seconds / ahead.seconds < TOO_CLOSE_TO_ESTIMATE,
            };
        }
        all
    }

    /// The sizes to offer: all that were timed if they are few, and otherwise the powers of ten.
    pub(in crate::page) fn offered(&self) -> Vec<u64> {
        let largest = self.sizes[self.sizes.len() - 1];
        let tens = (1..=9).map(|power| 10_u64.pow(power)).filter(|&n| n >= self.sizes[0]);
        let tens: Vec<u64> = tens.take_while(|&n| n <= largest).collect();
        match self.sizes.len() {
            ..=5 => self.sizes.clone(),
            _ if tens.is_empty() => vec![largest],
            _ => tens,
        }
    }

    /// The few sizes for a table that must be narrow. A whole run always gets the same three.
    pub(in crate::page) fn headline_sizes(&self, is_filtered: bool) -> Vec<u64> {
        let mut sizes = self.offered();
        if !is_filtered {
            return HEADLINE_SIZES.into();
        } else if sizes.len() > 5 {
            sizes.retain(|n| !is_power_of_ten(*n) || HEADLINE_SIZES.contains(n));
        }
        sizes
    }

    /// Each time that an algorithm goes from clearly behind the leader to clearly ahead of all the
    /// others. One die is passed over, since some algorithms do no work then, and so are the sizes
    /// from a jump in either one's time.
    pub(in crate::page) fn handovers(&self) -> Vec<Handover<'a>> {
        let leader = |&n: &u64| match self.at(n)[..] {
            [first @ Standing { point: Some(_), .. }, second, ..] if n > 1 => {
                Some((n, self.rivals[first.rival].timing, !second.is_tied))
            }
            _ => None,
        };
        let leaders: Vec<_> = self.sizes.iter().filter_map(leader).collect();
        let handover =
            |(place, &(won_at, winner, is_clear)): (usize, &(u64, &'a Timing<'a>, bool))| {
                let is_the_winners = |it: &(u64, &Timing, bool)| it.2 && std::ptr::eq(it.1, winner);
                let mut earlier =
                    leaders[..place].iter().rev().take_while(|it| is_clear && !is_the_winners(it));
                let (led_at, loser, contest) = earlier.find_map(|&(n, leader, _)| {
                    let contest = winner.against(leader)?;
                    let was_behind = contest
                        .rounds
                        .iter()
                        .any(|it| it.own.n == n && it.outcome() == Outcome::Slower);
                    was_behind.then_some((n, leader, contest))
                })?;
                let rounds =
                    contest.rounds.iter().filter(|it| (led_at..=won_at).contains(&it.own.n));
                let from = rounds.clone().rfind(|round| round.outcome() != Outcome::Faster)?;
                let to = rounds.clone().find(|round| round.own.n > from.own.n)?;
                let reasons = reasons(loser, winner, led_at, [from.rival, to.rival]);
                Some(Handover { loser, winner, from_n: from.own.n, to_n: to.own.n, reasons })
            };
        leaders.iter().enumerate().filter_map(handover).collect()
    }
}

/// Why the `loser`, which last led at `led_at`, is overtaken between these two of its points.
fn reasons(loser: &Timing, winner: &Timing, led_at: u64, [from, to]: [&Point; 2]) -> Vec<Reason> {
    let set_up = || {
        let (own, rival, later) = (winner.at(1)?, loser.at(1)?, winner.at(led_at)?);
        let starts_behind = Round { own, rival }.outcome() == Outcome::Slower;
        (starts_behind && own.seconds > later.seconds / 4.0).then_some(Reason::SetUp(own.seconds))
    };
    let long_numbers = || {
        let bits = |point: &Point| point.n as f64 * (point.faces as f64).log2();
        let price = |point: &Point| {
            let count = point.operations.filter(|it| !it.modelled && it.arithmetic > 0)?;
            Some(point.seconds / count.arithmetic as f64)
        };
        let (before, after) = (price(from)?, price(to)?);
        let outgrows =
            loser.series.numbers == Numbers::Exact && (bits(from)..bits(to)).contains(&64.0);
        (outgrows && after > 1.25 * before).then_some(Reason::LongNumbers { before, after })
    };
    let is_lower = winner.class().zip(loser.class()).is_some_and(|(own, theirs)| own < theirs);
    [set_up(), long_numbers(), is_lower.then_some(Reason::LowerClass)]
        .into_iter()
        .flatten()
        .collect()
}
