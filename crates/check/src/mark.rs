//! Whether a solution meets what was required of it.

use dicesum_growth::Class;
use serde::{Deserialize, Serialize};

use crate::options::Options;
use crate::report::{Fault, Report, Stage, Stop};

/// A solution that is forecast to need this many time limits would miss on any machine.
const HOPELESS: f64 = 100.0;

/// Whether a solution earns its mark. The worst of several compares greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Passed {
    /// It meets every requirement.
    Yes,
    /// The evidence cannot decide, so a person must.
    Review,
    /// It fails a requirement.
    No,
}

impl Passed {
    /// `yes`, `review` or `no`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Yes => "yes",
            Self::Review => "review",
            Self::No => "no",
        }
    }

    /// `Passed`, `For review` or `Not passed`.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Yes => "Passed",
            Self::Review => "For review",
            Self::No => "Not passed",
        }
    }
}

/// A decision and its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// The decision.
    pub passed: Passed,
    /// The kind of reason, in words that are the same for every student who has it.
    pub topic: &'static str,
    /// The reason, as sentences.
    pub reason: String,
}

impl Mark {
    fn new(passed: Passed, topic: &'static str, reason: impl Into<String>) -> Self {
        Self { passed, topic, reason: reason.into() }
    }

    fn yes() -> Self {
        Self::new(Passed::Yes, "", "It meets every requirement.")
    }

    /// The mark for all of one student's `reports`, of which there must be at least one.
    pub fn of(reports: &[Report], options: &Options) -> Self {
        let mark = worst(reports, options).mark(options);
        if reports.iter().all(|report| report.mark(options).passed == mark.passed) {
            return mark;
        }
        let each = reports.iter().map(|report| {
            format!("{}: {}", report.title(), report.mark(options).passed.heading().to_lowercase())
        });
        let each = Vec::from_iter(each).join("; ");
        let reason = format!("Its versions get different marks ({each}). Decide which counts.");
        Self::new(Passed::Review, "Its versions get different marks.", reason)
    }
}

/// The one of `reports`, which must not be empty, that has the worst mark. Of equals, the last.
pub fn worst<'a>(reports: &'a [Report], options: &Options) -> &'a Report {
    let badness = |report: &&Report| (report.mark(options).passed, report.fault.is_some());
    reports.iter().max_by_key(badness).expect("there is a report")
}

impl Report {
    /// Whether it is correct, and meets what the `options` of its check require.
    pub fn mark(&self, options: &Options) -> Mark {
        let marks = [
            self.fault.as_ref().map(|fault| self.mark_fault(fault, options)),
            options.require_n.filter(|_| self.fault.is_none()).map(|n| self.mark_reach(n, options)),
            options.require_growth.map(|class| self.mark_growth(class)),
            self.handout.map(|name| {
                let reason = format!(
                    "It is a copy of the lab's {name}, or imports one. Ask for their own work."
                );
                Mark::new(Passed::Review, "It is a copy of a handout.", reason)
            }),
        ];
        // Of equally bad marks, the first gives the reason.
        let worst = marks.into_iter().flatten().rev().max_by_key(|mark| mark.passed);
        worst.unwrap_or_else(Mark::yes)
    }

    fn mark_fault(&self, fault: &Fault, options: &Options) -> Mark {
        let n = fault.n;
        if let Some(required) = options.require_n.filter(|&it| self.largest_n_checked >= it) {
            // A crash past the required n is allowed: a stack or an array may be sized for that n.
            if fault.stage != Stage::Answer {
                return Mark::yes();
            }
            let reason =
                format!("It is right up to n = {required}, as required, but wrong at {n}.");
            return Mark::new(Passed::Review, "It is wrong only past the required n.", reason);
        }
        let review =
            |topic, advice: &str| Mark::new(Passed::Review, topic, format!("{topic} {advice}"));
        let no = |topic, reason: String| Mark::new(Passed::No, topic, reason);
        match fault.stage {
            Stage::Entry => review(
                "The solution was not found.",
                &format!(
                    "Read it, and if a function takes n, name that with {}.",
                    options.labels.entry
                ),
            ),
            Stage::Driver => review("It could not be called.", "Build it and run it by hand."),
            Stage::Machine => review(
                "It needs something that it does not have here.",
                "Read it, and if it is harmless, run it where it has that.",
            ),
            Stage::Output => review("Its output could not be judged.", "Run it, and read that."),
            Stage::Build => no("It does not compile.", "It cannot be run.".into()),
            Stage::Run => no("It gives no answer.", format!("It gives no answer at n = {n}.")),
            Stage::Answer => no("It is wrong.", format!("It is wrong at n = {n}.")),
        }
    }

    fn mark_reach(&self, required: usize, options: &Options) -> Mark {
        let largest = self.largest_n_checked;
        let short = format!("It must be shown right up to n = {required}, and reached {largest}");
        // The least time it could need at that n, if it grows as its lowest open class does.
        let forecast =
            self.growth.work.last().zip(self.growth.candidates.first()).map(|(last, class)| {
                let (n, required) = (last.0 as f64, required as f64);
                last.1
                    * class
                        .power()
                        .map_or((required - n).exp2(), |power| (required / n).powi(power))
            });
        let hopeless = HOPELESS * options.time_limit.as_secs_f64();
        let longer = format!(". A longer {} may get it there.", options.labels.time_limit);
        let (passed, why) = match self.stop {
            _ if largest >= required => return Mark::yes(),
            _ if forecast.is_some_and(|seconds| seconds > hopeless) => {
                (Passed::No, ": it is far too slow.")
            }
            Stop::TimeLimit(n) if n <= required => (Passed::Review, &*longer),
            Stop::MemoryLimit(n) if n <= required => {
                (Passed::Review, ". More memory may get it there.")
            }
            _ => (Passed::Review, ": past that, its output could not be judged."),
        };
        Mark::new(passed, "It does not reach the required n.", format!("{short}{why}"))
    }

    fn mark_growth(&self, required: Class) -> Mark {
        let candidates = &self.growth.candidates;
        let must = format!("Its growth must be {required} or lower");
        if candidates.last().is_some_and(|&highest| highest <= required) {
            Mark::yes()
        } else if candidates.first().is_some_and(|&lowest| lowest > required) {
            Mark::new(Passed::No, "It grows too fast.", format!("{must}, and is higher."))
        } else {
            let reason = format!("{must}, and the times do not decide that. Count its operations.");
            Mark::new(Passed::Review, "Its growth is undecided.", reason)
        }
    }
}
