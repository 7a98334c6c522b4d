//! Finds where a value ends.

use crate::{
    entry::Form,
    generated::is_generated,
    key::Key,
    lines,
    peek::{
        byte_at, byte_before, contains, has_digit, is_blank, is_line_break, is_quote, is_word, line_before,
        rest_of_line, run_end, skip_blanks, span_of,
    },
    source::{Source, is_field_at},
    word_set,
};
use std::ops::Range;

word_set! {
    /// What follows `PASSWORD=value` in a shell.
    COMMANDS = "aws bash bun bundle cargo curl docker env flask go gradle java kubectl make mvn mysql node npm npx php
        pnpm psql pytest python python3 rails rake ruby sh sudo terraform yarn"
}

pub fn secret_after(source: &Source, key: &Key) -> Option<(Range<usize>, Form)> {
    let (bytes, start) = (source.bytes, key.value_start);
    let is_tight = bytes[key.mark] == b'=' && start == key.mark + 1 && !is_blank(byte_before(bytes, key.mark));
    let is_variable = is_tight && key.is_upper_case();
    if let Some(span) = source.quoted(start).or_else(|| source.quoted(after_type(source, key)?)) {
        // In `"password=" + value` the quote closes a string.
        let is_joint = source.text[span.clone()].trim_start().starts_with(['+', ',', ')', ';']) && {
            let inside = &source.text[span.clone()];
            inside.contains(' ') || (inside.ends_with(['+', ',', '(']) && !is_generated(inside))
        };
        return (!is_joint).then_some((span, if is_variable { Form::Setting } else { Form::Quoted }));
    }
    if let Some(span) = braced(source, key).filter(|_| is_tight) {
        return Some((span, Form::Setting));
    }
    // `PASSWORD= next` is empty.
    if bytes[key.mark] == b'='
        && start > key.mark + 1
        && is_word(byte_before(bytes, key.mark))
        && key.is_upper_case()
        && key.line(source).is_none()
    {
        return None;
    }
    let line = key.line(source);
    let is_in_code = key.is_in_code(source);
    let owns_line = line.is_some() && (is_variable || !is_in_code) && !has_next_field(source, start);
    let before = byte_before(bytes, key.start);
    let is_parameter = is_tight && (b"?&;-".contains(&before) || bytes[..key.start].ends_with(b"; "));
    let is_default = bytes[key.mark..start] == *b":-";
    let span = if owns_line { to_end_of_line(source, key) } else { source.bare(start, key.mark) };
    let next = byte_at(bytes, span.end);
    let form = match () {
        _ if is_variable && next != b',' || is_parameter || is_default => Form::Setting,
        _ if !owns_line && line.is_none() && source.text[span.clone()] == *key.name => Form::InCode,
        _ if line.is_none_or(|line| line.depth == 0 && !owns_line && source.text[span.clone()] != *key.name)
            && is_word_in_record(source, key, span.clone()) =>
        {
            if is_in_log(source, key) {
                Form::Bare
            } else {
                Form::Listed
            }
        }
        _ if is_in_code || matches!(next, b',' | b')') || (next == b';' && !is_tight) => Form::InCode,
        // Words after the value make it the start of a sentence.
        _ if !is_tight
            && (!owns_line || is_foreign_word(&source.text[span.clone()]))
            && !is_line_break(byte_at(bytes, skip_blanks(bytes, span.end))) =>
        {
            Form::InCode
        }
        _ => Form::Bare,
    };
    (!span.is_empty()).then_some((span, form))
}

/// ODBC puts a value with a `;` in braces, and doubles a closing one inside it.
pub fn braced(source: &Source, key: &Key) -> Option<Range<usize>> {
    let rest =
        rest_of_line(source.text, key.value_start, 256).strip_prefix('{').filter(|rest| !rest.starts_with('{'))?;
    let mut at = 0;
    loop {
        at += rest[at..].find('}')?;
        if !rest[at..].starts_with("}}") {
            break;
        }
        at += 2;
    }
    // Without a sign or a digit it is the slot of a template.
    let is_slot = rest[..at].bytes().all(|byte| byte.is_ascii_alphabetic() || b"_.[]'()".contains(&byte)) || at <= 2;
    let is_listed = source.text[..key.start].trim_end_matches(' ').ends_with(';')
        || (rest[at + 1..].starts_with(';') && is_field_at(source.bytes, span_of(source.text, rest).start + at + 2))
        || (rest[..at].contains(';') && !rest[..at].contains('('));
    (!is_slot && is_listed).then(|| span_of(source.text, &rest[..at]))
}

fn is_foreign_word(value: &str) -> bool {
    !value.is_ascii() && value.chars().all(char::is_alphabetic)
}

/// Whether the word in `user=app, password=heron, …` may be data, as in a log, and not a variable or a type.
fn is_word_in_record(source: &Source, key: &Key, span: Range<usize>) -> bool {
    let (bytes, word) = (source.bytes, &source.text[span.clone()]);
    let is_listed = match (bytes[key.mark], byte_at(bytes, span.end)) {
        (b'=', b',' | b')' | b'}' | b']') => span.start == key.mark + 1,
        (b':', b',') => word.starts_with(char::is_lowercase) && is_field_at(bytes, span.end + 1),
        (b':', b' ' | b'}') => key.is_upper_case() && byte_at(bytes, skip_blanks(bytes, span.end)) == b'}',
        _ => false,
    };
    // Other keys, such as `secret` and `api_key`, do not hold plain words.
    let is_password = || ["pass", "pw"].iter().any(|part| contains(key.name, part)) || !key.name.is_ascii();
    is_listed
        && is_password()
        && word.chars().all(char::is_alphanumeric)
        && !rest_of_line(source.text, span.end, 200).trim_ascii_end().ends_with([';', '{', ':'])
        && !is_declared_before(source, key.start, word)
}

/// Whether the pair stands where no call's argument does: after a time, or outside brackets on a line that is not
/// indented or has pairs with only a space between them.
fn is_in_log(source: &Source, key: &Key) -> bool {
    let lead = line_before(source.text, key.start, 200);
    let follows_pair = lead
        .strip_suffix(' ')
        .and_then(|lead| lead.rsplit(' ').next())
        .is_some_and(|word| word.find('=').is_some_and(|at| at > 0) && !word.ends_with(','));
    let line = lines::strip_gutter(lead);
    let is_timed = line.trim_start_matches('[').starts_with(char::is_numeric) && line.matches(':').count() >= 2;
    let goes_on = || {
        let previous = lines::before(source.text, key.start, 400).next();
        line.starts_with([' ', '\t']) || previous.is_some_and(|previous| previous.trim_end().ends_with(['(', '{']))
    };
    is_timed || !lead.contains('(') && (follows_pair || !lead.contains('{') && !goes_on())
}

/// Whether `word` is assigned, or is a parameter, shortly before `at`.
fn is_declared_before(source: &Source, at: usize, word: &str) -> bool {
    let from = source.text.floor_char_boundary(at.saturating_sub(600));
    source.text[from..at].match_indices(word).any(|(offset, _)| {
        let (before, after) = source.bytes.split_at(from + offset);
        let is_value = matches!(before.trim_ascii_end().last(), Some(b'=' | b':'));
        let is_bound = matches!(after[word.len()..], [b' ', b'=', ..] | [b',' | b')' | b':' | b'=', ..]);
        is_bound && !is_value && !before.last().is_some_and(|&byte| is_word(byte))
    })
}

/// Where the value starts in `password: str = "…"`.
pub fn after_type(source: &Source, key: &Key) -> Option<usize> {
    let end = run_end(source.bytes, key.value_start, 32, |byte| is_word(byte) || b"&'[]<>|? ".contains(&byte));
    let is_typed = source.bytes[key.mark] == b':' && source.bytes[end - 1..].starts_with(b" = ");
    is_typed.then_some(end + 2)
}

fn has_next_field(source: &Source, start: usize) -> bool {
    let rest = rest_of_line(source.text, start, 256);
    rest.match_indices([';', '&', ',']).any(|(offset, _)| is_field_at(source.bytes, start + offset + 1))
}

/// The value of a pair that has a line to itself, as in `.env`, INI and YAML files.
fn to_end_of_line(source: &Source, key: &Key) -> Range<usize> {
    let (bytes, start) = (source.bytes, key.value_start);
    let is_real_line = is_on_real_line(source, key);
    let word_end = end_of_word(source, start, is_real_line);
    if !is_real_line && !is_line_break(byte_at(bytes, word_end)) {
        return source.bare(start, key.mark);
    }
    let rest = rest_of_line(source.text, word_end, 120);
    let rest = rest.split(" #").next().unwrap_or(rest).trim_ascii_end();
    let is_phrase = rest.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" !".contains(&byte))
        && !rest.starts_with("  ")
        && !rest.split_ascii_whitespace().next().is_some_and(|word| COMMANDS.contains(word));
    let word = &source.text[start..word_end];
    let is_plain = word.bytes().all(|byte| byte.is_ascii_alphabetic());
    match () {
        // A comment, unless it is one word such as `#Heron2024`.
        _ if word.starts_with('#')
            && start > key.mark + 1
            && !(word.len() >= 8 && has_digit(word) && rest.is_empty()) =>
        {
            start..start
        }
        _ if !word.is_ascii() && word.starts_with(|letter: char| letter.is_ascii()) => source.bare(start, key.mark),
        // The rest shows whether a plain word begins a phrase, a sentence or an expression.
        _ if is_plain && (is_phrase || start > key.mark + 1) => start..word_end + rest.len(),
        _ if is_phrase && start == key.mark + 1 => start..word_end + rest.len(),
        _ => start..word_end,
    }
}

/// Whether the key's line is no part of a string with escaped line breaks.
pub fn is_on_real_line(source: &Source, key: &Key) -> bool {
    lines::before(source.text, key.start, 320).next().is_none_or(|previous| {
        let end = span_of(source.text, previous).end;
        source.view.spelling(end).is_none()
    })
}

/// On a real line, `\n` is part of the value.
pub fn end_of_word(source: &Source, start: usize, is_real_line: bool) -> usize {
    let mut end = start;
    loop {
        end = run_end(source.bytes, end, usize::MAX, |byte| !byte.is_ascii_whitespace());
        if !is_real_line || source.view.spelling(end).is_none() || ends_field(source, end) {
            return end;
        }
        end += 1;
    }
}

/// Whether the escaped line break at `at` comes before another pair or ends a string.
fn ends_field(source: &Source, at: usize) -> bool {
    let next = run_end(source.bytes, at, 4, is_line_break);
    is_line_break(source.bytes[at])
        && (next >= source.bytes.len() || is_quote(source.bytes[next]) || is_field_at(source.bytes, next))
}
