//! The fields of a posted form (RFC 7578).

use crate::{
    entry::{Entry, Form},
    fields::Field,
    harvest::Harvest,
    lines,
    peek::after,
    source::Source,
};
use std::ops::Range;

const LONGEST: usize = 2048;

/// `word` is the `form-data; name="` before a field's name.
pub fn read<'a>(source: &Source<'a>, word: Range<usize>, out: &mut Harvest<'a>) -> usize {
    let part = after(source.text, word.end, LONGEST);
    let field = part.split_once('"').and_then(|(name, _)| Field::of(name.trim_end_matches(']').rsplit('[').next()?));
    let mut body = lines::after(part, 0).map(lines::strip_gutter).skip_while(|line| line.starts_with("Content-"));
    if let (Some(field), Some(""), Some(value)) = (field, body.next(), body.next())
        && !value.starts_with("--")
    {
        out.push(Entry::value(field, value.trim_end_matches('"'), Form::Quoted));
    }
    word.end
}
