//! Why a question got no answer.

use std::fmt;
use std::ops::RangeInclusive;

use dicesum_core::Cost;

use crate::decimal::Precision;
use crate::parse::ParseError;
use crate::pool::Pool;

/// Why a question got no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a pool.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The answer would take too long or too much memory.
    #[error(transparent)]
    TooCostly(Box<Refusal>),
    /// A quantile, the median or the most likely total could not be settled within the limits.
    #[error(transparent)]
    TooClose(Box<CloseCall>),
    /// More digits or decimals were asked for than [`Precision::MOST_DIGITS`].
    #[error("{0} digits are too many: the limit is {most}", most = Precision::MOST_DIGITS)]
    TooManyDigits(u32),
    /// The teaching algorithm of this name was given mixed or uneven dice.
    #[error("the {0} algorithm takes one kind of fair die, as in 3d6+2")]
    NeedsFairDice(&'static str),
    /// Floats were chosen, and ways or fractions were asked for.
    #[error("ways and fractions are always exact, so floats cannot give them")]
    NeedsExactNumbers,
    /// Floats were chosen, and they could not vouch for every probability.
    #[error("these dice are too uneven for floats to get every probability right")]
    TooUnevenForFloats,
    /// Two pools' totals can be more than 10¹⁸ apart.
    #[error("the difference of these pools would pass the limit of 10^18")]
    TooFarApart,
}

/// An estimate that is past a limit, and what would be within it.
///
/// ```
/// use dicesum::{Error, Pool};
///
/// let Err(Error::TooCostly(refusal)) = "999999999999d6".parse::<Pool>()?.distribution() else {
///     panic!("no machine holds that");
/// };
/// assert!(refusal.estimate.bytes > 1e12);
/// assert!(refusal.smaller_pool.is_some());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub struct Refusal {
    /// What the answer would take.
    pub estimate: Cost,
    /// The [limits](crate::Solver::limits) that were in force.
    pub limit: Cost,
    /// Whether it would be allowed [without the time limit](crate::Solver::without_time_limit).
    pub only_time: bool,
    /// Whether rounded probabilities of up to 12 digits, in floats, would be within the limits.
    pub floats_would_work: bool,
    /// Whether the default algorithm would be within the limits.
    pub default_would_work: bool,
    /// About the largest pool of this shape that would be within the limits.
    pub smaller_pool: Option<Pool>,
    /// For a contest, the other pool, cut down as much as [`smaller_pool`](Self::smaller_pool) is.
    pub smaller_rival: Option<Pool>,
}

/// Totals that floats could not choose between, where exact numbers are past the limits.
///
/// Floats of 250 bits are tried first, so it nearly always means a true tie.
///
/// ```
/// use dicesum::{Error, Pool};
///
/// // These dice have the same totals as 3000002d{0:2,1:1}, whose two most likely totals tie.
/// let pool: Pool = "1500001d{0:4,1:4,2:1}".parse()?;
/// let Err(Error::TooClose(call)) = pool.summary() else { panic!("a tie needs exact numbers") };
/// assert_eq!(call.candidates, [1_000_000..=1_000_001]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub struct CloseCall {
    /// The answer is among these runs of totals, which ascend.
    pub candidates: Vec<RangeInclusive<i64>>,
    /// Why exact numbers did not settle it.
    pub exact: Refusal,
    pub(crate) subject: &'static str,
}

impl fmt::Display for CloseCall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_NAMED_RUNS: usize = 6;
        let run = |run: &RangeInclusive<i64>| match (run.start(), run.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) if last - first == 1 => format!("{first} and {last}"),
            (first, last) => format!("{first} to {last}"),
        };
        let runs = match &self.candidates[..] {
            all @ [first, .., last] if all.len() > MOST_NAMED_RUNS => {
                run(&(*first.start()..=*last.end()))
            }
            all => all.iter().map(run).collect::<Vec<_>>().join(", "),
        };
        let Self { subject, exact, .. } = self;
        write!(formatter, "the {subject} is too close to call: the candidates are {runs}")?;
        write!(formatter, "\nExact numbers would settle it, but {exact}.")
    }
}

impl Refusal {
    /// A refusal that suggests nothing but waiting, if that would do.
    pub(crate) fn new(estimate: Cost, limit: Cost) -> Self {
        Self {
            estimate,
            limit,
            only_time: estimate.seconds.is_finite() && estimate.bytes <= limit.bytes,
            floats_would_work: false,
            default_would_work: false,
            smaller_pool: None,
            smaller_rival: None,
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Cost { seconds, bytes, .. } = self.estimate;
        let most_time = match self.limit.seconds {
            f64::INFINITY => "1e290 years".to_owned(),
            most => format!("{most} seconds"),
        };
        let time = match seconds {
            f64::INFINITY => Some("over 1e290 years".to_owned()),
            _ => (seconds > self.limit.seconds).then(|| format!("about {}", duration(seconds))),
        };
        let time = time.map(|time| format!("{time} (the limit is {most_time})"));
        let memory = (bytes > self.limit.bytes).then(|| {
            let (size, most) = (amount(bytes / 1e9), self.limit.bytes / 1e9);
            format!("about {size} GB of memory (the limit is {most} GB)")
        });
        let needs: Vec<String> = time.into_iter().chain(memory).collect();
        write!(formatter, "this would take {}", needs.join(" and "))
    }
}

fn duration(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let unit = units.into_iter().find(|&(length, _)| seconds >= 2.0 * length);
    let (length, name) = unit.unwrap_or((1.0, "seconds"));
    format!("{} {name}", amount(seconds / length))
}

/// A rough figure, rounded up so that it never seems to be within the limit.
fn amount(value: f64) -> String {
    match value {
        ..10.0 => format!("{:.1}", (value * 10.0).ceil() / 10.0),
        ..1e5 => format!("{}", value.ceil()),
        _ => format!("{value:.1e}"),
    }
}
