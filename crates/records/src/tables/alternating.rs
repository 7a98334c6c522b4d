//! A record whose keys and values take turns, a line each: `redis-cli hgetall`, or the text of a form.

use super::{cells::is_label, transposed};
use crate::{
    fields::Field,
    generated::is_generated,
    harvest::Harvest,
    lines,
    peek::{after, span_of},
    source::Source,
};
use std::ops::Range;

const PAIRS_EACH_WAY: usize = 64;
const REACH: usize = 4096;
const LONGEST_KEY_LINE: usize = 48;

/// Reads such a record around `line`, if the next line shows it to be a key. Returns where it ends.
pub fn read<'a>(source: &Source<'a>, unread: usize, line: Range<usize>, out: &mut Harvest<'a>) -> Option<usize> {
    let text = source.text;
    let is_short = line.len() <= LONGEST_KEY_LINE && !source.bytes[line.clone()].contains(&b',');
    let key = is_short.then(|| content(&text[line.clone()])).filter(|key| is_key(key))?;
    let field = Field::of(key)?;
    let mut later = lines::after(after(text, line.end, REACH), 0);
    let first = later.next()?;
    let value = content(first);
    let is_secret = || matches!(field, Field::Password | Field::Token) && is_generated(value);
    let is_shown = || !value.contains([',', '\t', '|']) && (field.is_shown_by(value) || is_secret());
    let is_odd_item = numbered(&text[line.clone()]).is_some_and(|(number, _)| number % 2 == 1);
    (is_odd_item || is_shown()).then_some(())?;

    // Otherwise an empty line is an empty value.
    let is_spaced = later.clone().next().is_none_or(|line| content(line).is_empty())
        && lines::before(text, line.start, REACH).next().is_none_or(|line| content(line).is_empty());
    let (mut rows, mut end) = (vec![vec![key, value]], span_of(text, first).end);
    while rows.len() < PAIRS_EACH_WAY
        && let Some(key) = filled(&mut later).filter(|key| is_key(key))
        && let Some(value) = later.next()
    {
        rows.push(vec![key, content(value)]);
        end = span_of(text, value).end;
    }
    let mut earlier = lines::before(text, line.start, REACH.min(line.start - unread.min(line.start)));
    let mut previous_pair = || {
        let value = if is_spaced { filled(&mut earlier) } else { earlier.next().map(content) };
        Some((value?, earlier.next().map(content).filter(|key| is_key(key))?))
    };
    let pairs = std::iter::from_fn(&mut previous_pair);
    rows.extend(pairs.take(PAIRS_EACH_WAY).map(|(value, key)| vec![key, value]));
    let has_other_field = rows.iter().any(|row| Field::of(row[0]).is_some_and(|other| other != field));
    // A single column has more of the same.
    let unexplained = rows.iter().filter(|row| Field::of(row[0]).is_none()).map(|row| row[1]);
    let next = lines::after(after(text, end, REACH), 0).take(1).map(content);
    let is_column = || unexplained.chain(next).filter(|cell| field.is_shown_by(cell)).count() * 4 > rows.len();
    (has_other_field && !is_column() && transposed::gather(&rows, out)).then_some(end)
}

fn filled<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Option<&'a str> {
    lines.take(2).map(content).find(|line| !line.is_empty())
}

fn is_key(cell: &str) -> bool {
    cell.starts_with(char::is_alphabetic) && is_label(cell) && !cell.contains([',', ';', '\t', '|', '@', '='])
}

fn content(line: &str) -> &str {
    numbered(line).map_or_else(|| lines::strip_gutter(line).trim_ascii(), |(_, content)| content)
}

/// In a terminal, redis-cli numbers and quotes its lines: `3) "email"`.
fn numbered(line: &str) -> Option<(u16, &str)> {
    let (number, rest) = lines::strip_gutter(line).trim_ascii().strip_suffix('"')?.split_once(") \"")?;
    Some((number.parse().ok()?, rest))
}
