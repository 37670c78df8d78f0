//! The recurrence for any sum of dice, independent of the type of number that it runs in.
//!
//! With dice Qᵢ, nᵢ of each, the row is the polynomial P = ∏ Qᵢ^nᵢ. Differentiating it gives
//!
//! ```text
//! x·P′ = Σ nᵢ·Wᵢ,   where   Qᵢ·Wᵢ = x·Qᵢ′·P
//! ```
//!
//! Comparing coefficients turns each equation into a [`Rule`]: the next entry of one series is a
//! few earlier entries times small numbers, divided by a small number. A [`Store`] does that step.

use crate::die::Die;
use crate::sum::Sum;

/// Numbered slots that hold one number each, all zero at first.
pub(crate) trait Store {
    /// Sets slot `out` to Σ multiplier × slot, over `divisor`. No term reads `out`.
    fn combine(&mut self, out: usize, terms: &[(i128, usize)], divisor: i128);
}

/// The series that is the answer. The others only help to compute it.
const ROW: usize = 0;

/// The whole number `constant + slope·k`, at entry `k`.
#[derive(Clone, Copy)]
struct Linear {
    constant: i128,
    slope: i64,
}

impl Linear {
    fn new(constant: i128, slope: i128) -> Self {
        Self { constant, slope: slope.try_into().expect("a slope is at most one weight") }
    }

    fn at(self, k: u64) -> i128 {
        self.constant + i128::from(self.slope) * i128::from(k as i64)
    }

    /// The largest magnitude that it takes up to entry `last`.
    fn largest(self, last: u64) -> f64 {
        self.at(0).abs().max(self.at(last).abs()) as f64
    }
}

/// A multiple of the entry `lag` places back in a series.
#[derive(Clone, Copy)]
struct Term {
    series: usize,
    lag: u64,
    multiplier: Linear,
}

fn term(series: usize, lag: u64, constant: i128, slope: i128) -> Term {
    Term { series, lag, multiplier: Linear::new(constant, slope) }
}

/// How to find the next entry of one series.
#[derive(Clone)]
struct Rule {
    terms: Vec<Term>,
    divisor: Linear,
}

/// One rule for each series, enough to compute the row up to entry `last`.
#[derive(Clone)]
pub(crate) struct Recurrence {
    rules: Vec<Rule>,
    last: u64,
}

impl Recurrence {
    pub(crate) fn new(sum: &Sum, last: u64) -> Self {
        let mut rules = match sum.only_die() {
            Some((&Die::Fair(faces), count)) if faces > 4 => vec![three_terms(count, faces)],
            Some((die, count)) => vec![one_term_a_face(count, die)],
            None => mixed(sum),
        };
        for rule in &mut rules {
            rule.terms.retain(|term| term.lag <= last);
        }
        Self { rules, last }
    }

    /// How many terms are summed for one entry of the row, in all the rules together.
    pub(crate) fn terms(&self) -> f64 {
        self.rules.iter().map(|rule| rule.terms.len()).sum::<usize>() as f64
    }

    /// How many series are computed beside the row, each in a pass of its own.
    pub(crate) fn helpers(&self) -> f64 {
        (self.rules.len() - 1) as f64
    }

    /// How many entries are alive at once. It saturates, for the sake of cost estimates.
    pub(crate) fn slots(&self) -> u64 {
        self.ring_sizes().into_iter().fold(0, u64::saturating_add)
    }

    /// Whether, in every rule, the multipliers' magnitudes add up to at most `multipliers`, and the
    /// divisor is at most `divisor`.
    pub(crate) fn stays_within(&self, multipliers: f64, divisor: f64) -> bool {
        self.rules.iter().all(|rule| {
            let magnitudes = rule.terms.iter().map(|term| term.multiplier.largest(self.last));
            magnitudes.sum::<f64>() <= multipliers && rule.divisor.largest(self.last) <= divisor
        })
    }

    /// Each series keeps its newest entry, and as many before it as any term looks back.
    fn ring_sizes(&self) -> Vec<u64> {
        let mut sizes = vec![1; self.rules.len()];
        for term in self.rules.iter().flat_map(|rule| &rule.terms) {
            sizes[term.series] = sizes[term.series].max(term.lag + 1);
        }
        sizes
    }
}

/// Fair dice of one kind, as in the `recurrence` crate.
fn three_terms(count: u64, faces: u64) -> Rule {
    let (n, f) = (i128::from(count), i128::from(faces));
    let terms = vec![
        term(ROW, 1, n - 1, 1),
        term(ROW, faces, -(n * f + f), 1),
        term(ROW, faces + 1, n * (f - 1) + f + 1, -1),
    ];
    Rule { terms, divisor: Linear::new(0, 1) }
}

/// Any dice of one kind, by J. C. P. Miller's k·q₀·a\[k\] = Σⱼ ((n+1)j − k)·qⱼ·a\[k−j\].
fn one_term_a_face(count: u64, die: &Die) -> Rule {
    let terms = die.faces().skip(1).map(|(offset, weight)| {
        let weight = i128::from(weight);
        term(ROW, offset, (i128::from(count) + 1) * i128::from(offset) * weight, -weight)
    });
    Rule { terms: terms.collect(), divisor: Linear::new(0, die.face(0).1.into()) }
}

/// Several kinds of dice, with a helping series for each.
fn mixed(sum: &Sum) -> Vec<Rule> {
    // The sum of the row's entries `step`, 2·`step`, 3·`step`… places back.
    let running_sum = |series, step| Rule {
        terms: vec![term(series, step, 1, 0), term(ROW, step, 1, 0)],
        divisor: Linear::new(1, 0),
    };
    let mut rules = vec![Rule { terms: Vec::new(), divisor: Linear::new(0, 1) }];
    let mut fair_dice = 0;
    for (die, count) in sum.dice() {
        let (series, count) = (rules.len(), i128::from(count));
        if let Die::Fair(faces) = *die {
            // W = P·(x/(1−x) − f·x^f/(1−x^f)): two running sums, and all fair dice share the first.
            fair_dice += count;
            rules[ROW].terms.push(term(series, 0, -count * i128::from(faces), 0));
            rules.push(running_sum(series, faces));
        } else {
            let terms = die.faces().skip(1).flat_map(|(offset, weight)| {
                let weight = i128::from(weight);
                [
                    term(ROW, offset, i128::from(offset) * weight, 0),
                    term(series, offset, -weight, 0),
                ]
            });
            rules[ROW].terms.push(term(series, 0, count, 0));
            rules.push(Rule {
                terms: terms.collect(),
                divisor: Linear::new(die.face(0).1.into(), 0),
            });
        }
    }
    if fair_dice > 0 {
        let series = rules.len();
        rules[ROW].terms.push(term(series, 0, fair_dice, 0));
        rules.push(running_sum(series, 1));
    }
    rules
}

/// The slots that one series cycles through, each new entry replacing the oldest.
struct Ring {
    start: usize,
    size: usize,
    newest: usize,
}

impl Ring {
    fn slot(&self, lag: usize) -> usize {
        self.start
            + if lag <= self.newest { self.newest - lag } else { self.newest + self.size - lag }
    }
}

/// A recurrence under way.
pub(crate) struct Run<S> {
    pub(crate) store: S,
    rules: Vec<Rule>,
    rings: Vec<Ring>,
    terms: Vec<(i128, usize)>,
    /// The index of the entry that comes next.
    k: u64,
}

impl<S: Store> Run<S> {
    /// `store` needs [`Recurrence::slots`] slots, with the row's first entry in slot 0.
    pub(crate) fn new(recurrence: Recurrence, store: S) -> Self {
        let mut end = 0;
        let ring = |size: u64| {
            let start = end;
            end += size as usize;
            Ring { start, size: size as usize, newest: 0 }
        };
        let rings = recurrence.ring_sizes().into_iter().map(ring).collect();
        Self { store, rules: recurrence.rules, rings, terms: Vec::new(), k: 0 }
    }

    /// Computes the next entry of the row, starting from the first, and returns its slot.
    pub(crate) fn advance(&mut self) -> usize {
        let k = self.k;
        self.k += 1;
        if k == 0 {
            return 0;
        }
        for ring in &mut self.rings {
            ring.newest = if ring.newest + 1 == ring.size { 0 } else { ring.newest + 1 };
        }
        // Backwards, because the row's rule needs the helpers' newest entries.
        for (rule, ring) in self.rules.iter().zip(&self.rings).rev() {
            self.terms.clear();
            self.terms.extend(rule.terms.iter().map(|term| {
                (term.multiplier.at(k), self.rings[term.series].slot(term.lag as usize))
            }));
            self.store.combine(ring.slot(0), &self.terms, rule.divisor.at(k));
        }
        self.rings[ROW].slot(0)
    }
}
