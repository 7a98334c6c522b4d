//! Values that a key explains: `key=value`, `"key": "value"`, `Label: value` and `<key>value</key>`.

pub mod alike;
mod blocks;
mod brackets;
pub mod elements;
mod members;
mod naming;
pub mod record;
mod signed;
mod single;
pub mod spaced;
mod value;
mod wrapped;

use crate::{
    entry::Entry,
    fields::Field,
    harvest::Harvest,
    key::Key,
    peek::{after, span_of},
    source::Source,
};
use pii_text::Category;

/// How far long values and blocks have been read, which keeps the cost linear.
#[derive(Default)]
pub struct Pairs {
    values_end: usize,
    blocks_end: usize,
    /// Whether the last block had a personal key.
    was_personal: bool,
}

impl Pairs {
    /// `at` is a `:` or an `=`.
    #[inline]
    pub fn read_at<'a>(&mut self, source: &Source<'a>, at: usize, out: &mut Harvest<'a>) {
        if at >= self.values_end
            && let Some(key) = Key::before(source, at)
        {
            self.read(source, key, out);
        }
    }

    fn read<'a>(&mut self, source: &Source<'a>, key: Key<'a>, out: &mut Harvest<'a>) -> Option<()> {
        let field = match Field::of(key.name)? {
            Field::Value => naming::field_of_value(source, &key)?,
            Field::Member if record::names_insurer(source, &key) => Field::Number(Category::GovId),
            field => field,
        };
        if matches!(field, Field::Password | Field::Token | Field::Key)
            && let Some(end) = blocks::read_long_string(source, key.value_start, field, out)
        {
            self.values_end = end;
            return Some(());
        }
        if let Some(pair) = signed::read(source, key, field).or_else(|| wrapped::read(source, key, field)) {
            self.values_end = span_of(source.text, pair.value).end;
            out.push(Entry::Pair(pair));
            return Some(());
        }
        if blocks::opens_at(source, key.value_start) {
            if key.mark >= self.blocks_end {
                let follows_person = self.was_personal && key.start < self.blocks_end + 16;
                (self.blocks_end, self.was_personal) = (blocks::read(source, &key, field, out)?, field.is_personal());
                // In a table that is written column by column, the neighbours tell whose names these are.
                if let Some(Entry::Column(column)) = out.entries.last_mut().filter(|_| field == Field::Name) {
                    column.is_personal |= follows_person || is_personal_key_next(source, self.blocks_end);
                }
            }
            return Some(());
        }
        // Only the extension of an address or a person names a value "latitude".
        let is_in_person = field == Field::Coordinate && key.name == "valueDecimal";
        let entry = single::read(source, key, field, is_in_person)?;
        if let Entry::Pair(pair) = &entry
            && pair.value.len() > 64
            && matches!(field, Field::Password | Field::Token | Field::Key | Field::Pin)
        {
            self.values_end = span_of(source.text, pair.value).end;
        }
        out.push(entry);
        Some(())
    }
}

fn is_personal_key_next(source: &Source, at: usize) -> bool {
    let rest = after(source.text, source.text.ceil_char_boundary(at), 64);
    let key = rest
        .strip_prefix(',')
        .and_then(|rest| rest.split_once(':'))
        .filter(|(_, value)| value.trim_start().starts_with(['[', '{']));
    key.and_then(|(name, _)| Field::of(name)).is_some_and(Field::is_personal)
}
