//! The command line: criterion's flags, checked before anything is measured.

use std::path::{Component, Path};
use std::process::Command;

use clap::Parser;
use dicesum_report::results::RunKind;
use regex::Regex;

use crate::Error;

/// The folders that criterion makes beside the baselines, and that each run clears.
const RESERVED: [&str; 3] = ["change", "new", "report"];

/// The fewest samples that criterion accepts.
const CRITERION_SAMPLES: usize = 10;

/// What to do with each benchmark.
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

/// Times every algorithm, checks each answer, and writes a report.
#[derive(Debug, Parser)]
#[command(
    name = "dicesum benchmark",
    bin_name = "cargo bench --",
    version,
    args_override_self = true
)]
pub(crate) struct Options {
    /// Only the benchmarks whose names match this regular expression
    pub(crate) filter: Option<String>,
    /// Take FILTER as one whole name
    #[arg(long)]
    exact: bool,
    /// The classroom run: smaller sizes and fewer samples. It saves no baseline unless told to
    #[arg(long)]
    pub(crate) quick: bool,
    /// Print every name
    #[arg(long, conflicts_with_all = ["test", "profile_time"])]
    list: bool,
    /// Run and verify the small sizes once
    #[arg(long, conflicts_with = "profile_time")]
    test: bool,
    /// Run each benchmark for this long, for a profiler
    #[arg(long, value_name = "SECONDS", value_parser = from_to(1.0, 1e6))]
    pub(crate) profile_time: Option<f64>,

    /// Take this many samples of every point
    #[arg(long, value_name = "N", value_parser = from_to(CRITERION_SAMPLES, 100_000))]
    pub(crate) sample_size: Option<usize>,
    /// Spend this long on the samples of each point, over all the rounds
    #[arg(long, value_name = "SECONDS", value_parser = from_to(1e-9, 1e4))]
    pub(crate) measurement_time: Option<f64>,
    /// Spend this long warming each point up, over all the rounds
    #[arg(long, value_name = "SECONDS", value_parser = from_to(1e-9, 1e4))]
    pub(crate) warm_up_time: Option<f64>,
    /// The confidence of every interval
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = 0.95)]
    pub(crate) confidence_level: f64,

    /// Keep the samples under this name, in place of "base"
    #[arg(long, short, value_name = "NAME", value_parser = baseline, group = "keeping")]
    save_baseline: Option<String>,
    /// Compare with this baseline, and leave it as it is
    #[arg(long, short, value_name = "NAME", value_parser = baseline, group = "keeping")]
    baseline: Option<String>,
    /// The same, but it is no error if the baseline has none of these benchmarks
    #[arg(long, value_name = "NAME", value_parser = baseline, group = "keeping")]
    baseline_lenient: Option<String>,
    /// Keep no samples
    #[arg(long, group = "keeping")]
    discard_baseline: bool,
    /// Compare this saved baseline with --baseline, and measure nothing
    #[arg(long, value_name = "NAME", value_parser = baseline, requires = "baseline")]
    #[arg(conflicts_with = "profile_time")]
    load_baseline: Option<String>,
    /// Call a smaller change than this share noise
    #[arg(long, value_name = "SHARE", value_parser = from_to(1e-9, 1e9))]
    noise_threshold: Option<f64>,
    /// The p-value below which a change counts
    #[arg(long, value_name = "SHARE", value_parser = share)]
    significance_level: Option<f64>,
    /// How many times criterion resamples
    #[arg(long, value_name = "N", value_parser = from_to(10_usize, 10_000_000))]
    nresamples: Option<usize>,

    /// Draw none of criterion's pages
    #[arg(long, short)]
    noplot: bool,
    /// What draws them
    #[arg(long, value_parser = ["gnuplot", "plotters"])]
    plotting_backend: Option<String>,
    /// Print criterion's statistics for every point
    #[arg(long, short)]
    verbose: bool,
    /// Show no progress, and the least of criterion's output
    #[arg(long, conflicts_with = "verbose")]
    pub(crate) quiet: bool,
    /// Print criterion's line for every point, in this form
    #[arg(long, value_parser = ["criterion", "bencher"])]
    output_format: Option<String>,
    /// When criterion's output is in colour
    #[arg(long, short, alias = "colour", value_parser = ["auto", "always", "never"])]
    color: Option<String>,
    /// The form of --list
    #[arg(long, value_parser = ["pretty", "terse"])]
    format: Option<String>,

    // What cargo and test runners pass. No benchmark is marked as ignored.
    #[arg(long, hide = true)]
    bench: bool,
    #[arg(long, hide = true)]
    ignored: bool,
    #[arg(long, hide = true, aliases = ["show-output", "include-ignored"])]
    nocapture: bool,

    #[arg(skip)]
    pattern: Option<Regex>,
}

impl Options {
    pub(crate) fn from_command_line() -> Result<Self, Error> {
        Self::parse().checked()
    }

    fn checked(self) -> Result<Self, Error> {
        let kept = [&self.save_baseline, &self.baseline, &self.baseline_lenient];
        let reserved = kept.into_iter().flatten().find(|name| is_reserved(name));
        if let (Some(name), Mode::Measure) = (reserved, self.mode()) {
            return Err(Error::ReservedBaseline(name.clone()));
        }
        let has_gnuplot = || Command::new("gnuplot").arg("--version").output().is_ok();
        if self.plotting_backend.as_deref() == Some("gnuplot") && !has_gnuplot() {
            return Err(Error::NoGnuplot);
        }
        let pattern = self.filter.as_deref().map(|text| match self.exact {
            true => Regex::new(&format!("^{}$", regex::escape(text))),
            false => Regex::new(text),
        });
        Ok(Self { pattern: pattern.transpose()?, ..self })
    }

    pub(crate) fn mode(&self) -> Mode {
        if self.list {
            Mode::List
        } else if self.test || !self.bench {
            // `cargo bench` passes --bench, and `cargo test` does not.
            Mode::Test
        } else if self.profile_time.is_some() {
            Mode::Profile
        } else if self.load_baseline.is_some() {
            Mode::Replay
        } else {
            Mode::Measure
        }
    }

    pub(crate) fn kind(&self) -> RunKind {
        match (&self.filter, self.quick) {
            (Some(_), _) => RunKind::Filtered,
            (None, true) => RunKind::Quick,
            (None, false) => RunKind::Full,
        }
    }

    /// Whether the benchmark called `id` is asked for.
    pub(crate) fn selects(&self, id: &str) -> bool {
        !self.ignored && self.pattern.as_ref().is_none_or(|pattern| pattern.is_match(id))
    }

    /// Whether the output is for a program, which expects criterion's lines and no table.
    pub(crate) fn bencher_format(&self) -> bool {
        self.output_format.as_deref() == Some("bencher")
    }

    /// Whether criterion's own lines are wanted on the terminal.
    pub(crate) fn shows_criterion(&self) -> bool {
        self.verbose || self.output_format.is_some() || self.load_baseline.is_some()
    }

    /// The flags that are passed on to criterion.
    pub(crate) fn for_criterion(&self) -> Vec<String> {
        let compared = self.baseline.clone().or(self.baseline_lenient.clone());
        let values = [
            ("baseline-lenient", compared),
            ("load-baseline", self.load_baseline.clone()),
            ("save-baseline", self.save_baseline.clone()),
            ("confidence-level", Some(self.confidence_level.to_string())),
            ("noise-threshold", self.noise_threshold.map(|share| share.to_string())),
            ("significance-level", self.significance_level.map(|share| share.to_string())),
            ("nresamples", self.nresamples.map(|count| count.to_string())),
            ("plotting-backend", self.plotting_backend.clone()),
            ("output-format", self.output_format.clone()),
            ("color", self.color.clone()),
        ];
        let switches = [
            ("bench", true),
            ("discard-baseline", self.discard_baseline),
            ("noplot", self.noplot),
            ("verbose", self.verbose),
            ("quiet", self.quiet),
        ];
        let values = values.into_iter().filter_map(|(flag, it)| Some(format!("--{flag}={}", it?)));
        let switches = switches.into_iter().filter(|it| it.1).map(|it| format!("--{}", it.0));
        values.chain(switches).collect()
    }
}

fn from_to<T>(least: T, most: T) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: std::str::FromStr + PartialOrd + Copy + std::fmt::Debug,
{
    move |text| {
        let value = text.parse().ok().filter(|value| (least..=most).contains(value));
        value.ok_or_else(|| format!("it must be a number from {least:?} to {most:?}"))
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    let value = text.parse().ok().filter(|&value| 0.0 < value && value < 1.0);
    value.ok_or("it must be a number above 0 and below 1")
}

/// A baseline is a folder inside each benchmark's own.
fn baseline(name: &str) -> Result<String, &'static str> {
    let stays_inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
    match stays_inside && !name.is_empty() {
        true => Ok(name.to_owned()),
        false => Err("it must be a name for a folder, such as \"before\""),
    }
}

/// Whether `name` is in a folder that each run clears. Case is ignored, as on some file systems.
fn is_reserved(name: &str) -> bool {
    let outermost = Path::new(name).iter().next().unwrap_or_default();
    RESERVED.iter().any(|reserved| outermost.eq_ignore_ascii_case(reserved))
}

#[cfg(test)]
impl Options {
    /// The options of `cargo bench -- LINE`.
    pub(crate) fn of(line: &str) -> Result<Self, String> {
        let words = ["bench"].into_iter().chain(line.split_whitespace()).chain(["--bench"]);
        let parsed = Self::try_parse_from(words).map_err(|error| error.to_string())?;
        parsed.checked().map_err(|error| error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(line: &str) -> Options {
        Options::of(line).unwrap()
    }

    #[test]
    fn only_a_plain_cargo_bench_measures() {
        for (line, mode) in [
            ("", Mode::Measure),
            ("--quick --bench", Mode::Measure),
            ("--test", Mode::Test),
            ("--list --format terse", Mode::List),
            ("--profile-time 2", Mode::Profile),
            ("--baseline a --load-baseline new", Mode::Replay),
        ] {
            assert_eq!(options(line).mode(), mode, "{line}");
        }
        assert_eq!(
            Options::parse_from(["bench", "--nocapture", "--show-output"]).mode(),
            Mode::Test
        );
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
    }

    #[test]
    fn a_value_that_would_panic_or_lose_data_is_refused_with_the_reason() {
        for (line, reason) in [
            ("memo(", "not a regular expression"),
            ("--sample-size 5", "from 10 to"),
            ("--measurement-time 0", "from 1e-9 to"),
            ("--measurement-time inf", "from 1e-9 to"),
            ("--warm-up-time NaN", "from 1e-9 to"),
            ("--profile-time 0.5", "from 1.0 to"),
            ("--nresamples 0", "from 10 to"),
            ("--noise-threshold 0", "from 1e-9 to"),
            ("--confidence-level 95", "below 1"),
            ("--significance-level 1", "below 1"),
            ("--save-baseline new", "each run clears"),
            ("--save-baseline Report/old", "each run clears"),
            ("--baseline change", "each run clears"),
            ("--save-baseline ../up", "name for a folder"),
            ("--save-baseline=", "name for a folder"),
            ("--save-baseline a --baseline b", "cannot be used with"),
        ] {
            let refusal = Options::of(line).unwrap_err();
            assert!(refusal.contains(reason), "{line}: {refusal}");
        }
    }
}
