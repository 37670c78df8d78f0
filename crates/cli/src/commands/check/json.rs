//! The verdict, for a grading script. Every key is always present.

use dicesum_check::{Options, Report, Stop, Verdict, words};
use dicesum_growth::Law;
use serde_json::{Value, json};

pub(super) fn object(report: &Report, options: &Options) -> Value {
    let wrong = report.fault.as_ref().filter(|fault| fault.verdict == Verdict::Wrong);
    let fault = report.fault.as_ref().map(|fault| {
        let mismatch = fault.mismatch.as_ref();
        json!({
            "n": fault.n,
            "message": fault.message,
            "total": mismatch.map(|mismatch| mismatch.total),
            "expected": mismatch.map(|mismatch| &mismatch.expected),
            "printed": mismatch.map(|mismatch| &mismatch.printed),
            "cause": fault.cause,
            "line": fault.line,
            "error_output": fault.error_output,
        })
    });
    let fit = report.growth.fit.map(|fit| {
        json!({
            "law": if fit.law == Law::Power { "power" } else { "exponential" },
            "rate": fit.rate,
            "low": fit.range.0,
            "high": fit.range.1,
            "from_n": fit.from.0,
            "to_n": fit.to.0,
            "start_up_seconds": report.growth.start_up,
        })
    });
    let stopped_by = match report.stop {
        Stop::Fault => "fault",
        Stop::MaxN => "max-n",
        Stop::TimeLimit(_) => "time-limit",
        Stop::OutputSize => "output-size",
        Stop::MemoryLimit(_) => "memory-limit",
        Stop::TotalTime => "total-time",
        Stop::Settled => "settled",
    };
    let timings =
        report.growth.timings.iter().map(|(n, seconds)| json!({ "n": n, "seconds": seconds }));
    let mark = report.mark(options);
    json!({
        "passed": mark.passed.name(),
        "reason": mark.reason,
        "entry": report.entry,
        "text": words::all(report, options),
        "verdict": report.verdict().name(),
        "first_wrong_n": wrong.map(|fault| fault.n),
        "largest_n_checked": report.largest_n_checked,
        "growth": report.growth.class.name(),
        "growth_candidates": Vec::from_iter(report.growth.candidates.iter().map(|it| it.name())),
        "faces": options.faces,
        "fault": fault,
        "fit": fit,
        "remarks": report.remarks,
        "stopped_by": stopped_by,
        "timings": Vec::from_iter(timings),
    })
}
