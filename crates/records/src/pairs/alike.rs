//! Pairs in any notation, learned from one whose value is plainly real.
//!
//! In `email -> w@x.io` or `<dt>Email</dt><dd>w@x.io`, what stands between the key and the address is the link.
//! Wherever the same link follows another key nearby, that key's value follows too.

use crate::{
    entry::{Entry, Form, Value},
    fields::{self, Field},
    harvest::Harvest,
    lines::{self, Indented},
    peek::{
        before, before_unopened, byte_at, byte_before, is_blank, is_cjk, is_kana, line_before, rest_of_line, run_end,
        span_of,
    },
    source::Source,
};
use std::ops::Range;

const REACH: usize = 600;
const LONGEST_LINK: usize = 64;
const MOST_WORDS_IN_LINK: usize = 6;
const LONGEST_KEY: usize = 48;
const LONGEST_VALUE: usize = 240;
/// Other readers know these, and what code looks like around them.
const KNOWN_LINKS: &[&str] = &[
    r#"":""#, r#"=""#, r#":""#, r#"":"#, r#""=>""#, r#"",""#, r#"">"#, "':'", "='", ":'", "'=>'", "','", ">", ",", ";",
    "|",
];

/// The latest link and how far it was sought, which keeps the cost linear.
#[derive(Default)]
pub struct Alike<'a> {
    link: &'a str,
    end: usize,
}

impl<'a> Alike<'a> {
    /// `sample` is a value of the kind that `is_its_key` asks for.
    pub fn read(
        &mut self,
        source: &Source<'a>,
        sample: Range<usize>,
        is_its_key: fn(Field) -> bool,
        out: &mut Harvest<'a>,
    ) {
        let text = source.text;
        let Some(link) = link_before(text, sample.start, is_its_key) else { return };
        let key_end = span_of(text, link).start;
        let is_tuple = link.trim_start_matches(['"', '\'']).starts_with(',') && opens_tuple(text, key_end);
        let (mut start, end) = match link.trim_matches(' ') {
            // A test's `setEmail("…")` stands among made-up names that read like code.
            _ if link.ends_with("(\"") || link.ends_with("('") => return,
            // Without quotes, the sample shows that its own line is no code.
            ":" | "=" => {
                let line = line_before(text, sample.start, REACH);
                (span_of(text, line).start, span_of(text, rest_of_line(text, sample.end, REACH)).end)
            }
            _ if !is_tuple && KNOWN_LINKS.iter().any(|known| known.bytes().eq(signs(link))) => return,
            _ => (sample.start.saturating_sub(REACH), text.len().min(sample.end + REACH)),
        };
        let Some(sign) = signs(link).next().filter(u8::is_ascii_punctuation) else { return };
        if signs(self.link).eq(signs(link)) {
            start = start.max(self.end).min(end);
        }
        *self = Alike { link, end };

        let places = memchr::memchr_iter(sign, &source.bytes[start..end]);
        for place in places.filter_map(|offset| link_at(text, start + offset, link)) {
            let Some(field) = field_before(text, place.start, byte_at(text, sample.end) == b' ') else { continue };
            let value = value_at(source, place.end, link, field);
            let is_personal = is_in_same_record(text, place.start, key_end);
            if !fields::is_key(value) && field != Field::Email && (!is_tuple || opens_tuple(text, place.start)) {
                out.push(Entry::Value(Value { field, value, form: Form::Quoted, is_personal }));
            }
        }
    }
}

/// Blanks may pad a link, and numbers in it count lines or lengths.
fn signs(link: &str) -> impl Iterator<Item = u8> {
    link.bytes().filter(|&byte| !is_filler(byte))
}

/// Of the scripts in which keys are known. Unicode's own test is slow for them.
fn is_letter(letter: char) -> bool {
    letter.is_ascii_alphabetic() || ('À'..='ÿ').contains(&letter) || is_cjk(letter) || is_kana(letter)
}

fn is_filler(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte.is_ascii_digit()
}

fn link_before(text: &str, value_start: usize, is_its_key: fn(Field) -> bool) -> Option<&str> {
    // Most values stand in a row, a plain pair or a sentence.
    match text.as_bytes()[..value_start] {
        [.., b',' | b';' | b'|' | b'='] => return None,
        [.., last, b' '] if last.is_ascii_alphabetic() => return None,
        [.., 0x80..=0xff] | [.., 0x80..=0xff, b' '] if !text[..value_start].ends_with('→') => return None,
        _ => {}
    }
    let mut lead = before(text, value_start, LONGEST_LINK);
    for _ in 0..MOST_WORDS_IN_LINK {
        lead = lead.trim_end_matches(|letter: char| !is_letter(letter));
        let end = span_of(text, lead).end;
        if field_before(text, end, true).is_some_and(is_its_key) {
            return Some(&text[end..value_start]);
        }
        lead = lead.trim_end_matches(is_letter);
    }
    None
}

/// Whether the key is the first item in brackets that belong to no call: `('email', …)`.
fn opens_tuple(text: &str, key_end: usize) -> bool {
    let lead = before(text, key_end, LONGEST_KEY).trim_end_matches(is_in_key).trim_end_matches(['"', '\'', ' ']);
    lead.strip_suffix(['(', '[']).is_some_and(|earlier| !earlier.ends_with(is_in_key))
}

fn is_in_key(letter: char) -> bool {
    is_letter(letter) || matches!(letter, '0'..='9' | '_')
}

/// Where `link` lies, if its first sign is at `at`.
fn link_at(text: &str, at: usize, link: &str) -> Option<Range<usize>> {
    let mut end = at;
    for sign in signs(link) {
        end = run_end(text.as_bytes(), end, LONGEST_LINK, is_filler) + 1;
        (text.as_bytes().get(end - 1) == Some(&sign)).then_some(())?;
    }
    // After its last sign it may go on to the next line, and past that line's number.
    let tail = &link[link.trim_end_matches(|letter: char| letter.is_ascii() && is_filler(letter as u8)).len()..];
    let is_whole = text[at..end].matches('\n').count() + tail.matches('\n').count() == link.matches('\n').count();
    let end = if tail.contains('\n') {
        lines::next_item(text, end)
    } else {
        run_end(text.as_bytes(), end, LONGEST_LINK, is_blank)
    };
    is_whole.then(|| span_of(text, text[..at].trim_end_matches([' ', '\t'])).end..end)
}

/// A label may have several words. `may_follow_value` tells that only a blank parts it from the value before.
fn field_before(text: &str, end: usize, may_follow_value: bool) -> Option<Field> {
    let window = before(text, end, LONGEST_KEY);
    let is_part = |letter: char| is_in_key(letter) || matches!(letter, '-' | ' ');
    let label = window[window.trim_end_matches(is_part).len()..].trim_start_matches([' ', '-']);
    let last_word = || Field::of(label.rsplit_once(' ').filter(|_| may_follow_value)?.1);
    Field::of(label).or_else(last_word).filter(|field| field.explains_value())
}

fn value_at<'a>(source: &Source<'a>, start: usize, link: &str, field: Field) -> &'a str {
    let rest = rest_of_line(source.text, start, LONGEST_VALUE);
    let up_to = |closer: char| rest.split(closer).next().unwrap_or(rest);
    let quoted = |start: usize| source.quoted(start).map(|span| &source.text[span]);
    match byte_before(link, link.len()) {
        b'"' | b'\'' => quoted(start - 1).unwrap_or(&rest[..0]),
        b'[' => up_to(']'),
        b'(' => up_to(')'),
        b'<' => up_to('>'),
        _ if field.is_secret() => quoted(start).unwrap_or_else(|| &source.text[source.bare(start, start - 1)]),
        _ => quoted(start).unwrap_or_else(|| without_next_key(source.text, rest, link)),
    }
}

/// A value without quotes ends before the next key, or with its record, string or element.
fn without_next_key<'a>(text: &str, rest: &'a str, link: &str) -> &'a str {
    let rest = before_unopened(rest.split(['<', '"', '|', ';']).next().unwrap_or(rest));
    let start = span_of(text, rest).start;
    let mut places = (1..rest.len()).filter(|&at| Some(rest.as_bytes()[at]) == signs(link).next());
    let next = places.find_map(|at| link_at(text, start + at, link)).filter(|_| !link.contains('\n'));
    let value = next.map_or(rest, |next| rest[..next.start.saturating_sub(start)].trim_end_matches(is_in_key));
    value.trim_end_matches([' ', ',', '[', '(', '{'])
}

/// Whether two keys are in one line with no brace between them, or are indented alike.
fn is_in_same_record(text: &str, key_end: usize, other_end: usize) -> bool {
    let between = &text[key_end.min(other_end)..key_end.max(other_end)];
    let depth = |end: usize| Indented::new(line_before(text, end, REACH)).depth;
    !between.contains(['{', '}']) && (!between.contains('\n') || depth(key_end) == depth(other_end))
}
