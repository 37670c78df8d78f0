//! A run's conclusions on one screen of a terminal: what changed, the classes, and the ranking.

use std::collections::BTreeMap;

use dicesum_growth::{Law, Trend};

use super::change_words::{against, listed, plain, ranged};
use super::sections::{Overview, differences};
use super::study::{Change, Changes, Doubt, Limit, Noise, Shift, Study, Timing, Verdict};
use super::words::{self, InWords};
use crate::results::{Results, Series};

const HEADINGS: [&str; 5] = ["theory", "counted", "timed", "doubling", "dice in a second"];

/// At most this many changes get lines of their own.
const MOST_CHANGES: usize = 8;

/// A mark in a table, and what it means.
type Note = (&'static str, &'static str);
const EXPLAINED: Note =
    ("†", "The times have not settled on the class, for a measured cause that the report gives.");
const UNDECIDED: Note = ("?", "These sizes cannot show the class, and do not rule it out.");
const OBJECTION: Note = ("!", "This goes against the theory. The report has the figures.");
const ESTIMATE: Note = ("*", "Estimated. \"For ever\" is over a billion years.");
const TIE: Note = ("≈", "Tied with the next faster one, within the noise.");

/// What changed since an earlier run, each main series' class, and last the ranking.
pub fn summary(results: &Results) -> String {
    let study = Study::new(results);
    let mut notes = BTreeMap::new();
    let mut parts = Vec::from_iter(Changes::new(&study).map(|it| changed(&it, results)));
    parts.push(classes(&study, &mut notes));
    let overviews: Vec<_> =
        study.kinds().filter_map(|numbers| Overview::new(&study, numbers)).collect();
    for cell in overviews.iter().flat_map(|overview| &overview.rows).flat_map(|row| &row.1) {
        notes.extend(
            [cell.is_estimate.then_some(ESTIMATE), cell.is_tied.then_some(TIE)]
                .into_iter()
                .flatten(),
        );
    }
    parts.push(notes.iter().map(|(mark, meaning)| format!("{mark} {meaning}\n")).collect());
    if Noise::new(results).is_noisy() {
        parts.push("This run was noisy. Distrust small differences.".to_owned());
    }
    parts.extend(overviews.iter().map(ranking));
    let parts: Vec<&str> =
        parts.iter().map(|part| part.trim_end()).filter(|it| !it.is_empty()).collect();
    parts.join("\n\n").replace('\u{a0}', " ")
}

/// What changed since an earlier run, if the results have one.
pub fn changes(results: &Results) -> String {
    let study = Study::new(results);
    Changes::new(&study).map(|it| changed(&it, results)).unwrap_or_default().replace('\u{a0}', " ")
}

fn changed(changes: &Changes, results: &Results) -> String {
    let evidence = match changes.before.in_turns {
        true => "whose code was timed again, in turns with the new",
        false => "by stored times, which are weaker evidence",
    };
    let mut lines = vec![format!("Compared with {}, {evidence}:", against(changes.before))];
    let noted = changes.all.iter().take_while(|it| it.is_of_note()).take(MOST_CHANGES).count();
    let (noted, others) = changes.all.split_at(noted);
    for change in noted {
        let name = listed(&[change.old]);
        lines.push(format!("  {:<7} {name}: {}", change.verdict.name(), change.reading(changes)));
        lines.extend(change.ratios.iter().map(|ratios| {
            let (time, class) = (ranged(&ratios.time), ratios.class_in_words());
            let (operations, memory) = (plain(&ratios.operations), plain(&ratios.memory));
            format!("{:10}time {time}, operations {operations}, memory {memory}, class {class}", "")
        }));
    }
    let few = |all: Vec<&Series>| {
        if all.len() > 3 { format!("{} series", all.len()) } else { listed(&all) }
    };
    for verdict in [Shift::Slower, Shift::Faster, Shift::Unsure, Shift::Same] {
        let alike = others.iter().filter(|it| it.verdict == verdict).map(|it: &Change| it.old);
        let alike = Some(alike.collect::<Vec<_>>()).filter(|alike| !alike.is_empty());
        lines.extend(alike.map(|alike| format!("  {:<7} {}", verdict.name(), few(alike))));
    }
    for (side, alone) in [("new", &changes.only_new), ("old", &changes.only_old)] {
        lines.extend(
            (!alone.is_empty())
                .then(|| format!("  Only the {side} run has {}.", few(alone.clone()))),
        );
    }
    // After an edit the commit always differs, which is no news.
    let differing = differences(&changes.before.results.run, &results.run).into_iter();
    let differing = differing.filter(|_| !changes.before.in_turns);
    lines.extend(
        differing.map(|(name, old, new)| format!("  The {name}: {old} before, and now {new}.")),
    );
    lines.join("\n")
}

/// The main series, and any other that goes against its theory.
fn classes(study: &Study, notes: &mut BTreeMap<&str, &str>) -> String {
    let line = |name: &str, [theory, counted, timed, doubling, reach]: [String; 5]| {
        format!("{name:<20} {theory:<12}{counted:<12}{timed:<14}{doubling:>9}{reach:>17}\n")
    };
    let objects =
        |it: &Timing| matches!(study.verdict(it), Verdict::Unexplained | Verdict::Refuted);
    let mut table = String::new();
    for numbers in study.kinds() {
        let shown = study.timings.iter().filter(|it| it.series.numbers == numbers);
        // With only the few sizes that a user asked for, there is no growth to tell of.
        let shown =
            shown.filter(|it| (study.is_main(it) || objects(it)) && it.series.points.len() > 3);
        for (index, timing) in shown.enumerate() {
            if index == 0 {
                table += &line(
                    &format!("{}, {}", numbers.name(), study.faces().of("face")),
                    HEADINGS.map(String::from),
                );
            }
            table += &line(timing.name.text, cells(study, timing, notes));
        }
    }
    table
}

fn cells(study: &Study, timing: &Timing, notes: &mut BTreeMap<&str, &str>) -> [String; 5] {
    let mut marked = |text: String, note: Option<Note>| {
        notes.extend(note);
        text + note.map_or("", |(mark, _)| mark)
    };
    let class = |trend: Option<&Trend>| {
        trend
            .and_then(Trend::class)
            .map_or("undecided".to_owned(), |class| words::class(class.name()))
    };
    let counted = match (timing.is_modelled(), &timing.counted) {
        (true, _) => "modelled".to_owned(),
        (false, None) if timing.predicted.is_none() => "–".to_owned(),
        (false, counted) => class(counted.as_ref()),
    };
    let (on_counts, on_times) = match study.verdict(timing) {
        Verdict::Confirmed => (None, None),
        Verdict::Undecided => (None, (timing.doubt() != Doubt::NoTheory).then_some(UNDECIDED)),
        Verdict::Explained => (None, Some(EXPLAINED)),
        Verdict::Unexplained => (None, Some(OBJECTION)),
        Verdict::Refuted => (Some(OBJECTION), None),
    };
    let timed = class(timing.timed.as_ref()) + if study.is_early(timing) { " so far" } else { "" };
    let doubling = timing.timed.as_ref().map(|timed| match timed.law {
        Law::Power => format!("{:.1}×", timed.rate.exp2()),
        Law::Exponential => format!("{:.1}×/die", timed.rate),
    });
    let reach = match timing.reach(1.0, study.memory_bytes()) {
        Limit::Below(n) => format!("under {}", n.whole()),
        Limit::Measured(n) => n.digits(2),
        Limit::Extrapolated(n) | Limit::Memory(n) => marked(n.digits(2), Some(ESTIMATE)),
        Limit::AtLeast(n) => format!("{}+", n.digits(2)),
    };
    let theory = words::class(&timing.theory().growth);
    [
        theory,
        marked(counted, on_counts),
        marked(timed, on_times),
        doubling.unwrap_or_default(),
        reach,
    ]
}

/// A table that is also Markdown, so that it can be pasted into a README or a student's notes.
fn ranking(overview: &Overview) -> String {
    let corner = format!("fastest: {}, {}", overview.numbers.name(), overview.faces.of("face"));
    let mut rows =
        vec![Vec::from_iter([corner].into_iter().chain(overview.sizes.iter().map(InWords::dice)))];
    for (name, cells) in &overview.rows {
        let cells = cells.iter().map(|cell| match &*cell.multiple {
            "" | "–" => cell.time.clone(),
            multiple => format!("{} ({multiple})", cell.time),
        });
        rows.push([name.text.to_owned()].into_iter().chain(cells).collect());
    }
    let widest =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..=overview.sizes.len()).map(widest).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("| {cell:<width$} "));
        cells.collect::<String>() + "|\n"
    };
    rows.iter().map(line).collect()
}
