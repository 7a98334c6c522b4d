//! Rows as lists or tuples under a list of names: `[["id", "dob"], [1, "…"]]`, `{"columns": […], "data": [[…]]}`.

use super::{
    cells::is_label,
    columns::{Columns, Gatherer},
    cursor::{Cursor, Item},
    transposed,
};
use crate::{
    entry::{Entry, Form},
    fields::Field,
    harvest::Harvest,
    lines,
    peek::{after, before, byte_at, contains, has_digit, line_before, rest_of_line, run_end, span_of},
    source::Source,
};
use std::ops::Range;

const LONGEST_RECORD: usize = 2048;
const WIDEST: usize = 512;
/// How much may stand between the names and the rows, besides other lists.
const LONGEST_GAP: usize = 160;

/// The bracket at or just after `at`, if names may follow it.
#[inline(always)]
pub fn opening(bytes: &[u8], at: usize) -> Option<usize> {
    let open = at + usize::from(byte_at(bytes, at) == b' ');
    matches!(bytes.get(open..)?, [b'[' | b'(', b'"' | b'\'' | b'[' | b'(' | b'{' | b'\n' | b'\r' | b' ', ..])
        .then_some(open)
}

/// The same for the line at `start`, which may be numbered.
#[inline(always)]
pub fn opening_of_line(source: &Source, start: usize) -> Option<usize> {
    match source.bytes.get(start..)? {
        [b'[' | b'(', ..] => opening(source.bytes, start),
        [b'0'..=b'9', ..] | [b' ', b' ', b' ', b' ', _, b'0'..=b'9', ..] | [b' ', b' ', b' ', b'0'..=b'9', ..] => {
            opening(source.bytes, start + lines::gutter_length(rest_of_line(source.text, start, 16).as_bytes()))
        }
        _ => None,
    }
}

/// `open` is a bracket. Returns how far the text was read.
pub fn read<'a>(source: &Source<'a>, open: usize, out: &mut Harvest<'a>) -> usize {
    let mut cursor = Cursor { source, at: open + 1 };
    if (cursor.keyword("[") || cursor.keyword("("))
        && let Some(end) = read_items(source, cursor.at - 1, out)
    {
        return end;
    }
    let Some(names) = read_names(&mut cursor) else { return open };
    // `("last_name", "Surname")` is a choice with its caption.
    let is_choice = matches!(names[..], [key, caption] if Field::of(key).is_some()
 && (key.is_ascii() != caption.is_ascii() || key.starts_with(char::is_lowercase) && !caption.starts_with(char::is_lowercase)));
    let Some(columns) = Columns::new(names.iter().copied()).filter(|_| !is_choice) else { return cursor.at };
    let mut items = Vec::new();
    let Some(bracket) = first_row(&mut cursor) else { return cursor.at };
    let mut gatherer = Gatherer::new(columns, true);
    while cursor.list(bracket, &mut items) && items.len() == names.len() {
        let cells: Vec<_> = items.iter().map(cell).collect();
        if gatherer.is_header(&cells, false) {
            break;
        }
        gatherer.add_row(&cells, out);
        cursor.keyword(",");
    }
    names.iter().filter(|_| !gatherer.may_be_code).for_each(|name| out.label(name));
    gatherer.yield_to(out);
    cursor.at
}

/// A date may be a call, and any other item without quotes is a number or a variable.
fn cell<'a>(item: &Item<'a>) -> &'a str {
    item.string.unwrap_or(if has_digit(item.text) { item.text } else { &item.text[..0] })
}

/// One record as pairs, `[('id', 7), ('dob', '1988-03-14')]`, whose first bracket is at `open`. Returns where they end.
fn read_items<'a>(source: &Source<'a>, open: usize, out: &mut Harvest<'a>) -> Option<usize> {
    const FIRST_PAIR: usize = 80;
    source.quoted(open + 1).filter(|_| after(source.text, open, FIRST_PAIR).contains([')', ']']))?;
    let (rows, end) = pairs_at(source, open);
    let is_record = rows.iter().any(|row| transposed::shows_data(row))
        && rows.first().is_some_and(|row| has_digit(row[1]) || Field::of(row[1]).is_none());
    (is_record && transposed::gather(&rows, out)).then_some(end)
}

/// Rails logs a query's values after it: `[["last_name", "Tull"], ["LIMIT", 1]]`. `word` runs to the first quote.
pub fn read_bindings<'a>(source: &Source<'a>, word: Range<usize>, out: &mut Harvest<'a>) -> usize {
    let follows_query = source.bytes[..word.start].ends_with(b"  ")
        && line_before(source.text, word.start, LONGEST_RECORD).contains(['$', '?']);
    if follows_query { read_printed_pairs(source, word.end - 2, out) } else { word.end }
}

/// `OrderedDict([('last_name', 'Tull')])` and the like. `word` runs to the bracket of the first pair.
pub fn read_dictionary<'a>(source: &Source<'a>, word: Range<usize>, out: &mut Harvest<'a>) -> usize {
    read_printed_pairs(source, word.end - 1, out)
}

/// These are known to be keys and values, so none has to show real data.
fn read_printed_pairs<'a>(source: &Source<'a>, open: usize, out: &mut Harvest<'a>) -> usize {
    let (rows, end) = pairs_at(source, open);
    if !(rows.iter().any(|row| transposed::shows_data(row)) && transposed::gather(&rows, out)) {
        out.extend(rows.iter().filter_map(|row| Some(Entry::value(Field::of(row[0])?, row[1], Form::Quoted))));
    }
    end
}

fn pairs_at<'a>(source: &Source<'a>, open: usize) -> (Vec<Vec<&'a str>>, usize) {
    // The window keeps a list that never closes from being read to the end for each of its lines.
    let text = &source.text[..source.text.ceil_char_boundary(open + LONGEST_RECORD)];
    let window = Source { text, bytes: text.as_bytes(), ..*source };
    let (mut cursor, mut items, mut rows) = (Cursor { source: &window, at: open }, Vec::new(), Vec::new());
    while cursor.list(source.bytes[open], &mut items) && items.len() == 2 && items[0].string.is_some() {
        rows.push(items.iter().map(cell).collect::<Vec<_>>());
        cursor.keyword(",");
    }
    (rows, cursor.at)
}

/// Strings up to the closing bracket, or objects with a `name` under a key that speaks of columns.
fn read_names<'a>(cursor: &mut Cursor<'_, 'a>) -> Option<Vec<&'a str>> {
    let (source, mut names) = (cursor.source, Vec::new());
    let start = cursor.at;
    let are_columns = || ["col", "field"].iter().any(|word| contains(before(source.text, start, 24), word));
    while names.len() < WIDEST && !(cursor.keyword("]") || cursor.keyword(")")) {
        let (name, end) = if byte_at(source.bytes, cursor.at) == b'{' && are_columns() {
            let end = run_end(source.bytes, cursor.at, 400, |byte| byte != b'}');
            let (_, rest) = source.text.get(cursor.at..end)?.split_once("\"name\":")?;
            (source.quoted(span_of(source.text, rest.trim_start()).start)?, end)
        } else {
            source.quoted(cursor.at).map(|span| (span.clone(), span.end))?
        };
        names.push(Some(&source.text[name]).filter(|name| is_label(name))?);
        cursor.at = source.text.ceil_char_boundary(end + 1);
        cursor.keyword(",");
    }
    (!names.is_empty()).then_some(names)
}

/// Moves to the first row, past such lists as `index` and `types`, and returns its bracket.
fn first_row(cursor: &mut Cursor) -> Option<u8> {
    let (bytes, mut skipped) = (cursor.source.bytes, Vec::new());
    let is_bracket = |byte: u8| matches!(byte, b'[' | b'(');
    for round in 0..3 {
        cursor.keyword(",");
        cursor.skip_space();
        let open = run_end(bytes, cursor.at, LONGEST_GAP, |byte| !is_bracket(byte));
        let is_next = round == 0 && open == cursor.at;
        let outer = Some(byte_at(bytes, open)).filter(|&byte| is_bracket(byte))?;
        cursor.at = open + 1;
        cursor.skip_space();
        if is_bracket(byte_at(bytes, cursor.at)) {
            return Some(bytes[cursor.at]);
        }
        cursor.at = open;
        if is_next {
            return Some(outer);
        }
        cursor.list(outer, &mut skipped);
    }
    None
}
