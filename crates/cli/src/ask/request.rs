//! What is asked about one pool and its rivals, and the work of answering it.

use dicesum::{Column, Error, Pool, Refusal, Solver, Summary, Table, registry};

use super::arguments::{Arguments, Field, Format, Numbers};
use super::lines::{self, Line};
use super::output::Output;
use super::records::{self, Record};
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
    pub(super) fields: Vec<Field>,
    pub(super) solver: Solver,
    /// A solver with the same limits and progress, but free to choose its own method.
    pub(super) quickest: Solver,
    pub(super) screen: Screen,
}

pub(super) struct Answer {
    pub(super) body: Body,
    /// The first pool against each rival.
    pub(super) contests: Vec<Record>,
    /// For the foot of a table that people read.
    pub(super) summaries: Vec<Summary>,
}

pub(super) enum Body {
    /// Every total of each pool.
    Tables(Vec<Table>),
    /// The pools side by side, with their totals in groups of `size`.
    Groups { size: i64, lines: Vec<Line> },
    /// One answer or summary for each pool.
    Records(Vec<Record>),
    /// Only the contests were asked for.
    Nothing,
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
        let quickest =
            if arguments.no_limit { Solver::new().without_time_limit() } else { Solver::new() };
        let mut solver = quickest.clone().precision(arguments.precision());
        if let Some(algorithm) = arguments.algorithm {
            solver = solver.algorithm(algorithm);
        }
        solver = match arguments.numbers {
            Numbers::Auto => solver,
            Numbers::Exact => solver.numbers(registry::Numbers::Exact),
            Numbers::Float => solver.numbers(registry::Numbers::Float),
        };
        let fields = arguments.columns.clone();
        let mut request =
            Self { arguments, pools, fields, solver, quickest, screen: Screen::of_stdout() };
        if request.fields.is_empty() {
            request.fields = request.usual_fields();
        }
        let columns: Vec<Column> = request.shown().filter_map(Field::column).collect();
        Self { solver: request.solver.clone().columns(&columns), ..request }
    }

    /// The fields that come from the library, in the order of a table's cells.
    pub(super) fn shown(&self) -> impl Iterator<Item = Field> + Clone {
        self.fields.iter().copied().filter(|&field| field != Field::Pool)
    }

    /// The lowest and highest totals asked about, where the question has such ends.
    pub(super) fn range(&self) -> Option<(Option<i64>, Option<i64>)> {
        let Arguments { exactly, at_least, at_most, .. } = *self.arguments;
        exactly.or(at_least).or(at_most).map(|_| (exactly.or(at_least), exactly.or(at_most)))
    }

    pub(super) fn is_for_people(&self) -> bool {
        self.arguments.format == Format::Table
    }

    fn usual_fields(&self) -> Vec<Field> {
        let is_roomy = self.is_for_people() && self.screen.width >= ROOMY_WIDTH;
        let is_alone = self.pools.len() == 1;
        let has_short_counts = self.arguments.numbers != Numbers::Float
            && self.pools[0].rolls().is_some_and(|rolls| rolls <= MOST_READABLE_ROLLS);
        let extra = |field, wanted: bool| (is_roomy && is_alone && wanted).then_some(field);
        let fields = if self.range().is_some() {
            let pool = (!is_alone).then_some(Field::Pool);
            vec![pool, Some(Field::Probability), extra(Field::Fraction, has_short_counts)]
        } else {
            let ways = extra(Field::Ways, has_short_counts && !self.is_grouped());
            vec![Some(Field::Total), ways, Some(Field::Probability), extra(Field::AtLeast, true)]
        };
        fields.into_iter().flatten().collect()
    }

    fn is_grouped(&self) -> bool {
        let is_long = self.pools.iter().any(|pool| pool.most_totals() > MOST_UNGROUPED);
        let is_usual = !self.arguments.all && self.arguments.columns.is_empty();
        self.is_for_people() && self.screen.is_terminal && is_usual && is_long
    }

    /// Does everything that can be refused, so that a refusal never follows half an answer.
    pub(super) fn answer(&self, output: &Output) -> Result<Answer, Failure> {
        let Arguments { format, summary, columns, .. } = self.arguments;
        // A flat file holds one table. With rivals that is the contests, unless more was asked.
        let is_flat = matches!(format, Format::Csv | Format::Plain);
        let wants_rows = !*summary && self.range().is_none();
        let only_contests =
            is_flat && wants_rows && self.pools.len() > 1 && !columns.contains(&Field::Total);
        let contests =
            if is_flat && !only_contests { Vec::new() } else { records::contests(self)? };

        let mut summaries = Vec::new();
        let mut summarise = || {
            summaries = self.each_pool(|pool| self.solver.summary(pool))?;
            Ok::<_, Failure>(summaries.clone())
        };
        let body = if *summary {
            Body::Records(records::summaries(self, &summarise()?))
        } else if let Some(range) = self.range() {
            Body::Records(self.each_pool(|pool| records::chance(self, pool, range))?)
        } else if only_contests {
            Body::Nothing
        } else if self.is_grouped() {
            lines::groups(self, &summarise()?)?
        } else {
            let tables = self.each_pool(|pool| self.solver.table(pool))?;
            if self.is_for_people() {
                summarise()?;
            }
            Body::Tables(tables)
        };

        if summaries.iter().any(|summary| !summary.is_certain) {
            output.warn(
                "the median or the most likely totals are too close to call in floats, and are \
                 shown as ties; --no-limit settles them exactly",
            );
        }
        let caveat = self.pools.iter().find_map(|pool| self.solver.caveat(pool));
        if let Some(caveat) = caveat.filter(|_| !*summary) {
            output.warn(&caveat);
        }
        Ok(Answer { body, contests, summaries })
    }

    /// Asks `question` of every pool. The largest goes first, since it is the likeliest to be
    /// refused.
    pub(super) fn each_pool<T>(
        &self,
        question: impl Fn(&Pool) -> Result<T, Error>,
    ) -> Result<Vec<T>, Failure> {
        let mut order: Vec<_> = self.pools.iter().enumerate().collect();
        order.sort_by_cached_key(|(_, pool)| std::cmp::Reverse(pool.most_totals()));
        let answers = order.into_iter().map(|(index, pool)| Ok((index, question(pool)?)));
        let mut answers = answers.collect::<Result<Vec<_>, _>>().map_err(|e| self.explain(e))?;
        answers.sort_by_key(|&(index, _)| index);
        Ok(answers.into_iter().map(|(_, answer)| answer).collect())
    }

    /// The library's error, and the options that would get round it.
    pub(super) fn explain(&self, error: Error) -> Failure {
        let hint = match &error {
            Error::TooCostly(refusal) => self.what_would_work(refusal),
            Error::NeedsFairDice(_) => "Leave out --algorithm: the default takes any pool.".into(),
            Error::NeedsExactNumbers | Error::TooUnevenForFloats => {
                "Leave out --numbers float.".into()
            }
            _ => return Failure::usage(error),
        };
        Failure::usage(error).with_hint(&hint)
    }

    fn what_would_work(&self, refusal: &Refusal) -> String {
        let floats = match self.shown().any(|field| matches!(field, Field::Ways | Field::Fraction))
        {
            true => "probabilities in place of ways and fractions",
            false => "--numbers float",
        };
        let is_fair = |pool: &Pool| !pool.to_string().contains('{');
        let summary_helps =
            !self.arguments.summary && self.pools.len() == 1 && is_fair(&self.pools[0]);
        let options = [
            refusal.default_would_work.then(|| "the same without --algorithm".to_owned()),
            refusal.floats_would_work.then(|| floats.to_owned()),
            refusal.smaller_pool.as_ref().map(|pool| format!("a pool up to about {pool}")),
            refusal.smaller_pool.is_none().then(|| "fewer or smaller dice".to_owned()),
            summary_helps.then(|| "--summary, which needs no table".to_owned()),
            refusal.only_time.then(|| "--no-limit, if you can wait".to_owned()),
        ];
        let options: Vec<String> = options.into_iter().flatten().collect();
        format!("What would work:\n  - {}", options.join("\n  - "))
    }
}
