//! A plotters back end that writes SVG with groups, which plotters' own does not have.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle,
};

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

/// SVG elements, in the order in which they are painted.
#[derive(Default)]
pub(crate) struct Backend {
    pub(super) text: String,
    /// The attributes that the latest shapes share, in a group. That makes a page a third smaller.
    look: String,
    /// The latest lines or polygons of that look, which will be written as one path.
    path: String,
}

impl Backend {
    /// Writes `markup`, in a group with the attributes `look` unless there are none.
    pub(super) fn write(&mut self, look: &str, markup: &str) {
        if !self.path.is_empty() {
            self.text += &format!(r#"<path d="{}"/>"#, std::mem::take(&mut self.path));
        }
        if look != self.look {
            if !self.look.is_empty() {
                self.text += "</g>";
            }
            if !look.is_empty() {
                self.text += &format!("<g {look}>");
            }
            look.clone_into(&mut self.look);
        }
        self.text += markup;
    }

    fn outline(
        &mut self,
        style: &impl BackendStyle,
        filled: bool,
        points: impl IntoIterator<Item = BackendCoord>,
    ) -> Drawn {
        let (look, points) = (look(style, filled), Vec::from_iter(points));
        let Some((x, y)) = points.first().filter(|_| style.color().alpha > 0.0) else {
            return Ok(());
        };
        if look != self.look {
            self.write(&look, "");
        }
        // A step from the last point takes fewer digits than a position.
        let step =
            |two: &[BackendCoord]| format!("l{},{}", two[1].0 - two[0].0, two[1].1 - two[0].1);
        self.path += &format!("M{x},{y}{}", points.windows(2).map(step).collect::<String>());
        Ok(())
    }
}

impl DrawingBackend for Backend {
    type ErrorType = Infallible;

    /// Room for anything, since a picture knows its size only once it is drawn.
    fn get_size(&self) -> (u32, u32) {
        (1 << 20, 1 << 20)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_circle(at, 1, &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, a: BackendCoord, b: BackendCoord, style: &S) -> Drawn {
        self.draw_path([a, b], style)
    }

    fn draw_path<S: BackendStyle, I>(&mut self, path: I, style: &S) -> Drawn
    where
        I: IntoIterator<Item = BackendCoord>,
    {
        self.outline(style, false, path)
    }

    fn fill_polygon<S: BackendStyle, I>(&mut self, corners: I, style: &S) -> Drawn
    where
        I: IntoIterator<Item = BackendCoord>,
    {
        self.outline(style, true, corners)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        (right, bottom): BackendCoord,
        style: &S,
        filled: bool,
    ) -> Drawn {
        let size = format!(r#"width="{}" height="{}""#, right - x, bottom - y);
        self.write(&look(style, filled), &format!(r#"<rect x="{x}" y="{y}" {size}/>"#));
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        filled: bool,
    ) -> Drawn {
        self.write(&look(style, filled), &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#));
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let anchor = match style.anchor().h_pos {
            HPos::Left => "",
            HPos::Center => r#" text-anchor="middle""#,
            HPos::Right => r#" text-anchor="end""#,
        };
        // SVG places text by its baseline, which lies this many font sizes lower.
        let drop = match style.anchor().v_pos {
            VPos::Top => 0.85,
            VPos::Center => 0.3,
            VPos::Bottom => -0.25,
        };
        let bold = matches!(style.style(), FontStyle::Bold);
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        let (size, fill) = (style.size(), paint("fill", style.color()));
        let (x, y) = (at.0, at.1 + (drop * size) as i32);
        if !text.is_empty() {
            let look = format!(r#"font-size="{size}" {fill}{anchor}{weight}"#);
            self.write(&look, &format!(r#"<text x="{x}" y="{y}">{}</text>"#, escaped(text)));
        }
        Ok(())
    }
}

fn paint(part: &str, BackendColor { alpha, rgb: (red, green, blue) }: BackendColor) -> String {
    let opacity = if alpha < 1.0 { format!(r#" opacity="{alpha:.2}""#) } else { String::new() };
    format!(r##"{part}="#{red:02x}{green:02x}{blue:02x}"{opacity}"##)
}

fn look(style: &impl BackendStyle, filled: bool) -> String {
    let (colour, width) = (style.color(), style.stroke_width());
    match filled {
        true => paint("fill", colour),
        false => format!(r#"fill="none" {} stroke-width="{width}""#, paint("stroke", colour)),
    }
}

/// `text`, fit for an element or an attribute. XML has no way to write most control characters.
pub(super) fn escaped(text: &str) -> String {
    let unwritable =
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}'..='\u{ffff}');
    let Ok(escaped) = askama::filters::escape(text.replace(unwritable, " "), askama::filters::Html);
    escaped.to_string()
}
