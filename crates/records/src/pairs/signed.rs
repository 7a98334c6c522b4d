//! A generated password without quotes. It is one word, and none of its signs is an operator, a bracket or a comment.

use super::value::{braced, end_of_word, is_on_real_line, secret_after};
use crate::{
    entry::{Form, Pair},
    fields::Field,
    generated::{before_enclosure, is_generated, reads_as_name},
    key::Key,
    lines,
    peek::{byte_at, byte_before, is_blank, is_line_break, is_quote, skip_blanks},
    source::Source,
    word_set,
};

word_set! {
    /// Short names of what follows a password in a connection string or a form.
    SHORT_FIELDS = "db id pin ssl tls uid url"
}

pub fn read<'a>(source: &Source<'a>, key: Key<'a>, field: Field) -> Option<Pair<'a>> {
    let bytes = source.bytes;
    if !matches!(field, Field::Password | Field::Token) || is_quote(byte_at(bytes, key.value_start)) {
        return None;
    }
    let is_tight = bytes[key.mark] == b'=' && byte_before(bytes, key.mark).is_ascii_alphanumeric();
    // In `PASSWORD==x` the second sign is the value's.
    let start = if is_tight { key.mark + 1 } else { key.value_start };
    let word = source.word(start);
    if !is_generated(word) || has_field(word) || braced(source, &key).is_some() {
        return None;
    }
    let is_logged = || is_tight && is_blank(byte_before(bytes, key.start)) && !key.is_in_code(source);
    let value = on_own_line(source, &key, start).or_else(|| {
        is_logged().then(|| {
            let end = source.before_closers(start..start + before_enclosure(word).len());
            // The usual reading also goes on over accents, escaped blanks and the words of a phrase.
            &source.text[start..secret_after(source, &key).map_or(end, |(usual, _)| usual.end.max(end))]
        })
    })?;
    let key = Key { value_start: start, is_comparison: false, ..key };
    Some(Pair { field, key, value, form: Form::Setting, is_in_person: false })
}

fn on_own_line<'a>(source: &Source<'a>, key: &Key<'a>, start: usize) -> Option<&'a str> {
    key.line(source)?;
    let is_real_line = is_on_real_line(source, key);
    let word = &source.text[start..end_of_word(source, start, is_real_line)];
    let next = byte_at(source.bytes, skip_blanks(source.bytes, start + word.len()));
    let previous = lines::before(source.text, key.start, 400).next().unwrap_or_default().trim_ascii_end();
    let is_listed = previous.ends_with([',', ';', '{', '(', '[']) && !key.is_upper_case();
    let may_be_string = (!is_real_line || is_listed || word.starts_with(['[', '{'])) && word.bytes().any(is_quote);
    ((is_line_break(next) || next == b'#') && word.is_ascii() && !may_be_string)
        .then(|| word.strip_suffix([',', ';']).filter(|_| is_listed).unwrap_or(word))
}

fn has_field(word: &str) -> bool {
    let mut names = word.split([';', '&', ',']).skip(1).filter_map(|field| Some(field.split_once('=')?.0));
    names.any(|name| SHORT_FIELDS.contains(name) || Field::of(name).is_some() || reads_as_name(name))
}
