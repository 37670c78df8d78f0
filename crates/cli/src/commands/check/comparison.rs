//! `--report`: the solution's times beside those of the built-in algorithms.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use dicesum::registry::{self, Algorithm, Class, Dice, Numbers};
use dicesum_check::{Growth, Options, Report, words};
use dicesum_report::{Comparison, Curve, write_comparison};

use crate::failure::Failure;

/// A built-in algorithm is timed while one run is forecast to need no more than this.
const MOST_SECONDS: f64 = 0.05;
const MOST_BYTES: f64 = 100e6;

/// Fewer points than this show no slope.
const FEWEST_POINTS: usize = 2;

/// Writes the page into `folder`, and returns its path.
pub(super) fn write(
    folder: &Path,
    title: &str,
    reports: &[Report],
    options: &Options,
) -> Result<PathBuf, Failure> {
    // A little past the solution's end shows where each curve is heading.
    let sizes = reports.iter().flat_map(|report| &report.growth.timings).map(|&(n, _)| n);
    let largest = 4 * sizes.fold(64, usize::max);
    let built_in = || registry::algorithms().iter().filter(|it| it.variant_of.is_none());
    let mut curves: Vec<Curve> =
        built_in().map(|algorithm| time(algorithm, options.faces, largest)).collect();
    let mut verdict = Vec::new();
    for report in reports {
        let label = if reports.len() > 1 { report.title() } else { "your solution".into() };
        verdict.extend((reports.len() > 1).then(|| format!("{label}:")));
        verdict.extend(words::verdict(report, options));
        verdict.push(words::growth(report).join(" "));

        // What is left of a short run, without its start-up, may be only warm-up and noise.
        let Growth { work, warm_up, candidates, .. } = &report.growth;
        let clear = work.iter().rposition(|point| point.1 <= 2.0 * warm_up).map_or(0, |at| at + 1);
        if work.len() - clear < FEWEST_POINTS {
            verdict.push("Its runs were too short, beside its start-up, to draw a line.".into());
            continue;
        }
        let points = work[clear..].iter().map(|&(n, seconds)| (n as f64, seconds)).collect();
        curves.push(Curve { label, points, highlighted: true });
        let matching = built_in().filter(|algorithm| candidates.contains(&class(algorithm)));
        let names = Vec::from_iter(matching.map(|algorithm| algorithm.name)).join(", ");
        verdict.extend(match candidates.len() {
            1 | 2 if names.is_empty() => Some("No built-in algorithm grows like that.".into()),
            1 => Some(format!("The built-in algorithms of the same class are: {names}.")),
            2 => Some(format!("The built-in algorithms of those classes are: {names}.")),
            _ => None,
        });
        let printing = if report.entry.is_some() { "" } else { " It still includes its printing." };
        verdict.push(format!("Its line has its start-up taken off, and begins where the work outweighs that.{printing}"));
    }
    verdict.push(format!(
        "Every time is for dice of {} faces. The built-in algorithms were timed just now, in floats.",
        options.faces
    ));
    curves.retain(|curve| !curve.points.is_empty());
    let comparison = Comparison { title, verdict: &verdict, curves: &curves };
    write_comparison(folder, &comparison).map_err(Failure::runtime)
}

fn class(algorithm: &Algorithm) -> Class {
    algorithm.complexity(Numbers::Float).class
}

/// The fastest of three runs at each of some sizes up to `largest`.
fn time(algorithm: &Algorithm, faces: usize, largest: usize) -> Curve {
    let is_brief = |&dice: &Dice| {
        let cost = algorithm.cost(dice, Numbers::Float);
        dice.count() <= largest && cost.seconds <= MOST_SECONDS && cost.bytes <= MOST_BYTES
    };
    let seconds = |dice| {
        let start = Instant::now();
        black_box(algorithm.float(black_box(dice)));
        start.elapsed().as_secs_f64()
    };
    let fastest = |dice| (0..3).map(|_| seconds(dice)).fold(f64::INFINITY, f64::min);
    let sizes = std::iter::successors(Some(1), |n| Some(n + 1 + n / 4));
    let dice = sizes.map_while(|n| Dice::new(n, faces).ok()).take_while(is_brief);
    let points = dice.map(|dice| (dice.count() as f64, fastest(dice))).collect();
    Curve {
        label: format!("{} ({})", algorithm.name, class(algorithm)),
        points,
        highlighted: false,
    }
}
