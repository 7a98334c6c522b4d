//! Tables whose labels run down the side: a row of a data frame, a transposed frame, a record of psql.

use super::{
    cells::{self, SIGNS, Separator, is_label},
    columns::{Columns, Gatherer},
};
use crate::{
    fields::Field,
    harvest::Harvest,
    lines,
    peek::{byte_at, rest_of_line, run_end, span_of},
    source::Source,
};
use pii_text::simd::Groups;
use std::ops::Range;

const LINES_BEFORE: usize = 16;
const LINES_AFTER: usize = 200;
/// How many lines may pass before one has to show real data.
const LINES_UNPROVEN: usize = 24;
const LONGEST_LINE: usize = 16 * 1024;

/// Reads such a table around the line that starts at the end of `unread`, and returns where it ends.
pub fn read_lines<'a>(
    source: &Source<'a>,
    unread: Range<usize>,
    cells: &mut Vec<&'a str>,
    out: &mut Harvest<'a>,
) -> Option<usize> {
    let (text, start) = (source.text, unread.end);
    let line = lines::strip_gutter(rest_of_line(text, start, 256));
    let separator = separator_after_key(line)?;
    // Such a line is an argument or an item of a list in code.
    if line.ends_with([',', ';']) && line.starts_with([' ', '\t']) {
        return None;
    }
    let mut row_at = |line: &str| {
        let end = cells::read_row(source, span_of(text, line).start, separator, cells);
        let row = &cells[usize::from(separator.is_bar() && cells.len() > 2 && cells[0].is_empty())..];
        row.first()
            .filter(|label| is_label(label) && (row.len() > 1 || Field::of(label).is_some()))
            .map(|_| (row.to_vec(), end))
    };
    let (first, mut end) = row_at(line).filter(|(row, _)| Field::of(row[0]).is_some())?;
    let is_drawn = |line: &&str| cells::is_rule(line) && !line.trim().is_empty();
    let earlier = lines::before(text, start, LONGEST_LINE.min(start - unread.start.min(start))).take(LINES_BEFORE);
    let earlier = earlier.map(lines::strip_gutter).filter(|line| !is_drawn(line));
    let mut rows: Vec<_> = earlier.map_while(&mut row_at).map(|(row, _)| row).collect();
    rows.push(first);
    let (mut is_proven, mut is_series) = (rows.iter().any(|row| shows_data(row)), false);
    for _ in 0..LINES_AFTER {
        let line = lines::strip_gutter(rest_of_line(text, text.ceil_char_boundary(end + 1), LONGEST_LINE));
        is_series = line.starts_with("Name: ") && line.ends_with("dtype: object");
        if is_drawn(&line) {
            end = span_of(text, line).end;
        } else if !is_series
            && (is_proven || rows.len() < LINES_UNPROVEN)
            && let Some((row, row_end)) = row_at(line)
        {
            (is_proven, end) = (is_proven || shows_data(&row), row_end);
            rows.push(row);
        } else {
            break;
        }
    }
    (is_proven || is_series).then_some(())?;
    gather(&rows, out).then_some(end)
}

/// What follows the first cell of `line`, if that cell is a key.
fn separator_after_key(line: &str) -> Option<Separator> {
    const MAY_END_CELL: Groups = Groups::of(b"\t|;, \xe2");
    let line = line.trim_ascii_start();
    let sign_at =
        |at: usize| SIGNS.into_iter().find(|sign| cells::starts_with_sign(&line.as_bytes()[at..], sign.as_bytes()));
    let ends_cell = |&at: &usize| {
        if byte_at(line, at) == b' ' {
            !byte_at(line, at + 1).is_ascii_alphanumeric()
                && (byte_at(line, at + 1) == b' ' || sign_at(at + 1).is_some())
        } else {
            at > 0 && sign_at(at).is_some()
        }
    };
    let end = MAY_END_CELL.find_all(line.as_bytes(), 0..line.len().min(64)).find(ends_cell)?;
    Field::of(&line[..end])?;
    // PowerShell's lists pad the key before its colon.
    (!line[skip_spaces(line, end)..].starts_with(": ")).then_some(())?;
    Some(sign_at(skip_spaces(line, end)).map_or(Separator::Gap, Separator::Sign))
}

fn skip_spaces(line: &str, from: usize) -> usize {
    run_end(line.as_bytes(), from, usize::MAX, |byte| byte == b' ')
}

/// Whether all values of a row are real data of the kind that its label names.
pub fn shows_data(row: &[&str]) -> bool {
    let values = || {
        row.iter()
            .skip(1)
            .filter(|cell| cell.contains(char::is_alphanumeric) && !matches!(**cell, "NaN" | "None" | "NULL" | "null"))
    };
    values().next().is_some() && Field::of(row[0]).is_some_and(|field| values().all(|value| field.is_shown_by(value)))
}

/// Takes each of `rows` as a column, if two of them start with a key.
pub fn gather<'a>(rows: &[Vec<&'a str>], out: &mut Harvest<'a>) -> bool {
    let labels = || rows.iter().map(|row| row[0]);
    let Some(columns) = Columns::new(labels()).filter(|_| labels().filter_map(Field::of).count() >= 2) else {
        return false;
    };
    let mut gatherer = Gatherer::new(columns, false);
    for (index, row) in rows.iter().enumerate() {
        out.label(row[0]);
        row.iter().for_each(|cell| out.cell(cell));
        row[1..].iter().for_each(|cell| gatherer.add(index, cell));
    }
    gatherer.yield_to(out);
    true
}
