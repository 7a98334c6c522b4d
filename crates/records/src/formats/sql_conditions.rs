//! The values that a logged query searches for without an `=`.

use crate::{
    entry::{Entry, Form},
    fields::Field,
    harvest::Harvest,
    peek::{line_before, skip_blanks},
    source::Source,
};
use std::ops::Range;

/// `last_name ILIKE '%Tull%'` and `last_name IN ('Tull', 'Quill')`. `word` is the operator, with the first quote.
pub fn read<'a>(source: &Source<'a>, word: Range<usize>, out: &mut Harvest<'a>) -> usize {
    // In small letters it is as often Python or a sentence.
    let is_sql = !source.text[word.clone()].contains(char::is_lowercase);
    let lead = line_before(source.text, word.start, 80).trim_end_matches(" NOT").trim_end_matches([')', '"', '`', ']']);
    let column = lead.rsplit([' ', '.', '(', '"', '`', '[']).next().and_then(Field::of);
    let Some(field) = column.filter(|field| is_sql && field.is_personal()) else { return word.end };
    let mut at = word.end - 1;
    while let Some(span) = source.quoted(at) {
        out.push(Entry::value(field, source.text[span.clone()].trim_matches('%'), Form::Quoted));
        at = span.end + 1;
        if !source.bytes[at..].starts_with(b",") {
            break;
        }
        at = skip_blanks(source.bytes, at + 1);
    }
    at
}
