//! "Ask": the answer to one question about a pool, and then its chart.

mod form;

use std::convert::Infallible;

use dicesum::{Column, Cost, Error, Pool, Solver, Statistic};
use dicesum_report::embedded::{distribution_chart, whole};
use form::Question;
pub(crate) use form::{Form, MOST_BYTES, MOST_SECONDS};
use serde::Serialize;
use serde_json::{Value, json};

/// The most totals in a table, and in a chart.
pub(crate) const MOST_LISTED: u64 = 1001;
pub(crate) const MOST_DRAWN: u64 = 1_000_000;

/// A chart is an extra, so it gets less time than an answer.
const MOST_SECONDS_TO_DRAW: f64 = 2.0;

#[derive(Default, Serialize)]
pub(crate) struct Answer {
    heading: String,
    /// Each figure, after the name that the command gives it.
    figures: Vec<(&'static str, String)>,
    warnings: Vec<String>,
    /// The headings, then a row for each total.
    table: Vec<Vec<String>>,
}

pub(crate) fn answer(form: &Form) -> Result<Answer, String> {
    let (pool, question, solver) = (form.pool()?, form.question()?, form.solver()?);
    let mut answer =
        solve(form, &pool, question, solver.clone()).map_err(|error| explain(error, &pool))?;
    answer.warnings.extend(solver.caveat(&pool));
    Ok(answer)
}

fn solve(form: &Form, pool: &Pool, question: Question, solver: Solver) -> Result<Answer, Error> {
    let precision = form.precision();
    let mut answer = Answer::default();
    match question {
        Question::Table => return every_total(form, pool, solver),
        Question::Chance(totals, words) => {
            let is_short = form.shows_counts(pool);
            let column = if is_short { Column::Fraction } else { Column::Probability };
            let chance = solver.columns(&[column]).chances(pool, &[totals])?.remove(0);
            let fraction = is_short.then(|| chance.fraction()).flatten();
            answer.heading = format!("{pool} totals {words}");
            answer.figures.push(("probability", chance.format(precision)));
            answer.figures.extend(fraction.map(|fraction| ("fraction", fraction)));
        }
        Question::Quantile(share) => {
            let quantile = solver.quantile(pool, &share)?;
            answer.heading = format!("The {share} quantile of {pool}");
            answer.figures.push(("total", quantile.total.to_string()));
        }
        Question::Versus(rival) => {
            let contest = solver.contest(pool, &rival)?;
            let outcomes = [("win", contest.win), ("tie", contest.tie), ("lose", contest.lose)];
            answer.heading = format!("{pool} against {rival}");
            answer.figures.extend(outcomes.map(|(name, chance)| (name, chance.format(precision))));
        }
    }
    Ok(answer)
}

fn every_total(form: &Form, pool: &Pool, solver: Solver) -> Result<Answer, Error> {
    let summary = solver.summary(pool)?;
    let rounded = |statistic: &Statistic| statistic.format(form.precision_for(statistic.to_f64()));
    let runs = summary.most_likely.iter().map(|run| match (run.start(), run.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} {} {last}", if last - first > 1 { "to" } else { "or" }),
    });
    let most_likely = match runs.len() {
        ..=4 => runs.collect::<Vec<_>>().join(" or "),
        _ => format!("{} totals", summary.most_likely.iter().cloned().flatten().count()),
    };
    let mut answer = Answer {
        heading: format!("{pool} totals from {} to {}", pool.lowest(), pool.highest()),
        figures: vec![
            ("mean", rounded(&summary.mean)),
            ("standard deviation", rounded(&summary.standard_deviation)),
            ("median", summary.median.to_string()),
            ("most likely", most_likely),
        ],
        ..Answer::default()
    };
    if pool.most_totals() <= MOST_LISTED {
        answer.table = table(form, pool, solver)?;
    } else {
        answer.warnings.push(format!(
            "a table lists up to {} totals, so ask about one total or a range",
            whole(MOST_LISTED as f64)
        ));
    }
    Ok(answer)
}

fn table(form: &Form, pool: &Pool, solver: Solver) -> Result<Vec<Vec<String>>, Error> {
    let all = [
        ("total", Column::Total),
        ("ways", Column::Ways),
        ("probability", Column::Probability),
        ("at least", Column::AtLeast),
    ];
    let shown = all.iter().filter(|(_, column)| *column != Column::Ways || form.shows_counts(pool));
    let (headings, columns): (Vec<_>, Vec<_>) =
        shown.map(|&(heading, column)| (heading.to_owned(), column)).unzip();
    let mut rows = vec![headings];
    let Ok(()) = solver.columns(&columns).table(pool)?.each_row(|row| {
        let cell = |index| {
            let mut text = Vec::new();
            row.write_cell(index, &mut text);
            String::from_utf8_lossy(&text).into_owned()
        };
        rows.push((0..columns.len()).map(cell).collect());
        Ok::<(), Infallible>(())
    });
    Ok(rows)
}

/// Gives `{"drawn": the figure}`, or `{"absent": why there is none}`.
pub(crate) fn chart(form: &Form) -> Result<Value, String> {
    let mut pools = vec![form.pool()?];
    if let Question::Versus(rival) = form.question()? {
        pools.push(rival);
    }
    if pools.iter().any(|pool| pool.most_totals() > MOST_DRAWN) {
        let most = whole(MOST_DRAWN as f64);
        return Ok(json!({ "absent": format!("There is no chart of more than {most} totals.") }));
    }
    // Every method draws the same picture, so the chart takes the quickest.
    let solver = Solver::new().limits(Cost::new(MOST_SECONDS_TO_DRAW, MOST_BYTES));
    let curve = |pool: &Pool| {
        let distribution = solver.distribution(pool)?;
        let points = distribution.iter().map(|(total, chance)| (total, chance.to_f64()));
        Ok((pool.to_string(), points.collect::<Vec<_>>()))
    };
    Ok(match pools.iter().map(curve).collect::<Result<Vec<_>, Error>>() {
        Ok(curves) => {
            let curves: Vec<_> = curves.iter().map(|(name, rows)| (&name[..], &rows[..])).collect();
            json!({ "drawn": distribution_chart(&curves) })
        }
        Err(error) => json!({ "absent": format!("There is no chart, because {error}.") }),
    })
}

/// The library's error, and what on the page would get round it.
fn explain(error: Error, pool: &Pool) -> String {
    let advice = match &error {
        Error::TooCostly(refusal) => {
            let smaller = match (&refusal.smaller_pool, &refusal.smaller_rival) {
                (Some(pool), Some(rival)) => format!("pools up to about {pool} against {rival}"),
                (Some(pool), None) => format!("a pool up to about {pool}"),
                (None, _) => "fewer or smaller dice".to_owned(),
            };
            let options = [
                refusal.default_would_work.then(|| "the default algorithm".to_owned()),
                refusal.floats_would_work.then(|| "floats, with up to 12 digits".to_owned()),
                Some(smaller),
            ];
            let options: Vec<_> = options.into_iter().flatten().collect();
            format!("What would work:\n  - {}", options.join("\n  - "))
        }
        // The library also gives this error for fair dice whose row 32-bit addresses cannot hold.
        Error::NeedsFairDice(name) if 8.0 * pool.most_totals() as f64 > MOST_BYTES => {
            return format!(
                "the {name} algorithm makes the whole table, which would not fit in memory\n\
                 The default algorithm does without one."
            );
        }
        Error::NeedsFairDice(_) => "The default algorithm takes any pool.".to_owned(),
        Error::TooUnevenForFloats => "Leave the numbers on automatic.".to_owned(),
        _ => return error.to_string(),
    };
    format!("{error}\n{advice}")
}
