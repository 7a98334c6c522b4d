//! Tables in which one cell names another, as those of settings and of WordPress's `usermeta` do.

use crate::{
    entry::{Entry, Form},
    fields::{self, Field},
    peek::{ends_with, has_digit},
};

/// How the header of the naming column ends.
const NAMES: &[&str] = &["key", "name", "attribute", "field", "option", "parameter", "property", "setting", "variable"];

/// The indexes of the two columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Named {
    pub name: usize,
    pub value: usize,
}

impl Named {
    pub fn among(headers: &[&str]) -> Option<Named> {
        let has_ending = |header: &&str, endings: &[&str]| {
            let header = header.trim_matches(|letter: char| !letter.is_alphanumeric());
            endings.iter().any(|ending| ends_with(header.as_bytes(), ending))
        };
        let value = headers.iter().position(|header| has_ending(header, &["value"]))?;
        let name =
            (0..value).rev().chain(value + 1..headers.len()).find(|&index| has_ending(&headers[index], NAMES))?;
        Some(Named { name, value })
    }
}

pub fn entry<'a>(name: &str, value: &'a str) -> Option<Entry<'a>> {
    let value = value.strip_prefix('`').and_then(|value| value.strip_suffix('`')).unwrap_or(value);
    match Field::of(name.trim_matches(['`', '*'])).filter(|_| !fields::is_key(value))? {
        // A manual's table has words there.
        field if field.is_secret() && (!has_digit(value) || value.contains(' ')) => {
            Some(Entry::value(field, value, Form::Bare))
        }
        field => (field.is_secret() || field.is_personal()).then(|| Entry::value(field, value, Form::Quoted)),
    }
}

/// The secret in `7|smtp_password|…`. Without a header it could be a column's type, so it must not read like words.
pub fn entry_in_numbered_row<'a>(cells: &[&'a str]) -> Option<Entry<'a>> {
    let (id, rest) = cells.split_first().filter(|_| cells.len() <= 6)?;
    id.parse::<u32>().ok()?;
    let pair = rest.windows(2).find(|pair| matches!(Field::of(pair[0]), Some(Field::Password | Field::Token)))?;
    (!fields::is_key(pair[1])).then(|| Entry::value(Field::Token, pair[1], Form::Bare))
}
