//! The verdict, for a grading script. Every key is always present.

use dicesum_check::{Mark, Options, Report, Stop, words, worst};
use dicesum_growth::Law;
use serde_json::{Value, json};

/// The worst of `reports`, with the mark and the text of them all, and each under `versions`.
pub(super) fn object(reports: &[Report], options: &Options) -> Value {
    let (mut object, mark) =
        (version(worst(reports, options), options), Mark::of(reports, options));
    object["passed"] = mark.passed.name().into();
    object["reason"] = mark.reason.into();
    object["text"] = words::versions(reports, options).into();
    object["versions"] = reports.iter().map(|report| version(report, options)).collect();
    object
}

fn version(report: &Report, options: &Options) -> Value {
    let fit = report.growth.fit.map(|fit| {
        json!({
            "law": if fit.law == Law::Power { "power" } else { "exponential" },
            "rate": fit.rate,
            "low": fit.range.0,
            "high": fit.range.1,
            "from_n": fit.sizes.0,
            "to_n": fit.sizes.1,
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
        "first_wrong_n": report.first_wrong_n(),
        "largest_n_checked": report.largest_n_checked,
        "tried": report.tried,
        "growth": report.growth.class.name(),
        "growth_candidates": Vec::from_iter(report.growth.candidates.iter().map(|it| it.name())),
        "faces": options.faces,
        "fault": report.fault,
        "fit": fit,
        "remarks": report.remarks,
        "stopped_by": stopped_by,
        "timings": Vec::from_iter(timings),
    })
}
