//! The earlier run that a run is compared with, and how their code differs.

use serde::{Deserialize, Serialize};

use super::{Excerpt, Results};

/// The old side of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Before {
    /// The name that it was kept under, unless it is just the last run, or a file.
    pub baseline: Option<String>,
    /// Whether its code was timed again, in the new run's own rounds. If not, its times are those
    /// that it stored.
    pub in_turns: bool,
    /// Whether the user chose its file, to compare two runs.
    pub is_chosen: bool,
    /// Its circumstances, its code, and its times against *n*.
    pub results: Box<Results>,
}

impl Before {
    /// What a comparison needs of the `old` results.
    pub fn stored(old: &Results) -> Self {
        let bare = Results::of(old.run.clone(), old.algorithms.clone(), old.support.clone());
        let results = Box::new(Results { by_dice: old.by_dice.clone(), ..bare });
        Self { baseline: None, in_turns: false, is_chosen: false, results }
    }
}

/// A function, or the rest of a file, whose lines differ. Comments and blank lines are left out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edit<'a> {
    /// The new piece, or the old one if it is gone.
    pub(crate) place: &'a Excerpt,
    pub(crate) old: Vec<&'a str>,
    pub(crate) new: Vec<&'a str>,
}

impl Results {
    /// Whether the algorithm `name` has the same code and compiler as in the `old` results. `None` if
    /// either of them lacks it.
    pub fn is_built_as(&self, old: &Self, name: &str) -> Option<bool> {
        Some(self.edits(old, name)?.is_empty() && self.run.compiler == old.run.compiler)
    }

    /// How the code of the algorithm `name` differs from that in the `old` results.
    pub(crate) fn edits<'a>(&'a self, old: &'a Self, name: &str) -> Option<Vec<Edit<'a>>> {
        // Files from earlier releases hold only the listed functions, so then only those are compared.
        let is_whole = !self.support.is_empty() && !old.support.is_empty();
        let pieces = |results: &'a Self| {
            let algorithm = results.algorithms.iter().find(|it| it.name == name)?;
            let rest =
                results.support.iter().filter(|it| is_whole && algorithm.files.contains(&it.file));
            Some(algorithm.source.iter().chain(rest).collect::<Vec<_>>())
        };
        let (new, old) = (pieces(self)?, pieces(old)?);
        // A function is known by its name, so that moving its file is not an edit.
        let is_same = |one: &Excerpt, other: &Excerpt| {
            one.function == other.function && (one.file == other.file || !one.function.is_empty())
        };
        let lines_in = |side: &[&'a Excerpt], place: &Excerpt| -> Vec<&'a str> {
            let lines = side.iter().filter(|it| is_same(it, place)).flat_map(|it| it.code.lines());
            lines
                .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with("//"))
                .collect()
        };
        let gone = old.iter().filter(|&&piece| !new.iter().any(|it| is_same(it, piece)));
        let edit = |&place: &&'a Excerpt| Edit {
            place,
            old: lines_in(&old, place),
            new: lines_in(&new, place),
        };
        Some(new.iter().chain(gone).map(edit).filter(|edit| edit.old != edit.new).collect())
    }
}
