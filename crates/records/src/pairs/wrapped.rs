//! A secret's string that does not follow its key at once: it is in a type's wrapper, or on the next line.

use crate::{
    entry::{Form, Pair},
    fields::Field,
    key::Key,
    lines,
    peek::{byte_at, is_line_break, run_end},
    source::Source,
};

const WRAPPERS: &[&str] = &[
    "(",
    "[]byte(",
    "aws.String(",
    "Buffer.from(",
    "Field(default=",
    "Field(",
    "new String(",
    "Secret::new(",
    "SecretStr(",
    "SecretString::from(",
    "sensitive(",
    "Some(",
    "String::from(",
];

pub fn read<'a>(source: &Source<'a>, key: Key<'a>, field: Field) -> Option<Pair<'a>> {
    if !matches!(field, Field::Password | Field::Token) || key.is_comparison {
        return None;
    }
    let start =
        super::value::after_type(source, &key).map_or(key.value_start, |blank| lines::next_item(source.text, blank));
    let wrapper = WRAPPERS.iter().find(|wrapper| source.text[start..].starts_with(**wrapper));
    let is_wrapped_line = source.bytes[..key.mark + 1].ends_with(b" =") && is_line_break(byte_at(source.bytes, start));
    let start = wrapper.map(|wrapper| start + wrapper.len()).or(is_wrapped_line.then_some(start))?;
    let span = source.quoted(lines::next_item(source.text, start))?;
    // Otherwise it is one of several: an item of a tuple, a part of a sum or a key.
    let next = byte_at(source.bytes, run_end(source.bytes, span.end + 1, 8, |byte| byte == b' '));
    let is_alone = b").;\r\n".contains(&next) || (next == b',' && wrapper.is_some_and(|wrapper| wrapper.len() > 1));
    is_alone.then(|| Pair { field, key, value: &source.text[span], form: Form::Quoted, is_in_person: false })
}
