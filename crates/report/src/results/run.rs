//! The circumstances of a run.

use serde::{Deserialize, Serialize};

/// When, where and how a run was measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// How much it set out to measure.
    pub kind: RunKind,
    /// The filters and flags that chose the benchmarks of a filtered run.
    pub filter: Option<String>,
    /// When it started, in UTC, such as `2026-03-14T09:26:53Z`.
    pub date: String,
    /// How long it took.
    pub seconds: f64,
    /// The version of dicesum.
    pub version: String,
    /// The code that was measured, where git could tell.
    pub commit: Option<Commit>,
    /// What `rustc --version` printed, and any flags that it was given.
    pub compiler: String,
    /// The computer.
    pub machine: Machine,
    /// The limits that ended each series.
    pub budget: Budget,
    /// How steady the machine was.
    pub noise: Noise,
    /// Where criterion's own pages were put: a link from the report's folder.
    pub criterion_pages: Option<String>,
}

/// How much a run set out to measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RunKind {
    /// Everything.
    Full,
    /// Every section, with fewer points and shorter samples.
    Quick,
    /// Only the benchmarks that some filters or flags chose.
    Filtered,
}

impl RunKind {
    /// `full`, `quick` or `filtered`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Quick => "quick",
            Self::Filtered => "filtered",
        }
    }
}

/// A state of the repository.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commit {
    /// The commit's hash, in full.
    pub hash: String,
    /// Whether any tracked file differed from it.
    pub dirty: bool,
}

/// A computer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    /// The processor's name.
    pub cpu: String,
    /// How many threads the run was allowed to use at once. At least 1.
    pub cores: u32,
    /// Its memory, or the container's share of it, where the system tells.
    pub memory_bytes: Option<u64>,
    /// The operating system and architecture.
    pub os: String,
}

/// What a run allows itself. All are above zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// The time for the whole run, shared among the series.
    pub run_seconds: f64,
    /// The longest that one call of an algorithm should take.
    pub call_seconds: f64,
    /// The most heap that one call should need.
    pub memory_bytes: u64,
}

/// Two checks on the machine, repeated throughout the run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Noise {
    /// The time of one fixed loop. On a steady machine these are all the same.
    pub reference_seconds: Vec<f64>,
    /// How many cores' worth of work was done when that loop ran on every core at once. On an idle
    /// machine this is near [`Machine::cores`].
    pub free_cores: Vec<f64>,
}

/// How the samples of every point were taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sampling {
    /// How many shuffled rounds there were. A point gives at most one sample in each.
    pub rounds: u32,
    /// A short call is repeated for about this long to make one sample.
    pub sample_seconds: f64,
    /// Before each sample it is repeated for about this long, unrecorded.
    pub warm_up_seconds: f64,
    /// If it is there, a point with few samples got more at the end while its median was over this
    /// many times its fastest sample.
    pub doubtful: Option<f64>,
    /// The confidence of each point's interval.
    pub confidence: f64,
    /// With fewer samples than this no interval has that confidence, and a point has their range.
    pub fewest_for_interval: u32,
}
