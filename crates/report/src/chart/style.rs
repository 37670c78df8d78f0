//! Colours and markers. No line is told from another by colour alone.

use plotters::style::RGBColor;

pub(super) const INK: RGBColor = RGBColor(0x1c, 0x22, 0x2b);
pub(super) const MUTED: RGBColor = RGBColor(0x56, 0x5f, 0x6b);
pub(super) const GRID: RGBColor = RGBColor(0xe4, 0xe7, 0xeb);

/// Okabe and Ito's colours for colour-blind readers, with Paul Tol's wine in place of their
/// yellow, which is lost on white.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x88, 0x22, 0x55),
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0x00, 0x00, 0x00),
];

/// The corners of each marker, around its centre, for a radius of about 1.
const MARKERS: [&[(f64, f64)]; 7] = [
    &[(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
    &[(0.0, -1.3), (1.2, 0.8), (-1.2, 0.8)],
    &[(0.0, -1.3), (1.2, 0.0), (0.0, 1.3), (-1.2, 0.0)],
    &[(0.0, 1.3), (1.2, -0.8), (-1.2, -0.8)],
    &[(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)],
    &[(1.3, 0.0), (-0.8, 1.2), (-0.8, -1.2)],
    &[(-1.3, 0.0), (0.8, 1.2), (0.8, -1.2)],
];

/// The look of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub(super) colour: RGBColor,
    /// `None` for a disc.
    pub(super) marker: Option<&'static [(f64, f64)]>,
    pub(super) dashed: bool,
    pub(super) width: f64,
    pub(super) opacity: f64,
}

impl Style {
    /// For a line that is not data, such as the ideal or the normal curve.
    pub(crate) const GUIDE: Self =
        Self { colour: MUTED, marker: None, dashed: true, width: 1.5, opacity: 1.0 };

    /// For the one line that matters most.
    pub(crate) const INK: Self = Self { colour: INK, dashed: false, ..Self::GUIDE };

    /// The `index`-th style. Once the colours run out they return with other markers.
    pub(crate) fn nth(index: usize) -> Self {
        let marker = (index + index / COLOURS.len() + 1) % (MARKERS.len() + 1);
        Self {
            colour: COLOURS[index % COLOURS.len()],
            marker: MARKERS.get(marker).copied(),
            dashed: index >= COLOURS.len(),
            width: 2.25,
            opacity: 1.0,
        }
    }

    /// The `index`-th style for lines that are not algorithms, strongest contrast first.
    pub(crate) fn contrasting(index: usize) -> Self {
        const ORDER: [usize; COLOURS.len()] = [6, 0, 2, 5, 3, 4, 1, 7];
        Self::nth(ORDER.get(index).copied().unwrap_or(index))
    }

    /// The style of the `variant`-th variation on the `index`-th line. Its colour is far from that
    /// line's and its neighbours', since they share a chart.
    pub(crate) fn beside(index: usize, variant: usize) -> Self {
        Self::nth(index + COLOURS.len() / 2 + variant).dashed()
    }

    pub(crate) fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    pub(crate) fn bold(self) -> Self {
        Self { width: 4.0, ..self }
    }

    pub(crate) fn faint(self) -> Self {
        Self { width: 1.5, opacity: 0.55, ..self }
    }

    /// The colour, for CSS.
    pub(crate) fn css(self) -> String {
        let RGBColor(red, green, blue) = self.colour;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// The colour, dark enough to read as text on white.
    pub(super) fn text_colour(self) -> RGBColor {
        let RGBColor(red, green, blue) = self.colour;
        let lightness = 0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue);
        let darken = |channel: u8| (f64::from(channel) * (100.0 / lightness).min(1.0)) as u8;
        RGBColor(darken(red), darken(green), darken(blue))
    }
}
