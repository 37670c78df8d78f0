//! The drawing that plotters makes a chart or a picture on.
//!
//! Its shapes can be put in groups, by which the page hides a line or shows one step of a picture.

mod backend;
mod text;

use std::cell::RefCell;
use std::rc::Rc;

pub(crate) use backend::Backend;
use backend::escaped;
use plotters::coord::Shift;
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
pub(crate) use text::{shortened, text_width, wrapped};

pub(crate) const INK: RGBColor = RGBColor(0x1c, 0x22, 0x2b);
pub(crate) const MUTED: RGBColor = RGBColor(0x56, 0x5f, 0x6b);

/// Why plotters' results can be unwrapped.
pub(crate) const INFALLIBLE: &str = "writing to a string cannot fail";

/// plotters rounds to whole units, which would make curves wobble. So a pixel is several units.
const UNITS_PER_PIXEL: f64 = 4.0;

/// A position in CSS pixels, from the top left.
pub(crate) type Pixel = (f64, f64);

/// A drawing. A clone draws on the same one.
#[derive(Clone, Default)]
pub(crate) struct Svg(Rc<RefCell<Backend>>);

impl Svg {
    pub(crate) fn area(&self) -> DrawingArea<Backend, Shift> {
        (&self.0).into()
    }

    /// Draws one of plotters' elements, which is placed in [`units`].
    pub(crate) fn draw<E: Drawable<Backend>>(&self, element: E)
    where
        for<'e> &'e E: PointCollection<'e, (i32, i32)>,
    {
        self.area().draw(&element).expect(INFALLIBLE);
    }

    pub(crate) fn path(&self, path: &[Pixel], colour: impl Color, width: f64) {
        let path: Vec<_> = path.iter().copied().map(units).collect();
        self.draw(PathElement::new(path, stroke(colour, width)));
    }

    pub(crate) fn text(&self, text: &str, at: Pixel, lettering: &TextStyle) {
        self.area().draw_text(text, lettering, units(at)).expect(INFALLIBLE);
    }

    /// Puts what `draw` makes in a group with these attributes, whose values are escaped.
    pub(crate) fn group<T>(&self, attributes: &[(&str, String)], draw: impl FnOnce() -> T) -> T {
        let written = attributes.iter().map(|(name, it)| format!(" {name}=\"{}\"", escaped(it)));
        self.0.borrow_mut().write("", &format!("<g{}>", written.collect::<String>()));
        let drawn = draw();
        self.0.borrow_mut().write("", "</g>");
        drawn
    }

    /// The drawing, from `top` down. It has a white ground, so it reads on a dark page too.
    pub(crate) fn finish(&self, top: f64, (width, height): Pixel, title: &str) -> String {
        self.0.borrow_mut().write("", "</svg>\n");
        let (top, (across, down)) = (length(top), units((width, height)));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 {top} {across} {down}\" role=\"img\" aria-label=\"{}\" \
             font-family=\"Helvetica, Arial, sans-serif\" stroke-linejoin=\"round\">\
             <rect y=\"{top}\" width=\"100%\" height=\"100%\" rx=\"32\" fill=\"#fff\"/>{}",
            escaped(title),
            self.0.borrow().text
        )
    }
}

/// The look of text that is `size` pixels high.
pub(crate) fn lettering(
    size: f64,
    colour: RGBColor,
    weight: FontStyle,
    align: HPos,
) -> TextStyle<'static> {
    let font = ("sans-serif", length(size), weight).into_font();
    font.color(&colour).pos(Pos::new(align, VPos::Center))
}

/// The look of a line that is `width` pixels wide.
pub(crate) fn stroke(colour: impl Color, width: f64) -> ShapeStyle {
    colour.stroke_width(length(width) as u32)
}

/// A length in the drawing's own units.
pub(crate) fn length(pixels: f64) -> i32 {
    (pixels * UNITS_PER_PIXEL).round() as i32
}

pub(crate) fn units((x, y): Pixel) -> (i32, i32) {
    (length(x), length(y))
}

pub(crate) fn pixel((x, y): (i32, i32)) -> Pixel {
    (f64::from(x) / UNITS_PER_PIXEL, f64::from(y) / UNITS_PER_PIXEL)
}

/// A colour, for CSS or an attribute.
pub(crate) fn css(RGBColor(red, green, blue): RGBColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The attribute for dashes and gaps of these lengths in pixels.
pub(crate) fn dashes(pattern: &[f64]) -> (&'static str, String) {
    let lengths: Vec<String> = pattern.iter().map(|&part| length(part).to_string()).collect();
    ("stroke-dasharray", lengths.join(" "))
}
