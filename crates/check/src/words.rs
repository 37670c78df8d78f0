//! A [`Report`] in the words that `dicesum check` prints.

use dicesum_growth::Class;

use crate::options::Options;
use crate::report::{Fault, Report, Stop, Verdict};

/// The verdict, its evidence, the doubling table and the class, with blank lines between them.
pub fn all(report: &Report, options: &Options) -> String {
    let mut parts = vec![verdict(report, options).join("\n")];
    parts.extend(report.fault.as_ref().and_then(evidence));
    // A program that fails early has seldom run for long enough to say anything of its time.
    if report.fault.is_none() || (1..=2).contains(&report.growth.candidates.len()) {
        parts.extend(table(report));
        parts.push(growth(report).join("\n"));
    }
    if options.require_n.is_some() || options.require_growth.is_some() {
        let mark = report.mark(options);
        parts.push(format!("{}. {}", mark.passed.heading(), mark.reason));
    }
    parts.join("\n\n")
}

/// The verdict, its reason, and any remarks, a line each.
pub fn verdict(report: &Report, options: &Options) -> Vec<String> {
    let largest = report.largest_n_checked;
    let mut lines = Vec::new();
    match &report.fault {
        None => {
            lines.push(format!("Correct at every n tried, up to {largest}."));
            lines.extend(why_no_further(report.stop, options));
        }
        Some(fault) => {
            let word = if fault.verdict == Verdict::Wrong { "Wrong" } else { "Error" };
            let before = if largest > 0 { format!(" Right up to {largest}.") } else { "".into() };
            let place =
                if fault.is_from_build { "".into() } else { format!(" at n = {}", fault.n) };
            lines.push(format!("{word}{place}.{before}"));
            lines.push(fault.message.clone());
            lines.extend(fault.cause.iter().map(|cause| format!("Likely cause: {cause}")));
        }
    }
    lines.extend(report.remarks.iter().map(|remark| format!("Remark: {remark}")));
    lines.extend(report.entry.iter().map(|name| format!("The function checked was {name}.")));
    lines
}

/// The class, then the evidence for it, and what would decide it if it is undecided.
pub fn growth(report: &Report) -> Vec<String> {
    let class = match &report.growth.candidates[..] {
        [] | [_] => report.growth.class.to_string(),
        several => format!("inconclusive ({})", range(several)),
    };
    [vec![format!("Growth: {class}.")], report.growth.reasons.clone()].concat()
}

/// Neighbouring `classes`, as `n^2`, `n^2 or n^3`, or `from n to n^3`.
pub fn range(classes: &[Class]) -> String {
    match classes {
        [] => String::new(),
        [only] => only.to_string(),
        [lower, higher] => format!("{lower} or {higher}"),
        [lowest, .., highest] => format!("from {lowest} to {highest}"),
    }
}

fn why_no_further(stop: Stop, options: &Options) -> Option<String> {
    Some(match stop {
        Stop::TimeLimit(n) => {
            let seconds = options.time_limit.as_secs_f64();
            format!("At n = {n} it passed the time limit of {seconds} s.")
        }
        Stop::MemoryLimit(n) => format!("At n = {n} it needed more memory than it could have."),
        Stop::OutputSize => "A larger answer would be too long to read.".into(),
        Stop::TotalTime => "The check ran out of time. --max-n goes further.".into(),
        Stop::Settled => "That was enough to judge its growth. --max-n goes further.".into(),
        Stop::Fault | Stop::MaxN => return None,
    })
}

/// The program's own words, or its compiler's.
fn evidence(fault: &Fault) -> Option<String> {
    let mut lines = Vec::from_iter(fault.line.iter().map(|line| format!("The line:\n  | {line}")));
    if !fault.error_output.is_empty() {
        lines.push("From its error output:".into());
        lines.extend(fault.error_output.iter().map(|line| format!("  | {line}")));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// Each time, what is left of it without the start-up, and the ratio of that to the row above.
fn table(report: &Report) -> Option<String> {
    // The ratio of an exponential is steady for equal steps, and that of a power for equal factors.
    let is_exponential = report.growth.class == Class::Exponential;
    let mut rows: Vec<(usize, f64)> = Vec::new();
    for &(n, seconds) in report.growth.timings.iter().rev() {
        if rows.last().is_none_or(|above| is_exponential || 19 * n <= 10 * above.0) {
            rows.push((n, seconds));
        }
    }
    rows.reverse();

    let work = |n| report.growth.work.iter().find(|point| point.0 == n).map(|point| point.1);
    let milliseconds = |seconds: f64| format!("{:.2}", seconds * 1e3);
    let row = |(index, &(n, seconds)): (usize, &(usize, f64))| {
        let before = index.checked_sub(1).and_then(|index| work(rows[index].0));
        let ratio = work(n).zip(before).map(|(now, before)| format!("{:.1}", now / before));
        let [work, ratio] = [work(n).map(milliseconds), ratio].map(|it| it.unwrap_or("-".into()));
        format!("\n{n:>8} {:>11} {work:>15} {ratio:>7}", milliseconds(seconds))
    };
    let header = format!("{:>8} {:>11} {:>15} {:>7}", "n", "time (ms)", "less start-up", "ratio");
    (rows.len() > 1).then(|| header + &rows.iter().enumerate().map(row).collect::<String>())
}
