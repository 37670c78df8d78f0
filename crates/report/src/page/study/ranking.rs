//! Which algorithm is fastest at each size, by how much, and where and why that changes.

use std::collections::BTreeSet;

use dicesum_growth::Class;

use super::contest::{Outcome, Round};
use super::{Study, Timing, ratio};
use crate::results::{Numbers, Point, is_power_of_ten};

/// Where a time is an estimate, two that are closer than this ratio are a tie.
pub(crate) const TOO_CLOSE_TO_ESTIMATE: f64 = 1.5;

/// The sizes that people ask about first.
const HEADLINE_SIZES: [u64; 3] = [10, 1000, 100_000];

/// The rivals in one kind of number.
pub(crate) struct Ranking<'a> {
    pub(crate) numbers: Numbers,
    pub(crate) faces: u64,
    pub(crate) rivals: Vec<&'a Timing<'a>>,
    /// Every size at which one of them was timed.
    pub(crate) sizes: Vec<u64>,
}

/// One rival's place at one size.
#[derive(Clone, Copy)]
pub(crate) struct Standing<'a> {
    /// Which of the rivals it is.
    pub(crate) rival: usize,
    /// Counted from 1. Those that are tied share one.
    pub(crate) place: usize,
    /// `None` if the figures are estimates.
    pub(crate) point: Option<&'a Point>,
    pub(crate) seconds: f64,
    pub(crate) bytes: f64,
    /// Its time, as a multiple of the fastest.
    pub(crate) multiple: f64,
    /// Whether it cannot be told from the one before it.
    pub(crate) is_tied: bool,
}

/// One algorithm takes the lead from another.
pub(crate) struct Handover<'a> {
    pub(crate) loser: &'a Timing<'a>,
    pub(crate) winner: &'a Timing<'a>,
    /// The last size at which the winner was not clearly ahead of the loser, and the next.
    pub(crate) from_n: u64,
    pub(crate) to_n: u64,
    pub(crate) reasons: Vec<Reason>,
}

/// Why the lead changes. Each is given only if the measurements show it.
pub(crate) enum Reason {
    /// Even with one die the winner takes these seconds, more than the loser does, and they are
    /// still a good part of its time where it is last behind.
    SetUp(f64),
    /// The loser's numbers outgrow one word there, and the seconds for each of its operations rise.
    LongNumbers { before: f64, after: f64 },
    /// The winner is in a lower class.
    LowerClass { own: Class, theirs: Class },
}

impl<'a> Ranking<'a> {
    pub(crate) fn new(study: &'a Study<'a>, numbers: Numbers) -> Option<Self> {
        let faces = study.main_timings(numbers).next()?.last().faces;
        let alike = study.main_timings(numbers).filter(|timing| timing.last().faces == faces);
        let rivals: Vec<&Timing> = alike.collect();
        let points = rivals.iter().flat_map(|rival| &rival.series.points);
        let sizes = Vec::from_iter(points.map(|point| point.n).collect::<BTreeSet<_>>());
        Some(Self { numbers, faces, rivals, sizes })
    }

    /// The rivals whose time at `n` is known or can be estimated, fastest first.
    pub(crate) fn at(&self, n: u64) -> Vec<Standing<'a>> {
        let standing = |(rival, timing): (usize, &&Timing<'a>)| {
            let point = timing.at(n);
            let measured = point.map(|point| (point.seconds, point.peak_bytes as f64));
            let (seconds, bytes) = measured.or_else(|| timing.curve().at(n))?;
            Some(Standing { rival, place: 1, point, seconds, bytes, multiple: 1.0, is_tied: false })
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
        for index in 1..all.len() {
            let (ahead, behind) = (all[index - 1], &mut all[index]);
            behind.is_tied = match ahead.point.zip(behind.point) {
                Some((own, rival)) => Round { own, rival }.outcome() != Outcome::Faster,
                None => behind.seconds / ahead.seconds < TOO_CLOSE_TO_ESTIMATE,
            };
            behind.place = if behind.is_tied { ahead.place } else { index + 1 };
        }
        all
    }

    /// The sizes to offer: all that were timed if they are few, and otherwise the powers of ten.
    pub(crate) fn offered(&self) -> Vec<u64> {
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
    pub(crate) fn headline_sizes(&self, is_filtered: bool) -> Vec<u64> {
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
    pub(crate) fn handovers(&self) -> Vec<Handover<'a>> {
        let lead_at = |&n: &u64| match self.at(n)[..] {
            [Standing { point: Some(_), rival, .. }, second, ..] if n > 1 => {
                Some(Lead { n, rival, is_clear: !second.is_tied })
            }
            _ => None,
        };
        let leads: Vec<Lead> = self.sizes.iter().filter_map(lead_at).collect();
        let clear = (0..leads.len()).filter(|&index| leads[index].is_clear);
        clear.filter_map(|index| self.handover(&leads[..index], &leads[index])).collect()
    }

    /// The handover that ends in the lead `won`. The loser is the latest of the `earlier` leaders
    /// that the winner was clearly behind, since its own last clear lead.
    fn handover(&self, earlier: &[Lead], won: &Lead) -> Option<Handover<'a>> {
        let winner = self.rivals[won.rival];
        let mut since =
            earlier.iter().rev().take_while(|it| !(it.is_clear && it.rival == won.rival));
        let (lost, rounds) = since.find_map(|lost| {
            let mut rounds = winner.against(self.rivals[lost.rival])?.rounds;
            rounds.retain(|round| (lost.n..=won.n).contains(&round.own.n));
            rounds.first().filter(|it| it.own.n == lost.n && it.outcome() == Outcome::Slower)?;
            Some((lost, rounds))
        })?;
        let last_behind = rounds.iter().rposition(|round| round.outcome() != Outcome::Faster)?;
        let (from, to) = (rounds[last_behind].rival, rounds.get(last_behind + 1)?.rival);
        let loser = self.rivals[lost.rival];
        let reasons = reasons(loser, winner, lost.n, [from, to]);
        Some(Handover { loser, winner, from_n: from.n, to_n: to.n, reasons })
    }
}

/// The rival that was timed fastest at `n` dice, and whether no other ties with it.
struct Lead {
    n: u64,
    rival: usize,
    is_clear: bool,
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
        let price = |point: &Point| Some(point.seconds / point.real_counts()?.arithmetic as f64);
        let (before, after) = (price(from)?, price(to)?);
        let outgrows =
            loser.series.numbers == Numbers::Exact && (bits(from)..bits(to)).contains(&64.0);
        (outgrows && after > 1.25 * before).then_some(Reason::LongNumbers { before, after })
    };
    let classes = winner.class().zip(loser.class()).filter(|(own, theirs)| own < theirs);
    let lower_class = classes.map(|(own, theirs)| Reason::LowerClass { own, theirs });
    [set_up(), long_numbers(), lower_class].into_iter().flatten().collect()
}
