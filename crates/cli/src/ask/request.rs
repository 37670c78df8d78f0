//! What is asked about one pool and its rivals.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use dicesum::registry::Numbers;
use dicesum::{Column, Cost, Error, Pool, Solver};

use super::arguments::{Arguments, Field, Format};
use super::screen::Screen;
use crate::failure::Failure;

/// With more totals than this, a table on a terminal is shown in groups.
const MOST_UNGROUPED: u64 = 200;

/// With more rolls than this, ways and fractions are too long to take in at a glance.
const MOST_READABLE_ROLLS: u64 = 10_000_000_000;

/// A narrower screen has room for bars only beside the total and its probability.
const ROOMY_WIDTH: usize = 60;

pub(super) struct Request<'a> {
    pub(super) arguments: &'a Arguments,
    /// The pool, and then its rivals.
    pub(super) pools: Vec<Pool>,
    /// The columns to print: those named by `--columns`, or else the usual ones.
    pub(super) fields: Vec<Field>,
    pub(super) solver: Solver,
    /// A solver with the same limits and progress, but free to choose its own method.
    pub(super) quickest: Solver,
    pub(super) limit: Cost,
    pub(super) screen: Screen,
}

/// Refuses options that cannot go together, before any input is read.
pub(super) fn check(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { columns, summary, .. } = arguments;
    if let (Some(least), Some(most)) = (arguments.at_least, arguments.at_most)
        && least > most
    {
        return Err(Failure::usage(format_args!(
            "no total is at least {least} and at most {most}\n\
             For the totals between them, type --at-least {most} --at-most {least}."
        )));
    }
    let repeated = (1..columns.len()).find(|&index| columns[..index].contains(&columns[index]));
    if let Some(index) = repeated {
        Err(Failure::usage(format_args!("--columns names {} twice", columns[index].name())))
    } else if *summary && columns.iter().any(|&field| field != Field::Fraction) {
        Err(Failure::usage(
            "a summary has its own columns\n\
             Leave out --columns, or type --columns fraction for an exact mean and variance.",
        ))
    } else if columns[..] == [Field::Pool] {
        Err(Failure::usage("--columns needs something beside pool, such as pool,probability"))
    } else {
        Ok(())
    }
}

impl<'a> Request<'a> {
    pub(super) fn new(arguments: &'a Arguments, pools: Vec<Pool>) -> Self {
        let (usual, share) = (Solver::USUAL_LIMITS, arguments.trial.unwrap_or(1.0));
        let seconds = if arguments.no_limit { f64::INFINITY } else { share * usual.seconds };
        let limit = Cost::new(seconds, share * usual.bytes);
        let quickest = Solver::new().limits(limit);
        let mut solver = quickest.clone().precision(arguments.precision());
        if let Some(algorithm) = arguments.algorithm {
            solver = solver.algorithm(algorithm);
        }
        if let Some(numbers) = arguments.numbers {
            solver = solver.numbers(numbers);
        }
        let (fields, screen) = (Vec::new(), Screen::of_stdout());
        let mut request = Self { arguments, pools, fields, solver, quickest, limit, screen };
        request.choose_fields(true);
        request
    }

    /// Keeps only the columns that every format has, and tells whether that dropped any.
    pub(super) fn drop_extra_columns(&mut self) -> bool {
        let before = self.fields.len();
        self.choose_fields(false);
        self.fields.len() < before
    }

    fn choose_fields(&mut self, extras: bool) {
        let named = &self.arguments.columns;
        self.fields = if named.is_empty() { self.usual_fields(extras) } else { named.clone() };
        let columns: Vec<Column> = self.shown().filter_map(Field::column).collect();
        self.solver = self.solver.clone().columns(&columns);
    }

    /// The fields that the library fills in, which are all but the pool's name, in the order of a
    /// table's cells.
    pub(super) fn shown(&self) -> impl Iterator<Item = Field> + Clone {
        self.fields.iter().copied().filter(|&field| field != Field::Pool)
    }

    pub(super) fn is_for_people(&self) -> bool {
        self.arguments.format == Format::Table
    }

    /// The columns when none are named. `extras` allows those that only people get.
    fn usual_fields(&self, extras: bool) -> Vec<Field> {
        let is_roomy = extras && self.is_for_people() && self.screen.width >= ROOMY_WIDTH;
        let is_alone = self.pools.len() == 1;
        let has_short_counts = self.arguments.numbers != Some(Numbers::Float)
            && self.pools[0].rolls().is_some_and(|rolls| rolls <= MOST_READABLE_ROLLS);
        let extra = |field, wanted: bool| (is_roomy && is_alone && wanted).then_some(field);
        let pool = (!is_alone).then_some(Field::Pool);
        let fields = if self.arguments.quantile.is_some() {
            vec![pool, Some(Field::Total)]
        } else if self.arguments.range().is_some() {
            vec![pool, Some(Field::Probability), extra(Field::Fraction, has_short_counts)]
        } else {
            let ways = extra(Field::Ways, has_short_counts && !self.is_grouped());
            vec![Some(Field::Total), ways, Some(Field::Probability), extra(Field::AtLeast, true)]
        };
        fields.into_iter().flatten().collect()
    }

    pub(super) fn is_grouped(&self) -> bool {
        let is_long = self.pools.iter().any(|pool| pool.most_totals() > MOST_UNGROUPED);
        let is_usual = !self.arguments.all && self.arguments.columns.is_empty();
        self.is_for_people() && self.screen.is_terminal && is_usual && is_long
    }
}

/// Asks `question` of each of `pools`, and gives the answers in the same order. The largest pool is
/// asked first, since it is the likeliest to be refused.
pub(super) fn each_pool<T>(
    pools: &[Pool],
    question: impl Fn(&Pool) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let mut order: Vec<_> = pools.iter().enumerate().collect();
    order.sort_by_cached_key(|(_, pool)| Reverse(pool.most_totals()));
    let answers = order.into_iter().map(|(index, pool)| Ok((index, question(pool)?)));
    Ok(answers.collect::<Result<BTreeMap<_, _>, Error>>()?.into_values().collect())
}
