//! The command line: our flags and criterion's, checked before anything is measured.

use std::path::{Component, Path};
use std::process::Command;

use clap::Parser;
use dicesum::registry::Numbers;
use dicesum_calls::Entry;
use dicesum_report::results::RunKind;
use regex::RegexSet;

use crate::{baselines, code};

pub(crate) const MOST_DICE: usize = 1 << 28;

/// How many sizes `--dice` may list.
const MOST_SIZES: usize = 200;

/// The folders that criterion makes beside its baselines.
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
    /// Time nothing, and have criterion compare two of its saved baselines.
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
    /// Only the benchmarks whose names match one of these regular expressions
    #[arg(value_name = "FILTER")]
    pub(crate) filters: Vec<String>,
    /// Take each FILTER as one whole name
    #[arg(long)]
    exact: bool,
    /// Only these algorithms, without their variants or the other sweeps
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    #[arg(value_parser = |name: &str| Entry::try_from(name.to_owned()))]
    pub(crate) only: Vec<Entry>,
    /// Only this kind of number: float or exact
    #[arg(long, value_name = "KIND", value_parser = numbers)]
    pub(crate) numbers: Option<Numbers>,
    /// Use dice of this many faces, in place of six
    #[arg(long, value_name = "F", value_parser = from_to(2_usize, 1_000_000))]
    pub(crate) faces: Option<usize>,
    /// Time these numbers of dice, and no others
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = count)]
    pub(crate) dice: Vec<usize>,
    /// The classroom run: smaller sizes and fewer samples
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

    /// Keep this run under a name, for --baseline
    #[arg(long, short, value_name = "NAME", value_parser = baseline)]
    save_baseline: Option<String>,
    /// Compare with the run that was kept under this name, in place of the last one
    #[arg(long, short, value_name = "NAME", value_parser = baseline)]
    pub(crate) baseline: Option<String>,
    /// The same, but it is no error if there is no such run
    #[arg(long, value_name = "NAME", value_parser = baseline, conflicts_with = "baseline")]
    pub(crate) baseline_lenient: Option<String>,
    /// Do not keep this run for the next one to be compared with
    #[arg(long, conflicts_with = "save_baseline")]
    discard_baseline: bool,
    /// Have criterion compare this baseline of its own with --baseline, and measure nothing
    #[arg(long, value_name = "NAME", value_parser = baseline, requires = "baseline")]
    #[arg(conflicts_with = "profile_time")]
    pub(crate) load_baseline: Option<String>,
    /// criterion calls a smaller change than this share noise
    #[arg(long, value_name = "SHARE", value_parser = from_to(1e-9, 1e9))]
    noise_threshold: Option<f64>,
    /// The p-value below which criterion counts a change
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
    /// Print criterion's statistics
    #[arg(long, short)]
    verbose: bool,
    /// Show no progress
    #[arg(long, conflicts_with = "verbose")]
    pub(crate) quiet: bool,
    /// Print criterion's lines, in this form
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
    pub(crate) ignored: bool,
    #[arg(long, hide = true, aliases = ["show-output", "include-ignored"])]
    nocapture: bool,

    #[arg(skip)]
    patterns: RegexSet,
}

impl Options {
    pub(crate) fn from_command_line() -> Result<Self, String> {
        Self::parse().checked()
    }

    /// Makes the checks that clap cannot make on one value at a time.
    fn checked(mut self) -> Result<Self, String> {
        let kept = [&self.save_baseline, &self.baseline, &self.baseline_lenient];
        let reserved = kept.into_iter().flatten().find(|name| is_reserved(name));
        if let (Some(name), Mode::Measure) = (reserved, self.mode()) {
            return Err(format!(
                "criterion keeps a folder of its own called {name:?}; choose another name"
            ));
        }
        let has_gnuplot = || Command::new("gnuplot").arg("--version").output().is_ok();
        if self.plotting_backend.as_deref() == Some("gnuplot") && !has_gnuplot() {
            return Err(
                "gnuplot is not installed; install it, or leave out --plotting-backend".into()
            );
        }
        let whole = |text: &String| format!("^{}$", regex::escape(text));
        let patterns =
            self.filters.iter().map(|it| if self.exact { whole(it) } else { it.clone() });
        self.patterns = RegexSet::new(patterns).map_err(|error| {
            format!("a filter is not a regular expression (--exact takes a name as it is): {error}")
        })?;
        self.dice.sort_unstable();
        self.dice.dedup();
        if self.dice.len() > MOST_SIZES {
            return Err(format!("--dice may list at most {MOST_SIZES} sizes"));
        }
        Ok(self)
    }

    pub(crate) fn faces(&self) -> usize {
        self.faces.unwrap_or(6)
    }

    /// Whether the user has set a question of their own, with `--only`, `--numbers`, `--faces` or
    /// `--dice`.
    pub(crate) fn is_experiment(&self) -> bool {
        !self.only.is_empty()
            || self.numbers.is_some()
            || self.faces.is_some()
            || !self.dice.is_empty()
    }

    /// The filters and flags that chose the benchmarks, if any did.
    pub(crate) fn selection(&self) -> Option<String> {
        let dice: Vec<String> = self.dice.iter().map(usize::to_string).collect();
        let only: Vec<&str> = self.only.iter().map(|entry| entry.name()).collect();
        let flags = [
            ("--only", only.join(",")),
            ("--numbers", self.numbers.map_or("", Numbers::name).to_owned()),
            ("--faces", self.faces.map(|faces| faces.to_string()).unwrap_or_default()),
            ("--dice", dice.join(",")),
        ];
        let flags =
            flags.into_iter().filter(|it| !it.1.is_empty()).map(|it| format!("{} {}", it.0, it.1));
        let words: Vec<String> = self.filters.iter().cloned().chain(flags).collect();
        (!words.is_empty()).then(|| code::printable(&words.join(" ")))
    }

    /// The baselines that this run is kept as.
    pub(crate) fn saved_as(&self) -> Vec<&str> {
        let last = (!self.discard_baseline).then_some(baselines::LAST);
        self.save_baseline.as_deref().into_iter().chain(last).collect()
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
        match (self.selection(), self.quick) {
            (Some(_), _) => RunKind::Filtered,
            (None, true) => RunKind::Quick,
            (None, false) => RunKind::Full,
        }
    }

    /// Whether the benchmark called `id` is asked for.
    pub(crate) fn selects(&self, id: &str) -> bool {
        !self.ignored && (self.filters.is_empty() || self.patterns.is_match(id))
    }

    /// Whether the output is for a program, which expects criterion's lines and no table.
    pub(crate) fn bencher_format(&self) -> bool {
        self.output_format.as_deref() == Some("bencher")
    }

    /// Whether criterion's own lines are wanted on the terminal.
    pub(crate) fn shows_criterion(&self) -> bool {
        self.verbose || self.output_format.is_some() || self.load_baseline.is_some()
    }

    /// Whether criterion draws its pages. It draws from what it has saved, so with
    /// `--discard-baseline` it would panic.
    pub(crate) fn plots(&self) -> bool {
        !self.noplot && !self.discard_baseline
    }

    /// The flags that are passed on to criterion.
    pub(crate) fn for_criterion(&self) -> Vec<String> {
        // criterion cannot both compare and save, so saving wins. Its comparison is always lenient,
        // because with --baseline it panics if that run lacks one of its benchmarks.
        let compared = self.baseline.clone().or(self.baseline_lenient.clone());
        let only_compares = self.save_baseline.is_none() && !self.discard_baseline;
        // --quick is passed on as short times. With its own --quick, criterion takes only two
        // samples, and invents the second if a call is slow.
        let if_quick = |value: f64| self.quick.then_some(value);
        let text = |value: Option<f64>| value.map(|value| value.to_string());
        let values = [
            ("baseline-lenient", compared.filter(|_| only_compares)),
            ("sample-size", text(self.sample_size.map(|it| it as f64).or(if_quick(10.0)))),
            ("measurement-time", text(self.measurement_time.or(if_quick(0.03)))),
            ("warm-up-time", text(self.warm_up_time.or(if_quick(0.005)))),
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
            ("noplot", !self.plots()),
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

fn numbers(text: &str) -> Result<Numbers, &'static str> {
    let is_named = |numbers: &Numbers| numbers.name().eq_ignore_ascii_case(text);
    Numbers::ALL.into_iter().find(is_named).ok_or("it must be float or exact")
}

/// A number of dice, such as `1000`, `1_000` or `1e3`.
fn count(text: &str) -> Result<usize, String> {
    let value = text.trim().replace('_', "").parse::<f64>().ok();
    let is_whole = |value: &f64| value.fract() == 0.0 && (1.0..=MOST_DICE as f64).contains(value);
    // The list is split at commas, so 1,024 arrives as 1 and 024. The leading zero gives that away.
    let value = value.filter(|value| is_whole(value) && !text.trim().starts_with('0'));
    value.map(|value| value as usize).ok_or_else(|| {
        format!("each must be a whole number from 1 to {MOST_DICE}, with no comma inside it")
    })
}

fn share(text: &str) -> Result<f64, &'static str> {
    let value = text.parse().ok().filter(|&value| 0.0 < value && value < 1.0);
    value.ok_or("it must be a number above 0 and below 1")
}

/// A baseline's name becomes a folder's, here and in criterion, so it must not lead somewhere else.
fn baseline(name: &str) -> Result<String, &'static str> {
    let stays_inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
    match stays_inside && !name.is_empty() {
        true => Ok(name.to_owned()),
        false => Err("it must be a name for a folder, such as \"before\""),
    }
}

/// Whether `name` is in one of criterion's own folders. Case is ignored, as on some file systems.
fn is_reserved(name: &str) -> bool {
    let outermost = Path::new(name).iter().next().unwrap_or_default();
    RESERVED.iter().any(|reserved| outermost.eq_ignore_ascii_case(reserved))
}

#[cfg(test)]
impl Options {
    /// The options of `cargo bench -- LINE`.
    pub(crate) fn of(line: &str) -> Result<Self, String> {
        let words = ["bench"].into_iter().chain(line.split_whitespace()).chain(["--bench"]);
        Self::try_parse_from(words).map_err(|error| error.to_string())?.checked()
    }
}

#[cfg(test)]
mod tests;
