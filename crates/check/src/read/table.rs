//! Output that gives each total beside its values.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::token::{Sketch, Token};

/// A record is a total and its values. One that has no line to itself has at most this many
/// numbers.
const LONGEST_RECORD: usize = 6;

/// Records of equal length, one of whose columns holds the totals.
#[derive(Debug)]
pub(super) struct Table<'t, 'a> {
    pub(super) records: Vec<&'t [Token<'a>]>,
    pub(super) totals_column: usize,
    /// How many of the possible totals it has.
    pub(super) coverage: usize,
    /// A line with numbers that lies among the records, but is not like them.
    pub(super) stray: Option<&'t Token<'a>>,
}

impl<'t, 'a> Table<'t, 'a> {
    /// The lines of the commonest form, among those that hold several numbers.
    pub(super) fn of_lines(
        tokens: &'t [Token<'a>],
        possible: &RangeInclusive<i64>,
    ) -> Option<Self> {
        let lines: Vec<&[Token]> = tokens.chunk_by(|_, next| !next.starts_line).collect();
        let form = |line: &[Token]| line.iter().map(|token| token.label).collect::<Vec<Sketch>>();
        let mut forms: HashMap<Vec<Sketch>, (usize, usize)> = HashMap::new();
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.len() > 1) {
            let (count, last) = forms.entry(form(line)).or_default();
            (*count, *last) = (*count + 1, index);
        }
        let (common, (_, last)) = forms.into_iter().max_by_key(|(_, rank)| *rank)?;
        let first = lines.iter().position(|line| form(line) == common)?;

        // A prompt that ends without a newline shares its line with the first record.
        let after_prompt = lines[..first].last().and_then(|line| {
            let record = &line[line.len().checked_sub(common.len())?..];
            (form(record)[1..] == common[1..]).then_some(record)
        });
        let (records, strays): (Vec<&[Token]>, Vec<_>) =
            lines[first..=last].iter().partition(|line| form(line) == common);
        let mut table = Self::new(records, possible)?;
        table.stray = strays.first().map(|line| &line[0]);

        // A prompt line that adds no new total is a title that happens to look like a record.
        let with_prompt = after_prompt
            .and_then(|record| Self::new([&[record][..], &table.records].concat(), possible))
            .filter(|longer| longer.coverage > table.coverage);
        Some(with_prompt.map(|longer| Self { stray: table.stray, ..longer }).unwrap_or(table))
    }

    /// The longest repeating pattern of numbers, wherever its lines break: a list of pairs, a
    /// dictionary, or JSON.
    pub(super) fn of_pattern(
        tokens: &'t [Token<'a>],
        possible: &RangeInclusive<i64>,
    ) -> Option<Self> {
        let tables = (2..=LONGEST_RECORD).flat_map(|length| {
            let run = longest_run(tokens, length);
            // The run may start with a number from a title.
            (0..length.min(run.len())).filter_map(move |skipped| {
                Self::new(run[skipped..].chunks_exact(length).collect(), possible)
            })
        });
        // `min` keeps the first of equals. Totals usually come first in their records.
        tables.min_by_key(|table| (usize::MAX - table.coverage, table.totals_column))
    }

    /// Takes as the totals the first column with the most possible totals, and only whole numbers.
    fn new(records: Vec<&'t [Token<'a>]>, possible: &RangeInclusive<i64>) -> Option<Self> {
        let coverage = |column: usize| {
            let mut seen = HashSet::new();
            for record in &records {
                let total = record[column].number.small_integer()?;
                seen.extend(possible.contains(&total).then_some(total));
            }
            Some((seen.len(), column))
        };
        let columns = (0..records.first()?.len()).rev();
        let (coverage, totals_column) = columns.filter_map(coverage).max_by_key(|best| best.0)?;
        (coverage > 0).then_some(Self { records, totals_column, coverage, stray: None })
    }
}

/// The longest stretch of `tokens` in which the gaps repeat with this `period`. On a tie the last
/// wins, since programs print their answer after any working.
pub(super) fn longest_run<'t, 'a>(tokens: &'t [Token<'a>], period: usize) -> &'t [Token<'a>] {
    let mut longest = &tokens[..0];
    let mut start = 0;
    for end in 0..tokens.len() {
        // The gap before the first number of a stretch is not part of it.
        if end > start + period && tokens[end].gap != tokens[end - period].gap {
            start = end - period;
        }
        // Any two numbers make a stretch. A pair with words between them is likely a value and a
        // number in the footer, so it must be longer than the best so far to replace it.
        let stretch = &tokens[start..=end];
        let is_chance = matches!(stretch, [first, second]
            if second.gap.may_end_list && second.label != first.label);
        if stretch.len() >= longest.len() + usize::from(is_chance) {
            longest = stretch;
        }
    }
    longest
}
