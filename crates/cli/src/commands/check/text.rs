//! The verdict, for people.

use dicesum_check::{Fault, Options, Report, Stop, Verdict};
use dicesum_growth::{Class, Curve, Growth, Law};

pub(super) fn all(report: &Report, options: &Options) -> String {
    let mut parts = vec![verdict(report, options).join("\n")];
    parts.extend(report.fault.as_ref().and_then(evidence));
    // A program that fails early has seldom run for long enough to say anything of its time.
    if report.fault.is_none() || (1..=2).contains(&report.growth.candidates.len()) {
        parts.extend(table(&report.growth));
        parts.push(growth(&report.growth).join("\n"));
    }
    parts.join("\n\n")
}

/// The verdict, its reason, and any remarks.
pub(super) fn verdict(report: &Report, options: &Options) -> Vec<String> {
    let largest = report.largest_n_checked;
    let mut lines = Vec::new();
    match &report.fault {
        None => {
            lines.push(format!("Correct at every n tried, up to {largest}."));
            lines.extend(match report.stop {
                Stop::TimeLimit(n) => Some(format!(
                    "At n = {n} it passed the time limit of {} s.",
                    options.time_limit.as_secs_f64()
                )),
                Stop::OutputSize => Some("A larger answer would be too long to read.".into()),
                Stop::TotalTime => Some("The check ran out of time. --max-n goes further.".into()),
                _ => None,
            });
        }
        Some(fault) => {
            let word = if fault.verdict == Verdict::Wrong { "Wrong" } else { "Error" };
            let before = if largest > 0 { format!(" Right up to {largest}.") } else { "".into() };
            lines.push(format!("{word} at n = {}.{before}", fault.n));
            lines.push(fault.message.clone());
            lines.extend(fault.cause.iter().map(|cause| format!("Likely cause: {cause}")));
        }
    }
    lines.extend(report.remarks.iter().map(|remark| format!("Remark: {remark}")));
    lines
}

/// The program's own words.
fn evidence(fault: &Fault) -> Option<String> {
    let mut lines = Vec::from_iter(fault.line.iter().map(|line| format!("The line:\n  | {line}")));
    if !fault.error_output.is_empty() {
        lines.push("The end of its error output:".into());
        lines.extend(fault.error_output.iter().map(|line| format!("  | {line}")));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// Each time, what is left of it without the start-up, and the ratio of that to the row above.
fn table(growth: &Growth) -> Option<String> {
    let first = growth.table.first()?;
    let start_up = growth.curve.map(|curve| curve.overhead);
    // Until the work is a fair share of the time, subtracting leaves only noise.
    let work =
        |time: f64| start_up.map(|start_up| time - start_up).filter(|work| *work > time / 5.0);
    let row = |n: f64, time: f64, time_before: Option<f64>| {
        let ratio = time_before.and_then(work).zip(work(time)).map(|(before, now)| now / before);
        let ratio = ratio.map_or("-".into(), |ratio| format!("{ratio:.1}"));
        let work = work(time).map_or("-".into(), milliseconds);
        format!("{n:>8} {:>11} {work:>15} {ratio:>7}", milliseconds(time))
    };
    let header = format!("{:>8} {:>11} {:>15} {:>7}", "n", "time (ms)", "less start-up", "ratio");
    let rows = growth.table.iter().map(|step| row(step.n, step.value, Some(step.from_value)));
    let lines = [header, row(first.from_n, first.from_value, None)].into_iter().chain(rows);
    Some(lines.collect::<Vec<_>>().join("\n"))
}

/// The class, and the fit behind it.
pub(super) fn growth(growth: &Growth) -> Vec<String> {
    let Some(curve) = &growth.curve else {
        let reason = match growth.class {
            Class::Inconclusive => "Too few runs took much longer than start-up.",
            _ => "No power of n would pass the time limit so soon after these times.",
        };
        return vec![format!("Growth: {}.", growth.class), reason.into()];
    };
    let class = match growth.class {
        Class::Inconclusive => {
            let names: Vec<&str> = growth.candidates.iter().map(|class| class.name()).collect();
            format!("inconclusive ({})", names.join(" or "))
        }
        class => class.to_string(),
    };
    vec![format!("Growth: {class}."), fit(curve)]
}

fn fit(curve: &Curve) -> String {
    let Curve { rate, low, high, from_n, to_n, .. } = curve;
    let law = match curve.law {
        Law::Power => format!("n^{rate:.2}"),
        Law::Exponential => format!("{rate:.2}^n"),
    };
    format!(
        "From n = {from_n} to {to_n} the time fits {law} ({low:.2} to {high:.2}), plus {} ms to \
         start.",
        milliseconds(curve.overhead)
    )
}

fn milliseconds(seconds: f64) -> String {
    format!("{:.1}", seconds * 1e3)
}
