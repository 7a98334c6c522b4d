//! A value that does not follow its key at once: it is in a type's wrapper, or on the next line.

use crate::{
    entry::{Form, Pair},
    fields::Field,
    key::Key,
    lines,
    peek::{after, byte_at, has_digit, is_line_break, run_end},
    source::Source,
};

const WRAPPERS: &[&str] = &[
    "(",
    "[]byte(",
    "aws.String(",
    "Buffer.from(",
    "crypt(",
    "Field(default=",
    "Field(",
    "MD5(",
    "md5(",
    "new String(",
    "Secret::new(",
    "SecretStr(",
    "SecretString::from(",
    "sensitive(",
    "SHA1(",
    "SHA2(",
    "Some(",
    "String::from(",
];
/// How Rust, Swift, serde_json and NumPy print a string.
const PRINTED: &[&str] = &["Some(", "Optional(", "String(", "Some(String(", "np.str_("];

pub fn read<'a>(source: &Source<'a>, key: Key<'a>, field: Field) -> Option<Pair<'a>> {
    let is_secret = matches!(field, Field::Password | Field::Token);
    let is_data = field.is_personal() || matches!(field, Field::Name | Field::Address | Field::Account | Field::Card);
    if key.is_comparison || !(is_secret || is_data) {
        return None;
    }
    let value = printed(source, &key)
        .or_else(|| in_square_brackets(source, &key, is_secret))
        .or_else(|| is_secret.then(|| in_code(source, &key))?)?;
    Some(Pair { field, key, value, form: Form::Quoted, is_in_person: false })
}

fn printed<'a>(source: &Source<'a>, key: &Key) -> Option<&'a str> {
    let rest = after(source.text, key.value_start, 256);
    PRINTED.iter().filter(|wrapper| rest.starts_with(**wrapper)).find_map(|wrapper| {
        let start = lines::next_item(source.text, key.value_start + wrapper.len());
        let figures = start..run_end(source.bytes, start, 32, |byte| byte.is_ascii_digit() || byte == b'-');
        let is_closed = !figures.is_empty() && b"),".contains(&byte_at(source.bytes, figures.end));
        source.quoted(start).or(is_closed.then_some(figures)).map(|span| &source.text[span])
    })
}

fn in_code<'a>(source: &Source<'a>, key: &Key) -> Option<&'a str> {
    let start =
        super::value::after_type(source, key).map_or(key.value_start, |blank| lines::next_item(source.text, blank));
    let wrapper = WRAPPERS.iter().find(|wrapper| source.text[start..].starts_with(**wrapper));
    let is_wrapped_line = source.bytes[..key.mark + 1].ends_with(b" =") && is_line_break(byte_at(source.bytes, start));
    let start = wrapper.map(|wrapper| start + wrapper.len()).or(is_wrapped_line.then_some(start))?;
    let span = source.quoted(lines::next_item(source.text, start))?;
    // Otherwise it is one of several: an item of a tuple, a part of a sum or a key.
    let next = byte_at(source.bytes, run_end(source.bytes, span.end + 1, 8, |byte| byte == b' '));
    let is_alone = b").;\r\n".contains(&next) || (next == b',' && wrapper.is_some_and(|wrapper| wrapper.len() > 1));
    is_alone.then(|| &source.text[span])
}

/// Java prints `name=Optional[Tull]`, and its logs often have `name=[Tull]`. Code has types and variables there.
fn in_square_brackets<'a>(source: &Source<'a>, key: &Key, is_secret: bool) -> Option<&'a str> {
    let rest = after(source.text, key.value_start, 256);
    let opened = rest.strip_prefix("Optional[").or_else(|| rest.strip_prefix('[').filter(|_| !key.is_upper_case()))?;
    let (inside, later) = opened.split_once(']').filter(|_| source.bytes[key.value_start - 1] == b'=')?;
    let is_data = has_digit(inside) || !(is_secret || inside.starts_with(char::is_lowercase));
    let is_code = inside.starts_with(['"', '\'', '{', ' ']) || inside.contains(['[', '\n', '_', '(']);
    let is_list = inside.contains(',') && !inside.contains(char::is_alphabetic);
    (is_data && !is_code && !is_list && b" ,)]}\"\r\n".contains(&byte_at(later, 0))).then_some(inside)
}
