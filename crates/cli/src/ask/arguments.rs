//! The options of `dicesum POOL`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use dicesum::registry::{self, Algorithm, Numbers};
use dicesum::{Column, Precision, Share};

/// More threads than this would only exhaust the system.
const MOST_THREADS: i64 = 1024;

/// `None` is `auto`. The alias hides the `Option` from clap, which would take it to mean that
/// `--numbers` was left out.
type NumbersOrAuto = Option<Numbers>;

#[derive(Debug, Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// The dice, such as 3d6, 2d6+1d8-1, 4dF or '3d{1,2,2,3}'. A bare number is that many dice.
    /// With none, pools are read from standard input, one a line
    pub(super) pool: Vec<String>,

    /// The faces of each die, when a pool is a bare number [default: 6]
    #[arg(long, value_name = "F", value_parser = within(1, i64::MAX))]
    pub(super) faces: Option<u64>,

    /// Only the chance of this total
    #[arg(long, value_name = "K", value_parser = dicesum::parse_number, help_heading = "Questions")]
    #[arg(conflicts_with_all = ["at_least", "at_most"])]
    pub(super) exactly: Option<i64>,

    /// Only the chance of this total or more
    #[arg(long, value_name = "K", value_parser = dicesum::parse_number, help_heading = "Questions")]
    pub(super) at_least: Option<i64>,

    /// Only the chance of this total or less; with --at-least, of a range
    #[arg(long, value_name = "K", value_parser = dicesum::parse_number, help_heading = "Questions")]
    pub(super) at_most: Option<i64>,

    /// Only the lowest total that this share of all rolls do not exceed, as 0.95, 95% or 1/3
    #[arg(long, value_name = "P", value_parser = str::parse::<Share>, help_heading = "Questions")]
    #[arg(conflicts_with_all = ["exactly", "at_least", "at_most", "summary"])]
    pub(super) quantile: Option<Share>,

    /// Only the range, mean, variance, standard deviation, median and most likely totals
    #[arg(long, conflicts_with_all = ["exactly", "at_least", "at_most"], help_heading = "Questions")]
    pub(super) summary: bool,

    /// Another pool to set beside it, with the chances of winning, tying and losing; repeatable
    #[arg(long, value_name = "POOL", help_heading = "Questions")]
    pub(super) versus: Vec<String>,

    /// `table` is for people; `plain` is columns separated by one space, with no header
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Output")]
    pub(super) format: Format,

    /// What to print, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Output")]
    #[arg(value_enum, ignore_case = true)]
    pub(super) columns: Vec<Field>,

    /// Significant digits [default: 6 in a table, else 12]
    #[arg(long, value_name = "D", value_parser = digits(1), help_heading = "Output")]
    digits: Option<u32>,

    /// Digits after the point, with trailing zeros
    #[arg(long, value_name = "D", value_parser = digits(0), help_heading = "Output")]
    #[arg(conflicts_with = "digits")]
    decimals: Option<u32>,

    /// List every total, where a terminal would get a long table in groups
    #[arg(long, help_heading = "Output")]
    pub(super) all: bool,

    /// Also draw the distribution as a chart
    #[arg(long, value_name = "FILE.svg", value_hint = ValueHint::FilePath, help_heading = "Output")]
    pub(super) plot: Option<PathBuf>,

    /// The algorithm. All but tuned take one kind of fair die [default: tuned]
    #[arg(long, value_name = "NAME", value_parser = algorithm(), help_heading = "Method")]
    pub(super) algorithm: Option<&'static Algorithm>,

    /// `auto` is exact when that is quick or needed, and else right to a relative 1e-12
    #[arg(long, default_value = "auto", value_parser = numbers(), ignore_case = true)]
    #[arg(help_heading = "Method")]
    pub(super) numbers: NumbersOrAuto,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = within(1, MOST_THREADS), help_heading = "Method")]
    pub(super) threads: Option<u64>,

    /// Run what the time estimate would refuse
    #[arg(long, help_heading = "Method")]
    pub(super) no_limit: bool,

    /// For benches/peers/limits.py: keep to this share of the limits, and end with the estimate
    #[arg(long, hide = true)]
    pub(super) trial: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Table,
    Csv,
    Json,
    Plain,
}

/// A column of the output: one of the library's, or the pool's own name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Field {
    Total,
    Ways,
    Probability,
    Fraction,
    AtLeast,
    AtMost,
    Pool,
}

impl Field {
    pub(super) fn column(self) -> Option<Column> {
        Some(match self {
            Self::Total => Column::Total,
            Self::Ways => Column::Ways,
            Self::Probability => Column::Probability,
            Self::Fraction => Column::Fraction,
            Self::AtLeast => Column::AtLeast,
            Self::AtMost => Column::AtMost,
            Self::Pool => return None,
        })
    }

    pub(super) fn name(self) -> String {
        self.to_possible_value().expect("no field is hidden").get_name().to_owned()
    }
}

impl Arguments {
    /// Whether one answer for each pool is wanted, in place of its totals.
    pub(super) fn asks_one_thing(&self) -> bool {
        self.summary || self.quantile.is_some() || self.range().is_some()
    }

    /// The lowest and highest totals of the one chance that is asked for. An open end is `None`.
    pub(super) fn range(&self) -> Option<(Option<i64>, Option<i64>)> {
        let ends = (self.exactly.or(self.at_least), self.exactly.or(self.at_most));
        (ends != (None, None)).then_some(ends)
    }

    pub(super) fn precision(&self) -> Precision {
        let usual = if self.format == Format::Table { 6 } else { 12 };
        self.decimals.map_or(Precision::Digits(self.digits.unwrap_or(usual)), Precision::Decimals)
    }

    /// The precision for a statistic of this size. By default it keeps at least two decimals, since
    /// six digits would round a mean of 3500003.5 to a whole number.
    pub(super) fn precision_for(&self, size: f64) -> Precision {
        match self.precision() {
            Precision::Digits(usual) if self.digits.is_none() => {
                Precision::Digits(usual.max(size.abs().log10() as u32 + 3))
            }
            precision => precision,
        }
    }
}

fn within(least: i64, most: i64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| match dicesum::parse_number(text).map_err(|error| error.to_string())? {
        number if number < least => Err(format!("it must be at least {least}")),
        number if number > most => Err(format!("the limit is {most}, so use that or fewer")),
        number => Ok(number as u64),
    }
}

fn digits(least: i64) -> impl TypedValueParser<Value = u32> {
    within(least, Precision::MOST_DIGITS.into()).map(|digits| digits as u32)
}

fn numbers() -> impl TypedValueParser<Value = NumbersOrAuto> {
    PossibleValuesParser::new(["auto", "exact", "float"])
        .map(|name| Numbers::ALL.into_iter().find(|kind| name.eq_ignore_ascii_case(kind.name())))
}

fn algorithm() -> impl TypedValueParser<Value = &'static Algorithm> {
    PossibleValuesParser::new(registry::algorithms().iter().map(|algorithm| algorithm.name))
        .map(|name| registry::find(&name).expect("the name came from the registry"))
}
