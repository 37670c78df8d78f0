//! One group of SVG elements, drawn by plotters.
//!
//! plotters writes a flat list of elements. Drawing each line on a canvas of its own lets the
//! chart wrap it in a `<g>`, which the page can hide.

use plotters::coord::Shift;
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::{
    Circle, Color, DrawingArea, FontStyle, IntoDrawingArea, IntoFont, PathElement, Polygon,
    RGBAColor, RGBColor, SVGBackend, Text,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::Style;
use super::geometry::Pixel;

/// plotters rounds to whole units, which would make curves wobble. So a pixel is several units.
pub(super) const UNITS_PER_PIXEL: f64 = 4.0;

/// plotters divides every font size by this.
const FONT_SCALE: f64 = 1.24;

pub(super) struct Layer<'a>(DrawingArea<SVGBackend<'a>, Shift>);

/// The look of some text.
#[derive(Clone, Copy)]
pub(super) struct Lettering {
    pub(super) size: f64,
    pub(super) colour: RGBColor,
    pub(super) weight: FontStyle,
    pub(super) align: HPos,
}

/// The SVG elements that `draw` makes.
pub(super) fn elements(draw: impl FnOnce(&Layer)) -> String {
    let mut svg = String::new();
    draw(&Layer(SVGBackend::with_string(&mut svg, (1 << 16, 1 << 16)).into_drawing_area()));
    let inside = svg.split_once('>').and_then(|(_, rest)| rest.rsplit_once("</svg>"));
    let elements = inside.map_or("", |(elements, _)| elements);
    // These only repeat a default or the chart's own setting, on thousands of elements.
    [" opacity=\"1\"", " font-family=\"sans-serif\"", " stroke=\"none\" stroke-width=\"1\"", "\n"]
        .iter()
        .fold(elements.to_owned(), |elements, repeated| elements.replace(repeated, ""))
}

impl<'a> Layer<'a> {
    pub(super) fn path(&self, path: &[Pixel], colour: impl Color, width: f64) {
        let stroke = colour.stroke_width((width * UNITS_PER_PIXEL) as u32);
        self.add(&PathElement::new(path.iter().copied().map(units).collect::<Vec<_>>(), stroke));
    }

    pub(super) fn polygon(&self, corners: impl IntoIterator<Item = Pixel>, colour: RGBAColor) {
        self.add(&Polygon::new(corners.into_iter().map(units).collect::<Vec<_>>(), colour));
    }

    pub(super) fn marker(&self, (x, y): Pixel, style: Style, radius: f64) {
        let colour = style.colour.mix(style.opacity);
        match style.marker {
            Some(corners) => {
                let corner = |(across, down): &Pixel| (x + across * radius, y + down * radius);
                self.polygon(corners.iter().map(corner), colour);
            }
            None => {
                self.add(&Circle::new(units((x, y)), radius * UNITS_PER_PIXEL, colour.filled()))
            }
        }
    }

    pub(super) fn text(&self, text: &str, at: Pixel, lettering: Lettering) {
        let size = lettering.size * UNITS_PER_PIXEL * FONT_SCALE;
        let font = ("sans-serif", size, lettering.weight).into_font();
        let style = font.color(&lettering.colour).pos(Pos::new(lettering.align, VPos::Center));
        self.add(&Text::new(printable(text), units(at), style));
    }

    fn add<E: Drawable<SVGBackend<'a>>>(&self, element: &E)
    where
        for<'e> &'e E: PointCollection<'e, (i32, i32)>,
    {
        self.0.draw(element).expect("drawing into a string cannot fail");
    }
}

pub(super) fn units((x, y): Pixel) -> (i32, i32) {
    ((x * UNITS_PER_PIXEL).round() as i32, (y * UNITS_PER_PIXEL).round() as i32)
}

/// `text`, fit to stand in an attribute.
pub(super) fn escaped(text: &str) -> String {
    let Ok(escaped) = askama::filters::escape(printable(text), askama::filters::Html);
    escaped.to_string()
}

/// XML has no way to write most control characters.
fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}
