//! Short answers, as named values that any format can print.

use std::ops::RangeInclusive;

use dicesum::{Contest, Error, Pool, Probability, Share, Statistic, Summary};

use super::arguments::{Field, Format};
use super::request::Request;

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
    let totals_for = |field| match field {
        Field::Total | Field::Pool => None,
        Field::AtLeast => Some(first..=i64::MAX),
        Field::AtMost => Some(i64::MIN..=last),
        _ => Some(first..=last),
    };
    let mut ranges: Vec<_> = request.shown().filter_map(totals_for).collect();
    ranges.sort_by_key(|range| (*range.start(), *range.end()));
    ranges.dedup();
    let chances =
        if ranges.is_empty() { Vec::new() } else { request.solver.chances(pool, &ranges)? };

    let end = |total: Option<i64>| total.map_or(Value::Nothing, Value::whole);
    let total = match (from, to) {
        _ if from == to => Value::whole(first),
        (Some(_), None) if request.is_for_people() => Value::Text(format!("at least {first}")),
        (None, Some(_)) if request.is_for_people() => Value::Text(format!("at most {last}")),
        _ if request.is_for_people() => Value::Text(format!("{first} to {last}")),
        _ => Value::Text(format!("{}..{}", end(from).text(), end(to).text())),
    };
    let mut record = match request.arguments.format {
        Format::Table => vec![pool_named("pool", pool), named("total", total.clone())],
        Format::Json => {
            vec![pool_named("pool", pool), named("from", end(from)), named("to", end(to))]
        }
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

/// The answer to `--quantile`. Any other columns are those of `--exactly` for its total.
pub(super) fn quantile(
    request: &Request,
    pool: &Pool,
    share: &Share,
    total: i64,
) -> Result<Record, Error> {
    let mut record = chance(request, pool, (Some(total), Some(total)))?;
    if matches!(request.arguments.format, Format::Table | Format::Json) {
        record.retain(|(name, _)| !["from", "to", "total"].contains(&name.as_str()));
        let asked = [
            named("quantile", Value::Text(share.to_string())),
            named("total", Value::whole(total)),
        ];
        record.splice(1..1, asked);
    }
    Ok(record)
}

pub(super) fn rounded(request: &Request, statistic: &Statistic) -> String {
    statistic.format(request.arguments.precision_for(statistic.to_f64()))
}

pub(super) fn summaries(request: &Request, summaries: &[Summary]) -> Vec<Record> {
    let wants_fraction = request.arguments.columns.contains(&Field::Fraction);
    let value = |statistic: &Statistic| {
        let fraction = wants_fraction.then(|| statistic.fraction()).flatten();
        fraction.map_or_else(|| Value::Number(rounded(request, statistic)), Value::Text)
    };
    let record = |(pool, summary): (&Pool, &Summary)| {
        vec![
            pool_named("pool", pool),
            named("lowest", Value::whole(pool.lowest())),
            named("highest", Value::whole(pool.highest())),
            named("mean", value(&summary.mean)),
            named("variance", value(&summary.variance)),
            named("standard-deviation", value(&summary.standard_deviation)),
            named("median", Value::whole(summary.median)),
            named("most-likely", Value::Totals(summary.most_likely.clone())),
        ]
    };
    request.pools.iter().zip(summaries).map(record).collect()
}

/// The first pool against each of the others, in every form of chance that the columns name.
pub(super) fn contests(request: &Request) -> Result<Vec<Record>, Error> {
    let is_a_form =
        |field: &Field| matches!(field, Field::Probability | Field::Fraction | Field::Ways);
    let mut forms: Vec<Field> = request.shown().filter(is_a_form).collect();
    if forms.is_empty() {
        forms.push(Field::Probability);
    }
    let pool = &request.pools[0];
    let record = |rival: &Pool, Contest { win, tie, lose, .. }: Contest| {
        let mut record = vec![pool_named("pool", pool), pool_named("versus", rival)];
        for &form in &forms {
            let suffix = if form == Field::Probability {
                String::new()
            } else {
                format!("-{}", form.name())
            };
            let outcomes = [("win", &win), ("tie", &tie), ("lose", &lose)];
            record.extend(outcomes.map(|(name, chance)| {
                (format!("{name}{suffix}"), expressed(request, form, chance))
            }));
        }
        record
    };
    let contests = request.each_pool(|rival| match std::ptr::eq(rival, pool) {
        true => Ok(None),
        false => Ok(Some(record(rival, request.solver.contest(pool, rival)?))),
    })?;
    Ok(contests.into_iter().flatten().collect())
}
