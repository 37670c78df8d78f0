//! The formats that programs read: csv, plain and json.

use dicesum::{Pool, Table};

use super::answer::{Answer, Body};
use super::arguments::{Field, Format};
use super::output::Output;
use super::records::{Record, Value};
use super::request::Request;
use super::{lines, side_by_side};
use crate::failure::Failure;

/// Marks where each cell goes in the template of a line, such as `{"total":?,"ways":"?"}`.
const CELL: &str = "?";

/// One die with a billion faces has a billion most likely totals. JSON lists only so many.
const MOST_LISTED_TOTALS: usize = 1000;

/// Writes csv or plain. Of several pools on standard input, only the first gets a header.
pub(super) fn write_flat(
    request: &Request,
    answer: &Answer,
    is_first: bool,
    output: &mut Output,
) -> Result<(), Failure> {
    let is_csv = request.arguments.format == Format::Csv;
    let separator = if is_csv { "," } else { " " };
    let escape = |text: String| if is_csv { csv_cell(text) } else { text };
    let joined =
        |cells: Vec<String>| cells.into_iter().map(escape).collect::<Vec<_>>().join(separator);
    let header = |names: Vec<String>, output: &mut Output| {
        if is_csv && is_first { output.line(&joined(names)) } else { Ok(()) }
    };

    let records = match &answer.body {
        Body::Tables(tables) if tables.len() == 1 => {
            header(request.fields.iter().map(|field| field.name()).collect(), output)?;
            let pool = escape(request.pools[0].to_string());
            let cell = |field| if field == Field::Pool { &pool } else { CELL };
            let template: Vec<&str> = request.fields.iter().copied().map(cell).collect();
            return write_rows(
                &request.pools[0],
                &tables[0],
                &template.join(separator),
                "",
                output,
            );
        }
        Body::Tables(tables) => {
            let headings = lines::headings(request).into_iter();
            header(headings.map(|heading| lines::title(request, heading)).collect(), output)?;
            return side_by_side::each(request, tables, |line| {
                for (index, cell) in line.cells.iter().enumerate() {
                    output.push(if index == 0 { "" } else { separator });
                    output.buffer.extend_from_slice(cell);
                }
                output.end_line()
            });
        }
        Body::Records(records) => records,
        Body::Groups { .. } | Body::Nothing => &answer.contests,
    };
    header(records[0].iter().map(|(name, _)| name.clone()).collect(), output)?;
    let text = |record: &Record| joined(record.iter().map(|(_, value)| value.text()).collect());
    records.iter().try_for_each(|record| output.line(&text(record)))
}

/// Writes one object. With rivals, it holds an object for each pool, and the contests.
pub(super) fn write_json(
    request: &Request,
    answer: &Answer,
    output: &mut Output,
) -> Result<(), Failure> {
    let has_rivals = request.pools.len() > 1;
    if has_rivals {
        output.push(r#"{"pools":["#);
    }
    for (index, pool) in request.pools.iter().enumerate() {
        output.push(if index == 0 { "" } else { "," });
        match &answer.body {
            Body::Tables(tables) => write_json_table(request, pool, &tables[index], output)?,
            Body::Records(records) => output.push(&json_object(&records[index])),
            Body::Groups { .. } | Body::Nothing => unreachable!("only other formats ask for these"),
        }
    }
    if has_rivals {
        let contests: Vec<String> = answer.contests.iter().map(json_object).collect();
        output.push(&format!(r#"],"versus":[{}]}}"#, contests.join(",")));
    }
    output.end_line()
}

fn write_json_table(
    request: &Request,
    pool: &Pool,
    table: &Table,
    output: &mut Output,
) -> Result<(), Failure> {
    let member = |field: &Field| match field {
        Field::Pool => (field.name(), Value::Text(pool.to_string())),
        Field::Ways | Field::Fraction => (field.name(), Value::Text(CELL.to_owned())),
        _ => (field.name(), Value::Number(CELL.to_owned())),
    };
    let template = json_object(&request.fields.iter().map(member).collect());
    output.line(&format!(r#"{{"pool":"{pool}","rows":["#))?;
    write_rows(pool, table, &template, ",", output)?;
    output.push("]}");
    Ok(())
}

/// Writes `template` for each row, with the cells straight from the table into the output's
/// buffer, and with `between` at the end of every line but the last.
fn write_rows(
    pool: &Pool,
    table: &Table,
    template: &str,
    between: &str,
    output: &mut Output,
) -> Result<(), Failure> {
    let pieces: Vec<&str> = template.split(CELL).collect();
    table.each_row(|row| {
        output.push(pieces[0]);
        for (index, piece) in pieces[1..].iter().enumerate() {
            row.write_cell(index, &mut output.buffer);
            output.push(piece);
        }
        if row.total() < pool.highest() {
            output.push(between);
        }
        output.end_line()
    })
}

/// Needs no escaping: every value is a number or a pool in its plain form, so none holds a quote, a
/// backslash or a control character.
fn json_object(record: &Record) -> String {
    let member = |(name, value): &(String, Value)| match value {
        Value::Number(number) => format!(r#""{name}":{number}"#),
        Value::Text(text) => format!(r#""{name}":"{text}""#),
        Value::Nothing => format!(r#""{name}":null"#),
        Value::Totals(runs) => {
            let totals = runs.iter().cloned().flatten().take(MOST_LISTED_TOTALS);
            let listed: Vec<String> = totals.map(|total| total.to_string()).collect();
            let count: i64 = runs.iter().map(|run| run.end() - run.start() + 1).sum();
            format!(r#""{name}":[{}],"{name}-count":{count}"#, listed.join(","))
        }
    };
    format!("{{{}}}", record.iter().map(member).collect::<Vec<_>>().join(","))
}

/// A spreadsheet takes a cell that starts with a minus sign for a formula, unless it is a number.
/// Nothing that we write starts with `=`, `+` or `@`.
fn csv_cell(text: String) -> String {
    let text = match text.starts_with('-') && text.parse::<f64>().is_err() {
        // 0-1d6 is the same pool as -1d6. Anything else gets the apostrophe that marks text.
        true if text.contains('d') => format!("0{text}"),
        true => format!("'{text}"),
        false => text,
    };
    if text.contains(',') { format!("\"{text}\"") } else { text }
}
