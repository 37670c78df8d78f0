//! The few shapes that the pictures are made of.

use super::Picture;

/// At this width, text is still 12 pixels high on a phone.
pub(super) const WIDTH: f64 = 480.0;
pub(super) const MARGIN: f64 = 8.0;
pub(super) const CELL_HEIGHT: f64 = 32.0;
const FONT_SIZE: f64 = 17.0;

pub(super) const INK: &str = "#1a1a1a";
pub(super) const GREY: &str = "#595959";

pub(super) type Place = (f64, f64);

/// A fill that dark text can be read on, and an outline for it.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    fill: &'static str,
    pub(super) outline: &'static str,
    /// Further attributes of the outline.
    stroke: &'static str,
}

impl Paint {
    pub(super) const PLAIN: Self = Self { fill: "#ffffff", outline: "#8c8c8c", stroke: "" };
    /// For an entry that is copied and not computed.
    pub(super) const MIRRORED: Self = Self { stroke: r#" stroke-dasharray="3 3""#, ..Self::PLAIN };

    // Okabe and Ito's colours, which stay apart for colour-blind readers.
    pub(super) const BLUE: Self = Self::strong("#a6d7f3", "#0072b2");
    pub(super) const ORANGE: Self = Self::strong("#f5be55", "#9c6500");
    pub(super) const YELLOW: Self = Self::strong("#faf5a8", "#1a1a1a");
    const GREEN: Self = Self::strong("#4dbb9d", "#00654a");
    const PURPLE: Self = Self::strong("#e3b5ce", "#94406f");

    const fn strong(fill: &'static str, outline: &'static str) -> Self {
        Self { fill, outline, stroke: r#" stroke-width="2""# }
    }

    /// The colour of one of several groups.
    pub(super) fn of_group(index: usize) -> Self {
        let colours = [Self::BLUE, Self::ORANGE, Self::GREEN, Self::YELLOW, Self::PURPLE];
        colours[index % colours.len()]
    }

    pub(super) fn thin(self) -> Self {
        Self { stroke: "", ..self }
    }

    fn attributes(self) -> String {
        format!(r#"fill="{}" stroke="{}"{}"#, self.fill, self.outline, self.stroke)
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

/// SVG elements, in the order in which they are painted. A [`Place`] is a shape's centre.
#[derive(Default)]
pub(super) struct Canvas(String);

impl Canvas {
    pub(super) fn text(&mut self, at: Place, text: impl ToString) {
        self.write(at, "", &text.to_string());
    }

    pub(super) fn bold(&mut self, at: Place, text: impl ToString) {
        self.write(at, r#" font-weight="bold""#, &text.to_string());
    }

    /// Text that matters less.
    pub(super) fn note(&mut self, at: Place, text: impl ToString) {
        self.write(at, &format!(r#" fill="{GREY}""#), &text.to_string());
    }

    /// A note that starts at the left margin.
    pub(super) fn label(&mut self, y: f64, text: impl ToString) {
        self.write(
            (MARGIN, y),
            &format!(r#" fill="{GREY}" text-anchor="start""#),
            &text.to_string(),
        );
    }

    fn write(&mut self, (x, y): Place, attributes: &str, text: &str) {
        // Slide programs ignore `dominant-baseline`, so the baseline is placed here.
        let y = y + 0.35 * FONT_SIZE;
        self.0 += &format!(r#"<text x="{x:.1}" y="{y:.1}"{attributes}>{}</text>"#, escaped(text));
    }

    pub(super) fn rectangle(&mut self, at: Place, size: (f64, f64), paint: Paint) {
        self.shape_box(at, size, &paint.attributes());
    }

    /// Fades what is under it.
    pub(super) fn veil(&mut self, at: Place, size: (f64, f64)) {
        self.shape_box(at, size, r##"fill="#ffffff" fill-opacity="0.5""##);
    }

    fn shape_box(&mut self, (x, y): Place, (width, height): (f64, f64), attributes: &str) {
        let (width, height) = (width.max(0.0), height.max(0.0));
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        self.0 += &format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="3" {attributes}/>"#
        );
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

    pub(super) fn circle(&mut self, (x, y): Place, radius: f64, paint: Paint) {
        self.0 +=
            &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {}/>"#, paint.attributes());
    }

    /// Straight lines through `places`.
    pub(super) fn line(&mut self, places: &[Place], colour: &str) {
        let points: Vec<String> = places.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.0 += &format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="1.8"/>"#,
            points.join(" ")
        );
    }

    pub(super) fn arrow(&mut self, from: Place, to: Place, colour: &str) {
        let back = (from.1 - to.1).atan2(from.0 - to.0);
        let barb = |turn: f64| (to.0 + 9.0 * (back + turn).cos(), to.1 + 9.0 * (back + turn).sin());
        self.line(&[from, to], colour);
        self.line(&[barb(-0.5), to, barb(0.5)], colour);
    }

    /// One step of a picture that the reader can go through.
    pub(super) fn frame(&mut self, caption: &str, shown: bool, draw: impl FnOnce(&mut Self)) {
        let display = if shown { "" } else { r#" display="none""# };
        self.0 += &format!(r#"<g class="frame" data-caption="{}"{display}>"#, escaped(caption));
        draw(self);
        self.0 += "</g>";
    }

    pub(super) fn finish(
        self,
        height: f64,
        name: &'static str,
        title: String,
        caption: String,
    ) -> Picture {
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height:.0}\" \
             role=\"img\" aria-label=\"{}\" font-family=\"Helvetica, Arial, sans-serif\" \
             font-size=\"{FONT_SIZE}\" text-anchor=\"middle\" fill=\"{INK}\">\
             <rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>{}</svg>\n",
            escaped(&title),
            self.0
        );
        Picture { name, title, caption, svg }
    }
}

fn escaped(text: &str) -> String {
    let Ok(escaped) = askama::filters::escape(text, askama::filters::Html);
    escaped.to_string()
}
