//! A value whose field is named beside it: `name: DB_PASSWORD, value: …`.

use crate::{
    fields::Field,
    formats::fhir,
    key::Key,
    peek::{after, before, byte_at, ends_with, line_before},
    source::Source,
    word_set,
};

const REACH: usize = 160;

word_set! {
    /// What names a value in an audit log, a validator's error or a JSON patch.
    POINTERS = "attribute column field param path property"
}
word_set! {
    CAPTIONS = "label question"
}

/// For the `value` of `name: DB_PASSWORD, value: …`, what the name says. FHIR names a value by a `system` or a `url`,
/// and in XML by its element: `<family value="…"/>`.
pub fn field_of_value(source: &Source, key: &Key) -> Option<Field> {
    if let Some((_, tag)) =
        line_before(source.text, key.start, 24).strip_suffix(' ').and_then(|lead| lead.rsplit_once('<'))
        && !tag.contains(' ')
    {
        return fhir::field_of_element(source, tag, key.start);
    }
    let is_inside = |&at: &usize| !b"{}<>()".contains(&source.bytes[at]);
    let earlier = neighbours(source, key, (key.start.saturating_sub(REACH)..key.start).rev().take_while(is_inside));
    // JSON has its members in any order.
    let later = || {
        let start = source.quoted(key.value_start).filter(|_| source.bytes[key.start] == b'"')?.end;
        let later = neighbours(source, key, (start..source.bytes.len().min(start + REACH)).take_while(is_inside));
        later.iter().filter(|other| is_name(other) || is_pointer(other)).find_map(|other| named_by(source, other, key))
    };
    let is_link = |other: &Key| matches!(other.name, "system" | "url") && source.bytes[other.start] == b'"';
    let nearest = earlier.iter().find(|other| is_name(other) || is_link(other));
    let others = earlier.iter().filter(|other| is_pointer(other) || CAPTIONS.contains(other.name));
    nearest.into_iter().chain(others).find_map(|other| named_by(source, other, key)).or_else(later)
}

fn is_name(key: &Key) -> bool {
    ["name", "key"].iter().any(|word| ends_with(key.name.as_bytes(), word))
}

fn is_pointer(key: &Key) -> bool {
    POINTERS.contains(key.name)
}

/// The first few keys among `offsets`, up to that of another value.
fn neighbours<'a>(source: &Source<'a>, key: &Key, offsets: impl Iterator<Item = usize>) -> Vec<Key<'a>> {
    let marks = offsets.filter(|&at| matches!(source.bytes[at], b':' | b'=') && byte_at(source.bytes, at + 1) != b'/');
    marks.filter_map(|mark| Key::any_before(source, mark)).take(4).take_while(|other| other.name != key.name).collect()
}

/// What the value of `naming` says of that of `key`.
fn named_by(source: &Source, naming: &Key, key: &Key) -> Option<Field> {
    let name = source.text.get(naming.value_start..key.start).unwrap_or(after(source.text, naming.value_start, REACH));
    let name = name.trim_start_matches(['"', '\'']).split(['"', '\'', ',', '\r', '\n']).next()?;
    let field = Field::of(name).filter(|&field| field != Field::Value)?;
    // A menu's item has a caption too, and a code for its value.
    let is_code =
        || source.quoted(key.value_start).is_some_and(|span| source.text[span].starts_with(char::is_lowercase));
    match naming.name {
        "system" | "url" => (field.is_personal() || field == Field::Coordinate).then_some(field),
        caption if CAPTIONS.contains(caption) => (field.is_personal() && !is_code()).then_some(field),
        _ => Some(field),
    }
}

/// For `<name>password</name><value>` and a property list's `<key>…</key><string>`, what the name says.
pub fn field_in_element_before(source: &Source, at: usize) -> Option<Field> {
    let window = &source.text[source.text.floor_char_boundary(at.saturating_sub(160))..at];
    let (before, end_tag) = window.rsplit_once("</")?;
    let is_name = end_tag.starts_with("name>") || end_tag.starts_with("key>");
    Field::of(before.rsplit_once('>').filter(|_| is_name)?.1)
}

/// For SAML's `<Attribute Name="…/surname"><AttributeValue>`, what the name says.
pub fn field_of_attribute(source: &Source, at: usize) -> Option<Field> {
    let (_, attribute) = before(source.text, at, 600).rsplit_once("Attribute ")?;
    let named = |mark: &str| Field::of(attribute.split_once(mark)?.1.split('"').next()?.rsplit(['/', ':']).next()?);
    named("FriendlyName=\"").or_else(|| named("Name=\""))
}
