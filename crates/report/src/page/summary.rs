//! A run's conclusions on one screen of a terminal: what changed, the classes, and the ranking.

use std::collections::BTreeMap;

use dicesum_growth::{Law, Trend};

use super::change_words::{against, listed, plain, ranged};
use super::sections::{Overview, differences};
use super::study::{
    Changes, Doubt, Limit, Noise, Ranking, Shift, Standing, Study, Timing, Verdict,
};
use super::words::{self, InWords};
use crate::results::{Results, Series};

const HEADINGS: [&str; 5] = ["theory", "counted", "timed", "doubling", "dice in a second"];

/// At most this many changes get lines of their own.
const MOST_CHANGES: usize = 8;

/// A mark in a table, and what it means.
type Note = (&'static str, &'static str);
const EXPLAINED: Note =
    ("‡", "The times have not settled on the class, for a measured cause that the report gives.");
const UNDECIDED: Note = ("?", "These sizes cannot show the class, and do not rule it out.");
const OBJECTION: Note = ("!", "This goes against the theory. The report has the figures.");
const ESTIMATE: Note = ("*", "Estimated. \"For ever\" is over a billion years.");
const TOO_LARGE: Note = ("†", "It would need more memory than this machine has.");
const TIE: Note = ("≈", "Tied with the next faster one, within the noise.");

/// What changed since an earlier run, each main series' class, and last the ranking.
pub fn summary(results: &Results) -> String {
    let study = Study::new(results);
    let mut notes = BTreeMap::new();
    let mut parts = Vec::from_iter(Changes::new(&study).map(|it| changed(&it, results)));
    parts.push(classes(&study, &mut notes));
    let rankings: Vec<_> = Overview::all(&study).iter().map(|it| ranking(it, &mut notes)).collect();
    parts.push(notes.iter().map(|(mark, meaning)| format!("{mark} {meaning}\n")).collect());
    if Noise::new(results).is_noisy() {
        parts.push("This run was noisy. Distrust small differences.".to_owned());
    }
    parts.extend(rankings);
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
    let few = |all: &[&Series]| match all.len() {
        0 => None,
        1..=3 => Some(listed(all)),
        many => Some(format!("{many} series")),
    };
    for verdict in [Shift::Slower, Shift::Faster, Shift::Unsure, Shift::Same] {
        let alike =
            Vec::from_iter(others.iter().filter(|it| it.verdict == verdict).map(|it| it.old));
        lines.extend(few(&alike).map(|alike| format!("  {:<7} {alike}", verdict.name())));
    }
    for (side, alone) in [("new", &changes.only_new), ("old", &changes.only_old)] {
        lines.extend(few(alone).map(|alone| format!("  Only the {side} run has {alone}.")));
    }
    // Code that was timed in turns ran on this machine, and that its commit differs is no news.
    if !changes.before.in_turns {
        for (name, old, new) in differences(&changes.before.results.run, &results.run) {
            lines.push(format!("  The {name}: {old} before, and now {new}."));
        }
    }
    lines.join("\n")
}

/// The main series, and any other that goes against its theory.
fn classes(study: &Study, notes: &mut BTreeMap<&str, &str>) -> String {
    let line = |name: &str, [theory, counted, timed, doubling, reach]: [String; 5]| {
        format!("{name:<20} {theory:<12}{counted:<12}{timed:<14}{doubling:>9}{reach:>17}\n")
    };
    let mut table = String::new();
    for numbers in study.kinds() {
        let shown = study.timings.iter().filter(|it| it.series.numbers == numbers);
        // With only the few sizes that a user asked for, there is no growth to tell of.
        let shown = shown.filter(|it| {
            (study.is_main(it) || it.goes_against_theory()) && it.series.points.len() > 3
        });
        let rows: String = shown.map(|it| line(it.name.text, cells(study, it, notes))).collect();
        if !rows.is_empty() {
            let corner = format!("{}, {}", numbers.name(), study.faces().of("face"));
            table += &(line(&corner, HEADINGS.map(String::from)) + &rows);
        }
    }
    table
}

/// The mark of `note`, if there is one. Its meaning is added to the `notes` under the tables.
fn mark(note: Option<Note>, notes: &mut BTreeMap<&str, &str>) -> &'static str {
    notes.extend(note);
    note.map_or("", |(mark, _)| mark)
}

fn cells(study: &Study, timing: &Timing, notes: &mut BTreeMap<&str, &str>) -> [String; 5] {
    let mut marked = |text: String, note: Option<Note>| text + mark(note, notes);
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
    let (on_counts, on_times) = match timing.verdict {
        Verdict::Confirmed => (None, None),
        Verdict::Undecided => (None, (timing.doubt() != Doubt::NoTheory).then_some(UNDECIDED)),
        Verdict::Explained => (None, Some(EXPLAINED)),
        Verdict::Unexplained => (None, Some(OBJECTION)),
        Verdict::Refuted => (Some(OBJECTION), None),
    };
    let timed = class(timing.timed.as_ref()) + if timing.is_early() { " so far" } else { "" };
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
    let (counted, timed) = (marked(counted, on_counts), marked(timed, on_times));
    [words::class(&timing.theory().growth), counted, timed, doubling.unwrap_or_default(), reach]
}

/// A table that is also Markdown, so that it can be pasted into a README or a student's notes.
fn ranking(overview: &Overview, notes: &mut BTreeMap<&str, &str>) -> String {
    let Ranking { numbers, faces, .. } = overview.ranking;
    let mut headings = vec![format!("fastest: {}, {}", numbers.name(), faces.of("face"))];
    headings.extend(overview.sizes.iter().map(InWords::dice));
    let mut cell = |standing: &Standing| {
        notes.extend(standing.point.is_none().then_some(ESTIMATE));
        let Some(multiple) = standing.multiple_in_words() else { return standing.time_in_words() };
        let too_large = mark(overview.lacks_memory(standing).then_some(TOO_LARGE), notes);
        let tie = mark(standing.is_tied.then_some(TIE), notes);
        format!("{}{too_large} ({tie}{multiple})", standing.time_in_words())
    };
    let mut rows = vec![headings];
    for (name, standings) in &overview.rows {
        let cells = standings.iter().map(|it| it.as_ref().map(&mut cell).unwrap_or_default());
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
