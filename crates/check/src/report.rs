//! What a check found.

use dicesum_growth::{Class, Law};
use serde::Serialize;

/// The result of a check.
#[derive(Clone, Debug)]
pub struct Report {
    /// The source file that was checked, or `None` for a command.
    pub file: Option<String>,
    /// The file that the lab hands out, if it is a copy of one or imports one.
    pub handout: Option<&'static str>,
    /// The function that was called, or `None` for a whole program.
    pub entry: Option<String>,
    /// The fault at the smallest *n* at which one was found.
    pub fault: Option<Fault>,
    /// The largest *n* below any fault at which the answer was shown to be right.
    pub largest_n_checked: usize,
    /// Every *n* up to that which was tried, ascending.
    pub tried: Vec<usize>,
    /// Why no larger *n* was tried.
    pub stop: Stop,
    /// Things worth knowing that do not change the verdict, as sentences.
    pub remarks: Vec<String>,
    /// How its time grows.
    pub growth: Growth,
}

/// How a solution's time grows.
#[derive(Clone, Debug)]
pub struct Growth {
    /// Some of the sizes that passed, ascending, each with the seconds of its fastest run.
    pub timings: Vec<(usize, f64)>,
    /// The seconds that every run takes, whatever its *n*.
    pub start_up: f64,
    /// The timings that are clearly longer than the start-up, with the start-up subtracted.
    pub work: Vec<(usize, f64)>,
    /// The most seconds of each of those that may be warm-up, or a start-up slower than the best.
    pub warm_up: f64,
    /// The only candidate, or else inconclusive. It is never constant, since an answer grows with
    /// *n*.
    pub class: Class,
    /// The classes that are open, meaning that the times do not rule them out. They are neighbours,
    /// and the slowest-growing is first.
    pub candidates: Vec<Class>,
    /// The line that they were read from, if the times were long enough to draw one.
    pub fit: Option<Fit>,
    /// The evidence, and what would decide the class if it is undecided, as sentences.
    pub reasons: Vec<String>,
}

/// A line through the work at the largest sizes.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// Whether the rate is an exponent or a base.
    pub law: Law,
    /// The exponent *k* of *nᵏ*, or the base *c* of *cⁿ*.
    pub rate: f64,
    /// The lowest and the highest rate that warm-up and scatter allow.
    pub range: (f64, f64),
    /// The smallest and the largest size on the line.
    pub sizes: (usize, usize),
}

impl Report {
    /// Whether the solution is accepted.
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Correct, Fault::verdict)
    }

    /// The first *n* at which it gave a wrong answer, if that is its fault.
    pub fn first_wrong_n(&self) -> Option<usize> {
        self.fault.as_ref().filter(|fault| fault.stage == Stage::Answer).map(|fault| fault.n)
    }

    /// Counts a failure to compile as ours, for a source that is not quite as its author wrote it.
    pub fn excuse_build(&mut self) {
        if let Some(fault) = self.fault.as_mut().filter(|fault| fault.stage == Stage::Build) {
            fault.stage = Stage::Driver;
        }
    }

    /// The report on a file that never ran, because of `fault`.
    pub(crate) fn unbuilt(fault: Fault) -> Self {
        Self {
            file: None,
            handout: None,
            entry: None,
            fault: Some(fault),
            largest_n_checked: 0,
            tried: Vec::new(),
            stop: Stop::Fault,
            remarks: Vec::new(),
            growth: Growth {
                timings: Vec::new(),
                start_up: 0.0,
                work: Vec::new(),
                warm_up: 0.0,
                class: Class::Inconclusive,
                candidates: Vec::new(),
                fit: None,
                reasons: Vec::new(),
            },
        }
    }

    pub(crate) fn fails_before(&self, n: usize) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.n < n)
    }

    /// The stage of its fault, if it has one.
    pub(crate) fn stage(&self) -> Option<Stage> {
        self.fault.as_ref().map(|fault| fault.stage)
    }

    /// Whether it has a fault that need not be its author's, so that it may yet be right.
    pub(crate) fn may_be_our_fault(&self) -> bool {
        matches!(self.stage(), Some(Stage::Entry | Stage::Driver | Stage::Machine | Stage::Output))
    }
}

/// Whether a solution is accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every answer that it gave in time was right.
    Correct,
    /// It gave a wrong answer.
    Wrong,
    /// It crashed, hung, or printed something that cannot be judged.
    Error,
}

impl Verdict {
    /// `correct`, `wrong` or `error`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Error => "error",
        }
    }
}

/// The step of a check at which a fault arose, which decides whose fault it is. Only `Build`,
/// `Run` and `Answer` are the author's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// Finding the function or the program that is the solution.
    Entry,
    /// Building or calling our own code around it.
    Driver,
    /// Giving it what it needs, which this machine lacks or the sandbox denies.
    Machine,
    /// Building their code.
    Build,
    /// Running their code.
    Run,
    /// Reading its output.
    Output,
    /// Comparing its numbers with the truth.
    Answer,
}

impl Stage {
    /// Whether their code was built, and started.
    pub(crate) fn has_run(self) -> bool {
        matches!(self, Self::Run | Self::Output | Self::Answer)
    }
}

/// The causes of a wrong answer that the search acts on. It mentions an overflow in its remarks,
/// and confirms a simulation by a second run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    IntegerOverflow,
    Simulation,
}

/// What went wrong in one run. The program's own text in it is shortened, and safe to print.
/// The names of the fields are keys in the JSON of `dicesum check`.
#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    /// Where it arose.
    pub stage: Stage,
    /// The number of dice, or 1 if it never ran. A runner always puts 1, and the search corrects
    /// it.
    pub n: usize,
    /// What happened, as a sentence.
    pub message: String,
    /// The lowest total whose value is plainly wrong, or missing.
    pub total: Option<i64>,
    /// The right value for that total, in the form that the program uses.
    pub expected: Option<String>,
    /// What the program printed for it, if anything.
    pub printed: Option<String>,
    /// The likely cause, where the evidence fits one.
    pub cause: Option<String>,
    /// The line of output that could not be read, or the line of source that does not compile.
    pub line: Option<String>,
    /// The last lines of the program's error output, or the first of the compiler's.
    pub error_output: Vec<String>,
    /// The mistake that the cause names, if it is one of these.
    #[serde(skip)]
    pub(crate) mistake: Option<Mistake>,
}

impl Fault {
    pub(crate) fn new(stage: Stage, n: usize, message: String) -> Self {
        let (total, expected, printed, cause, line, error_output, mistake) = Default::default();
        Self { stage, n, message, total, expected, printed, cause, line, error_output, mistake }
    }

    /// [`Verdict::Wrong`] or [`Verdict::Error`].
    pub fn verdict(&self) -> Verdict {
        if self.stage == Stage::Answer { Verdict::Wrong } else { Verdict::Error }
    }

    pub(crate) fn because(self, cause: impl Into<String>) -> Self {
        Self { cause: Some(cause.into()), ..self }
    }

    /// With a `cause` that is this machine's lack, and not the author's mistake.
    pub(crate) fn for_want_of(self, cause: impl Into<String>) -> Self {
        Self { stage: Stage::Machine, ..self.because(cause) }
    }
}

/// Why a check went no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It found a fault.
    Fault,
    /// It reached [`Options::max_n`](crate::Options::max_n).
    MaxN,
    /// The run with this many dice passed the time limit.
    TimeLimit(usize),
    /// The next answer would be too long to read.
    OutputSize,
    /// The check as a whole had taken long enough.
    TotalTime,
    /// The run with this many dice needed more memory than it could have.
    MemoryLimit(usize),
    /// Larger sizes would not have made the growth class plainer.
    Settled,
}
