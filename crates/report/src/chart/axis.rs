//! Axes: their range, and where their ticks go.
//!
//! plotters' own log axes mislabel ticks and hang on wide ranges, so a log axis here is a linear
//! axis of logarithms.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

use crate::units;

/// Where a point lies along the two axes: its values, or on a log axis their logarithms.
pub(super) type Place = (f64, f64);

/// What an axis measures, which decides how its values are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Seconds,
    Bytes,
    Whole,
    Number,
    /// A ratio, such as a speed-up.
    Times,
    /// A share of 1, written as a percentage.
    Percent,
    /// The values are logarithms already, because the numbers themselves may not fit in `f64`.
    PowerOfTen,
}

impl Unit {
    pub(super) fn write(self, value: f64) -> String {
        match self {
            Self::Seconds => units::seconds(value),
            Self::Bytes => units::bytes(value),
            Self::Whole => units::whole(value),
            Self::Number => units::number(value, 3),
            Self::Times => format!("{}×", units::number(value, 3)),
            Self::Percent => format!("{}%", units::number(value * 100.0, 3)),
            Self::PowerOfTen if value == 0.0 => "1".to_owned(),
            Self::PowerOfTen => units::ten_to_the(value, 2),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub(crate) label: String,
    /// For an axis along the bottom, the shortest name for a value on it, such as `n`.
    pub(crate) name: &'static str,
    pub(super) unit: Unit,
    pub(super) logarithmic: bool,
    /// Whether it is the size of a problem, so that a slope against it is an exponent.
    pub(super) is_size: bool,
    lowest: Option<f64>,
    highest: Option<f64>,
}

/// A grid line, and its label if there is room for one.
pub(super) struct Tick {
    pub(super) place: f64,
    pub(super) label: Option<String>,
}

/// An axis as plotters takes it: a span of places, and our ticks.
pub(super) struct Scale {
    span: Range<f64>,
    pub(super) ticks: Vec<Tick>,
}

impl Scale {
    pub(super) fn labels(&self) -> impl Iterator<Item = (f64, &String)> + Clone {
        self.ticks.iter().filter_map(|tick| Some((tick.place, tick.label.as_ref()?)))
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, place: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(place, pixels)
    }

    /// plotters asks first for the light lines, and then for those that it labels.
    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let wanted = |tick: &&Tick| tick.label.is_none() == hint.weight().allow_light_points();
        self.ticks.iter().filter(wanted).map(|tick| tick.place).collect()
    }

    fn range(&self) -> Range<f64> {
        self.span.clone()
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, place: &f64) -> String {
        self.labels().find(|(at, _)| at == place).map_or(String::new(), |(_, label)| label.clone())
    }
}

impl Axis {
    pub(crate) fn linear(label: impl Into<String>, unit: Unit) -> Self {
        let (label, name) = (label.into(), "");
        Self { label, name, unit, logarithmic: false, is_size: false, lowest: None, highest: None }
    }

    pub(crate) fn log(label: impl Into<String>, unit: Unit) -> Self {
        Self { logarithmic: true, ..Self::linear(label, unit) }
    }

    /// A log axis of the size of a problem. With a log `y` axis, the chart gets slope guides.
    pub(crate) fn size(counted: &str, name: &'static str) -> Self {
        Self { name, is_size: true, ..Self::log(format!("{counted}, {name}"), Unit::Whole) }
    }

    /// The log axis of *n*.
    pub(crate) fn dice() -> Self {
        Self::size("dice", "n")
    }

    pub(crate) fn totals() -> Self {
        Self { name: "total", ..Self::linear("total", Unit::Whole) }
    }

    /// The same quantity in equal steps from zero.
    pub(crate) fn made_linear(self) -> Self {
        Self { logarithmic: false, is_size: false, ..self.starting_at(0.0) }
    }

    /// Starts the axis at `value`, whatever the data.
    pub(crate) fn starting_at(self, value: f64) -> Self {
        Self { lowest: Some(value), ..self }
    }

    /// Ends the axis at `value`, whatever the data.
    pub(crate) fn ending_at(self, value: f64) -> Self {
        Self { highest: Some(value), ..self }
    }

    /// The label, and the kind of scale if it is logarithmic.
    pub(super) fn caption(&self) -> String {
        let is_log = self.logarithmic || self.unit == Unit::PowerOfTen;
        format!("{}{}", self.label, if is_log { " (log scale)" } else { "" })
    }

    /// Where `value` lies along the axis, if it can be shown at all.
    pub(super) fn place(&self, value: f64) -> Option<f64> {
        let place = if self.logarithmic { value.log10() } else { value };
        (place.abs() < 1e30).then_some(place)
    }

    /// The first and last place on an axis that shows `values`, with a share of its length to
    /// spare before and after them.
    pub(super) fn span(&self, values: impl Iterator<Item = f64>, spare: (f64, f64)) -> (f64, f64) {
        let places = values.filter_map(|value| self.place(value));
        let ends = places.map(|place| (place, place)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = ends.unwrap_or((0.0, 1.0));
        let fixed = |end: Option<f64>| end.and_then(|value| self.place(value));
        let (lowest, highest) = (fixed(self.lowest), fixed(self.highest));
        let (least, most) = (lowest.unwrap_or(least), highest.unwrap_or(most));

        // An axis is at least this long, so that it has some ticks even if the values are all alike.
        let shortest = match self.unit {
            _ if self.logarithmic => 0.8,
            Unit::Whole | Unit::PowerOfTen => 2.0,
            _ if most > least => 0.0,
            _ => 1.0,
        };
        let missing = (f64::max(shortest, most.abs() * 1e-12) - (most - least)).max(0.0);
        let length = most - least + missing;
        let start = lowest.unwrap_or(least - missing / 2.0 - length * spare.0);
        let end = highest.unwrap_or(most + missing / 2.0 + length * spare.1);
        (start, if end > start { end } else { start + length })
    }

    /// Round ticks over `span`, with no more labels than fit in `pixels` when each takes `room`.
    pub(super) fn scale(
        &self,
        (start, end): (f64, f64),
        pixels: f64,
        room: impl Fn(&str) -> f64,
    ) -> Scale {
        let scale = |ticks| Scale { span: start..end, ticks };
        let fits = |scale: &Scale| {
            scale.labels().zip(scale.labels().skip(1)).all(|((here, this), (there, next))| {
                (there - here) / (end - start) * pixels >= (room(this) + room(next)) / 2.0
            })
        };
        let fine = (self.logarithmic && end - start < 2.3).then(|| self.one_two_five(start, end));
        let coarser = self.steps(end - start).map(|step| self.every(step, start, end));
        fine.into_iter().chain(coarser).map(scale).find(fits).unwrap_or(scale(Vec::new()))
    }

    /// Distances between labels to try, shortest first.
    fn steps(&self, length: f64) -> impl Iterator<Item = f64> {
        let whole_steps = self.logarithmic || matches!(self.unit, Unit::Whole | Unit::PowerOfTen);
        // Every third power of ten is a new prefix: ns, µs, ms.
        let prefixed = self.logarithmic && length < 20.0;
        let factors = if prefixed { [1.0, 2.0, 3.0] } else { [1.0, 2.0, 5.0] };
        let first = (length / 20.0).log10().floor() as i32;
        (first..first + 4)
            .flat_map(move |power| factors.map(|factor| factor * 10_f64.powi(power)))
            .filter(move |&step| step >= length / 24.0)
            .filter(move |&step| if whole_steps { step >= 1.0 } else { step >= length / 12.0 })
    }

    /// Ticks with a label at each multiple of `step`.
    fn every(&self, step: f64, start: f64, end: f64) -> Vec<Tick> {
        let every_decade = self.logarithmic && step <= 3.0;
        let (grid, per_label) = if every_decade { (1.0, step as i64) } else { (step, 1) };
        // The axis may extend past 100%, but must not have ticks there.
        let end = match self.unit {
            Unit::Percent => end.min(1.0),
            _ => end,
        };
        let indices = (start / grid - 1e-9).ceil() as i64..=(end / grid + 1e-9).floor() as i64;
        let tick = |index: i64| {
            let place = index as f64 * grid;
            Tick { place, label: (index % per_label == 0).then(|| self.tick_label(place)) }
        };
        indices.map(tick).collect()
    }

    /// Ticks at 1, 2, 5, 10, 20 and so on, for a log axis of only a decade or two.
    fn one_two_five(&self, start: f64, end: f64) -> Vec<Tick> {
        (start.floor() as i32..=end.floor() as i32)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|factor| f64::from(power) + f64::log10(factor)))
            .filter(|place| (start..=end).contains(place))
            .filter(|&place| self.unit != Unit::Whole || place >= 0.0)
            .map(|place| Tick { place, label: Some(self.tick_label(place)) })
            .collect()
    }

    fn tick_label(&self, place: f64) -> String {
        match self.unit {
            _ if !self.logarithmic => self.unit.write(place),
            Unit::Whole | Unit::Number if place.abs() > 3.99 => units::ten_to_the(place, 1),
            Unit::Seconds if place > 3.99 => format!("{}\u{a0}s", units::ten_to_the(place, 1)),
            _ => self.unit.write(10_f64.powf(place)),
        }
    }
}
