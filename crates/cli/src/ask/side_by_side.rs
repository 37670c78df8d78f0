//! A line for every total, of one pool or of several side by side.

use std::sync::mpsc::{self, Receiver, SendError, SyncSender};
use std::{mem, thread};

use dicesum::{Precision, Table};

use super::arguments::Field;
use super::lines::{Line, headings};
use super::request::Request;
use crate::failure::Failure;

/// Rows pass between threads in blocks of about this much text.
const BLOCK_BYTES: usize = 1 << 15;

/// Calls `visit` with a line for every total that any of `tables` has, ascending.
pub(super) fn each(
    request: &Request,
    tables: &[Table],
    mut visit: impl FnMut(&Line) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let columns = request.shown().count();
    if let [table] = tables {
        let mut line = Line { cells: vec![Vec::new(); columns], chances: vec![0.0] };
        return table.each_row(|row| {
            for (index, cell) in line.cells.iter_mut().enumerate() {
                cell.clear();
                row.write_cell(index, cell);
            }
            line.chances[0] = row.chance();
            visit(&line)
        });
    }
    // A table gives its rows only through a callback, so merging tables needs a thread for each.
    thread::scope(|scope| {
        let start = |table| {
            let (sender, blocks) = mpsc::sync_channel(4);
            scope.spawn(move || send_blocks(table, columns, &sender));
            Rows { block: blocks.recv().unwrap_or_default(), blocks, columns, row: 0 }
        };
        merge(request, tables.iter().map(start).collect(), visit)
    })
}

/// Consecutive rows of one table.
#[derive(Default)]
struct Block {
    totals_and_chances: Vec<(i64, f64)>,
    text: Vec<u8>,
    /// Where each cell ends in the text.
    ends: Vec<usize>,
}

fn send_blocks(
    table: &Table,
    columns: usize,
    sender: &SyncSender<Block>,
) -> Result<(), SendError<Block>> {
    let mut block = Block::default();
    table.each_row(|row| {
        block.totals_and_chances.push((row.total(), row.chance()));
        for index in 0..columns {
            row.write_cell(index, &mut block.text);
            block.ends.push(block.text.len());
        }
        if block.text.len() < BLOCK_BYTES { Ok(()) } else { sender.send(mem::take(&mut block)) }
    })?;
    sender.send(block)
}

/// The rows of one table that have not been shown yet.
struct Rows {
    blocks: Receiver<Block>,
    block: Block,
    columns: usize,
    row: usize,
}

impl Rows {
    fn next_total_and_chance(&self) -> Option<(i64, f64)> {
        self.block.totals_and_chances.get(self.row).copied()
    }

    fn next_cell(&self, index: usize) -> Option<&[u8]> {
        let (Block { text, ends, .. }, place) = (&self.block, self.row * self.columns + index);
        let end = *ends.get(place)?;
        Some(&text[place.checked_sub(1).map_or(0, |before| ends[before])..end])
    }

    fn advance(&mut self) {
        self.row += 1;
        if self.row == self.block.totals_and_chances.len() {
            (self.block, self.row) = (self.blocks.recv().unwrap_or_default(), 0);
        }
    }
}

fn merge(
    request: &Request,
    mut sources: Vec<Rows>,
    mut visit: impl FnMut(&Line) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let zero = match request.arguments.precision() {
        Precision::Decimals(decimals @ 1..) => {
            format!("0.{}", "0".repeat(decimals as usize)).into_bytes()
        }
        _ => b"0".to_vec(),
    };
    let fields: Vec<_> =
        request.shown().enumerate().filter(|&(_, field)| field != Field::Total).collect();
    let mut line = Line { cells: vec![zero.clone(); headings(request).len()], chances: Vec::new() };
    while let Some(total) =
        sources.iter().filter_map(|rows| Some(rows.next_total_and_chance()?.0)).min()
    {
        line.chances.clear();
        line.cells[0].clear();
        line.cells[0].extend_from_slice(itoa::Buffer::new().format(total).as_bytes());
        let mut cells = line.cells[1..].iter_mut();
        for rows in &mut sources {
            let own = rows.next_total_and_chance().filter(|&(next, _)| next == total);
            line.chances.push(own.map_or(0.0, |(_, chance)| chance));
            for (&(index, field), cell) in fields.iter().zip(&mut cells) {
                // If a pool cannot make this total, its at-most stays as in the line above, and its
                // at-least is that of its next total. Its other cells are blank for people, or 0.
                let text = match field {
                    _ if own.is_some() => rows.next_cell(index),
                    Field::AtMost => continue,
                    Field::AtLeast => rows.next_cell(index),
                    _ if request.is_for_people() => Some(&b""[..]),
                    Field::Ways | Field::Fraction => Some(&b"0"[..]),
                    _ => None,
                };
                text.unwrap_or(&zero).clone_into(cell);
            }
            if own.is_some() {
                rows.advance();
            }
        }
        visit(&line)?;
    }
    Ok(())
}
