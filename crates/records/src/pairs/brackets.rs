//! The lists and objects under a key, at any depth.

use super::members;
use crate::{
    entry::{Column, Entry, Form},
    fields::Field,
    harvest::Harvest,
    key::Key,
    lines,
    peek::{byte_at, is_quote, line_before, rest_of_line, run_end, span_of},
    source::Source,
};
use std::ops::RangeInclusive;

/// An open bracket.
struct Level<'a> {
    /// What the nearest key above says.
    field: Option<Field>,
    is_list: bool,
    is_in_person: bool,
    /// The items of a list, or the members of an object that are numbered: a column, as a data frame writes it.
    cells: Vec<&'a str>,
}

const DEEPEST: usize = 512;

/// `start` is the bracket after a key that means `field`, and that `is_of_person` or not. Returns where it closes.
pub fn read<'a>(source: &Source<'a>, start: usize, field: Field, is_of_person: bool, out: &mut Harvest<'a>) -> usize {
    let (mut at, mut levels, mut next) = (start, Vec::<Level>::new(), Some(field));
    // Otherwise `12: ` at the start of a line is a key.
    let has_gutter = lines::gutter_length(line_before(source.text, start, 320).as_bytes()) > 0;
    while let Some(&byte) = source.bytes.get(at).filter(|_| levels.len() < DEEPEST) {
        match (byte, levels.last_mut()) {
            (b'{' | b'[' | b'(', outer) => {
                let field = match &outer {
                    _ if byte == b'(' => None,
                    Some(outer) if outer.is_list => outer.field,
                    _ => next.take(),
                };
                let is_in_person = outer.map_or(is_of_person, |outer| outer.is_in_person)
                    || matches!(field, Some(Field::Role | Field::Address | Field::Street));
                levels.push(Level { field, is_list: byte == b'[', is_in_person, cells: Vec::new() });
            }
            (b'}' | b']' | b')', _) => close(levels.pop(), out),
            (b':', Some(level)) if !level.is_list => next = read_member(source, at, level, out),
            (b'\n', _) if has_gutter => {
                at = span_of(source.text, lines::strip_gutter(rest_of_line(source.text, at + 1, 256))).start - 1
            }
            (b'-' | b'0'..=b'9', Some(level)) if level.is_list => {
                let number = figures(source, at);
                level.cells.push(number);
                at += number.len() - 1;
            }
            (_, Some(level)) if is_quote(byte) => {
                let Some(span) = source.quoted(at) else {
                    at += rest_of_line(source.text, at, 16 * 1024).len();
                    break;
                };
                at = span.end;
                level.cells.extend(level.is_list.then(|| &source.text[span]));
            }
            _ => {}
        }
        at += 1;
        if levels.is_empty() {
            break;
        }
    }
    levels.into_iter().for_each(|level| close(Some(level), out));
    at
}

fn figures<'a>(source: &Source<'a>, start: usize) -> &'a str {
    &source.text[start..run_end(source.bytes, start, 32, |byte| byte.is_ascii_digit() || b"-.".contains(&byte))]
}

/// Returns what the key says of the block after it, if one follows.
fn read_member<'a>(source: &Source<'a>, mark: usize, level: &mut Level<'a>, out: &mut Harvest<'a>) -> Option<Field> {
    let key = Key::any_before(source, mark)?;
    let start = key.value_start;
    if matches!(byte_at(source.bytes, start), b'{' | b'[') {
        let own = || Field::of(key.name).filter(|&field| members::has_any(field));
        return level.field.and_then(|parent| members::field_of(parent, key.name)).or_else(own);
    }
    if key.name.bytes().all(|byte| byte.is_ascii_digit()) {
        let bare = || match byte_at(source.bytes, start) {
            b'a'..=b'z' | b'A'..=b'Z' => rest_of_line(source.text, start, 48)
                .split_inclusive(')')
                .next()
                .filter(|call| call.ends_with(')') && !call.split('(').next().is_some_and(|name| name.contains(','))),
            _ => Some(figures(source, start)),
        };
        level.cells.extend(source.quoted(start).map(|span| &source.text[span]).or_else(bare));
    } else if level.field.is_some() || level.is_in_person {
        out.extend(members::read(source, key, level.field.unwrap_or(Field::Other), level.is_in_person));
    }
    None
}

fn close<'a>(level: Option<Level<'a>>, out: &mut Harvest<'a>) {
    let Some(Level { field: Some(field), mut cells, is_in_person, .. }) = level else { return };
    cells.retain(|cell| !cell.is_empty());
    if field.is_secret() || matches!(field, Field::Secrets | Field::Data) {
        let is_number = |cell: &&str| cell.len() < 4 && cell.parse::<i16>().is_ok();
        out.extend(
            cells.into_iter().filter(|cell| !is_number(cell)).map(|cell| members::item(field, cell, Form::Quoted)),
        );
    } else if field == Field::BirthDate && is_date_in_parts(&cells) {
        out.extend(cells.into_iter().map(|part| Entry::value(field, part, Form::Setting)));
    } else if !cells.is_empty() {
        let is_personal = is_in_person && field == Field::Coordinate;
        out.push(Entry::Column(Column { field, cells, is_personal, may_be_code: false }));
    }
}

/// Jackson writes a date as `[1988,3,14]`.
fn is_date_in_parts(cells: &[&str]) -> bool {
    let is_within = |part: &str, range: RangeInclusive<u16>| part.parse().is_ok_and(|number| range.contains(&number));
    matches!(cells, [year, month, day] if is_within(year, 1900..=2100) && is_within(month, 1..=12) && is_within(day, 1..=31))
}
