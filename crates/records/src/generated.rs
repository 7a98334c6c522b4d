//! Tells a generated password from code. With signs in it, one may look like a call, a template, a path or a comment.

use crate::peek::{byte_at, contains, is_quote, is_word, run_end};

const SHORTEST: usize = 8;
pub const LONGEST: usize = 256;
/// What a value must score. One without odd signs may be an abbreviated name, so it needs more.
const LEAST: i32 = 2;
const LEAST_AS_NAME: i32 = 8;
/// Signs that seldom follow a name without a blank.
const ODD_SIGNS: &[u8] = b"=+*&|?!$%@#^~";
const JOINERS: &[u8] = b"_-./:";
/// What code calls its secrets. Some of these have rare letters.
const NAMES: &[&str] = &["pass", "pwd", "secret", "token", "key", "jwt", "base64", "sha256"];
/// Of regular expressions and formats.
const IDIOMS: &[&str] = &["a-z", "A-Z", "0-9", "\\d", "\\w", "\\s", "\\S", "\\x", "(?=", "(?:", "%02", "xxx", "XXX"];
const SLOTS: &[(&str, u8)] = &[("${", b'}'), ("{{", b'}'), ("%{", b'}'), ("#{", b'}'), ("$(", b')'), ("%(", b')')];

/// Whether `value` is one word whose characters were more likely drawn by lot than typed as code.
pub fn is_generated(value: &str) -> bool {
    let bytes = value.as_bytes();
    let least = || {
        let is_name = bytes[1..bytes.len() - 1].iter().all(|&byte| is_word(byte) || JOINERS.contains(&byte));
        if is_name { LEAST_AS_NAME } else { LEAST }
    };
    (SHORTEST..=LONGEST).contains(&bytes.len())
        && bytes.iter().all(u8::is_ascii_graphic)
        && bytes.iter().any(u8::is_ascii_alphabetic)
        && score(bytes) >= least()
        && !NAMES.iter().any(|name| contains(value, name))
        && !IDIOMS.iter().any(|idiom| value.contains(idiom))
        && value.matches("%s").count() < 2
        && !has_slot(value)
}

/// `word` up to the end of the string or the element that it stands in. Any other quote is its own.
pub fn before_enclosure(word: &str) -> &str {
    let bytes = word.as_bytes();
    let is_end = |&at: &usize| match bytes[at..] {
        [b'<', b'/', ..] => byte_at(bytes, run_end(bytes, at + 2, 32, is_word)) == b'>',
        _ => is_quote(bytes[at]) && b"\n,;.)]}>".contains(&byte_at(bytes, at + 1)),
    };
    &word[..(0..bytes.len()).find(is_end).unwrap_or(bytes.len())]
}

/// Whether `word` is plainly the name of something.
pub fn reads_as_name(word: &str) -> bool {
    word.len() >= 4 && word.bytes().all(|byte| is_word(byte) || JOINERS.contains(&byte)) && score(word.as_bytes()) < -2
}

/// Each point stands for about twice the odds of a lot against code.
fn score(bytes: &[u8]) -> i32 {
    let letters: i32 = bytes.iter().copied().map(letter_points).sum();
    let pairs: i32 = (1..bytes.len()).map(|at| pair_points(bytes, at)).sum();
    letters + pairs + if closes_before_opening(bytes) { 4 } else { 0 }
}

/// Code ends with the brackets of what it stands in, but no name follows them.
fn closes_before_opening(bytes: &[u8]) -> bool {
    let inner = &bytes[..bytes.iter().rposition(u8::is_ascii_alphanumeric).unwrap_or(0)];
    [b"()", b"[]", b"{}"].iter().any(|pair| inner.iter().find(|byte| pair.contains(byte)) == Some(&pair[1]))
}

fn letter_points(byte: u8) -> i32 {
    match byte.to_ascii_lowercase() {
        b'j' | b'q' | b'z' => 3,
        b'k' | b'v' | b'w' | b'x' | b'y' => 2,
        b'b' | b'f' | b'g' | b'h' => 1,
        b'a' | b'e' | b'i' | b'n' | b'o' | b'r' | b's' | b't' => -1,
        _ => 0,
    }
}

/// For the byte at `at` and the one before it.
fn pair_points(bytes: &[u8], at: usize) -> i32 {
    let (last, byte) = (bytes[at - 1], bytes[at]);
    let starts_word = || matches!(bytes[at + 1..], [b'a'..=b'z', b'a'..=b'z', ..]);
    match (last.is_ascii_alphanumeric(), byte.is_ascii_alphanumeric()) {
        (true, true) if last.is_ascii_digit() != byte.is_ascii_digit() => 3,
        (true, true) if last.is_ascii_lowercase() && byte.is_ascii_uppercase() => {
            if starts_word() {
                1
            } else {
                3
            }
        }
        (true, true) => -1,
        (true, false) if ODD_SIGNS.contains(&byte) => 4,
        (false, true) if b")]}>".contains(&last) => 3,
        (false, _) if b"$%@#^~".contains(&last) && !byte.is_ascii_alphabetic() && !b"{(".contains(&byte) => 2,
        (false, false) if JOINERS.contains(&last) && (ODD_SIGNS.contains(&byte) || b",;([{<".contains(&byte)) => 3,
        (false, true) if ODD_SIGNS.contains(&last) => 1,
        _ => -i32::from(JOINERS.contains(&last) || JOINERS.contains(&byte)),
    }
}

/// Such as `${NAME}`, `${NAME:-…}` or `{{.name}}`.
fn has_slot(value: &str) -> bool {
    SLOTS.iter().any(|&(open, close)| {
        value.split_once(open).is_some_and(|(_, rest)| {
            let end = rest.bytes().position(|byte| !is_word(byte) && byte != b'.');
            end.is_some_and(|end| end > 0 && [close, b':'].contains(&rest.as_bytes()[end]))
        })
    })
}
