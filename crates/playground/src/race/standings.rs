//! From the times so far to the chart, the classes, the doubling tables and the CSV.

use dicesum::registry::{self, Algorithm, Class, Numbers};
use dicesum_check::{Report, words};
use dicesum_growth::{Law, Reading, table, trend};
use dicesum_report::embedded::{Style, Timed, race_chart, seconds, whole};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::plan::{FEWEST_ROUNDS, Point, Series};
use crate::algorithm_named;

/// How many ratios stand beside a class.
const LAST_RATIOS: usize = 3;

/// The speed of an idle machine drifts by about this factor. More is the sign of other work.
const MOST_DELAY: f64 = 4.0 / 3.0;

#[derive(Deserialize)]
pub(crate) struct Times {
    numbers: Numbers,
    faces: usize,
    series: Vec<Series>,
    own: Option<Own>,
}

/// The reader's solution, with the class that its check gave it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Own {
    faces: usize,
    fails_at: Option<usize>,
    points: Vec<(f64, f64)>,
    class: String,
    fit: Option<String>,
    is_stepwise: bool,
}

/// One line of the chart, and what the tables say of it.
#[derive(Serialize)]
struct Line {
    label: String,
    colour: String,
    class: String,
    /// The fitted exponent or base.
    fit: Option<String>,
    theory: String,
    /// Whether the times rule out the class that theory gives.
    differs: bool,
    is_noisy: bool,
    /// What to say under its name.
    note: Option<String>,
    ratios: String,
    /// Whether the rows are one die apart, rather than doubling.
    is_stepwise: bool,
    /// The dice, the time, and its ratio to the time above.
    rows: Vec<[String; 3]>,
    #[serde(skip)]
    style: Style,
    #[serde(skip)]
    points: Vec<(f64, f64)>,
}

impl Own {
    pub(crate) fn of(report: &Report, faces: usize) -> Option<Self> {
        let curve = report.growth.fit.filter(|_| report.growth.class != Class::Inconclusive);
        (!report.growth.work.is_empty()).then(|| Self {
            faces,
            fails_at: report.fault.as_ref().map(|fault| fault.n),
            points: report.growth.work.iter().map(|&(n, seconds)| (n as f64, seconds)).collect(),
            class: either(&report.growth.candidates),
            fit: curve.map(|curve| fitted(curve.law, curve.rate)),
            is_stepwise: report.growth.class == Class::Exponential,
        })
    }
}

/// The colour and marker that the report gives this algorithm.
pub(crate) fn style_of(algorithm: &Algorithm) -> Style {
    let place = |name, variant_of| {
        let siblings = registry::algorithms().iter().filter(|it| it.variant_of == variant_of);
        siblings.take_while(|sibling| sibling.name != name).count()
    };
    match algorithm.variant_of {
        None => Style::nth(place(algorithm.name, None)),
        Some(lesson) => Style::beside(place(lesson, None), place(algorithm.name, Some(lesson))),
    }
}

pub(crate) fn standings(times: &Times) -> Result<Value, String> {
    let Times { numbers, faces, .. } = *times;
    let begun = times.series.iter().filter(|series| !series.points.is_empty());
    let mut lines = begun.map(|series| built_in(series, numbers)).collect::<Result<Vec<_>, _>>()?;
    let title = match numbers {
        _ if lines.is_empty() => format!("Time on this device, d{faces}"),
        Numbers::Float => format!("Time on this device, d{faces} in floats"),
        Numbers::Exact => format!("Time on this device, d{faces} in exact integers"),
    };
    lines.extend(times.own.iter().filter(|own| own.faces == faces).map(|own| Line {
        class: own.class.clone(),
        fit: own.fit.clone(),
        note: own.fails_at.map(|n| format!("fails at {n}")),
        ..Line::new("yours", Style::STUDENT, own.points.clone(), own.is_stepwise)
    }));
    let timed: Vec<_> = lines
        .iter()
        .map(|line| Timed { label: &line.label, style: line.style, points: &line.points })
        .collect();
    let (chart, csv) = (race_chart(&title, &timed), csv(&lines, numbers, faces));
    Ok(json!({ "chart": chart, "lines": lines, "csv": csv }))
}

fn built_in(series: &Series, numbers: Numbers) -> Result<Line, String> {
    let algorithm = algorithm_named(&series.algorithm)?;
    let theory = algorithm.complexity(numbers).class;
    let points = series.points.iter().map(|point| (point.n as f64, point.seconds())).collect();
    let mut line =
        Line::new(algorithm.name, style_of(algorithm), points, theory == Class::Exponential);
    line.theory = either(&[theory]);
    if series.points.iter().any(|point| point.samples.len() < FEWEST_ROUNDS) {
        line.class = "not yet".to_owned();
    } else if is_noisy(series) {
        (line.class, line.is_noisy) = ("too noisy".to_owned(), true);
    } else {
        let trend = trend(series.points.iter().map(Point::reading));
        line.class = either(trend.as_ref().map_or(&[], |trend| &trend.candidates));
        line.fit = trend.as_ref().map(|trend| fitted(trend.law, trend.rate));
        line.differs = trend.is_some_and(|trend| !trend.candidates.contains(&theory));
    }
    Ok(line)
}

/// Whether most of its points have a median well above their fastest sample. The device was then
/// doing other work, which can bend a curve into another class.
fn is_noisy(series: &Series) -> bool {
    let is_delayed = |point: &&Point| point.seconds() > MOST_DELAY * point.least();
    2 * series.points.iter().filter(is_delayed).count() > series.points.len()
}

impl Line {
    fn new(label: &str, style: Style, points: Vec<(f64, f64)>, is_stepwise: bool) -> Self {
        let law = if is_stepwise { Law::Exponential } else { Law::Power };
        let steps = table(points.iter().copied(), law);
        let ratios: Vec<_> = steps.iter().map(|step| format!("{:.1}", step.ratio())).collect();
        let first =
            steps.first().map(|step| [whole(step.from_n), seconds(step.from_value), "".into()]);
        let later = steps.iter().zip(&ratios);
        let later = later.map(|(step, ratio)| [whole(step.n), seconds(step.value), ratio.clone()]);
        Self {
            label: label.to_owned(),
            colour: style.css(),
            class: String::new(),
            is_noisy: false,
            note: None,
            fit: None,
            theory: String::new(),
            differs: false,
            ratios: ratios[ratios.len().saturating_sub(LAST_RATIOS)..].join(", "),
            is_stepwise,
            rows: first.into_iter().chain(later).collect(),
            style,
            points,
        }
    }
}

impl Point {
    fn reading(&self) -> Reading {
        Reading::timed(self.n as f64, self.seconds(), self.least())
    }

    fn least(&self) -> f64 {
        self.samples.iter().copied().fold(self.seconds(), f64::min)
    }

    /// The median of its rounds, or its first time until there has been one.
    fn seconds(&self) -> f64 {
        let mut samples = self.samples.clone();
        samples.sort_by(f64::total_cmp);
        // Of two middle samples this takes the lower, since a disturbance only ever adds time.
        samples.get(samples.len().saturating_sub(1) / 2).copied().unwrap_or(self.first)
    }
}

/// The classes that remain, in words.
fn either(classes: &[Class]) -> String {
    match classes {
        [_] | [_, _] => {
            words::range(classes).replace("^2", "²").replace("^3", "³").replace("^4", "⁴")
        }
        _ => "undecided".to_owned(),
    }
}

fn fitted(law: Law, rate: f64) -> String {
    match law {
        Law::Power => format!("slope {rate:.2}"),
        Law::Exponential => format!("base {rate:.1}"),
    }
}

fn csv(lines: &[Line], numbers: Numbers, faces: usize) -> String {
    let mut text = "algorithm,numbers,faces,dice,seconds\n".to_owned();
    for Line { label, style, points, .. } in lines {
        // No label has a comma or a quote, and none is the reader's text.
        let numbers = if *style == Style::STUDENT { "" } else { numbers.name() };
        text.extend(
            points.iter().map(|(n, time)| format!("{label},{numbers},{faces},{n},{time:.4e}\n")),
        );
    }
    text
}
