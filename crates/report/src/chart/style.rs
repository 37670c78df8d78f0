//! Colours, dashes and markers. No line is told from another by colour alone.

use plotters::style::RGBColor;

use crate::known;
use crate::svg::{self, INK, MUTED, Pixel};

/// Each lesson's colour, in teaching order: Okabe and Ito's for colour-blind readers, with Paul
/// Tol's wine in place of their yellow, which is lost on white.
const LESSONS: [(&str, RGBColor); 8] = [
    (known::NAIVE, RGBColor(0xd5, 0x5e, 0x00)),
    (known::MEMO, RGBColor(0xcc, 0x79, 0xa7)),
    (known::ROLLING, RGBColor(0x00, 0x9e, 0x73)),
    (known::WINDOW, RGBColor(0xe6, 0x9f, 0x00)),
    (known::PARALLEL, RGBColor(0x56, 0xb4, 0xe9)),
    (known::FFT, RGBColor(0x88, 0x22, 0x55)),
    (known::RECURRENCE, RGBColor(0x00, 0x72, 0xb2)),
    (known::TUNED, RGBColor(0x00, 0x00, 0x00)),
];

/// Colours for lessons that are added to those.
const SPARE: [RGBColor; 2] = [RGBColor(0x2f, 0x5d, 0x1e), RGBColor(0xf0, 0x4e, 0x98)];

/// Colours for lines that are not algorithms, strongest contrast first.
const OTHERS: [RGBColor; 6] = [
    RGBColor(0x3b, 0x3f, 0x9e),
    RGBColor(0xd0, 0x28, 0x3c),
    RGBColor(0x85, 0x94, 0x1c),
    RGBColor(0x8c, 0x5a, 0x2b),
    RGBColor(0x1f, 0x8a, 0x99),
    RGBColor(0x80, 0x88, 0x94),
];

/// The corners of each marker, around its centre, for a radius of about 1.
const MARKERS: [&[Pixel]; 7] = [
    &[(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
    &[(0.0, -1.3), (1.2, 0.8), (-1.2, 0.8)],
    &[(0.0, -1.3), (1.2, 0.0), (0.0, 1.3), (-1.2, 0.0)],
    &[(0.0, 1.3), (1.2, -0.8), (-1.2, -0.8)],
    &[(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)],
    &[(1.3, 0.0), (-0.8, 1.2), (-0.8, -1.2)],
    &[(-1.3, 0.0), (0.8, 1.2), (0.8, -1.2)],
];

/// A five-pointed star, drawn in one stroke.
const STAR: &[Pixel] = &[(0.0, -1.7), (1.0, 1.38), (-1.62, -0.53), (1.62, -0.53), (-1.0, 1.38)];

/// The lengths of dashes and gaps, in pixels.
const DASHES: [&[f64]; 4] = [&[7.0, 4.5], &[2.5, 3.5], &[11.0, 3.5, 2.5, 3.5], &[15.0, 6.0]];

/// The look of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub(super) colour: RGBColor,
    /// `None` for a disc.
    pub(super) marker: Option<&'static [Pixel]>,
    /// `None` for a solid line.
    pub(super) dashes: Option<&'static [f64]>,
    pub(super) width: f64,
    pub(super) opacity: f64,
}

impl Style {
    /// For a line that is not data, such as the ideal or a bound.
    pub(crate) const GUIDE: Self = Self { colour: MUTED, dashes: Some(DASHES[0]), ..Self::INK };

    /// For the true values that other lines are compared with.
    pub(crate) const INK: Self =
        Self { colour: INK, marker: None, dashes: None, width: 1.5, opacity: 1.0 };

    /// For the reader's own program.
    pub const STUDENT: Self =
        Self { colour: RGBColor(0x6a, 0x2b, 0xd9), marker: Some(STAR), width: 4.0, ..Self::INK };

    /// The style of the `index`-th lesson.
    pub fn nth(index: usize) -> Self {
        Self::among(&[&LESSONS.map(|(_, colour)| colour)[..], &SPARE].concat(), index, 1)
    }

    /// The style of the lesson of this name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        LESSONS.iter().position(|&(lesson, _)| lesson == name).map(Self::nth)
    }

    /// The index of the style for `name`, which is one of a run's `lessons`. Those in [`LESSONS`]
    /// always have their own, and any others come after them.
    pub(crate) fn place<'a>(name: &str, lessons: impl Iterator<Item = &'a str>) -> Option<usize> {
        let listed = LESSONS.map(|(lesson, _)| lesson);
        let added = lessons.filter(|lesson| !listed.contains(lesson));
        listed.into_iter().chain(added).position(|lesson| lesson == name)
    }

    /// The `index`-th style for lines that are not algorithms.
    pub(crate) fn contrasting(index: usize) -> Self {
        Self::among(&OTHERS, index, MARKERS.len())
    }

    /// The `index`-th style. Once the colours run out they are reused, dashed, with other markers.
    fn among(colours: &[RGBColor], index: usize, first_marker: usize) -> Self {
        let marker = (first_marker + index + index / colours.len()) % (MARKERS.len() + 1);
        Self {
            colour: colours[index % colours.len()],
            marker: MARKERS.get(marker).copied(),
            dashes: (index >= colours.len()).then_some(DASHES[0]),
            width: 2.25,
            opacity: 1.0,
        }
    }

    /// The style of the `variant`-th variation on the `index`-th lesson: its colour, dashed.
    pub fn beside(index: usize, variant: usize) -> Self {
        let marker = Self::nth(index + variant + 1).marker;
        Self { marker, dashes: Some(DASHES[variant % DASHES.len()]), ..Self::nth(index) }
    }

    pub(crate) fn dashed(self) -> Self {
        Self { dashes: Some(DASHES[0]), ..self }
    }

    pub(crate) fn faint(self) -> Self {
        Self { width: 1.5, opacity: 0.55, ..self }
    }

    /// The colour, for CSS.
    pub fn css(self) -> String {
        svg::css(self.colour)
    }

    /// The radius of a marker, on a chart whose text is `font` pixels high.
    pub(super) fn radius(self, font: f64) -> f64 {
        font * (0.13 + 0.04 * self.width)
    }

    /// The colour, dark enough to read as text on white.
    pub(super) fn text_colour(self) -> RGBColor {
        let RGBColor(red, green, blue) = self.colour;
        let lightness = 0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue);
        let darken = |channel: u8| (f64::from(channel) * (100.0 / lightness).min(1.0)) as u8;
        RGBColor(darken(red), darken(green), darken(blue))
    }
}
