//! This run against an earlier one: the verdicts, the curves, and the lines of code that differ.

use std::borrow::Borrow;

use askama::Template;
use similar::{Algorithm, ChangeTag};

use crate::chart::{Chart, Line, Unit};
use crate::figure::Figure;
use crate::page::change_words::{against, listed, plain, ranged};
use crate::page::gallery::Gallery;
use crate::page::study::{Change, Changes, Name, Shift, Study, Sweep};
use crate::page::study::{DRIFT, LAYOUT, SHARED_CORE, SMALLEST_CHANGE};
use crate::page::words::{InWords, kind};
use crate::results::{Edit, Numbers, Run};

/// How many unchanged lines are shown on each side of an edit.
const CONTEXT: usize = 4;

/// With more algorithms than this on a chart, the old curves go unlabelled.
const FEW: usize = 3;

#[derive(Template)]
#[template(path = "sections/changes.html")]
pub(crate) struct Compared<'a> {
    pub(crate) study: &'a Study<'a>,
    pub(crate) gallery: &'a Gallery,
    pub(crate) changes: &'a Changes<'a>,
}

impl<'a> Compared<'a> {
    /// The changes that are `shown` from the start, or else those that are folded away. None is
    /// folded if the user asked for the comparison.
    fn rows(&self, shown: impl Borrow<bool>) -> Vec<&Change<'a>> {
        let is_shown = |it: &Change| {
            it.is_of_note() || self.changes.before.is_chosen || self.changes.all.len() <= 4
        };
        self.changes.all.iter().filter(|change| is_shown(change) == *shown.borrow()).collect()
    }

    /// Old and new curves together, and their ratio: of what was edited or changed, or else of the
    /// main algorithms.
    fn charts(&self, numbers: &Numbers) -> Vec<Figure> {
        let Self { study, gallery, changes } = self;
        let alike = changes.all.iter().filter(|it| it.old.numbers == *numbers && it.ratios.is_ok());
        let mut shown: Vec<&Change> = alike.clone().filter(|it| it.is_of_note()).collect();
        if shown.is_empty() || shown.len() > 2 * FEW || !changes.is_same_machine {
            shown = alike.filter(|change| study.is_main(change.new)).collect();
        }
        let (mut curves, mut ratios) = (Vec::new(), Vec::new());
        for Change { new, old, ratios: found, .. } in &shown {
            let Name { text, style } = new.name;
            let label = if shown.len() > FEW { String::new() } else { format!("{text}, old") };
            let old = Name { text: &label, style: style.dashed().faint() }.times(old, Sweep::Dice);
            curves.extend([old, new.line()]);
            ratios.push(Line::new(text, style, found.iter().flat_map(|it| it.by_size.clone())));
        }
        let points: Vec<_> = ratios.iter().flat_map(|line| line.points.clone()).collect();
        ratios.insert(0, Line::level("no change", 1.0, points.iter().map(|point| point.x)));

        let title = format!("New and old (dashed), with {}", kind(numbers));
        let mut curves = Chart::of_times(&title, curves);
        let title = format!("New time ÷ old time, with {}", kind(numbers));
        let mut ratios = Chart::against_dice(&title, "ratio", Unit::Times, ratios);
        // The axis always reaches well to each side of 1, so that noise looks small.
        let lowest = points.iter().map(|point| point.y).fold(0.8, f64::min);
        let highest = points.iter().map(|point| point.y).fold(1.25, f64::max);
        ratios.y = ratios.y.starting_at(lowest / 1.2).ending_at(highest * 1.2);
        (curves.x, ratios.x) = (study.dice_axis(), study.dice_axis());
        let add = |(name, chart)| gallery.add(&format!("{name}-{}", numbers.name()), &chart);
        let both = [("changes", curves), ("changes-ratio", ratios.without_slopes())];
        both.into_iter().filter_map(add).collect()
    }
}

/// Whatever differs between two runs' circumstances: its name, the old and the new.
pub(crate) fn differences(old: &Run, new: &Run) -> Vec<(&'static str, String, String)> {
    let facts = |run: &Run| {
        let edited = |dirty| if dirty { ", edited" } else { "" };
        let commit = run.commit.as_ref().map(|it| format!("{:.12}{}", it.hash, edited(it.dirty)));
        [
            ("processor", run.machine.cpu.clone()),
            ("cores", run.machine.cores.to_string()),
            ("system", run.machine.os.clone()),
            ("compiler", run.compiler.clone()),
            ("commit", commit.unwrap_or("unknown".to_owned())),
        ]
    };
    let both = facts(old).into_iter().zip(facts(new));
    both.filter(|(old, new)| old != new).map(|((name, old), (_, new))| (name, old, new)).collect()
}

/// The lines of an edit with some around them, each after its CSS class and its sign.
fn lines<'a>(edit: &Edit<'a>) -> Vec<(&'static str, char, &'a str)> {
    let steps = similar::capture_diff_slices(Algorithm::Myers, &edit.old, &edit.new);
    let mut lines = Vec::new();
    for group in similar::group_diff_ops(steps, CONTEXT) {
        lines.extend((!lines.is_empty()).then_some(("comment", ' ', "…")));
        let group = group.iter().flat_map(|step| step.iter_changes(&edit.old, &edit.new));
        lines.extend(group.map(|line| match line.tag() {
            ChangeTag::Equal => ("", ' ', line.value()),
            ChangeTag::Delete => ("removed", '−', line.value()),
            ChangeTag::Insert => ("added", '+', line.value()),
        }));
    }
    lines
}
