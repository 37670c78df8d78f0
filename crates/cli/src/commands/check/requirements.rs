//! The options that `check` and `grade` share.

use std::time::Duration;

use clap::Args;
use dicesum_check::Options;
use dicesum_growth::Class;

use crate::failure::Failure;

#[derive(Clone, Debug, Args)]
pub(crate) struct Requirements {
    /// The function to call [default: each that is a solution]
    #[arg(long, value_name = "NAME")]
    pub(crate) entry: Option<String>,

    /// Faces on each die; replaces {faces} in a command
    #[arg(long, value_name = "F", default_value_t = Options::default().faces)]
    faces: usize,

    /// Try this many dice and no more [default: stop when the growth is plain]
    #[arg(long, value_name = "N")]
    max_n: Option<usize>,

    /// To pass, it must be shown right up to this many dice
    #[arg(long, value_name = "N")]
    require_n: Option<usize>,

    /// To pass, it must be in this class or a lower one: n, 'n log n', n^2, n^3, n^4, exponential
    #[arg(long, value_name = "CLASS", value_parser = class)]
    require_growth: Option<Class>,

    /// Time allowed for one run of the solution
    #[arg(long, value_name = "SECONDS", default_value_t = Options::default().time_limit.as_secs_f64())]
    time_limit: f64,

    /// Memory allowed for one run [default: 2000, or no limit for a command]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u32>,

    /// How far a probability may be off [default: one unit in the finest decimal, at least 1e-9]
    #[arg(long, value_name = "ERROR")]
    tolerance: Option<f64>,
}

impl Requirements {
    pub(crate) fn options(&self) -> Result<Options, Failure> {
        let Self { faces, max_n, require_n, require_growth, tolerance, .. } = *self;
        let time_limit = Duration::try_from_secs_f64(self.time_limit)
            .map_err(|_| Failure::usage("the time limit must be a number of seconds above zero"))?;
        let memory_limit = self.memory_limit.map(|megabytes| u64::from(megabytes) * 1_000_000);
        let options = Options {
            faces,
            max_n,
            require_n,
            require_growth,
            time_limit,
            memory_limit,
            tolerance,
            ..Options::default()
        };
        options.validate().map_err(Failure::usage)?;
        Ok(options)
    }

    /// Those that are not the defaults, as they are written on a command line.
    pub(crate) fn words(&self) -> Vec<String> {
        let default = Options::default();
        let time_limit = Some(self.time_limit).filter(|&it| it != default.time_limit.as_secs_f64());
        let values = [
            ("entry", self.entry.clone()),
            ("faces", (self.faces != default.faces).then(|| self.faces.to_string())),
            ("max-n", self.max_n.map(|n| n.to_string())),
            ("require-n", self.require_n.map(|n| n.to_string())),
            // Without a space or a caret, a class needs no quotes in any shell.
            ("require-growth", self.require_growth.map(|it| it.name().replace([' ', '^'], ""))),
            ("time-limit", time_limit.map(|seconds| seconds.to_string())),
            ("memory-limit", self.memory_limit.map(|megabytes| megabytes.to_string())),
            ("tolerance", self.tolerance.map(|tolerance| tolerance.to_string())),
        ];
        values
            .into_iter()
            .filter_map(|(name, value)| Some(format!("--{name}={}", value?)))
            .collect()
    }
}

/// A class as people write it: `n^2`, `n²`, `O(n log n)` or `quadratic`.
fn class(text: &str) -> Result<Class, String> {
    let plain = |text: &str| {
        let text = text.to_lowercase().replace('²', "2").replace('³', "3").replace('⁴', "4");
        text.strip_prefix(['o', 'θ'])
            .unwrap_or(&text)
            .replace([' ', '^', '*', '(', ')', '-', '_'], "")
    };
    let words = ["linear", "linearithmic", "quadratic", "cubic", "quartic", "exponential"];
    let wanted = plain(text);
    // No solution is constant: its answer grows with n.
    let [_, classes @ ..] = Class::ALL;
    let found =
        classes.into_iter().zip(words).find(|it| wanted == plain(it.0.name()) || wanted == it.1);
    let names = || classes.map(Class::name).join(", ");
    found.map(|(class, _)| class).ok_or_else(|| format!("it must be one of: {}", names()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_may_be_written_in_the_usual_ways() {
        for text in ["n^2", "n2", "N**2", "O(n²)", "Θ(n^2)", "quadratic"] {
            assert_eq!(class(text), Ok(Class::Quadratic), "{text}");
        }
        assert_eq!((class("nlogn"), class("n")), (Ok(Class::Linearithmic), Ok(Class::Linear)));
        assert!(class("inconclusive").is_err() && class("2^n^2").is_err());
    }
}
