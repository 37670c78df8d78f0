//! Finds the totals and their values in whatever a program printed.
//!
//! No format is listed here. An answer is the part of the output that repeats: lines of one form,
//! or a pattern of numbers and punctuation. What comes before and after it is a prompt, a title or
//! a footer. This module knows which totals are possible, but not what their values should be.

mod number;
mod table;
pub(crate) mod text;
mod token;
mod withheld;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use dicesum::registry::Dice;
pub(crate) use number::{Comma, Form, Number};
use table::Table;
use token::Token;

use crate::report::{Fault, Stage};

/// What a program printed for some totals.
#[derive(Debug)]
pub(crate) struct Reading<'a> {
    /// Each total once, in the order printed.
    pub(crate) totals: Vec<i64>,
    /// One or more columns, each with a value for each of the totals.
    pub(crate) columns: Vec<Vec<Number<'a>>>,
    /// The offset just past its last number.
    pub(crate) end: usize,
}

/// The totals that `dice` can show.
pub(crate) fn possible_totals(dice: Dice) -> RangeInclusive<i64> {
    dice.count() as i64..=(dice.count() * dice.faces()) as i64
}

/// Reads `text` as an answer for `dice`.
pub(crate) fn read(text: &str, dice: Dice, comma: Comma) -> Result<Reading<'_>, Box<Fault>> {
    let output = Output::new(text, dice, comma);
    let reading = output.read();
    // Check even after a good reading: the 1 in `... 1 more item` can pass for the last value.
    let start = reading.as_ref().map_or(0, |reading| reading.end.saturating_sub(20));
    match withheld::find(text) {
        Some((what, remedy, at)) if at >= start => {
            Err(output.unclear(what, at).because(remedy).into())
        }
        _ => reading,
    }
}

/// Whether `text`, which follows an answer, has a list or table that could be another.
pub(crate) fn holds_an_answer(text: &str, dice: Dice, comma: Comma) -> bool {
    let output = Output::new(text, dice, comma);
    let is_long = |length: usize| length > 3 && 2 * length > dice.totals();
    let list = table::longest_run(&output.tokens, 1);
    match output.best_table().filter(|table| is_long(table.coverage)) {
        Some(Table { records, .. }) => {
            !(0..records[0].len()).all(|column| goes_one_way(records.iter().map(|it| &it[column])))
        }
        None => is_long(list.len()) && !goes_one_way(list.iter()),
    }
}

/// Whether `tokens` only rise or only fall, as totals, running sums and rankings do, and answers
/// do not.
fn goes_one_way<'a>(tokens: impl DoubleEndedIterator<Item = &'a Token<'a>> + Clone) -> bool {
    let values = tokens.map(|token| token.number.value);
    values.clone().is_sorted() != values.rev().is_sorted()
}

/// Bounds the memory that a flood of numbers can take.
fn most_numbers(dice: Dice) -> usize {
    10_000 + 12 * dice.count() * dice.faces()
}

/// What a program printed for some dice, and the numbers in it.
struct Output<'a> {
    text: &'a str,
    dice: Dice,
    tokens: Vec<Token<'a>>,
}

impl<'a> Output<'a> {
    fn new(text: &'a str, dice: Dice, comma: Comma) -> Self {
        Self { text, dice, tokens: token::tokens(text, comma, most_numbers(dice)) }
    }

    /// The fault of an output that could only be read by guessing. It shows the line at `at`.
    fn unclear(&self, reason: &str, at: usize) -> Box<Fault> {
        let message = format!("Its output cannot be read: {reason}.");
        let line = Some(text::line_at(self.text, at));
        Box::new(Fault { line, ..Fault::new(Stage::Output, self.dice.count(), message) })
    }

    fn read(&self) -> Result<Reading<'a>, Box<Fault>> {
        let Self { text, dice, ref tokens } = *self;
        if text.trim().is_empty() {
            return Err(
                Fault::new(Stage::Output, dice.count(), "It printed nothing.".into()).into()
            );
        } else if tokens.is_empty() {
            return Err(self.unclear("it holds no numbers", text.len() - text.trim_start().len()));
        } else if let Some(last) = tokens.get(most_numbers(dice) - 1) {
            return Err(self.unclear("it holds far more numbers than there are totals", last.at));
        }

        let table = self.best_table();
        // Parts of a bare list of counts can look like a table, so a table must cover most totals.
        if let Some(table) = table.as_ref().filter(|table| 2 * table.coverage > dice.totals()) {
            return self.read_table(table);
        }
        let list = self.bare_list();
        if let Some(first_total) = first_total(list, dice) {
            let totals = (first_total..).take(list.len()).collect();
            let columns = vec![list.iter().map(|token| token.number).collect()];
            return Ok(Reading { totals, columns, end: list[list.len() - 1].end() });
        }
        match table.filter(|table| table.coverage > 1 && looks_deliberate(table)) {
            Some(table) => self.read_table(&table),
            None => Err(self.abridged().unwrap_or_else(|| self.why_not_a_list(list))),
        }
    }

    /// The table with the most of the possible totals, whether its records are lines or not.
    fn best_table(&self) -> Option<Table<'_, 'a>> {
        let possible = possible_totals(self.dice);
        let lines = Table::of_lines(&self.tokens, &possible);
        let coverage = lines.as_ref().map_or(0, |table| table.coverage);
        if coverage == self.dice.totals() {
            return lines;
        }
        Table::of_pattern(&self.tokens, &possible).filter(|it| it.coverage > coverage).or(lines)
    }

    fn read_table(&self, table: &Table<'_, 'a>) -> Result<Reading<'a>, Box<Fault>> {
        if table.coverage < self.dice.totals()
            && let Some(fault) = self.abridged()
        {
            return Err(fault);
        } else if let Some(stray) = table.stray {
            return Err(self.unclear("this line is not like those around it", stray.at));
        }
        let (mut totals, mut seen) = (Vec::new(), HashSet::with_capacity(table.records.len()));
        for token in table.records.iter().map(|record| &record[table.totals_column]) {
            let total = token.number.value as i64;
            if !seen.insert(total) {
                return Err(self.unclear(&format!("it gives the total {total} twice"), token.at));
            }
            totals.push(total);
        }

        // A missing total that starts a line somewhere else was printed, but not in a known way.
        let is_missing =
            |total| possible_totals(self.dice).contains(&total) && !seen.contains(&total);
        let garbled = self.tokens.iter().find(|token| {
            token.starts_line
                && token.label == table.records[table.records.len() - 1][0].label
                && token.number.form == Form::Integer
                && token.number.small_integer().is_some_and(is_missing)
        });
        if let Some(token) = garbled {
            return Err(self.unclear("this line is not like the others", token.at));
        }

        let columns = (0..table.records[0].len())
            .filter(|&column| column != table.totals_column)
            .map(|column| table.records.iter().map(|record| record[column].number).collect());
        let end = table.records.iter().flat_map(|record| record.last()).map(Token::end).max();
        Ok(Reading { totals, columns: columns.collect(), end: end.unwrap_or(self.text.len()) })
    }

    /// The longest run of numbers that have the same text between them.
    fn bare_list(&self) -> &[Token<'a>] {
        let Self { text, dice, ref tokens } = *self;
        let mut list = table::longest_run(tokens, 1);
        // If only white space parts the values, the last number of a title joins the run, and so
        // does the first of a footer. A list that has a fitting length as it stands is left alone.
        let has_words =
            |line: Option<&str>| line.is_some_and(|line| line.contains(char::is_alphabetic));
        if let [.., last] = list
            && list.len() > dice.totals()
            && last.starts_line
            && has_words(text[last.end()..].lines().next())
        {
            list = &list[..list.len() - 1];
        }
        // A title's number is whole, and either follows words or repeats n.
        while let [first, ..] = list
            && list.len() > dice.totals()
            && !first.number.is_zero()
            && first.number.form == Form::Integer
            && (has_words(text[..first.at].rsplit('\n').next())
                && list[1..].iter().take(2).any(|next| next.starts_line)
                || first.number.value == dice.count() as f64 && dice.count() > 1)
        {
            list = &list[1..];
        }
        list
    }

    /// The fault of an output whose longest `list` is of no length that an answer could have.
    fn why_not_a_list(&self, list: &[Token]) -> Box<Fault> {
        let Self { dice, ref tokens, .. } = *self;
        // A function may return the totals, or the number of rolls, beside its answer, or a whole
        // table.
        let lines = Vec::from_iter(list.chunk_by(|_, next| !next.starts_line));
        if lines.len() > 1 && lines.iter().any(|line| line.len() >= dice.totals()) {
            let reason =
                "it has a list and more besides. Give one value for each total, and no others";
            return self.unclear(reason, lines[1][0].at);
        }
        // A list of the wrong length loses the mark, so say that only if little else was printed.
        let others = tokens.len() - list.len();
        if list.len() > 2
            && others <= 4
            && (list.len() > dice.totals() || tokens.len() < dice.totals())
        {
            let message = format!("It lists {} values for {} totals.", list.len(), dice.totals());
            return Fault::new(Stage::Answer, dice.count(), message).into();
        }
        let after = tokens.iter().find(|token| token.at > list[list.len() - 1].at);
        let reason = format!("no table or list of {} values was found", dice.totals());
        self.unclear(&reason, after.unwrap_or(&list[0]).at)
    }

    /// The fault of an ellipsis among the numbers. NumPy and pandas shorten a long array so.
    fn abridged(&self) -> Option<Box<Fault>> {
        let is_ellipsis = |gap: &str| {
            gap.contains('…')
                || gap.split(|mark| mark != '.').any(|dots| matches!(dots.len(), 2 | 3))
        };
        // The first few gaps may be those of a title, such as "Rolling 3 dice...".
        let mut gaps = self.tokens.windows(2).skip(2).map(|pair| pair[0].end()..pair[1].at);
        let gap = gaps.find(|gap| is_ellipsis(&self.text[gap.clone()]))?;
        let reason = "values are left out at \"...\". Print them one by one, in a loop";
        Some(self.unclear(reason, gap.start + self.text[gap].find(['.', '…'])?))
    }
}

/// Whether the first two totals of `table` differ by 1, which is unlikely by chance.
fn looks_deliberate(table: &Table) -> bool {
    let total = |index: usize| table.records[index][table.totals_column].number.value;
    (total(0) - total(1)).abs() == 1.0
}

/// The total that the first of `list` belongs to, going by its length.
fn first_total(list: &[Token], dice: Dice) -> Option<i64> {
    let possible = possible_totals(dice);
    let highest = *possible.end() as usize;
    // An array may be longer than it needs to be.
    let ends_by = |length: usize| {
        list.get(length..).is_some_and(|spare| spare.iter().all(|token| token.number.is_zero()))
    };
    // An array that is indexed by the total starts with zeros.
    let starts_low = list.len() != dice.totals() && list.first()?.number.is_zero();
    if !starts_low {
        ends_by(dice.totals()).then_some(*possible.start())
    } else if list.len() == highest {
        Some(1)
    } else {
        ends_by(highest + 1).then_some(0)
    }
}
