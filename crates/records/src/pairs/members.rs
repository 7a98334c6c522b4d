//! What a key says about the members of the object under it. Types, references, codes and countries are none of them.

use super::single;
use crate::{
    entry::{Entry, Form},
    fields::Field::{self, *},
    key,
    peek::{has_digit, run_end},
    source::Source,
    word_set,
};

word_set! {
    /// Members that hold the parent's own value.
    OWN_VALUE = "value default number home work mobile cell date"
}
word_set! {
    /// The types under which DynamoDB, Firestore, Avro, MongoDB and Go's `sql.NullString` put a value.
    TYPES = "s ss n ns string stringvalue integervalue timestampvalue numberlong time"
}
word_set! {
    DATE_PARTS = "year month monthvalue day dayofmonth"
}
word_set! {
    /// The two sides of a change in an audit log, and the comparisons of a query.
    SIDES = "old new from to before after previous current oldvalue newvalue old_value new_value
        eq equals contains startswith in query"
}
word_set! {
    /// Members that hold a whole name or address as text.
    AS_TEXT = "text full formatted value lines line line1 line2 line3"
}

/// Whether a block under such a key is worth reading.
pub fn has_any(field: Field) -> bool {
    !matches!(field, Key | Value | NamePart | Email | Trait | Data | Host | Hash)
}

/// What the key `name` means inside an object under `parent`, if that adds to what it means alone.
pub fn field_of(parent: Field, name: &str) -> Option<Field> {
    match (parent, Field::of(name)) {
        (Role | Person, Some(Name)) | (Role | Name | Person, Some(NamePart)) => Some(Person),
        (Person, _) if AS_TEXT.contains(name) => Some(Person),
        (Name, _) if AS_TEXT.contains(name) => Some(Name),
        (Address | Street, _) if AS_TEXT.contains(name) => {
            Some(if name.starts_with("line") { Street } else { Address })
        }
        (Street, Some(Name)) => Some(Street),
        (Data, _) => Some(Password),
        (Secrets, _) if name != "name" => Some(Token),
        (Password | Token | Phone | BirthDate | Number(_) | Card, _) if OWN_VALUE.contains(name) => Some(parent),
        (Password | Token | Name | Address | Account | Card, _) if TYPES.contains(name) => Some(parent),
        _ if parent.is_personal() && only_wraps(name) => Some(parent),
        (Password, _) if SIDES.contains(name) => Some(Token),
        (Password, _) if name.ends_with(|letter: char| letter.is_ascii_lowercase()) => Some(Key),
        _ => None,
    }
}

fn only_wraps(name: &str) -> bool {
    TYPES.contains(name) || SIDES.contains(name)
}

/// The value of a member. `is_in_person` tells that an object around it stands for a person or an address.
pub fn read<'a>(source: &Source<'a>, key: key::Key<'a>, parent: Field, is_in_person: bool) -> Option<Entry<'a>> {
    if matches!(parent, Address | Street) && key.name == "postalCode" {
        let code = &source.text[source.quoted(key.value_start)?];
        return has_digit(code).then(|| Entry::value(Street, code, Form::Setting));
    }
    if parent == BirthDate && DATE_PARTS.contains(key.name) {
        let end = run_end(source.bytes, key.value_start, 4, |byte| byte.is_ascii_digit());
        return Some(Entry::value(BirthDate, &source.text[key.value_start..end], Form::Setting));
    }
    match field_of(parent, key.name) {
        Some(Person) if !only_wraps(key.name) => {
            single::read(source, key, if Field::of(key.name) == Some(Name) { Name } else { Person }, true)
        }
        Some(field) => single::read(source, key, field, false),
        None if is_in_person => {
            let is_trace = |&field: &Field| field == Coordinate || (field, parent) == (Login, Login);
            single::read(source, key, Field::of(key.name).filter(is_trace)?, true)
        }
        None => None,
    }
}

pub fn item(field: Field, item: &str, form: Form) -> Entry<'_> {
    // A list of `tokens` or `secrets` is more often one of names.
    Entry::value(if matches!(field, Field::Token | Field::Secrets) { Field::Key } else { field }, item, form)
}
