//! The few shapes that the pictures are made of.

use plotters::prelude::{Circle, Color, FontStyle, RGBColor, Rectangle, TextStyle, WHITE};
use plotters::style::text_anchor::HPos;

use crate::svg::{self, INK, MUTED, Pixel, Svg, shortened, units};

/// At this width, text is still about 12 pixels high on the narrowest phone.
pub(super) const WIDTH: f64 = 480.0;
pub(super) const MARGIN: f64 = 8.0;
pub(super) const CELL_HEIGHT: f64 = 32.0;
const FONT_SIZE: f64 = 18.0;
const TITLE_HEIGHT: f64 = 38.0;

/// A drawing, and the words that go with it.
pub(crate) struct Picture {
    /// A stem for its file's name.
    pub(crate) name: &'static str,
    pub(crate) title: String,
    pub(crate) caption: String,
    pub(crate) svg: String,
}

/// A fill that dark text can be read on, and an outline for it.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    fill: RGBColor,
    pub(super) outline: RGBColor,
    width: f64,
    dashed: bool,
}

impl Paint {
    pub(super) const PLAIN: Self = Self::strong(0xffffff, 0x8c8c8c).thin();
    /// For an entry that is not computed: it is copied, or no longer kept, or never made.
    pub(super) const GHOST: Self = Self { dashed: true, ..Self::PLAIN };

    // Okabe and Ito's colours, which stay apart for colour-blind readers.
    pub(super) const BLUE: Self = Self::strong(0xa6d7f3, 0x0072b2);
    pub(super) const ORANGE: Self = Self::strong(0xf5be55, 0x9c6500);
    pub(super) const YELLOW: Self = Self::strong(0xfaf5a8, 0x1a1a1a);
    const GREEN: Self = Self::strong(0x4dbb9d, 0x00654a);
    const PURPLE: Self = Self::strong(0xe3b5ce, 0x94406f);

    const fn strong(fill: u32, outline: u32) -> Self {
        const fn colour(hex: u32) -> RGBColor {
            let [_, red, green, blue] = hex.to_be_bytes();
            RGBColor(red, green, blue)
        }
        Self { fill: colour(fill), outline: colour(outline), width: 2.0, dashed: false }
    }

    /// The colour of one of several groups.
    pub(super) fn of_group(index: usize) -> Self {
        let colours = [Self::BLUE, Self::ORANGE, Self::GREEN, Self::PURPLE, Self::YELLOW];
        colours[index % colours.len()]
    }

    pub(super) const fn thin(self) -> Self {
        Self { width: 1.0, ..self }
    }

    /// For the shape that a step is about.
    pub(super) fn ringed(self) -> Self {
        Self { outline: INK, width: 4.5, ..self }
    }
}

/// Equal columns, from `left` to the right margin or until they are as wide as they need be.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    left: f64,
    pub(super) width: f64,
}

impl Columns {
    pub(super) fn new(left: f64, count: usize) -> Self {
        Self { left, width: ((WIDTH - MARGIN - left) / count as f64).min(60.0) }
    }

    pub(super) fn centre(self, column: usize) -> f64 {
        self.left + (column as f64 + 0.5) * self.width
    }
}

/// A picture in the making. A shape is placed by its centre.
#[derive(Default)]
pub(super) struct Canvas(Svg);

impl Canvas {
    pub(super) fn text(&mut self, at: Pixel, text: impl ToString) {
        self.0.text(&text.to_string(), at, &lettering(INK, FontStyle::Normal, HPos::Center));
    }

    pub(super) fn bold(&mut self, at: Pixel, text: impl ToString) {
        self.0.text(&text.to_string(), at, &lettering(INK, FontStyle::Bold, HPos::Center));
    }

    /// Text that matters less.
    pub(super) fn note(&mut self, at: Pixel, text: impl ToString) {
        self.0.text(&text.to_string(), at, &lettering(MUTED, FontStyle::Normal, HPos::Center));
    }

    /// A note that starts at the left margin.
    pub(super) fn label(&mut self, y: f64, text: impl ToString) {
        self.note_from((MARGIN, y), text);
    }

    pub(super) fn note_from(&mut self, start: Pixel, text: impl ToString) {
        self.0.text(&text.to_string(), start, &lettering(MUTED, FontStyle::Normal, HPos::Left));
    }

    /// A number that ends at the right margin.
    pub(super) fn tally(&mut self, y: f64, text: impl ToString) {
        let lettering = lettering(INK, FontStyle::Bold, HPos::Right);
        self.0.text(&text.to_string(), (WIDTH - MARGIN, y), &lettering);
    }

    /// What the picture comes to, in a line.
    pub(super) fn summary(&mut self, y: f64, text: impl ToString) {
        self.bold((WIDTH / 2.0, y), text);
    }

    pub(super) fn rectangle(&mut self, (x, y): Pixel, (width, height): Pixel, paint: Paint) {
        let (across, down) = (width.max(0.0) / 2.0, height.max(0.0) / 2.0);
        let corners = [(x - across, y - down), (x + across, y + down)];
        self.outlined(paint, |svg| {
            svg.draw(Rectangle::new(corners.map(units), paint.fill.filled()))
        });
    }

    pub(super) fn circle(&mut self, at: Pixel, radius: f64, paint: Paint) {
        let disc = Circle::new(units(at), svg::length(radius), paint.fill.filled());
        self.outlined(paint, |svg| svg.draw(disc));
    }

    /// Fades what is under it.
    pub(super) fn veil(&mut self, corners: [Pixel; 2]) {
        self.0.draw(Rectangle::new(corners.map(units), WHITE.mix(0.6).filled()));
    }

    fn outlined(&mut self, paint: Paint, draw: impl FnOnce(&Svg)) {
        let width = svg::length(paint.width).to_string();
        let mut attributes = vec![("stroke", svg::css(paint.outline)), ("stroke-width", width)];
        attributes.extend(paint.dashed.then(|| svg::dashes(&[3.0, 3.0])));
        self.0.group(&attributes, || draw(&self.0));
    }

    /// One entry of a row.
    pub(super) fn cell(
        &mut self,
        columns: Columns,
        column: usize,
        y: f64,
        text: impl ToString,
        paint: Paint,
    ) {
        let at = (columns.centre(column), y);
        self.rectangle(at, (columns.width - 3.0, CELL_HEIGHT), paint);
        self.text(at, text);
    }

    /// Straight lines through `places`.
    pub(super) fn line(&mut self, places: &[Pixel], colour: RGBColor) {
        self.0.path(places, colour, 1.75);
    }

    pub(super) fn stroke(&mut self, places: &[Pixel], colour: RGBColor, width: f64) {
        self.0.path(places, colour, width);
    }

    pub(super) fn arrow(&mut self, from: Pixel, to: Pixel, colour: RGBColor) {
        let back = (from.1 - to.1).atan2(from.0 - to.0);
        let barb = |turn: f64| (to.0 + 9.0 * (back + turn).cos(), to.1 + 9.0 * (back + turn).sin());
        self.line(&[from, to], colour);
        self.line(&[barb(-0.5), to, barb(0.5)], colour);
    }

    /// What is seen in one step alone. The `still` one is shown where the reader cannot step.
    pub(super) fn frame(&mut self, caption: &str, still: bool, draw: impl FnOnce(&mut Self)) {
        let mut attributes = vec![("class", "frame".into()), ("data-caption", caption.into())];
        attributes.extend((!still).then(|| ("display", "none".to_owned())));
        self.group(&attributes, draw);
    }

    /// What appears with frame number `step`, counted from 0, and then stays.
    pub(super) fn since(&mut self, step: usize, draw: impl FnOnce(&mut Self)) {
        self.group(&[("data-since", step.to_string())], draw);
    }

    fn group(&mut self, attributes: &[(&str, String)], draw: impl FnOnce(&mut Self)) {
        self.0.clone().group(attributes, || draw(self));
    }

    /// The picture, with its title above it.
    pub(super) fn finish(
        self,
        height: f64,
        name: &'static str,
        title: impl Into<String>,
        caption: impl Into<String>,
    ) -> Picture {
        let title = title.into();
        let heading = lettering(INK, FontStyle::Bold, HPos::Left);
        self.0.text(&shortened(&title, FONT_SIZE, WIDTH), (MARGIN, 18.0 - TITLE_HEIGHT), &heading);
        let svg = self.0.finish(-TITLE_HEIGHT, (WIDTH, height.round() + TITLE_HEIGHT), &title);
        Picture { name, title, caption: caption.into(), svg }
    }
}

fn lettering(colour: RGBColor, weight: FontStyle, align: HPos) -> TextStyle<'static> {
    svg::lettering(FONT_SIZE, colour, weight, align)
}
