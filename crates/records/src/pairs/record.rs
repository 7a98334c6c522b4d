//! What the neighbours of a pair say about it.

use crate::{
    fields::Field,
    key::Key,
    lines::{self, Indented},
    peek::{after, before, contains, is_word, line_before, rest_of_line, span_of},
    source::Source,
};
use pii_locales::keys::INSURERS;

const REACH: usize = 400;

/// Whether the record that holds `key` also has an email, a phone, a birth date or the like.
pub fn is_in_personal_record(source: &Source, key: &Key, value_end: usize) -> bool {
    // In FHIR, a clinic has a `name` beside its `telecom`; a person's name has parts.
    has_neighbour(source, key, value_end, &|field, other| field.is_personal() && other.name != "telecom")
}

/// Whether it also has a value for one of them, which a form, a schema or a message catalogue has not.
pub fn is_beside_personal_data(source: &Source, key: &Key, value_end: usize) -> bool {
    has_neighbour(source, key, value_end, &|field, other| {
        let bare =
            || rest_of_line(source.text, other.value_start, 64).split([',', '}', ';']).next().unwrap_or_default();
        let value = source.quoted(other.value_start).map_or_else(bare, |span| &source.text[span]);
        let is_name = || {
            value.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase())
                && !value.contains(['(', '.'])
                && Field::of(value).is_none()
        };
        field.is_personal() && (field.is_shown_by(value) || (field == Field::Person && is_name()))
    })
}

/// Whether the text around `key` is about insurance.
pub fn names_insurer(source: &Source, key: &Key) -> bool {
    let around = [before(source.text, key.start, REACH / 2), after(source.text, key.mark, REACH / 2)];
    around.iter().any(|text| INSURERS.iter().any(|word| contains(text, word)))
}

fn has_neighbour(source: &Source, key: &Key, value_end: usize, is_wanted: &dyn Fn(Field, &Key) -> bool) -> bool {
    let is_personal_key = |mark: usize| {
        Key::before(source, mark).is_some_and(|key| Field::of(key.name).is_some_and(|field| is_wanted(field, &key)))
    };
    let after = span_of(source.text, rest_of_line(source.text, value_end, REACH));
    let before = span_of(source.text, line_before(source.text, key.start, REACH));
    if own_marks(source.bytes, after, b'{').any(is_personal_key)
        || own_marks(source.bytes, before.rev(), b'}').any(is_personal_key)
    {
        return true;
    }
    let Some(own) = key.line(source) else { return false };
    // `pip show` has the author's email under the package's name and version.
    let is_version = |line: &str| Indented::new(line).content.starts_with("Version: ");
    if lines::after(&source.text[..source.text.ceil_char_boundary(value_end + REACH)], value_end)
        .next()
        .is_some_and(is_version)
    {
        return false;
    }
    // Where keys are padded on the left, indentation means nothing.
    let is_padded = key.is_right_aligned(source);
    let has_personal_key = |line: Indented| {
        let mark = line.content.find([':', '=']).filter(|_| is_padded || line.depth == own.depth);
        mark.is_some_and(|mark| is_personal_key(span_of(source.text, line.content).start + mark))
    };
    let is_inside = |line: &Indented| {
        (is_padded || line.depth >= own.depth) && !line.content.is_empty() && !line.content.starts_with('[')
    };
    let starts_record = |line: &Indented| line.is_item && line.depth == own.depth;
    // A list without indentation, as in Markdown, is one record.
    let is_list_of_fields =
        own.is_item && own.depth <= 2 && key.name.starts_with(|letter: char| !letter.is_ascii_lowercase());

    let window = &source.text[..source.text.ceil_char_boundary(value_end + 2 * REACH)];
    let later = lines::after(window, value_end).map(Indented::new);
    if later.take_while(|line| is_inside(line) && (is_list_of_fields || !starts_record(line))).any(has_personal_key) {
        return true;
    }
    let mut is_first = own.is_item;
    let mut earlier = lines::before(source.text, key.start, 2 * REACH).map(Indented::new).take_while(|line| {
        let was_first = std::mem::replace(&mut is_first, starts_record(line));
        is_inside(line) && (is_list_of_fields || !was_first)
    });
    earlier.any(has_personal_key)
}

/// The `:` and `=` signs among `offsets`, outside nested objects and up to the edge of this one.
fn own_marks(bytes: &[u8], offsets: impl Iterator<Item = usize>, opener: u8) -> impl Iterator<Item = usize> {
    let with_depth = offsets.scan(0, move |depth, at| {
        if matches!(bytes[at], b'{' | b'}') {
            *depth += if bytes[at] == opener { 1 } else { -1 };
        }
        (*depth >= 0).then_some((at, *depth))
    });
    with_depth.filter(|&(at, depth)| depth == 0 && matches!(bytes[at], b':' | b'=')).map(|(at, _)| at)
}

/// Whether an element beside the one at `at` holds an email, a phone or the like.
pub fn has_personal_element(source: &Source, at: usize) -> bool {
    let tags = source.text[at..source.text.ceil_char_boundary(at + REACH)].split('<').skip(2).step_by(2);
    let name_of = |tag: &str| Field::of(tag.split(|letter: char| letter.is_ascii() && !is_word(letter as u8)).next()?);
    let earlier = before(source.text, at, REACH).rsplit('<').skip(1).step_by(2).map_while(|tag| tag.strip_prefix('/'));
    tags.take_while(|tag| !tag.starts_with('/')).chain(earlier).filter_map(name_of).any(Field::is_personal)
}
