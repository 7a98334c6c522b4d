//! Personal data under its key.

use super::catalogue;
use crate::{
    rule::{Input, Report},
    values::{network, personal, traces},
};
use pii_records::{
    Form, Key, Pair,
    fields::Field,
    is_beside_personal_data, is_in_personal_record,
    lines::Indented,
    peek::{byte_at, byte_before, is_quote, line_before, span_of},
};
use pii_text::Category;
use pii_vendors::randomness;

pub fn judge_pair(input: &Input, Pair { mut field, ref key, value, form, is_in_person }: Pair, report: &mut Report) {
    let is_quoted = form == Form::Quoted;
    if is_in_person {
        // A login or a slug is no name, even here.
        if personal::datum(field, value, is_quoted).is_none_or(|(name, _)| is_sample_or_login(input, key, name)) {
            return;
        }
        field = Field::Person;
    }
    // nginx writes `client: 203.0.113.9` in its error log.
    if key.name.ends_with("client")
        && let Some(address) = network::leading_public_ip(value)
    {
        return report.keyed(span_of(input.text, address), Category::Ip, "key");
    }
    let owns_line = || {
        Indented::new(line_before(input.text, key.start, 200)).content.is_empty()
            && !value.contains([':', '#'])
            && !key.is_in_code(input)
    };
    if let Some(category) = personal::odd_in_record(field, value).filter(|_| is_quoted || owns_line())
        && personal::datum(field, value, true).is_none_or(|(datum, _)| datum != value)
        && is_beside_personal_data(input, key, span_of(input.text, value).end)
    {
        return report.keyed(span_of(input.text, value), category, "key");
    }
    // In a real record, a word such as `Guest` is a name even without quotes.
    let in_record = || {
        let word = value.split([',', ' ']).next().filter(|_| field == Field::Person && !is_quoted)?;
        personal::datum(field, word, true).filter(|_| {
            personal::is_no_name(word) && is_beside_personal_data(input, key, span_of(input.text, word).end)
        })
    };
    let Some((datum, category)) = personal::datum(field, value, is_quoted).or_else(in_record) else { return };
    // In code, what follows without quotes is a name or a type.
    let is_in_code = !is_quoted && field_takes_words(field) && key.is_in_code(input);
    if is_in_code && !key.is_in_printed_record(input) {
        return;
    }
    let span = span_of(input.text, datum);
    let is_sure = match field {
        Field::Name | Field::Role if !is_quoted && is_type_name(datum) => false,
        Field::Person if !is_quoted && ends_like_type(datum) => false,
        Field::Name if !is_quoted && explains_field(input, key, datum, span.end) => false,
        // The last line of a pandas series names its column.
        Field::Name if value.contains(", dtype: ") && Field::of(datum).is_some() => false,
        Field::Name | Field::Role if is_sample_or_login(input, key, datum) => false,
        Field::Name | Field::Role => {
            is_in_personal_record(input, key, span.end) || input.looks_like_person(datum, report)
        }
        Field::BirthDate => !personal::is_file_time(input.text, &span),
        Field::Person if !is_quoted && !is_in_code && key.is_identifier(input, span.clone()) => {
            key.is_last_in_print(input, span.end)
                && datum.starts_with(char::is_uppercase)
                && is_beside_personal_data(input, key, span.end)
        }
        _ => true,
    };
    if is_sure && !(field_takes_words(field) && catalogue::is_caption(input, key, value)) {
        report.keyed(span, category, "key");
    }
}

/// A login, a hash, an IP address, a coordinate or a host.
pub fn judge_trace(input: &Input, pair: Pair, report: &mut Report) {
    let Pair { field, ref key, value, form, is_in_person } = pair;
    let is_quoted = form == Form::Quoted;
    let is_private = |&(datum, _): &(&str, Category)| {
        let is_word = matches!(field, Field::Login | Field::Host | Field::Hash);
        let is_variable =
            || !is_quoted && is_word && (key.is_in_code(input) || key.is_identifier(input, span_of(input.text, datum)));
        let is_of_person = || is_in_person || is_beside_personal_data(input, key, span_of(input.text, datum).end);
        (!traces::needs_person(field) || is_of_person()) && !is_variable()
    };
    match traces::datum(field, value, is_quoted).filter(is_private) {
        Some((datum, category)) => report.keyed(span_of(input.text, datum), category, "key"),
        // Some systems keep the full name there.
        None if field == Field::Login && (value.contains(' ') || !value.is_ascii()) => {
            judge_pair(input, Pair { field: Field::Role, is_in_person: false, ..pair }, report)
        }
        None => {}
    }
}

/// `first_name: StrList`
fn ends_like_type(word: &str) -> bool {
    let stems = ["Field", "List", "Str", "String", "Type"].map(|ending| word.strip_suffix(ending));
    stems.into_iter().flatten().any(|stem| stem.ends_with(char::is_lowercase))
}

/// Whether `word` only starts the sentence of a comment: `// Name: Short name of the client`.
fn explains_field(input: &Input, key: &Key, word: &str, end: usize) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphabetic())
        && byte_at(input.bytes, end) == b' '
        && byte_at(input.bytes, end + 1).is_ascii_lowercase()
        && Indented::new(line_before(input.text, key.start, 200)).content.starts_with("//")
}

/// Code and its comments are full of `{ name: "Alice" }`, and links of `?author=Login`.
fn is_sample_or_login(input: &Input, key: &Key, name: &str) -> bool {
    let is_one_word = name.is_ascii() && !name.contains(' ');
    let before = byte_before(input.bytes, key.start);
    if is_quote(input.bytes[key.start]) || !is_quote(byte_at(input.bytes, key.value_start)) {
        return is_one_word && matches!(before, b'?' | b'&');
    }
    let line = Indented::new(line_before(input.text, key.start, 200)).content;
    let is_comment = ["*", "//", ">>>"].iter().any(|mark| line.starts_with(mark));
    is_comment
        || (is_one_word
            && (line.contains(['{', '(']) || key.is_in_code(input))
            && !is_beside_personal_data(input, key, span_of(input.text, name).end))
}

/// `AbstractUser` or `SQLAlchemy`, but not `McAllister` or `JiWoo`.
fn is_type_name(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphabetic())
        && name.contains(char::is_lowercase)
        && randomness::words(name).count() > 1
        && name.len() > 8
        && !["Mc", "Mac", "De", "Di", "Fitz", "Van"].iter().any(|prefix| randomness::words(name).next() == Some(prefix))
}

fn field_takes_words(field: Field) -> bool {
    matches!(field, Field::Person | Field::Name | Field::Role | Field::Place(_))
}
