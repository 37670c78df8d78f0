//! The one SVG writer, behind every chart and picture.
//!
//! plotters draws the shapes. It has no groups, which the page needs in order to hide a line or show
//! one step of a picture, so each shape is drawn alone and the groups are put round them here.

mod text;

use plotters::element::{Drawable, PointCollection};
use plotters::prelude::{
    Circle, Color, FontStyle, IntoDrawingArea, IntoFont, PathElement, Polygon, RGBColor, Rectangle,
    SVGBackend, Text,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};
pub(crate) use text::{shortened, text_width, wrapped};

pub(crate) const INK: RGBColor = RGBColor(0x1c, 0x22, 0x2b);
pub(crate) const MUTED: RGBColor = RGBColor(0x56, 0x5f, 0x6b);

/// plotters rounds to whole units, which would make curves wobble. So a pixel is several units.
const UNITS_PER_PIXEL: f64 = 4.0;

/// plotters divides every font size by this.
const FONT_SCALE: f64 = 1.24;

/// The attributes that say where a shape is. Any other says how it looks, and can be inherited.
const PLACING: [&str; 9] = ["x", "y", "dy", "width", "height", "cx", "cy", "r", "points"];

/// What plotters writes on each shape, though it is a default or would undo a group's setting.
const UNWANTED: [&str; 4] = [
    " opacity=\"1\"",
    " font-family=\"sans-serif\"",
    " stroke=\"none\" stroke-width=\"1\"",
    " stroke=\"none\"",
];

/// A position in CSS pixels, from the top left.
pub(crate) type Pixel = (f64, f64);

/// The look of some text.
#[derive(Clone, Copy)]
pub(crate) struct Lettering {
    pub(crate) size: f64,
    pub(crate) colour: RGBColor,
    pub(crate) weight: FontStyle,
    pub(crate) align: HPos,
}

/// SVG elements, in the order in which they are painted.
#[derive(Default)]
pub(crate) struct Svg {
    text: String,
    /// The style attributes of the open group. Sharing them makes a page a third smaller.
    look: String,
}

impl Svg {
    pub(crate) fn path(&mut self, path: &[Pixel], colour: impl Color, width: f64) {
        let stroke = colour.stroke_width(length(width) as u32);
        self.add(&PathElement::new(path.iter().copied().map(units).collect::<Vec<_>>(), stroke));
    }

    pub(crate) fn polygon(&mut self, corners: impl IntoIterator<Item = Pixel>, colour: impl Color) {
        self.add(&Polygon::new(corners.into_iter().map(units).collect::<Vec<_>>(), colour));
    }

    pub(crate) fn rectangle(&mut self, corners: [Pixel; 2], colour: impl Color) {
        self.add(&Rectangle::new(corners.map(units), colour.filled()));
    }

    pub(crate) fn circle(&mut self, centre: Pixel, radius: f64, colour: impl Color) {
        self.add(&Circle::new(units(centre), length(radius), colour.filled()));
    }

    pub(crate) fn text(&mut self, text: &str, at: Pixel, lettering: Lettering) {
        let size = f64::from(length(lettering.size)) * FONT_SCALE;
        let font = ("sans-serif", size, lettering.weight).into_font();
        let style = font.color(&lettering.colour).pos(Pos::new(lettering.align, VPos::Center));
        self.add(&Text::new(printable(text), units(at), style));
    }

    /// Puts what `draw` makes in a group with these attributes, whose values are escaped.
    pub(crate) fn group(&mut self, attributes: &[(&str, String)], draw: impl FnOnce(&mut Self)) {
        self.set_look("");
        self.text += "<g";
        for (name, value) in attributes {
            self.text += &format!(" {name}=\"{}\"", escaped(value));
        }
        self.text += ">";
        draw(self);
        self.set_look("");
        self.text += "</g>";
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.set_look("");
        self.text += &other.text;
        self.look = other.look;
    }

    /// The whole drawing. It has a white ground, so it reads on a dark page too.
    pub(crate) fn finish(mut self, (width, height): Pixel, title: &str) -> String {
        self.set_look("");
        let (across, down) = units((width, height));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {across} {down}\" role=\"img\" aria-label=\"{}\" \
             font-family=\"Helvetica, Arial, sans-serif\" stroke-linejoin=\"round\">\
             <rect width=\"100%\" height=\"100%\" rx=\"32\" fill=\"#fff\"/>{}</svg>\n",
            escaped(title),
            self.text
        )
    }

    fn add<E>(&mut self, element: &E)
    where
        E: for<'a> Drawable<SVGBackend<'a>>,
        for<'e> &'e E: PointCollection<'e, (i32, i32)>,
    {
        let mut svg = String::new();
        SVGBackend::with_string(&mut svg, (1 << 16, 1 << 16))
            .into_drawing_area()
            .draw(element)
            .expect("drawing into a string cannot fail");
        let inside = svg.split_once('>').and_then(|(_, rest)| rest.rsplit_once("</svg>"));
        let shape = inside.map_or("", |(shape, _)| shape).replace('\n', "");
        // Each attribute ends in a quote, and the rest is the end of the tag and any text.
        let tag_end = shape.find('>').and_then(|end| shape[..end].rfind('"'));
        let (Some(start), Some(end)) = (shape.find(' '), tag_end) else { return };
        let attributes =
            UNWANTED.iter().fold(shape[start..=end].to_owned(), |all, it| all.replace(it, ""));
        let parts: Vec<&str> = attributes.split_inclusive('"').collect();
        let (placing, look): (Vec<_>, Vec<_>) = parts
            .chunks(2)
            .partition(|pair| PLACING.contains(&pair[0].trim_matches([' ', '=', '"'])));
        self.set_look(&look.concat().concat());
        self.text += &[&shape[..start], &placing.concat().concat(), &shape[end + 1..]].concat();
    }

    fn set_look(&mut self, look: &str) {
        if look != self.look {
            if !self.look.is_empty() {
                self.text += "</g>";
            }
            if !look.is_empty() {
                self.text += &format!("<g{look}>");
            }
            look.clone_into(&mut self.look);
        }
    }
}

/// A length in the drawing's own units.
pub(crate) fn length(pixels: f64) -> i32 {
    (pixels * UNITS_PER_PIXEL).round() as i32
}

fn units((x, y): Pixel) -> (i32, i32) {
    (length(x), length(y))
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

fn escaped(text: &str) -> String {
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
