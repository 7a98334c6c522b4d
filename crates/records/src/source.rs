//! A decoded text, and where its strings and words end.

use crate::{
    generated,
    peek::{byte_at, is_quote, is_word, rest_of_line, run_end, skip_blanks, span_of},
};
use pii_text::view::View;
use std::ops::Range;

const LONGEST: usize = 16 * 1024;
const CURLY_QUOTES: &[(char, char)] = &[('“', '”'), ('‘', '’'), ('「', '」'), ('『', '』')];

/// A decoded text. Every offset is into `text`.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// Tells how a character was written.
    pub view: &'a View<'a>,
    /// The text of the view.
    pub text: &'a str,
    /// The same as bytes.
    pub bytes: &'a [u8],
}

impl<'a> Source<'a> {
    /// The text of `view`.
    pub fn new(view: &'a View<'a>) -> Source<'a> {
        Source { view, text: view.text(), bytes: view.text().as_bytes() }
    }

    /// The inside of the string that starts at `start`.
    pub fn quoted(&self, start: usize) -> Option<Range<usize>> {
        let bytes = self.bytes;
        if !byte_at(bytes, start).is_ascii() {
            let rest = rest_of_line(self.text, start, 256);
            let inside = CURLY_QUOTES.iter().find_map(|&(open, close)| rest.strip_prefix(open)?.split_once(close))?;
            return Some(span_of(self.text, inside.0));
        }
        let open = run_end(bytes, start, 1, |byte| b"bruNL@".contains(&byte));
        let quote = byte_at(bytes, open);
        if !is_quote(quote) {
            return None;
        }
        let is_triple = bytes[open..].starts_with(&[quote; 3]) && is_word(byte_at(bytes, open + 3));
        let inside = open + if is_triple { 3 } else { 1 };
        let spelling = self.view.spelling(open);
        let window = &bytes[inside..bytes.len().min(inside + LONGEST)];
        let mut doubled = None;
        for at in memchr::memchr2_iter(quote, b'\n', window).map(|offset| inside + offset) {
            if bytes[at] == b'\n' {
                self.view.spelling(at)?;
            } else if self.view.spelling(at) == spelling && doubled != Some(at) {
                // SQL, YAML and CSV write a quote twice.
                if byte_at(bytes, at + 1) != quote
                    || is_triple
                    || at == inside
                    || self.view.spelling(at + 1) != spelling
                {
                    return Some(inside..at);
                }
                doubled = Some(at + 1);
            }
        }
        None
    }

    /// A value without quotes, amid other text. `mark` is where the sign before it stands.
    pub fn bare(&self, start: usize, mark: usize) -> Range<usize> {
        let bytes = self.bytes;
        let is_query = |at: usize| {
            let is_one_word = || byte_at(bytes, run_end(bytes, at + 1, 32, |byte| !b"=: ".contains(&byte))) != b' ';
            (is_field_at(bytes, at + 1) && is_one_word()) || matches!(byte_at(bytes, at + 1), b'&' | b' ')
        };
        let mut end = start;
        for letter in self.text[start..].chars() {
            let next = byte_at(bytes, end + 1);
            let is_edge = match letter {
                '&' => is_query(end),
                ';' | ',' => is_field_at(bytes, end + 1) || is_quote(next),
                '"' | '\'' | '`' => end > start && !next.is_ascii_alphanumeric(),
                // The end of a Markdown link.
                ')' => next == b']' && byte_at(bytes, end + 2) == b'(',
                '<' => next == b'/' || bytes[end..].starts_with(b"<br"),
                _ => {
                    letter.is_whitespace()
                        || (letter >= '\u{2000}' && (bytes[start].is_ascii() || !letter.is_alphabetic()))
                }
            };
            if is_edge && (!self.is_percent(end) || self.is_percent(mark)) {
                break;
            }
            end += letter.len_utf8();
        }
        let end = self.before_closers(start..end);
        start + usize::from(start < end && is_quote(bytes[start]))..end
    }

    /// The printable ASCII from `start` on, cut where it is too long for a generated password.
    pub fn word(&self, start: usize) -> &'a str {
        &self.text[start..run_end(self.bytes, start, generated::LONGEST + 1, |byte| byte.is_ascii_graphic())]
    }

    /// Where a word ends without its closing punctuation. That belongs to the text around, unless the word opened it.
    pub fn before_closers(&self, Range { start, mut end }: Range<usize>) -> usize {
        let opens = |open: u8| self.bytes[start..end].contains(&open);
        let closers = [(b')', opens(b'(')), (b']', opens(b'[')), (b'}', opens(b'{'))];
        while end > start
            && (b".,;".contains(&self.bytes[end - 1]) || closers.contains(&(self.bytes[end - 1], false)))
            && !self.is_percent(end - 1)
        {
            end -= 1;
        }
        end
    }

    /// Whether the character at `at` was written as a percent escape.
    pub fn is_percent(&self, at: usize) -> bool {
        self.view.spelling(at).is_some_and(|spelling| spelling.starts_with('%'))
    }
}

/// Whether `name=` or `name: ` starts at `at`.
pub(crate) fn is_field_at(bytes: &[u8], at: usize) -> bool {
    let start = skip_blanks(bytes, at);
    let end = run_end(bytes, start, 32, |byte| is_word(byte) || b" -.".contains(&byte));
    let is_name = end > start + 1 && byte_at(bytes, start).is_ascii_alphabetic();
    is_name && (byte_at(bytes, end) == b'=' || bytes[end..].starts_with(b": "))
}
