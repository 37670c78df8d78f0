//! An algorithm's answer.

use std::fmt;

/// One entry for each total of some dice, lowest total first.
///
/// Most algorithms return a plain `Vec`. One may also keep its answer packed, and unpack each
/// entry when asked.
pub struct Row<N>(Entries<N>);

enum Entries<N> {
    Listed(Vec<N>),
    Packed { length: usize, unpack: Box<dyn Fn(usize) -> N + Send + Sync> },
}

impl<N: Clone> Row<N> {
    pub(super) fn packed(
        length: usize,
        unpack: impl Fn(usize) -> N + Send + Sync + 'static,
    ) -> Self {
        Self(Entries::Packed { length, unpack: Box::new(unpack) })
    }

    /// The entry for the total `index` above the lowest.
    ///
    /// # Panics
    ///
    /// If the dice have no such total.
    pub fn get(&self, index: usize) -> N {
        match &self.0 {
            Entries::Listed(entries) => entries[index].clone(),
            Entries::Packed { length, unpack } => {
                assert!(index < *length, "there are only {length} totals");
                unpack(index)
            }
        }
    }

    /// Every entry, lowest total first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = N> + ExactSizeIterator {
        let length = match &self.0 {
            Entries::Listed(entries) => entries.len(),
            Entries::Packed { length, .. } => *length,
        };
        (0..length).map(|index| self.get(index))
    }

    /// Every entry, as a `Vec`.
    pub fn into_vec(self) -> Vec<N> {
        match self.0 {
            Entries::Listed(entries) => entries,
            Entries::Packed { .. } => self.iter().collect(),
        }
    }
}

impl<N> From<Vec<N>> for Row<N> {
    fn from(entries: Vec<N>) -> Self {
        Self(Entries::Listed(entries))
    }
}

impl<N: Clone + fmt::Debug> fmt::Debug for Row<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
