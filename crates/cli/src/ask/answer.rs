//! The work of answering a request, done before anything is printed.

use dicesum::{Error, Summary, Table};

use super::arguments::{Arguments, Field, Format};
use super::lines::{self, Line};
use super::output::Output;
use super::records::{self, Record};
use super::request::Request;
use crate::failure::Failure;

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
pub(super) fn answer(request: &Request, output: &Output) -> Result<Answer, Failure> {
    let Request { arguments, solver, .. } = request;
    let Arguments { format, summary, columns, .. } = arguments;
    // A csv or plain file holds one table. With rivals it is the contests, unless more was asked.
    let is_flat = matches!(format, Format::Csv | Format::Plain);
    let is_contest =
        request.pools.len() > 1 && !arguments.asks_one_thing() && !columns.contains(&Field::Total);
    let contests = if is_flat && !is_contest { Vec::new() } else { records::contests(request)? };

    let mut summaries = Vec::new();
    let body = if *summary {
        summaries = request.each_pool(|pool| solver.summary(pool))?;
        Body::Records(records::summaries(request, &summaries))
    } else if let Some(share) = &arguments.quantile {
        let answers = request.each_pool(|pool| {
            let quantile = solver.quantile(pool, share)?;
            Ok((quantile.caveat(), records::quantile(request, pool, share, quantile.total)?))
        })?;
        answers.iter().find_map(|(caveat, _)| *caveat).inspect(|caveat| output.warn(caveat));
        Body::Records(answers.into_iter().map(|(_, record)| record).collect())
    } else if let Some(range) = request.range() {
        Body::Records(request.each_pool(|pool| records::chance(request, pool, range))?)
    } else if is_flat && is_contest {
        Body::Nothing
    } else {
        match rows(request, &mut summaries) {
            // With --versus, still say who wins when the totals are too costly to list.
            Err(Error::TooCostly(refusal))
                if is_contest && request.is_for_people() && !arguments.all =>
            {
                output.warn(&format!("the totals are left out: {refusal}"));
                Body::Nothing
            }
            body => body.map_err(|error| request.explain(error))?,
        }
    };

    if summaries.iter().any(|summary| !summary.is_certain) {
        let remedy = if arguments.no_limit { "" } else { "; --no-limit settles them exactly" };
        output.warn(&format!(
            "the median or the most likely totals are too close to call in floats, and are shown \
             as ties{remedy}"
        ));
    }
    let has_chances = request.shown().any(|field| field != Field::Total) && !*summary;
    let caveat = request.pools.iter().find_map(|pool| solver.caveat(pool));
    if let Some(caveat) = caveat.filter(|_| has_chances) {
        output.warn(&caveat);
    }
    Ok(Answer { body, contests, summaries })
}

/// Every total, or groups of them. People also get `summaries`.
fn rows(request: &Request, summaries: &mut Vec<Summary>) -> Result<Body, Error> {
    let solver = &request.solver;
    if request.is_grouped() {
        *summaries = request.try_each_pool(|pool| solver.summary(pool))?;
        let (size, lines) = lines::groups(request, summaries)?;
        return Ok(Body::Groups { size, lines });
    }
    let tables = request.try_each_pool(|pool| solver.table(pool))?;
    if request.is_for_people() {
        *summaries =
            tables.iter().map(|table| solver.summary_of(table)).collect::<Result<_, _>>()?;
    }
    Ok(Body::Tables(tables))
}
