//! Rectangles, and the parts of lines that lie inside them.

use crate::svg::Pixel;

#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) right: f64,
    pub(super) bottom: f64,
}

impl Area {
    pub(super) fn around((x, y): Pixel, width: f64, height: f64) -> Self {
        let (left, top) = (x - width / 2.0, y - height / 2.0);
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub(super) fn grown(self, by: f64) -> Self {
        Self::around(self.centre(), self.width() + 2.0 * by, self.height() + 2.0 * by)
    }

    pub(super) fn width(self) -> f64 {
        self.right - self.left
    }

    pub(super) fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub(super) fn centre(self) -> Pixel {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub(super) fn contains(self, (x, y): Pixel) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// The position in this area that is nearest to the given one.
    pub(super) fn nearest(self, (x, y): Pixel) -> Pixel {
        (x.min(self.right).max(self.left), y.min(self.bottom).max(self.top))
    }

    /// The part of a segment that is inside, by Liang and Barsky's method.
    pub(super) fn clip_segment(self, from: Pixel, to: Pixel) -> Option<(Pixel, Pixel)> {
        // Most segments lie wholly to one side.
        if (from.0 < self.left && to.0 < self.left) || (from.0 > self.right && to.0 > self.right) {
            return None;
        }
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        let edges = [
            (-across, from.0 - self.left),
            (across, self.right - from.0),
            (-down, from.1 - self.top),
            (down, self.bottom - from.1),
        ];
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for (outwards, slack) in edges {
            if outwards < 0.0 {
                enters = enters.max(slack / outwards);
            } else if outwards > 0.0 {
                leaves = leaves.min(slack / outwards);
            } else if slack < 0.0 {
                return None;
            }
        }
        let between = |from: f64, to: f64, share: f64| from * (1.0 - share) + to * share;
        let at = |share: f64| (between(from.0, to.0, share), between(from.1, to.1, share));
        (enters <= leaves).then(|| (at(enters), at(leaves)))
    }

    /// The stretches of a path that are inside. A `None` breaks the path.
    ///
    /// plotters would push outlying points onto the edge, and so draw a plateau that is not there.
    pub(super) fn clip_path(self, path: &[Option<Pixel>]) -> Vec<Vec<Pixel>> {
        let mut stretches: Vec<Vec<Pixel>> = Vec::new();
        let inside = path.windows(2).filter_map(|pair| self.clip_segment(pair[0]?, pair[1]?));
        for (from, to) in inside {
            match stretches.last_mut() {
                Some(last) if last.last() == Some(&from) => last.push(to),
                _ => stretches.push(vec![from, to]),
            }
        }
        stretches
    }
}

pub(super) fn distance(from: Pixel, to: Pixel) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}
