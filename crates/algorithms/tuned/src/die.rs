//! One die of a sum.

use dicesum_core::precise::Ring;

/// A die whose lowest face is 0, and whose weights have no common factor.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Die {
    /// So many consecutive faces, of weight 1.
    Fair(u64),
    /// Any other die, as offsets and weights, ascending.
    Listed(Vec<(u64, u64)>),
}

impl Die {
    pub(crate) fn from_faces(faces: Vec<(u64, u64)>) -> Self {
        let fair = faces.iter().zip(0..).all(|(&face, place)| face == (place, 1));
        if fair { Self::Fair(faces.len() as u64) } else { Self::Listed(faces) }
    }

    /// How many different faces it has.
    pub fn face_count(&self) -> u64 {
        match self {
            Self::Fair(faces) => *faces,
            Self::Listed(faces) => faces.len() as u64,
        }
    }

    /// The offset and weight of one face, counting from the lowest.
    pub fn face(&self, index: u64) -> (u64, u64) {
        match self {
            Self::Fair(_) => (index, 1),
            Self::Listed(faces) => faces[index as usize],
        }
    }

    /// The offset and weight of each face, ascending.
    pub fn faces(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> {
        (0..self.face_count()).map(|index| self.face(index))
    }

    /// The offset of its highest face.
    pub fn span(&self) -> u64 {
        self.face(self.face_count() - 1).0
    }

    /// The ways for it to land: the sum of its weights.
    pub fn weight(&self) -> u64 {
        match self {
            Self::Fair(faces) => *faces,
            Self::Listed(faces) => faces.iter().map(|&(_, weight)| weight).sum(),
        }
    }

    /// The die turned over, so that its highest face is its lowest.
    pub(crate) fn reflected(&self) -> Self {
        let reflect = |&(offset, weight)| (self.span() - offset, weight);
        match self {
            Self::Fair(_) => self.clone(),
            Self::Listed(faces) => Self::Listed(faces.iter().rev().map(reflect).collect()),
        }
    }

    /// The value at `x` of its polynomial, the sum of weight × `x`^offset.
    pub fn at<T: Ring>(&self, x: T) -> T {
        let Self::Listed(faces) = self else { return geometric_sum(x, self.face_count()).0 };
        // Horner's rule, stepping over the gaps between faces.
        let top = faces[faces.len() - 1].1.into();
        faces
            .windows(2)
            .rev()
            .fold(top, |value: T, pair| value * x.power(pair[1].0 - pair[0].0) + pair[0].1.into())
    }
}

/// 1 + x + … + x^(terms − 1) and x^terms, by doubling.
fn geometric_sum<T: Ring>(x: T, terms: u64) -> (T, T) {
    if terms == 1 {
        return (1.into(), x);
    }
    let (half, half_power) = geometric_sum(x, terms / 2);
    let (sum, power) = (half + half * half_power, half_power * half_power);
    if terms % 2 == 1 { (sum + power, power * x) } else { (sum, power) }
}
