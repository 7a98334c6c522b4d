//! Recognises the header of a table.

use super::{
    aligned::Grid,
    cells::{self, SIGNS, Separator, is_label},
    columns::{Columns, Gatherer},
    named,
    rows::Table,
    sql,
};
use crate::{
    entry::{Entry, Form},
    fields::{self, Field},
    harvest::Harvest,
    lines,
    peek::{byte_at, byte_before, rest_of_line, run_end, run_start, span_of},
    source::Source,
};
use pii_text::simd::{self, Groups};
use std::ops::Range;

const LONGEST: usize = 16 * 1024;
/// The end of a line, and what no header has.
const STOPS: Groups = Groups::of(b"\n={}@");
const SIGN_STARTS: Groups = Groups::of(b"\t|;,\xe2");

/// What a statement has, and a row that ends with a separator has not.
const SYNTAX: Groups = Groups::of(b"(:.");

/// Where the line at `start` ends, if it could be a header: it is not plainly code, and a cell ends like a known key.
#[inline(always)]
pub fn candidate_end(bytes: &[u8], start: usize) -> Option<usize> {
    let end = STOPS.find(bytes, start).unwrap_or(bytes.len());
    if byte_at(bytes, end) != b'\n' || end - start > LONGEST {
        return None;
    }
    match bytes[start..end] {
        []
        | [.., b'(' | b'[']
        | [b'#', b'd', b'e', b'f', b'i', b'n', b'e', b' ' | b'\t', ..]
        | [b'(' | b'[', b'\'' | b'"' | b'(' | b'[', ..]
        | [b' ', b' ', .., b')', b';' | b','] => None,
        // The rows of SQL's `COPY … FROM stdin;` follow.
        [.., b'n' | b'N', b';'] | [.., b'n' | b'N', b';', b'\r'] if is_copy(&bytes[start..end]) => Some(end),
        [.., b';' | b','] if is_statement(bytes, start..end) => None,
        _ => has_key(bytes, start..end).then_some(end),
    }
}

fn is_copy(line: &[u8]) -> bool {
    line[lines::gutter_length(line)..].starts_with(b"COPY ")
}

fn is_statement(bytes: &[u8], line: Range<usize>) -> bool {
    let content = line.start + lines::gutter_length(&bytes[line.clone()])..line.end;
    SYNTAX.find_all(bytes, content.clone()).next().is_some()
        && simd::offsets(content, |at| simd::equal_at(bytes, at, b';')).nth(1).is_none()
}

fn has_key(bytes: &[u8], line: Range<usize>) -> bool {
    let cell_ends = |at: usize| {
        let window = simd::load::<{ simd::LANES + 2 }>(bytes, at - 1);
        let spaces = |offset| simd::equal_at(&window, offset, b' ');
        SIGN_STARTS.matches_at(&window, 1) | !spaces(0) & spaces(1) & spaces(2)
    };
    ends_with_key(bytes, line.end)
        || simd::offsets(line.start + 1..line.end, cell_ends).any(|end| ends_with_key(bytes, end))
}

#[inline(always)]
fn ends_with_key(bytes: &[u8], end: usize) -> bool {
    let end = run_start(bytes, end, 64, |byte| matches!(byte, b' ' | b'"' | b'*' | b'`' | b'\'' | b'\r'));
    !matches!(byte_before(bytes, end), b'\n' | b'/' | b',' | b';' | b'>') && fields::may_end_key(bytes, end)
}

/// The table whose header is the candidate line `start..end`, and where that line ends.
pub fn read<'a>(
    source: &Source<'a>,
    Range { start, end }: Range<usize>,
    cells: &mut Vec<&'a str>,
    out: &mut Harvest<'a>,
) -> Option<(Table<'a>, usize)> {
    let line = lines::strip_gutter(&source.text[start..end]);
    let line_start = span_of(source.text, line).start;
    if line.starts_with("COPY ")
        && let Some(columns) = sql::copied_columns(line)
    {
        return Some((Table::new(Separator::Sign("\t"), Gatherer::new(columns, false), line_start > start), end));
    }
    let separator = separator_of(source.bytes, line_start..end, line.trim_ascii())?;
    let mut end = cells::read_row(source, line_start, separator, cells);
    let is_underlined = is_rule_at(source.text, source.text.len().min(end + 1));

    out.extend(named::entry_in_numbered_row(cells));
    if separator.is_bar() && !is_underlined && line.contains(' ') && read_vertical_row(cells, out) {
        return None;
    }
    // Jira doubles the bars of a header.
    if line.starts_with("||") && cells.len() > 4 {
        *cells = cells.iter().copied().step_by(2).collect();
    }
    let mut grid = None;
    if separator == Separator::Gap && (cells.len() > 1 || line.starts_with(' ') || is_underlined) {
        (grid, end) = Grid::read(source, line_start..end, cells).map_or((None, end), |(grid, end)| (Some(grid), end));
    }
    let labels = cells.iter().filter(|cell| is_label(cell)).count();
    if labels * 4 < cells.len() * 3 && !is_underlined {
        return None;
    }
    // Neither an item of a list in code, nor a member of a union.
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    let is_item = line.starts_with([' ', '\t']) && line.trim_ascii_end().ends_with(',');
    if !is_underlined && grid.is_none() && (is_item || (filled == 1 && cells.len() > 1)) {
        return None;
    }
    let columns = Columns::new(cells.iter().copied())?;
    if cells.len() == 1 {
        let is_first_line =
            start == 0 || source.text[start..line_start].trim_start_matches([' ', '0']).starts_with("1:");
        let is_sure = columns.field(0).is_some_and(Field::is_personal);
        let is_result = is_underlined
            && (line.starts_with(' ')
                || line.contains('_')
                || line.ends_with(' ')
                || line.starts_with(char::is_lowercase));
        let next =
            || lines::strip_gutter(rest_of_line(source.text, source.text.ceil_char_boundary(end + 1), 256)).trim();
        let is_shown = || {
            columns.field(0).is_some_and(|field| field.is_shown_by(next()) && next().len() <= 100)
                && line.trim().split(' ').count() <= 3
        };
        (is_sure && (is_first_line || is_result || is_shown())).then_some(())?;
    }
    let is_list = match separator {
        Separator::Sign(sign @ ("," | ";")) => line.contains(&format!("{sign} ")) || line.starts_with([' ', '\t']),
        Separator::Sign(_) => line.contains(" | ") && !line.starts_with('|'),
        Separator::Gap => cells.len() > 1 && !grid.as_ref().is_some_and(|grid: &Grid| grid.has_index),
    };
    if is_list && !is_underlined && !columns.may_be_private() {
        return None;
    }
    let gatherer = Gatherer::new(columns, is_list && !is_underlined);
    let mut table = Table::new(separator, gatherer, line_start > start);
    table.grid = grid;
    Some((table, end))
}

fn is_rule_at(text: &str, start: usize) -> bool {
    let line = lines::strip_gutter(rest_of_line(text, start, 256));
    cells::is_rule(line) && line.contains(['-', '─', '━', '=', '═'])
}

/// The commonest sign in `line`, which lies within `span`.
fn separator_of(bytes: &[u8], span: Range<usize>, line: &str) -> Option<Separator> {
    let start = run_end(bytes, span.start, usize::MAX, |byte| byte.is_ascii_whitespace());
    let span = start..start + line.len();
    let mut counts = [0; SIGNS.len()];
    for at in SIGN_STARTS.find_all(bytes, span.clone()) {
        if let Some(index) = SIGNS.iter().position(|sign| cells::starts_with_sign(&bytes[at..], sign.as_bytes())) {
            counts[index] += 1;
        }
    }
    let (count, sign) = counts.into_iter().zip(SIGNS).rev().max_by_key(|&(count, _)| count)?;
    if count > 0 {
        return (!line.ends_with([';', ',']) || !is_statement(bytes, span)).then_some(Separator::Sign(sign));
    }
    if !line.trim_start_matches(['#', ' ']).starts_with(char::is_alphabetic)
        || (line.starts_with('#') && !line.starts_with("#  "))
        || line.ends_with(['.', ':', '('])
    {
        return None;
    }
    (line.len() <= 32 || line.contains("  ")).then_some(Separator::Gap)
}

/// `full_name | Wren Tull`, as in psql's expanded output and in tables of fields and values.
fn read_vertical_row<'a>(cells: &[&'a str], out: &mut Harvest<'a>) -> bool {
    let mut filled = cells.iter().filter(|cell| !cell.is_empty());
    let (Some(key), Some(value), None) = (filled.next(), filled.next(), filled.next()) else { return false };
    if let Some(field) = Field::of(key).filter(|_| !fields::is_key(value)) {
        out.push(Entry::value(field, value.trim_matches('`'), Form::Bare));
    }
    true
}
