//! A [`Report`] in the words that `dicesum check` prints.

use dicesum_growth::Class;

use crate::mark::Mark;
use crate::options::Options;
use crate::read::text;
use crate::report::{Fault, Report, Stage, Stop, Verdict};

impl Report {
    /// The file and the function that were checked, to tell this version from others.
    pub fn title(&self) -> String {
        let names = self.file.iter().chain(&self.entry).map(|name| text::excerpt(name));
        Vec::from_iter(names).join(", ")
    }
}

/// [`all`] of each of a student's versions, and their mark together.
pub fn versions(reports: &[Report], options: &Options) -> String {
    if let [only] = reports {
        return all(only, options);
    }
    let each = reports.iter().map(|it| format!("== {} ==\n{}", it.title(), all(it, options)));
    let mark = Mark::of(reports, options);
    let together =
        format!("== All {} versions ==\n{}. {}", reports.len(), mark.passed.heading(), mark.reason);
    Vec::from_iter(each.chain(options.requires_something().then_some(together))).join("\n\n")
}

/// The verdict, its evidence, the doubling table and the class, with blank lines between them.
pub fn all(report: &Report, options: &Options) -> String {
    let mut parts = vec![verdict(report, options).join("\n")];
    parts.extend(report.fault.as_ref().and_then(evidence));
    // A program that fails early has seldom run for long enough to say anything of its time.
    if report.fault.is_none() || (1..=2).contains(&report.growth.candidates.len()) {
        parts.extend(table(report));
        parts.push(growth(report).join("\n"));
    }
    if options.requires_something() {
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
            lines.extend(sizes_tried(&report.tried));
            lines.extend(why_no_further(report.stop, options));
        }
        Some(fault) => {
            let word = if fault.verdict() == Verdict::Wrong { "Wrong" } else { "Error" };
            let before = if largest > 0 { format!(" Right up to {largest}.") } else { "".into() };
            let has_no_n = largest == 0
                && matches!(
                    fault.stage,
                    Stage::Entry | Stage::Driver | Stage::Machine | Stage::Build
                );
            let place = if has_no_n { "".into() } else { format!(" at n = {}", fault.n) };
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
    let next = next_idea(report.growth.class).filter(|_| report.fault.is_none());
    let next = Vec::from_iter(next.map(|idea| format!("To go faster: {idea}")));
    [vec![format!("Growth: {class}.")], report.growth.reasons.clone(), next].concat()
}

/// The step of the course that improves on a solution in `class`.
fn next_idea(class: Class) -> Option<&'static str> {
    Some(match class {
        Class::Exponential => {
            "many rolls lead to the same question, so answer each only once. See the lesson `memo`."
        }
        Class::Cubic | Class::Quartic => {
            "make each row once, from the row before, for all totals. See the lesson `rolling`."
        }
        Class::Quadratic => {
            "skip the rows for fewer dice altogether. See the lessons `fft` and `recurrence`."
        }
        _ => return None,
    })
}

/// The sizes that were `tried`, unless that is all of them.
fn sizes_tried(tried: &[usize]) -> Option<String> {
    let unbroken = tried.iter().zip(1..).take_while(|&(&n, place)| n == place).count();
    let rest = Vec::from_iter(tried[unbroken..].iter().map(usize::to_string)).join(", ");
    (!rest.is_empty()).then(|| format!("Tried: every n up to {unbroken}, then {rest}."))
}

/// Neighbouring `classes`, as `n^2`, `n^2 or n^3`, or `from n to n^3`.
pub fn range(classes: &[Class]) -> String {
    match classes {
        [] => String::new(),
        [only] => only.to_string(),
        [Class::Quartic, Class::Exponential] => format!("{} or higher", Class::Quartic),
        [lower, higher] => format!("{lower} or {higher}"),
        [lowest, .., highest] => format!("from {lowest} to {highest}"),
    }
}

fn why_no_further(stop: Stop, options: &Options) -> Option<String> {
    let max_n = options.labels.max_n;
    Some(match stop {
        Stop::TimeLimit(n) => {
            let seconds = options.time_limit.as_secs_f64();
            format!("At n = {n} it passed the time limit of {seconds} s.")
        }
        Stop::MemoryLimit(n) => format!("At n = {n} it needed more memory than it could have."),
        Stop::OutputSize => "A larger answer would be too long to read.".into(),
        Stop::TotalTime => format!("The check ran out of time. {max_n} goes further."),
        Stop::Settled => format!("That was enough to judge its growth. {max_n} goes further."),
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
    let is_step = |from: usize, to: usize| match is_exponential {
        true => to == from + 1,
        // The sizes are rounded, so 45 and 91 count as a doubling.
        false => to.abs_diff(2 * from) <= usize::from(from > 10),
    };
    let timings = &report.growth.timings;
    let mut rows: Vec<(usize, f64)> = Vec::new();
    for &(n, seconds) in timings.iter().rev() {
        if rows.last().is_none_or(|above| is_exponential || 19 * n <= 10 * above.0) {
            rows.push((n, seconds));
        }
    }
    rows.reverse();

    let work = |n| report.growth.work.iter().find(|point| point.0 == n).map(|point| point.1);
    let milliseconds = |seconds: f64| format!("{:.2}", seconds * 1e3);
    let row = |(index, &(n, seconds)): (usize, &(usize, f64))| {
        let before = index.checked_sub(1).map(|index| rows[index].0);
        let before = before.filter(|&from| is_step(from, n)).and_then(work);
        let ratio = work(n).zip(before).map(|(now, before)| format!("{:.1}", now / before));
        let [work, ratio] = [work(n).map(milliseconds), ratio].map(|it| it.unwrap_or("-".into()));
        format!("\n{n:>8} {:>11} {work:>15} {ratio:>7}", milliseconds(seconds))
    };
    let header = format!("{:>8} {:>11} {:>15} {:>7}", "n", "time (ms)", "less start-up", "ratio");
    (rows.len() > 1).then(|| header + &rows.iter().enumerate().map(row).collect::<String>())
}
