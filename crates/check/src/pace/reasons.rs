//! The evidence for a growth verdict, and what would decide one that is open.

use dicesum_growth::{Class, Law};

use super::{Hidden, Pace};
use crate::options::Labels;
use crate::report::{Fit, Stop};
use crate::runner::Subject;

impl Pace {
    /// As sentences, for a check of `subject` that ended at `stop`.
    pub(crate) fn reasons(&self, stop: Stop, subject: &Subject, labels: Labels) -> Vec<String> {
        let evidence = match self.fit() {
            Some(Fit { law, rate, sizes: (from, to), .. }) => match law {
                Law::Power => format!(
                    "From n = {from} to {to}, twice the dice take {:.1} times the work.",
                    rate.exp2()
                ),
                Law::Exponential => format!(
                    "From n = {from} to {to}, each die more multiplies the work by {rate:.1}."
                ),
            },
            None if self.class() == Class::Exponential => {
                "No power of n would pass the time limit so soon after these times.".into()
            }
            None => "Too few runs took much longer than start-up and warm-up.".into(),
        };
        let advice =
            (self.class() == Class::Inconclusive).then(|| self.advice(stop, subject, labels));
        [evidence].into_iter().chain(advice).collect()
    }

    fn advice(&self, stop: Stop, subject: &Subject, labels: Labels) -> String {
        let Labels { max_n, require_n, time_limit, .. } = labels;
        let remedy = match stop {
            _ if self.hidden == Some(Hidden::FixedRow) => {
                return "But each die takes long enough to go over a whole row, as with a table of \
                        fixed size, and that is quadratic. Size any table from n."
                    .into();
            }
            _ if self.hidden == Some(Hidden::BigNumbers) => {
                return "But its counts are big integers, which grow with n, so each addition \
                        takes ever longer. Probabilities in floats stay the same size."
                    .into();
            }
            _ if self.hidden == Some(Hidden::HigherPower) => {
                return "Over these sizes, a power such as n^5 cannot be ruled out. To decide, \
                        count its operations."
                    .into();
            }
            _ if self.is_nearly_linear() => {
                return "Over these sizes, a factor of log n adds no more than caches can. To \
                        decide, count its operations."
                    .into();
            }
            Stop::Fault => "mend the fault, so that larger sizes can be timed",
            Stop::MaxN => &format!("raise {max_n}, or give {require_n} in its place"),
            Stop::MemoryLimit(_) => "give it more memory, or keep only the last row",
            Stop::OutputSize => "check again while the machine is idle",
            _ => &format!("raise {time_limit}, so that larger sizes can be timed"),
        };
        let or_else = match subject {
            Subject::Program { .. } => {
                " Or check it as a function, which is timed without start-up or printing."
            }
            Subject::Function { .. } => "",
        };
        format!("To decide, {remedy}.{or_else}")
    }
}
