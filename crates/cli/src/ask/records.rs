//! Short answers, as named values that any format can print.

use std::ops::RangeInclusive;

use dicesum::{Contest, Error, Pool, Probability, Share, Statistic};

use super::arguments::{Field, Format};
use super::request::{Request, each_pool};

/// A longer run of totals is written as `first..last`.
const LONGEST_LISTED_RUN: i64 = 20;

pub(super) type Record = Vec<(String, Value)>;

#[derive(Clone, Debug)]
pub(super) enum Value {
    Number(String),
    Text(String),
    /// Runs of consecutive totals.
    Totals(Vec<RangeInclusive<i64>>),
    /// The open end of a range.
    Nothing,
}

impl Value {
    pub(super) fn text(&self) -> String {
        let run = |run: &RangeInclusive<i64>| match run.end() - run.start() {
            LONGEST_LISTED_RUN.. => vec![format!("{}..{}", run.start(), run.end())],
            _ => run.clone().map(|total| total.to_string()).collect(),
        };
        match self {
            Self::Number(text) | Self::Text(text) => text.clone(),
            Self::Totals(runs) => runs.iter().flat_map(run).collect::<Vec<_>>().join(" "),
            Self::Nothing => String::new(),
        }
    }

    fn whole(number: i64) -> Self {
        Self::Number(number.to_string())
    }
}

fn named(name: &str, value: Value) -> (String, Value) {
    (name.to_owned(), value)
}

fn pool_named(name: &str, pool: &Pool) -> (String, Value) {
    named(name, Value::Text(pool.to_string()))
}

/// `chance` in the form that `field` asks for.
fn expressed(request: &Request, field: Field, chance: &Probability) -> Value {
    const EXACT: &str = "these columns make the solver exact";
    match field {
        Field::Ways => Value::Text(chance.ways().expect(EXACT).to_string()),
        Field::Fraction => Value::Text(chance.fraction().expect(EXACT)),
        _ => Value::Number(chance.format(request.arguments.precision())),
    }
}

/// The answer to `--exactly`, `--at-least` or `--at-most`.
pub(super) fn chance(
    request: &Request,
    pool: &Pool,
    (from, to): (Option<i64>, Option<i64>),
) -> Result<Record, Error> {
    let (first, last) = (from.unwrap_or(pool.lowest()), to.unwrap_or(pool.highest()));
    let end = |total: Option<i64>| total.map_or(Value::Nothing, Value::whole);
    let total = match (from, to) {
        _ if from == to => Value::whole(first),
        (Some(_), None) if request.is_for_people() => Value::Text(format!("at least {first}")),
        (None, Some(_)) if request.is_for_people() => Value::Text(format!("at most {last}")),
        _ if request.is_for_people() => Value::Text(format!("{first} to {last}")),
        _ => Value::Text(format!("{}..{}", end(from).text(), end(to).text())),
    };
    let question = match request.arguments.format {
        Format::Json => vec![named("from", end(from)), named("to", end(to))],
        _ => vec![named("total", total.clone())],
    };
    columns(request, pool, question, &total, first..=last)
}

/// The answer to `--quantile`. Any other columns are those of `--exactly` for its total.
pub(super) fn quantile(request: &Request, pool: &Pool, share: &Share) -> Result<Record, Error> {
    let total = request.solver.quantile(pool, share)?.total;
    let (share, cell) = (Value::Text(share.to_string()), Value::whole(total));
    let question = vec![named("quantile", share), named("total", cell.clone())];
    columns(request, pool, question, &cell, total..=total)
}

/// The request's columns for some `totals`, which the total column shows as `total`. The table and
/// JSON formats start with the pool and the `question`, whatever the columns are.
fn columns(
    request: &Request,
    pool: &Pool,
    question: Record,
    total: &Value,
    totals: RangeInclusive<i64>,
) -> Result<Record, Error> {
    let totals_for = |field| match field {
        Field::Total | Field::Pool => None,
        Field::AtLeast => Some(*totals.start()..=i64::MAX),
        Field::AtMost => Some(i64::MIN..=*totals.end()),
        _ => Some(totals.clone()),
    };
    let mut ranges: Vec<_> = request.shown().filter_map(totals_for).collect();
    ranges.sort_by_key(|range| (*range.start(), *range.end()));
    ranges.dedup();
    let chances =
        if ranges.is_empty() { Vec::new() } else { request.solver.chances(pool, &ranges)? };

    let mut record = match request.arguments.format {
        Format::Table | Format::Json => [vec![pool_named("pool", pool)], question].concat(),
        Format::Csv | Format::Plain => Vec::new(),
    };
    for &field in &request.fields {
        let index = ranges.iter().position(|range| Some(range) == totals_for(field).as_ref());
        let value = match (index, field) {
            (Some(index), _) => expressed(request, field, &chances[index]),
            (None, Field::Total) => total.clone(),
            (None, _) => Value::Text(pool.to_string()),
        };
        if record.iter().all(|(name, _)| *name != field.name()) {
            record.push((field.name(), value));
        }
    }
    Ok(record)
}

pub(super) fn rounded(request: &Request, statistic: &Statistic) -> String {
    statistic.format(request.arguments.precision_for(statistic.to_f64()))
}

/// The answer to `--summary`.
pub(super) fn summary(request: &Request, pool: &Pool) -> Result<Record, Error> {
    let summary = request.solver.summary(pool)?;
    let wants_fraction = request.arguments.columns.contains(&Field::Fraction);
    let value = |statistic: &Statistic| {
        let fraction = wants_fraction.then(|| statistic.fraction()).flatten();
        fraction.map_or_else(|| Value::Number(rounded(request, statistic)), Value::Text)
    };
    Ok(vec![
        pool_named("pool", pool),
        named("lowest", Value::whole(pool.lowest())),
        named("highest", Value::whole(pool.highest())),
        named("mean", value(&summary.mean)),
        named("variance", value(&summary.variance)),
        named("standard-deviation", value(&summary.standard_deviation)),
        named("median", Value::whole(summary.median)),
        named("most-likely", Value::Totals(summary.most_likely)),
    ])
}

/// The first pool against each of the others, in every form of chance that the columns name.
pub(super) fn contests(request: &Request) -> Result<Vec<Record>, Error> {
    let is_a_form =
        |field: &Field| matches!(field, Field::Probability | Field::Fraction | Field::Ways);
    let mut forms: Vec<Field> = request.shown().filter(is_a_form).collect();
    if forms.is_empty() {
        forms.push(Field::Probability);
    }
    let (pool, rivals) = (&request.pools[0], &request.pools[1..]);
    each_pool(rivals, |rival| {
        let Contest { win, tie, lose, .. } = request.solver.contest(pool, rival)?;
        let mut record = vec![pool_named("pool", pool), pool_named("versus", rival)];
        for &form in &forms {
            for (outcome, chance) in [("win", &win), ("tie", &tie), ("lose", &lose)] {
                let name = match form {
                    Field::Probability => outcome.to_owned(),
                    _ => format!("{outcome}-{}", form.name()),
                };
                record.push((name, expressed(request, form, chance)));
            }
        }
        Ok(record)
    })
}
