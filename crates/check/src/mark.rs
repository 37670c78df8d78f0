//! Whether a solution meets what was required of it.

use dicesum_growth::Class;

use crate::options::Options;
use crate::report::{Fault, Report, Stop, Verdict};

/// A solution that is forecast to need this many time limits would miss on any machine.
const HOPELESS: f64 = 100.0;

/// Whether a solution earns its mark. The worst of several compares greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// The reason, as a sentence.
    pub reason: String,
}

impl Mark {
    fn new(passed: Passed, reason: impl Into<String>) -> Self {
        Self { passed, reason: reason.into() }
    }
}

impl Report {
    /// Whether it is correct, and meets what the `options` of its check require.
    pub fn mark(&self, options: &Options) -> Mark {
        let marks = [
            self.fault.as_ref().map(|fault| self.mark_fault(fault, options)),
            options.require_n.filter(|_| self.fault.is_none()).map(|n| self.mark_reach(n, options)),
            options.require_growth.map(|class| self.mark_growth(class)),
        ];
        // Of equally bad marks, the first gives the reason.
        let worst = marks.into_iter().flatten().rev().max_by_key(|mark| mark.passed);
        let passed = || Mark::new(Passed::Yes, "It meets every requirement.");
        worst.filter(|mark| mark.passed != Passed::Yes).unwrap_or_else(passed)
    }

    fn mark_fault(&self, fault: &Fault, options: &Options) -> Mark {
        let n = fault.n;
        match (
            options.require_n.filter(|&required| self.largest_n_checked >= required),
            fault.verdict,
        ) {
            // A crash past the required n is allowed: a stack or an array may be sized for that n.
            (Some(_), Verdict::Error) => Mark::new(Passed::Yes, ""),
            (Some(required), _) => Mark::new(
                Passed::Review,
                format!("It is right up to n = {required}, as required, but wrong at {n}."),
            ),
            _ if fault.is_doubtful => Mark::new(Passed::Review, "It could not be judged."),
            _ if fault.is_from_build => Mark::new(Passed::No, "It cannot be run."),
            (_, Verdict::Wrong) => Mark::new(Passed::No, format!("It is wrong at n = {n}.")),
            _ => Mark::new(Passed::No, format!("It gives no answer at n = {n}.")),
        }
    }

    fn mark_reach(&self, required: usize, options: &Options) -> Mark {
        let largest = self.largest_n_checked;
        let short = format!("It must be shown right up to n = {required}, and reached {largest}");
        // Its least possible time at that n: its last time, grown by the lowest candidate class.
        let forecast =
            self.growth.work.last().zip(self.growth.candidates.first()).map(|(last, class)| {
                let (n, required) = (last.0 as f64, required as f64);
                last.1
                    * class
                        .power()
                        .map_or((required - n).exp2(), |power| (required / n).powi(power))
            });
        let hopeless = HOPELESS * options.time_limit.as_secs_f64();
        let (passed, why) = match self.stop {
            _ if largest >= required => (Passed::Yes, ""),
            _ if forecast.is_some_and(|seconds| seconds > hopeless) => {
                (Passed::No, ": it is far too slow.")
            }
            Stop::TimeLimit(n) if n <= required => {
                (Passed::Review, ". A longer --time-limit may get it there.")
            }
            Stop::MemoryLimit(n) if n <= required => {
                (Passed::Review, ". More memory may get it there.")
            }
            _ => (Passed::Review, ": past that, its output could not be judged."),
        };
        Mark::new(passed, format!("{short}{why}"))
    }

    fn mark_growth(&self, required: Class) -> Mark {
        let candidates = &self.growth.candidates;
        let must = format!("Its growth must be {required} or lower");
        if candidates.last().is_some_and(|&highest| highest <= required) {
            Mark::new(Passed::Yes, "")
        } else if candidates.first().is_some_and(|&lowest| lowest > required) {
            Mark::new(Passed::No, format!("{must}, and is higher."))
        } else {
            Mark::new(Passed::Review, format!("{must}, and the times do not decide that."))
        }
    }
}
