//! Tables, line by line: a header says what the cells below it are.

mod aligned;
mod alternating;
mod cells;
mod columns;
mod cursor;
mod header;
pub mod html;
pub mod lists;
pub mod memory;
mod named;
mod rows;
pub mod series;
pub mod sql;
mod transposed;

use crate::{
    harvest::Harvest,
    peek::{line_before, span_of},
    source::Source,
};
use memory::Tables;
use rows::Table;

/// Follows a text from line to line, in and out of its tables.
pub struct Lines<'a> {
    pub tables: &'a mut Tables,
    table: Option<Table<'a>>,
    /// Room for a row, used again for each.
    cells: Vec<&'a str>,
    /// Where the last row ends.
    rows_end: usize,
}

impl<'a> Lines<'a> {
    pub fn new(tables: &'a mut Tables) -> Lines<'a> {
        Lines { tables, table: None, cells: Vec::new(), rows_end: 0 }
    }

    /// `at` is a line break.
    #[inline(always)]
    pub fn read_after_break(&mut self, source: &Source<'a>, at: usize, out: &mut Harvest<'a>) {
        if source.view.has_escaped_breaks() && self.table.is_none() && cells::is_escaped_break(source, at) {
            self.read_after_quote(source, at, out);
        }
        self.read_at(source, at + 1, out);
    }

    /// The first line of a JSON string starts at its quote.
    #[inline(never)]
    fn read_after_quote(&mut self, source: &Source<'a>, end: usize, out: &mut Harvest<'a>) {
        let line = span_of(source.text, line_before(source.text, end, 1024));
        if let Some(quote) = line.rev().find(|&at| source.bytes[at] == b'"' && source.view.spelling(at).is_none()) {
            self.read_at(source, quote + 1, out);
        }
    }

    /// `start` is the start of a line.
    #[inline]
    pub fn read_at(&mut self, source: &Source<'a>, start: usize, out: &mut Harvest<'a>) {
        if start < self.rows_end || start >= source.bytes.len() {
            return;
        }
        let is_unbroken = self.table.as_ref().is_some_and(|table| table.half_misses == 0);
        if is_unbroken && let Some(end) = self.read_row(source, start, out) {
            self.rows_end = end;
            return;
        }
        let candidate_end = header::candidate_end(source.bytes, start);
        if self.table.is_some() || candidate_end.is_some() || self.tables.may_fit(source.bytes, start) {
            self.rows_end = self.read_line(source, start, candidate_end, is_unbroken, out).unwrap_or(self.rows_end);
        }
    }

    /// Returns where the line ends, if it belongs to a table.
    #[inline(never)]
    fn read_line(
        &mut self,
        source: &Source<'a>,
        start: usize,
        candidate_end: Option<usize>,
        is_tried_as_row: bool,
        out: &mut Harvest<'a>,
    ) -> Option<usize> {
        if let Some(line_end) = candidate_end
            && let Some(end) = transposed::read_lines(source, self.rows_end..start, &mut self.cells, out)
                .or_else(|| alternating::read(source, self.rows_end, start..line_end, out))
        {
            self.go_on_with(None, out);
            return Some(end);
        }
        // After a break the next table may start, even with as many columns.
        if let Some(end) = candidate_end
            && let Some((table, end)) = header::read(source, start..end, &mut self.cells, out)
            && self.table.as_ref().is_none_or(|current| current.rows == 0 || table.gatherer.columns.len() > 1)
        {
            if !table.gatherer.may_be_code || table.grid.as_ref().is_some_and(|grid| grid.is_confirmed) {
                self.cells.iter().for_each(|name| out.label(name));
            }
            self.go_on_with(Some(table), out);
            return Some(end);
        }
        if !is_tried_as_row && let Some(end) = self.read_row(source, start, out) {
            return Some(end);
        }
        if self.table.as_mut().is_some_and(|table| table.miss(source, start)) {
            self.go_on_with(None, out);
        }
        self.tables.may_fit(source.bytes, start).then_some(())?;
        let table = rows::inherit(source, self.tables, start, &mut self.cells)?;
        self.go_on_with(Some(table), out);
        self.read_row(source, start, out)
    }

    #[inline(never)]
    fn read_row(&mut self, source: &Source<'a>, start: usize, out: &mut Harvest<'a>) -> Option<usize> {
        self.table.as_mut()?.read_row(source, start, &mut self.cells, out)
    }

    /// Ends the table that is being read, and remembers it.
    pub fn go_on_with(&mut self, next: Option<Table<'a>>, out: &mut Harvest<'a>) {
        let Some(mut table) = std::mem::replace(&mut self.table, next) else { return };
        table.gatherer.yield_to(out);
        if let Some(layout) = table.into_layout() {
            self.tables.remember(layout);
        }
    }
}
