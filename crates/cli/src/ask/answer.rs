//! The work of answering a request, done before anything is printed.

use dicesum::{Cost, Error, Solver, Summary, Table};

use super::arguments::{Arguments, Field, Format};
use super::lines::{self, Line};
use super::output::Output;
use super::records::{self, Record};
use super::request::{Request, each_pool};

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

/// Does everything that can be refused, so that a refusal never follows half an answer.
///
/// People get some things unasked: a summary under a table, and contests beside another question.
/// Those are left out where they would be refused, so that they never cost the answer itself.
pub(super) fn answer(request: &Request, output: &Output) -> Result<Answer, Error> {
    let Request { arguments, solver, pools, .. } = request;
    let Arguments { format, summary, columns, .. } = arguments;
    // A csv or plain file holds one table. With rivals it is the contests, unless more was asked.
    let is_flat = matches!(format, Format::Csv | Format::Plain);
    let is_contest =
        pools.len() > 1 && !arguments.asks_one_thing() && !columns.contains(&Field::Total);
    let contests = match (is_contest, format) {
        (true, _) | (_, Format::Json) => records::contests(request)?,
        (_, Format::Table) => {
            extra("the contests are", records::contests(request), output)?.unwrap_or_default()
        }
        _ => Vec::new(),
    };

    let body = if *summary {
        Body::Records(each_pool(pools, |pool| records::summary(request, pool))?)
    } else if let Some(share) = &arguments.quantile {
        Body::Records(each_pool(pools, |pool| records::quantile(request, pool, share))?)
    } else if let Some(range) = arguments.range() {
        Body::Records(each_pool(pools, |pool| records::chance(request, pool, range))?)
    } else if is_flat && is_contest {
        Body::Nothing
    } else if is_contest && request.is_for_people() && !arguments.all {
        extra("the totals are", rows(request), output)?.unwrap_or(Body::Nothing)
    } else {
        rows(request)?
    };
    let summaries = extra("the summary is", foot(request, &body), output)?.unwrap_or_default();

    let has_chances = request.shown().any(|field| field != Field::Total) && !*summary;
    let caveat = pools.iter().find_map(|pool| solver.caveat(pool));
    if let Some(caveat) = caveat.filter(|_| has_chances) {
        output.warn(&caveat);
    }
    Ok(Answer { body, contests, summaries })
}

/// The `result` for a part that the answer can do without. If it was refused, this warns that
/// `what` is left out and gives `None`.
fn extra<T>(what: &str, result: Result<T, Error>, output: &Output) -> Result<Option<T>, Error> {
    match result {
        Err(error @ (Error::TooCostly(_) | Error::TooClose(_) | Error::TooFarApart)) => {
            output.warn(&format!("{what} left out: {error}"));
            Ok(None)
        }
        result => result.map(Some),
    }
}

/// Every total, or groups of them.
fn rows(request: &Request) -> Result<Body, Error> {
    if request.is_grouped() {
        return lines::groups(request).map(|(size, lines)| Body::Groups { size, lines });
    }
    request.solver.tables(&request.pools).map(Body::Tables)
}

/// The summaries under a table for people, in what is left of the time.
fn foot(request: &Request, body: &Body) -> Result<Vec<Summary>, Error> {
    let solver = || -> Solver {
        let left = (request.limit.seconds - request.solver.estimated().seconds).ceil().max(1.0);
        request.solver.clone().limits(Cost::new(left, request.limit.bytes))
    };
    match body {
        Body::Tables(tables) if request.is_for_people() => {
            tables.iter().map(|table| solver().summary_of(table)).collect()
        }
        Body::Groups { .. } => each_pool(&request.pools, |pool| solver().summary(pool)),
        _ => Ok(Vec::new()),
    }
}
