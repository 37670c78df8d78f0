//! The command line. It belongs to criterion, which does not tell what it found there.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, Command};
use regex::Regex;

/// criterion's flags that take a value. Without the list, a value would pass for the filter.
const WITH_VALUE: [(&str, Option<char>); 17] = [
    ("baseline", Some('b')),
    ("baseline-lenient", None),
    ("color", Some('c')),
    ("colour", None),
    ("confidence-level", None),
    ("format", None),
    ("load-baseline", None),
    ("measurement-time", None),
    ("noise-threshold", None),
    ("nresamples", None),
    ("output-format", None),
    ("plotting-backend", None),
    ("profile-time", None),
    ("sample-size", None),
    ("save-baseline", Some('s')),
    ("significance-level", None),
    ("warm-up-time", None),
];

const SWITCHES: [(&str, Option<char>); 14] = [
    ("bench", None),
    ("discard-baseline", None),
    ("exact", None),
    ("ignored", None),
    ("include-ignored", None),
    ("list", None),
    ("nocapture", None),
    ("noplot", Some('n')),
    ("quick", None),
    ("quiet", None),
    ("show-output", None),
    ("test", None),
    ("verbose", Some('v')),
    ("version", Some('V')),
];

/// What criterion will do with each benchmark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Time it. Only this mode writes a report.
    Measure,
    /// Print its name.
    List,
    /// Run it once.
    Test,
    /// Run it for a profiler.
    Profile,
    /// Compare two saved baselines.
    Replay,
}

/// What the harness must know of the command line.
#[derive(Debug)]
pub(crate) struct Options {
    pub(crate) mode: Mode,
    pub(crate) quick: bool,
    pub(crate) filter: Option<String>,
    /// Whether criterion should draw its own pages.
    pub(crate) plots: bool,
    pub(crate) warm_up_seconds: Option<f64>,
    pub(crate) measurement_seconds: Option<f64>,
    /// The baseline that every benchmark given to criterion must have.
    pub(crate) baseline: Option<String>,
    loaded_baseline: Option<String>,
    pattern: Option<Regex>,
    /// No benchmark is marked as ignored, so `--ignored` selects none.
    only_ignored: bool,
}

impl Options {
    pub(crate) fn from_command_line() -> Result<Self, regex::Error> {
        Self::parse(std::env::args_os())
    }

    fn parse(
        arguments: impl IntoIterator<Item: Into<OsString> + Clone>,
    ) -> Result<Self, regex::Error> {
        let matches = flags(arguments);
        let switch = |name| matches.get_count(name) > 0;
        let value = |name| matches.get_one::<String>(name).cloned();
        let seconds = |name| value(name).and_then(|text| text.parse().ok());

        let mode = if switch("list") {
            Mode::List
        } else if switch("test") || !switch("bench") {
            // `cargo bench` passes --bench, and `cargo test` does not.
            Mode::Test
        } else if value("profile-time").is_some() {
            Mode::Profile
        } else if value("load-baseline").is_some() {
            Mode::Replay
        } else {
            Mode::Measure
        };
        let filter = value("filter");
        let pattern = filter.as_deref().map(|text| match switch("exact") {
            true => Regex::new(&format!("^{}$", regex::escape(text))),
            false => Regex::new(text),
        });
        Ok(Self {
            mode,
            quick: switch("quick"),
            filter,
            // A quick run has too few samples to plot, and a discarded one saves none.
            plots: !(switch("noplot") || switch("quick") || switch("discard-baseline")),
            warm_up_seconds: seconds("warm-up-time"),
            measurement_seconds: seconds("measurement-time"),
            baseline: value("baseline"),
            loaded_baseline: value("load-baseline"),
            pattern: pattern.transpose()?,
            only_ignored: switch("ignored"),
        })
    }

    /// Whether the benchmark called `id` is asked for.
    pub(crate) fn selects(&self, id: &str) -> bool {
        !self.only_ignored && self.pattern.as_ref().is_none_or(|pattern| pattern.is_match(id))
    }

    /// The baselines that criterion will read, and panic without.
    pub(crate) fn baselines_needed(&self) -> impl Iterator<Item = &str> {
        let reads_them = matches!(self.mode, Mode::Measure | Mode::Replay);
        let names = self.baseline.iter().chain(&self.loaded_baseline);
        names.filter(move |_| reads_them).map(String::as_str)
    }
}

/// Errors and `--help` are passed over: criterion reads the same words next, and answers them.
fn flags(arguments: impl IntoIterator<Item: Into<OsString> + Clone>) -> ArgMatches {
    let flag = |(name, short): (&'static str, Option<char>)| Arg::new(name).long(name).short(short);
    Command::new("bench")
        .ignore_errors(true)
        .disable_help_flag(true)
        .arg(Arg::new("filter"))
        .args(WITH_VALUE.map(flag))
        .args(SWITCHES.map(|switch| flag(switch).action(ArgAction::Count)))
        .get_matches_from(arguments)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(line: &str) -> Options {
        Options::parse(["bench"].into_iter().chain(line.split_whitespace())).unwrap()
    }

    #[test]
    fn only_a_plain_cargo_bench_measures() {
        for (line, mode) in [
            ("--bench", Mode::Measure),
            ("--quick --bench", Mode::Measure),
            ("", Mode::Test),
            ("--test --bench", Mode::Test),
            ("--list --bench", Mode::List),
            ("--list --format terse", Mode::List),
            ("--profile-time 2 --bench", Mode::Profile),
            ("--baseline a --load-baseline b --bench", Mode::Replay),
        ] {
            assert_eq!(options(line).mode, mode, "{line}");
        }
    }

    #[test]
    fn the_value_of_a_flag_is_not_a_filter() {
        for line in ["--save-baseline memo", "-s memo", "-nb memo", "--warm-up-time 1", "-cnever"] {
            assert_eq!(options(line).filter, None, "{line}");
        }
        assert_eq!(options("--baseline=old memo").filter.as_deref(), Some("memo"));
    }

    #[test]
    fn a_filter_is_a_pattern_unless_it_is_exact() {
        assert!(options("memo/f.*/1").selects("memo/float/16"));
        assert!(!options("memo/float/1 --exact").selects("memo/float/16"));
        assert!(options("memo/float/1 --exact").selects("memo/float/1"));
        assert!(!options("--ignored").selects("memo/float/1"));
        assert!(Options::parse(["bench", "memo("]).is_err());
    }

    #[test]
    fn help_and_mistakes_are_left_for_criterion() {
        for line in ["--help", "--no-such-flag", "--baseline", "one two"] {
            assert!(!options(line).quick, "{line}");
        }
    }
}
