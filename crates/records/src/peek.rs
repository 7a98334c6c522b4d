//! Small, bounded looks at the text around a position.

use std::ops::Range;

/// Where the run of `wanted` bytes that starts at `from` ends, after `limit` bytes at most.
#[inline]
pub fn run_end(bytes: &[u8], from: usize, limit: usize, wanted: impl Fn(u8) -> bool) -> usize {
    from + bytes.iter().skip(from).take(limit).take_while(|&&byte| wanted(byte)).count()
}

/// Where the run of `wanted` bytes that ends at `end` starts, `limit` bytes back at most.
#[inline]
pub fn run_start(bytes: &[u8], end: usize, limit: usize, wanted: impl Fn(u8) -> bool) -> usize {
    end - bytes[..end].iter().rev().take(limit).take_while(|&&byte| wanted(byte)).count()
}

/// The byte at `at`. A text counts as having a line break on either side.
#[inline]
pub fn byte_at(text: &(impl AsRef<[u8]> + ?Sized), at: usize) -> u8 {
    text.as_ref().get(at).copied().unwrap_or(b'\n')
}

/// The byte before `at`.
#[inline]
pub fn byte_before(text: &(impl AsRef<[u8]> + ?Sized), at: usize) -> u8 {
    byte_at(text, at.wrapping_sub(1))
}

/// A space or a tab.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// A line feed or a carriage return.
#[inline]
pub fn is_line_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// An ASCII letter, a digit or `_`.
#[inline]
pub fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// An ASCII quote of any kind.
#[inline]
pub fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

/// A Korean syllable.
#[inline]
pub fn is_hangul(letter: char) -> bool {
    ('\u{ac00}'..='\u{d7a3}').contains(&letter)
}

/// A Chinese character.
#[inline]
pub fn is_han(letter: char) -> bool {
    matches!(letter, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// A Korean syllable or a Chinese character.
#[inline]
pub fn is_cjk(letter: char) -> bool {
    is_hangul(letter) || is_han(letter)
}

/// Where the spaces and tabs at `from` end.
#[inline]
pub fn skip_blanks(bytes: &[u8], from: usize) -> usize {
    run_end(bytes, from, 256, is_blank)
}

/// Whether `text` has an ASCII digit.
#[inline]
pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether `bytes` start with `prefix`, in any letter case.
#[inline]
pub fn starts_with(bytes: &[u8], prefix: &str) -> bool {
    bytes.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}

/// Whether `bytes` end with `suffix`, in any letter case.
#[inline]
pub fn ends_with(bytes: &[u8], suffix: &str) -> bool {
    bytes.len().checked_sub(suffix.len()).is_some_and(|start| starts_with(&bytes[start..], suffix))
}

/// Whether `text` has `part`, in any letter case.
#[inline]
pub fn contains(text: &str, part: &str) -> bool {
    let (bytes, first) = (text.as_bytes(), byte_at(part, 0));
    memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), bytes)
        .any(|at| starts_with(&bytes[at..], part))
}

/// Where `part`, a slice of `text`, lies in it.
#[inline]
pub fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The text from `from` to the end of its line, cut after about `limit` bytes.
#[inline]
pub fn rest_of_line(text: &str, from: usize, limit: usize) -> &str {
    let window = &text[from..text.ceil_char_boundary(from.saturating_add(limit))];
    &window[..memchr::memchr2(b'\n', b'\r', window.as_bytes()).unwrap_or(window.len())]
}

/// The text from the start of its line to `end`, cut to about its last `limit` bytes.
#[inline]
pub fn line_before(text: &str, end: usize, limit: usize) -> &str {
    let window = &text[text.floor_char_boundary(end.saturating_sub(limit))..end];
    &window[memchr::memrchr(b'\n', window.as_bytes()).map_or(0, |at| at + 1)..]
}

/// At most `bytes` bytes that end at `at`.
#[inline]
pub fn before(text: &str, at: usize, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(at.saturating_sub(bytes))..at]
}

/// At most `bytes` bytes that start at `at`.
#[inline]
pub fn after(text: &str, at: usize, bytes: usize) -> &str {
    &text[at..text.floor_char_boundary(at + bytes)]
}

/// How many bytes from `at` on pass `test`, up to `limit`.
#[inline]
pub fn run_after(text: &str, at: usize, limit: usize, test: impl Fn(&u8) -> bool) -> usize {
    run_end(text.as_bytes(), at, limit, |byte| test(&byte)) - at
}

/// How many bytes before `at` pass `test`, up to `limit`.
#[inline]
pub fn run_before(text: &str, at: usize, limit: usize, test: impl Fn(&u8) -> bool) -> usize {
    at - run_start(text.as_bytes(), at, limit, |byte| test(&byte))
}

/// Whether a letter of the script stands close to `span`.
#[inline]
pub fn is_amid(text: &str, span: &Range<usize>, script: fn(char) -> bool) -> bool {
    before(text, span.start, 48).contains(script) || after(text, span.end, 32).contains(script)
}

/// A Japanese syllable.
#[inline]
pub fn is_kana(letter: char) -> bool {
    matches!(letter, '\u{3041}'..='\u{3096}' | '\u{30a1}'..='\u{30fa}' | '\u{30fc}')
}

/// `text` up to the first closing bracket that it has not opened.
pub fn before_unopened(text: &str) -> &str {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        depth < 0
    };
    &text[..text.bytes().position(closes).unwrap_or(text.len())]
}
