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
    let name_key = naming_key(source, key, (key.start.saturating_sub(REACH)..key.start).rev().take_while(is_inside));
    // JSON has its members in any order.
    let later = || {
        let start = source.quoted(key.value_start).filter(|_| source.bytes[key.start] == b'"')?.end;
        naming_key(source, key, (start..source.bytes.len().min(start + REACH)).take_while(is_inside))
            .filter(|other| !is_caption(other) && source.bytes[other.start] == b'"')
    };
    let name_key = name_key.or_else(later)?;
    let name = after(source.text, name_key.value_start, REACH).trim_start_matches(['"', '\'']);
    let field = Field::of(name.split(['"', '\'', ',', '\r', '\n']).next()?).filter(|&field| field != Field::Value)?;
    // A menu's item has a caption too, and a code for its value.
    let is_code =
        || source.quoted(key.value_start).is_some_and(|span| source.text[span].starts_with(char::is_lowercase));
    match name_key.name {
        "system" | "url" => (field.is_personal() || field == Field::Coordinate).then_some(field),
        _ if is_caption(&name_key) => (field.is_personal() && !is_code()).then_some(field),
        _ => Some(field),
    }
}

fn is_caption(key: &Key) -> bool {
    CAPTIONS.contains(key.name)
}

/// The first key among `offsets` that names a value, unless another value comes first.
fn naming_key<'a>(source: &Source<'a>, key: &Key, offsets: impl Iterator<Item = usize>) -> Option<Key<'a>> {
    let marks = offsets.filter(|&at| matches!(source.bytes[at], b':' | b'=') && byte_at(source.bytes, at + 1) != b'/');
    let is_link = |other: &Key| matches!(other.name, "system" | "url") && source.bytes[other.start] == b'"';
    let is_name = |other: &Key| {
        ["name", "key"].iter().any(|word| ends_with(other.name.as_bytes(), word)) || POINTERS.contains(other.name)
    };
    let others =
        marks.filter_map(|mark| Key::any_before(source, mark)).take(4).take_while(|other| other.name != key.name);
    let others: Vec<_> = others.collect();
    let named = others.iter().find(|other| is_name(other) || is_link(other));
    named.or_else(|| others.iter().find(|other| is_caption(other))).copied()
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
