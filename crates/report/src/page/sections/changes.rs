//! This run against an earlier one: the verdicts, the curves, and the lines of code that differ.

use std::borrow::Borrow;

use askama::Template;
use similar::{Algorithm, ChangeTag};

use crate::chart::{self, Axis, Layout, Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::page::change_words::{against, listed, plain, ranged};
use crate::page::gallery::Gallery;
use crate::page::study::{
    Change, Changes, DRIFT, LAYOUT, Name, SHARED_CORE, SMALLEST_CHANGE, Shift, Study, Sweep,
    time_line,
};
use crate::page::words::{InWords, kind};
use crate::results::{Edit, Numbers, Run};

/// How many unchanged lines are shown on each side of an edit.
const CONTEXT: usize = 4;

/// With more algorithms than this on a chart, the old curves go unlabelled.
const FEW: usize = 3;

#[derive(Template)]
#[template(path = "sections/changes.html")]
pub(in crate::page) struct Compared<'a, 'b> {
    changes: &'b Changes<'a>,
    faces: u64,
    /// Whatever differs between the two runs' circumstances: its name, the old and the new.
    differences: Vec<(&'static str, String, String)>,
    charts: Vec<(Numbers, Vec<Figure>)>,
}

impl<'a, 'b> Compared<'a, 'b> {
    pub(in crate::page) fn new(
        study: &Study<'a>,
        changes: &'b Changes<'a>,
        gallery: &Gallery,
    ) -> Self {
        let charts =
            study.kinds().map(|numbers| (numbers, charts(study, changes, numbers, gallery)));
        let charts = charts.filter(|(_, figures)| !figures.is_empty()).collect();
        let differences = differences(&changes.before.results.run, &study.results.run);
        Self { changes, faces: study.faces(), differences, charts }
    }

    /// The changes that are, or are not, shown at once. Between two files all of them matter.
    fn rows(&self, shown: impl Borrow<bool>) -> Vec<&Change<'a>> {
        let is_shown = |it: &Change| {
            it.is_of_note() || self.changes.before.is_chosen || self.changes.all.len() <= 4
        };
        self.changes.all.iter().filter(|change| is_shown(change) == *shown.borrow()).collect()
    }
}

pub(in crate::page) fn differences(old: &Run, new: &Run) -> Vec<(&'static str, String, String)> {
    let facts = |run: &Run| {
        let commit = run
            .commit
            .as_ref()
            .map(|it| format!("{:.12}{}", it.hash, if it.dirty { ", edited" } else { "" }));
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

/// Old and new curves together, and their ratio: of what was edited or changed, or else of the
/// main algorithms.
fn charts(study: &Study, changes: &Changes, numbers: Numbers, gallery: &Gallery) -> Vec<Figure> {
    let alike = changes.all.iter().filter(|it| it.old.numbers == numbers && it.ratios.is_ok());
    let mut shown: Vec<&Change> = alike.clone().filter(|it| it.is_of_note()).collect();
    if shown.is_empty() || shown.len() > 2 * FEW || !changes.is_same_machine {
        shown = alike.filter(|change| study.is_main(change.new)).collect();
    }
    let (mut curves, mut ratios) = (Vec::new(), Vec::new());
    for change in &shown {
        let (name, own) = (change.new.name, change.new.line());
        let old =
            time_line(Name { style: name.style.dashed().faint(), ..name }, change.old, Sweep::Dice);
        let label = if shown.len() > FEW { String::new() } else { format!("{}, old", name.text) };
        curves.extend([Line { label, ..old }, own]);
        let points = change.ratios.iter().flat_map(|it| &it.by_size);
        let points = points.map(|(n, it)| chart::Point {
            x: *n as f64,
            y: it.value,
            band: Some((it.low, it.high)),
        });
        ratios.push(Line::new(name.text, name.style, points));
    }
    let points: Vec<chart::Point> = ratios.iter().flat_map(|line| line.points.clone()).collect();
    let ends = [f64::min, f64::max].map(|pick| points.iter().map(|it| it.x).reduce(pick));
    ratios.insert(
        0,
        Line::new("no change", Style::GUIDE, ends.into_iter().flatten().map(|n| (n, 1.0)))
            .shaped(Shape::Curve),
    );

    let title = format!("New and old (dashed), with {}", kind(&numbers));
    let curves = study.against_dice(title, "time", Unit::Seconds, curves);
    let title = format!("New time ÷ old time, with {}", kind(&numbers));
    let mut ratios = study.against_dice(title, "ratio", Unit::Times, ratios);
    // A slope means nothing here, so the axis draws no guides. Its range keeps noise looking small.
    ratios.x =
        Axis::log(format!("number of {}-faced dice, n (log scale)", study.faces()), Unit::Whole);
    let heights = || points.iter().map(|point| point.y);
    ratios.y = ratios
        .y
        .starting_at(heights().fold(0.8, f64::min) / 1.2)
        .ending_at(heights().fold(1.25, f64::max) * 1.2);
    let named = [("changes", curves), ("changes-ratio", ratios)].into_iter();
    named
        .filter_map(|(name, chart)| {
            gallery.add(&format!("{name}-{}", numbers.name()), &chart, Layout::HALF)
        })
        .collect()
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
