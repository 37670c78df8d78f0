//! How a transform of eight points works. These are worked out, and not measured.

use std::f64::consts::TAU;

use super::canvas::{CELL_HEIGHT, Canvas, Paint, Picture, WIDTH};
use super::words::counted;
use crate::svg::{INK, MUTED};
use crate::units::superscript;

const LEVELS: usize = 3;
const POINTS: usize = 1 << LEVELS;

/// The roots of unity, with a frame for each squaring.
pub(crate) fn roots() -> Picture {
    const RADIUS: f64 = 100.0;
    let centre = (WIDTH / 2.0, RADIUS + 42.0);
    let place = |power: usize, radius: f64| {
        let (sin, cos) = (TAU * power as f64 / POINTS as f64).sin_cos();
        (centre.0 + radius * cos, centre.1 - radius * sin)
    };
    let name = |power: usize| match (4 * power).is_multiple_of(POINTS) {
        true => ["1", "i", "−1", "−i"][4 * power / POINTS].to_owned(),
        false if power == 1 => "ω".to_owned(),
        false => format!("ω{}", superscript(power as i64)),
    };
    let mut canvas = Canvas::default();
    canvas.circle(centre, RADIUS, Paint::PLAIN);
    (0..POINTS).for_each(|power| canvas.circle(place(power, RADIUS), 6.0, Paint::GHOST));
    for squarings in 0..=LEVELS {
        let (stride, left) = (1 << squarings, POINTS >> squarings);
        let caption = match (squarings, left) {
            (0, _) => "Eight points, evenly spaced. Opposite points are x and −x.".to_owned(),
            (_, 1) => "One point is left, and there is nothing to split.".to_owned(),
            _ => format!("Squaring doubles each angle. That leaves {left} points, in pairs again."),
        };
        canvas.frame(&caption, squarings == 0, |canvas| {
            for power in (0..POINTS / 2).step_by(stride).filter(|_| left > 1) {
                canvas.line(&[place(power, RADIUS), place(power + POINTS / 2, RADIUS)], MUTED);
            }
            for power in (0..POINTS).step_by(stride) {
                canvas.circle(place(power, RADIUS), 10.0, Paint::of_group(power % (POINTS / 2)));
                canvas.text(place(power, RADIUS + 28.0), name(power));
            }
            let sizes: Vec<String> = (0..=squarings).map(|it| (POINTS >> it).to_string()).collect();
            canvas.summary(centre.1 + RADIUS + 58.0, format!("points: {}", sizes.join(" → ")));
        });
    }
    let caption = "ω is the point an eighth of a turn round, and the rest are its powers. Opposite points have the same square.";
    canvas.finish(centre.1 + RADIUS + 76.0, "roots", "The eighth roots of unity", caption)
}

/// The even/odd split of eight coefficients, with a frame for each level.
pub(crate) fn levels() -> Picture {
    const CELL: f64 = 34.0;
    const SPAN: f64 = WIDTH - 96.0;
    let height = |level: usize| 22.0 + 66.0 * level as f64;
    let centre = |level: usize, part: usize| 8.0 + (part as f64 + 0.5) / (1 << level) as f64 * SPAN;
    let mut canvas = Canvas::default();
    let mut parts = vec![(0..POINTS).collect::<Vec<_>>()];
    for level in 0..=LEVELS {
        let y = height(level);
        canvas.since(level, |canvas| {
            for (part, powers) in parts.iter().enumerate() {
                let x = centre(level, part);
                let mut paint = Paint::PLAIN;
                if let Some(above) = level.checked_sub(1) {
                    let from = (centre(above, part / 2), height(above) + CELL_HEIGHT / 2.0);
                    canvas.line(&[from, (x, y - CELL_HEIGHT / 2.0)], INK);
                    paint = Paint::of_group(part % 2).thin();
                }
                for (place, power) in powers.iter().enumerate() {
                    let at = (x + (place as f64 + 0.5 - powers.len() as f64 / 2.0) * CELL, y);
                    canvas.rectangle(at, (CELL, CELL_HEIGHT), paint);
                    canvas.text(at, power);
                }
            }
            if level < LEVELS {
                canvas.tally(y, counted(POINTS, "step", "steps"));
            }
        });
        let (count, size) = (parts.len(), POINTS >> level);
        let caption = match level {
            0 => format!(
                "One problem of {POINTS} coefficients. Joining its halves takes {POINTS} steps."
            ),
            LEVELS => "A single coefficient is its own value, and takes no work.".to_owned(),
            _ => format!("{count} problems of {size}: {count} × {size} = {POINTS} steps again."),
        };
        canvas.frame(&caption, level == LEVELS, |_| {});
        let half =
            |powers: &[usize], first| powers.iter().skip(first).step_by(2).copied().collect();
        parts = parts.iter().flat_map(|powers| [half(powers, 0), half(powers, 1)]).collect();
    }
    let bottom = height(LEVELS);
    let summary = format!("{LEVELS} levels of {POINTS} steps, since 2³ = {POINTS}");
    canvas.since(LEVELS, |canvas| canvas.summary(bottom + 42.0, summary));
    let caption =
        "The numbers are the coefficients' places. They are dealt left and right in turn.";
    canvas.finish(bottom + 60.0, "levels", "Splitting eight coefficients", caption)
}
