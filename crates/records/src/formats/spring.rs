//! The values that Spring repeats when a request is not valid.

use crate::{
    entry::{Entry, Form},
    fields::Field,
    harvest::Harvest,
    peek::{line_before, rest_of_line},
    source::Source,
};
use std::ops::Range;

/// `on field 'lastName': rejected value [Tull]; codes …`. `word` lies between the field and its value.
pub fn read_rejection<'a>(source: &Source<'a>, word: Range<usize>, out: &mut Harvest<'a>) -> usize {
    let field = line_before(source.text, word.start, 120).rsplit_once('\'').and_then(|(_, name)| Field::of(name));
    let value = rest_of_line(source.text, word.end, 1024).split_once("];").map(|(value, _)| value);
    out.extend(field.zip(value).map(|(field, value)| Entry::value(field, value, Form::Quoted)));
    word.end
}
