//! Lines of a key, a blank and a value, as `print(key, value)` writes them.

use crate::{
    entry::{Entry, Form, Value},
    fields::{self, Field},
    harvest::Harvest,
    lines::{self, Indented},
    peek::{after, byte_at, byte_before, is_line_break, is_word, line_before, span_of},
    source::Source,
};
use std::ops::Range;

const REACH: usize = 1024;
const LONGEST_LEAD: usize = 80;

/// Reads the lines around `sample`, if it is all that follows its key. Returns where they end.
pub fn read<'a>(
    source: &Source<'a>,
    sample: &Range<usize>,
    is_its_key: fn(Field) -> bool,
    out: &mut Harvest<'a>,
) -> Option<usize> {
    let text = source.text;
    (byte_before(text, sample.start) == b' ' && is_line_break(byte_at(text, sample.end))).then_some(())?;
    let own = Indented::new(line_before(text, sample.start, LONGEST_LEAD));
    Field::of(Some(own.content).filter(|key| is_key(key))?).filter(|&field| is_its_key(field))?;

    let pair = |line: &'a str| {
        let line = Some(Indented::new(line)).filter(|line| line.depth == own.depth)?;
        Some(line.content.split_once(' ').unwrap_or((line.content, &line.content[..0]))).filter(|(key, _)| is_key(key))
    };
    let earlier = lines::before(text, sample.start, REACH).map_while(pair);
    let mut end = sample.end;
    for (key, value) in earlier.chain(lines::after(after(text, sample.end, REACH), 0).map_while(pair)) {
        let value = value.trim_start();
        end = end.max(span_of(text, value).end);
        // A sentence may start with such a word too.
        let is_sentence = value.starts_with(char::is_lowercase) && value.contains(' ');
        if let Some(field) = Field::of(key).filter(|_| !is_sentence && !fields::is_key(value)) {
            out.push(Entry::Value(Value { field, value, form: Form::Quoted, is_personal: true }));
        }
    }
    Some(end)
}

fn is_key(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|letter| !letter.is_ascii() || is_word(letter as u8))
}
