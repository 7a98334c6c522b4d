//! A key with one value.

use super::value;
use crate::{
    entry::{Entry, Form, Pair},
    fields::Field,
    key::Key,
    peek::{byte_at, rest_of_line},
    source::Source,
};

/// The value after `key`, if `field` takes one.
pub fn read<'a>(source: &Source<'a>, key: Key<'a>, field: Field, is_in_person: bool) -> Option<Entry<'a>> {
    let rest = || (rest_of_line(source.text, key.value_start, 256).trim_end(), Form::Bare);
    let (value, form) = match field {
        Field::Authorization | Field::Cookie => rest(),
        Field::Key if byte_at(source.bytes, key.value_start) == b'(' => {
            (rest_of_line(source.text, key.value_start, 1), Form::InCode)
        }
        _ if field.is_secret() => value::secret_after(source, &key).map(|(span, form)| (&source.text[span], form))?,
        Field::Secrets | Field::Data | Field::Value | Field::Trait => return None,
        Field::NamePart if !is_in_person => return None,
        _ if key.is_comparison => return None,
        _ => match source.quoted(key.value_start) {
            Some(span) => (source.text[span].trim(), Form::Quoted),
            None if field != Field::Thing && key.line(source).is_some() && key.is_right_aligned(source) => {
                (rest().0, Form::Quoted)
            }
            None => rest(),
        },
    };
    Some(Entry::Pair(Pair { field, key, value, form, is_in_person }))
}
