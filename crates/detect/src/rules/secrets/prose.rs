//! Secrets that follow their name without a `:` or an `=`: in sentences, options, calls and `.netrc`.

use super::defaults;
use crate::{
    rule::{Claim, Input, Keywords, Report},
    rules::guarded::report_secret,
    values::{reference, secret},
};
use pii_locales::secrets;
use pii_records::{
    Form, Sought, before_enclosure,
    fields::Field,
    is_generated, lines,
    peek::{
        byte_at, byte_before, contains, ends_with, has_digit, is_quote, is_word, line_before, rest_of_line, run_end,
        run_start, skip_blanks, span_of, starts_with,
    },
    word_set,
};
use pii_text::Category;
use pii_vendors::randomness;
use std::ops::Range;

pub const KEYWORDS: &[Keywords] = &[
    Keywords::new(&["pass", "key", "token", "pwd", "pw "], find_after_word),
    Keywords::new(&["_salt", "masterauth"], find_after_word),
    Keywords::new(&["secret"], find_after_word).sought(Sought::At(2)),
    Keywords::new(&["bearer "], find_after_bearer).sought(Sought::At(3)),
    Keywords::new(secrets::SPOKEN.all(), find_after_unspaced_word),
    Keywords::new(secrets::SPOKEN_LOOSELY.all(), find_after_unspaced_word),
];

word_set! {
    /// Words between a secret's name and its value.
    LINKS = "is was to as be now still being - -> => →"
}
word_set! {
    /// What a sentence says of a password, other than its value.
    STATES = "absent accepted argument arguments available bad blank case different fine flag flags given good invalid known long lost
        mandatory necessary needed option options parameter parameters present private public right safe same secret secure sent short
        shown strong there unavailable weak written"
}
/// What sets a variable in csh, Apache, Windows, fish and nginx.
const SETTERS: &[&str] = &["setenv ", "setx ", "set -x ", "set -gx ", "set -Ux ", "fastcgi_param ", "uwsgi_param "];
word_set! {
    GETTERS = "delete fetch find generate get has load read remove"
}

/// `at` is inside a word such as `password`, `apiKey` or `--token`.
fn find_after_word(input: &Input, Range { start: at, .. }: Range<usize>, report: &mut Report) {
    let bytes = input.bytes;
    let is_part = |byte: u8| is_word(byte) || byte == b'-';
    let end = run_end(bytes, at, 16, is_part);
    let next = byte_at(bytes, end);
    if bytes[at..end].contains(&b'-') && bytes[at].is_ascii_uppercase() {
        read_shell_default(input, at, report);
    }
    let may_have_value = match next {
        b' ' | b'\t' => !b"=:{<".contains(&byte_at(bytes, end + 1)) || bytes[end..].starts_with(b" <- "),
        b'(' => is_quote(byte_at(bytes, end + 1)),
        b'"' | b'\'' => b",)] ".contains(&byte_at(bytes, end + 1)),
        _ => !next.is_ascii(),
    };
    if !may_have_value || at < report.claimed_to(Claim::Prose) {
        return;
    }
    let start = run_start(bytes, at, 48, is_part);
    let name = &input.text[start..end];
    // `key` alone says little, but `API key` does not.
    let is_api_key = name.len() == 3
        && ["api ", "secret ", "access ", "license "].iter().any(|word| ends_with(&bytes[..start], word));
    if name.len() == 3 && !is_api_key && starts_with(name.as_bytes(), "key") {
        return;
    }
    let field = if is_api_key { Some(Field::Token) } else { Field::of(name) };
    let Some(field @ (Field::Password | Field::Token | Field::Key)) = field else { return };
    match next {
        b'(' if name.starts_with("set")
            || name.starts_with("with")
            || (name == "PASSWORD" && input.text[..start].ends_with("= "))
            || (field == Field::Password && byte_before(bytes, start) == b'.' && !is_getter(name)) =>
        {
            report_literal(input, field, end + 1, report);
        }
        b'"' | b'\'' => {
            if let Some(start) = defaults::after_quoted(input, start..end) {
                report_default(input, name, field, start, report);
            }
        }
        b' ' | b'\t' if name.starts_with('-') => read_option(input, field, skip_blanks(bytes, end), report),
        b' ' | b'\t' => match defaults::after_variable(input, end) {
            Some(start) => report_default(input, name, field, start, report),
            None => read_sentence(input, field, start..end, report),
        },
        0x80.. => read_cjk_sentence(input, field, end, report),
        _ => {}
    }
}

/// `${DB_PASSWORD-…}`, whose name `at` is in.
fn read_shell_default(input: &Input, at: usize, report: &mut Report) -> Option<()> {
    let start = run_start(input.bytes, at, 48, is_word);
    input.bytes[..start].ends_with(b"${").then_some(())?;
    let (name, value) = rest_of_line(input.text, start, 256).split_once('}')?.0.split_once('-')?;
    let field = Field::of(name).filter(|field| field.is_secret())?;
    report_secret(input, field, span_of(input.text, value), Form::Setting, report);
    Some(())
}

/// The argument of `read_private_key("RSA")` says which secret is wanted.
fn is_getter(name: &str) -> bool {
    randomness::words(name).next().is_some_and(|verb| GETTERS.contains(verb))
}

/// Reports the string at `start`, if it is more than a word. Calls and sentences quote many names of things.
fn report_literal(input: &Input, field: Field, start: usize, report: &mut Report) -> bool {
    let Some(span) = input.quoted(start) else { return false };
    report.claim(Claim::Prose, 0..span.end);
    let inside = &input.text[span.clone()];
    let is_stated =
        field == Field::Password && input.bytes[..start].ends_with(b" is ") && !inside.contains(['_', '.', '(']);
    let is_code = input.bytes[start] == b'`' && !has_digit(inside) && !is_stated;
    if !is_code {
        report_secret(input, field, span, Form::Quoted, report);
    }
    true
}

/// Beside a name that is no variable's or option's, a string is as often a caption.
fn report_default(input: &Input, name: &str, field: Field, start: usize, report: &mut Report) {
    let is_declared = || line_before(input.text, start, 4).trim_end().ends_with('=') && input.bytes[start - 1] == b' ';
    let is_variable = name.starts_with("--") || name.ends_with(char::is_uppercase) || is_declared();
    report_literal(input, if is_variable { field } else { weaker(field) }, start, report);
}

fn weaker(field: Field) -> Field {
    if field == Field::Password { Field::Token } else { field }
}

fn read_option(input: &Input, field: Field, start: usize, report: &mut Report) {
    if report_literal(input, field, start, report) {
        return;
    }
    let span = next_word(input, start, report);
    let value = &input.text[span.clone()];
    // A help page names the argument in capitals, and goes on in prose.
    let is_help = value.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
        || STATES.contains(value)
        || secret::is_prose(value)
        || input.bytes[..start].ends_with(b"  ");
    if !value.starts_with(['-', '<', '[', '(']) && !is_help {
        let is_word_alone = value.bytes().all(|byte| byte.is_ascii_alphabetic());
        report_secret(input, field, span, if is_word_alone { Form::Bare } else { Form::Setting }, report);
    }
}

fn next_word(input: &Input, start: usize, report: &mut Report) -> Range<usize> {
    let span = input.bare(start, start.saturating_sub(1));
    if span.len() > 64 {
        report.claim(Claim::Prose, 0..span.end);
    }
    span
}

/// `password X`, `the password is X`, `set the password for the admin to X`.
fn read_sentence(input: &Input, field: Field, name: Range<usize>, report: &mut Report) {
    let text = input.text;
    let start = skip_blanks(input.bytes, name.end);
    if is_setting(input, name.clone()) && !is_quote(byte_at(input.bytes, start)) {
        let end = run_end(input.bytes, start, 1024, |byte| !byte.is_ascii_whitespace());
        let end = text.floor_char_boundary(end) - usize::from(end > start && byte_before(text, end) == b';');
        return report_secret(input, field, start..end, Form::Setting, report);
    }
    let mut words = rest_of_line(text, start, 120).split(' ').filter(|word| !word.is_empty()).peekable();
    let is_link = |word: &&str| LINKS.contains(word.trim_end_matches(':'));
    if words
        .next_if(|word| matches!(*word, "for" | "of" | "on" | "will" | "should" | "has" | "changed" | "reset" | "set"))
        .is_some()
    {
        let Some(link) = words.by_ref().take(5).find(|word| is_link(word) || word.ends_with(':')) else { return };
        return read_after_link(input, field, name.start, span_of(text, link).end, report);
    }
    match words.next_if(is_link) {
        Some(link) => read_after_link(input, field, name.start, span_of(text, link).end, report),
        None if is_quote(byte_at(input.bytes, start)) => {
            let is_statement = text[name].bytes().all(|byte| !byte.is_ascii_lowercase());
            report_literal(input, if is_statement { field } else { weaker(field) }, start, report);
        }
        None => report_opaque(input, field, start, report),
    }
}

fn read_after_link(input: &Input, field: Field, name_start: usize, link_end: usize, report: &mut Report) {
    let mut start = skip_blanks(input.bytes, link_end);
    for filler in ["now ", "still ", "set ", "changed ", "reset ", "to ", "just "] {
        start += if input.bytes[start..].starts_with(filler.as_bytes()) { filler.len() } else { 0 };
    }
    if report_literal(input, field, start, report) {
        return;
    }
    report_generated(input, field, start, report);
    report_opaque(input, field, start, report);
    // A plain word counts where it ends the sentence and could be nothing but the value.
    let end = run_end(input.bytes, start, 32, |byte| byte.is_ascii_alphabetic());
    let word = &input.text[start..end];
    let ends_sentence = input.bytes[end..].trim_ascii_start().is_empty()
        || (b".,!".contains(&byte_at(input.bytes, end)) && byte_at(input.bytes, end + 1).is_ascii_whitespace());
    let is_state = STATES.contains(word)
        || secret::is_prose(word)
        || ["ed", "ing", "ble", "ly", "ive", "al", "ent"].iter().any(|ending| word.ends_with(ending));
    let is_stated = input.bytes[..link_end].ends_with(b" is") && contains(&input.text[name_start..link_end], "pass");
    let is_conditional =
        ["if ", "when ", "whether "].iter().any(|word| contains(line_before(input.text, name_start, 24), word));
    if field == Field::Password && is_stated && ends_sentence && word.len() >= 5 && !is_state && !is_conditional {
        report_secret(input, field, start..end, Form::Setting, report);
    }
}

/// Reports the word at `start` if it is a generated password, with whatever signs.
fn report_generated(input: &Input, field: Field, start: usize, report: &mut Report) {
    let word = before_enclosure(input.word(start));
    let word = word.strip_suffix(['.', ',']).unwrap_or(word);
    let is_jumbled = || word.bytes().all(is_word) && randomness::looks_random(word);
    if field == Field::Password && (is_generated(word) || is_jumbled()) {
        report_secret(input, field, span_of(input.text, word), Form::Bare, report);
    }
}

/// Reports the word at `start` if no sentence would have it.
fn report_opaque(input: &Input, field: Field, start: usize, report: &mut Report) {
    let is_plain = |byte: u8| byte.is_ascii_lowercase();
    if byte_at(input.bytes, run_end(input.bytes, start, 32, is_plain)).is_ascii_whitespace()
        || !byte_at(input.bytes, start).is_ascii()
    {
        return;
    }
    let span = next_word(input, start, report);
    let value = input.text[span.clone()].trim_end_matches([':', '?']);
    // `\&` is markup in a manual page, and `%%` a format.
    let word = value.trim_end_matches('!').trim_end_matches("\\&");
    if word.contains("%%") {
        return;
    }
    let has_sign = word.contains(['!', '@', '#', '$', '%', '^', '&']);
    let is_opaque = match field {
        Field::Password => value.len() >= 4 && (has_digit(value) || has_sign || value.matches('-').count() >= 2),
        _ => value.len() >= 12 && randomness::looks_random(value),
    };
    if is_opaque
        && value.starts_with(|letter: char| letter.is_ascii_alphanumeric() || "!@#$%^&+".contains(letter))
        && !secret::is_technical_term(value)
    {
        let is_number = value.bytes().all(|byte| byte.is_ascii_digit());
        report_secret(
            input,
            field,
            span.start..span.start + value.len(),
            if is_number { Form::Quoted } else { Form::Bare },
            report,
        );
    }
}

/// Whether the name at `name` is in a file of `name value` settings: `.netrc`, a Dockerfile, Redis or msmtp.
fn is_setting(input: &Input, name: Range<usize>) -> bool {
    let before = &input.text[input.text.floor_char_boundary(name.start.saturating_sub(120))..name.start];
    match &input.text[name] {
        "requirepass" | "masterauth" => true,
        "password" => {
            let words = before.lines().flat_map(|line| lines::strip_gutter(line).split_ascii_whitespace());
            matches!(words.rev().nth(1), Some("login" | "machine")) && before.contains("machine ")
        }
        _ => before.ends_with("ENV ") || SETTERS.iter().any(|setter| ends_with(before.as_bytes(), setter)),
    }
}

/// After `Bearer `, wherever that stands.
fn find_after_bearer(input: &Input, word: Range<usize>, report: &mut Report) {
    let start = word.end;
    let end = run_end(input.bytes, start, usize::MAX, |byte| is_word(byte) || b"+/=-.~|".contains(&byte));
    let token = input.text[start..end].trim_end_matches('.');
    if token.len() >= 12 && (has_digit(token) || randomness::looks_random(token)) && !reference::is_reference(token) {
        report.shaped(span_of(input.text, token), Category::Secret, "authorization");
    }
}

/// After a Korean or Chinese word for a password or a key.
fn find_after_unspaced_word(input: &Input, word: Range<usize>, report: &mut Report) {
    if word.start >= report.claimed_to(Claim::Prose) {
        read_cjk_sentence(input, Field::of(&input.text[word.clone()]).unwrap_or(Field::Token), word.end, report);
    }
}

fn read_cjk_sentence(input: &Input, field: Field, name_end: usize, report: &mut Report) {
    let rest = input.text[name_end..].trim_start_matches(' ');
    let linked = secrets::LINKS.strip_prefix(rest);
    let rest = linked.unwrap_or(rest);
    let start = skip_blanks(input.bytes, span_of(input.text, rest.strip_prefix(':').unwrap_or(rest)).start);
    // Manuals quote the captions of buttons after the other links.
    let link = &input.text[name_end..span_of(input.text, rest).start];
    let is_stated = field == Field::Password && secrets::STATING.strip_suffix(link).is_some();
    match input.quoted(start) {
        Some(span) if input.text[span.clone()].is_ascii() || is_stated => {
            report_literal(input, field, start, report);
        }
        _ => {
            if linked.is_some() {
                report_generated(input, field, start, report);
            }
            report_opaque(input, field, start, report);
            let end = run_end(input.bytes, start, 32, |byte| byte.is_ascii_lowercase());
            let after = input.text[end..].trim_start_matches(' ');
            if linked.is_some() && field == Field::Password && secrets::CLOSINGS.strip_prefix(after).is_some() {
                report_secret(input, field, start..end, Form::Bare, report);
            }
        }
    }
}
