//! Reads the key before a `:` or an `=`.

use crate::{
    fields,
    generated::is_generated,
    lines::{self, Indented},
    peek::{
        after, byte_at, byte_before, is_blank, is_cjk, is_kana, is_quote, is_word, line_before, rest_of_line, run_end,
        run_start, skip_blanks,
    },
    source::Source,
};
use std::ops::Range;

const LONGEST: usize = 64;

/// The key of a pair.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    /// Without its quotes.
    pub name: &'a str,
    /// Where the key starts, with its quote.
    pub start: usize,
    /// Where the `:` or `=` is.
    pub mark: usize,
    /// Where the value starts, with its quote.
    pub value_start: usize,
    /// Whether the sign is `==`.
    pub is_comparison: bool,
}

impl<'a> Key<'a> {
    /// `None` also for most keys that mean nothing to us.
    #[inline(always)]
    pub(crate) fn before(source: &Source<'a>, mark: usize) -> Option<Key<'a>> {
        // Or a parameter of SQL, `password=:new`.
        let is_path = || {
            byte_at(source.bytes, mark + 1) == b':'
                && (source.bytes[mark] == b':' || !is_generated(source.word(mark + 1)))
        };
        let end = name_end(source.bytes, mark);
        // Only a label has a remark, and no key ends with any other sign.
        let may_be_key = match byte_before(source.bytes, end) {
            b')' => source.bytes[mark] == b':' || is_quote(byte_at(source.bytes, end)),
            last => is_word(last) || matches!(last, b'-' | b'.' | b' ' | 0x80..),
        };
        (may_be_key && fields::may_end_key(source.bytes, end) && !is_path())
            .then(|| Key::any_before(source, mark))?
            .map(|key| key.widened(source))
    }

    pub(crate) fn any_before(source: &Source<'a>, mark: usize) -> Option<Key<'a>> {
        let (text, bytes) = (source.text, source.bytes);
        let end = name_end(bytes, mark);
        let operator_end = match bytes[mark..] {
            [b'=', b'=', b'=', ..] => mark + 3,
            [b'=', b'=' | b'>', ..] | [b':', b'=', ..] => mark + 2,
            // The end of a Markdown label, `**Name:**`.
            [b':', b'*', b'*', b' ', ..] => mark + 3,
            // A default in a shell, `${PASSWORD:-hunter2}`.
            [b':', b'-', ..] if byte_before(bytes, run_start(bytes, end, LONGEST, is_word)) == b'{' => mark + 2,
            _ => mark + 1,
        };
        let quote = byte_at(bytes, end);
        let is_label = bytes[mark] == b':' || is_quote(quote);
        let start = name_start(text, end, is_label);
        let is_quoted = is_quote(quote) && byte_before(bytes, start) == quote;
        // Not the end of a prompt or of a ternary's branch, nor a file that grep names.
        let is_stray_quote = is_quote(quote) && !is_quoted && !b"/:@$[".contains(&byte_before(bytes, start));
        let is_branch = bytes[mark] == b':' && bytes[..start - usize::from(is_quoted)].ends_with(b"? ");
        let digits_end = run_end(bytes, mark + 1, 9, |byte| byte.is_ascii_digit());
        let is_file = bytes[mark] == b':' && digits_end > mark + 1 && byte_at(bytes, digits_end) == b':';
        let is_type_name = is_quote(quote) && bytes[..start].ends_with(b"::");
        let is_line_number = text[start..end].starts_with("Line ") && is_blank(byte_before(bytes, start));
        (start < end && !is_line_number && !is_type_name && !is_stray_quote && !is_branch && !is_file).then(|| Key {
            name: &text[start..end],
            start: start - usize::from(is_quoted),
            mark,
            value_start: skip_blanks(bytes, operator_end),
            is_comparison: bytes[mark..].starts_with(b"=="),
        })
    }

    /// `sqlite3 -line` prints `First Name = Wren`, where in code only the last word would be the key.
    fn widened(self, source: &Source<'a>) -> Key<'a> {
        if !source.bytes[self.mark - 1..].starts_with(b" = ") || byte_before(source.bytes, self.start) != b' ' {
            return self;
        }
        let name = lines::strip_gutter(line_before(source.text, self.mark - 1, 80)).trim_start();
        let is_label =
            name.len() > self.name.len() && name.starts_with(char::is_uppercase) && self.is_right_aligned(source);
        if is_label { Key { name, start: self.mark - 1 - name.len(), ..self } } else { self }
    }

    /// Whether it is written like an environment variable.
    pub fn is_upper_case(&self) -> bool {
        self.name.bytes().all(|byte| !byte.is_ascii_lowercase() && byte.is_ascii())
    }

    /// The indentation of the key's line, if the key is the first thing on it.
    pub(crate) fn line(&self, source: &Source<'a>) -> Option<Indented<'a>> {
        let line = Indented::new(line_before(source.text, self.start, 320));
        matches!(line.content, "" | "export" | "+" | "-" | "#" | "set" | "ENV" | "ARG").then_some(line)
    }

    /// Whether the punctuation around the pair is that of a program.
    pub fn is_in_code(&self, source: &Source<'a>) -> bool {
        let rest = rest_of_line(source.text, self.value_start, 200).trim_ascii_end();
        let is_spaced_assignment = source.bytes[self.mark] == b'=' && is_blank(byte_before(source.bytes, self.mark));
        let previous = lines::before(source.text, self.start, 400).next().unwrap_or_default().trim_ascii_end();
        match self.line(source) {
            Some(_) if self.is_right_aligned(source) => false,
            Some(line) => {
                (rest.ends_with([',', ';', '{', '('])
                    && (source.bytes[self.mark] == b':' || is_spaced_assignment || line.depth > 0))
                    || (line.depth > 0 && (is_spaced_assignment || previous.ends_with([',', '{', '(', ';'])))
                    || (is_spaced_assignment && self.name.starts_with("self."))
            }
            None => {
                is_spaced_assignment
                    || rest.ends_with([';', '{'])
                    || source.bytes[..self.start].trim_ascii_end().ends_with(b"(")
            }
        }
    }

    /// Whether the pair is in a record as C# prints it: `Person { FirstName = Wren, LastName = Tull }`.
    pub fn is_in_printed_record(&self, source: &Source<'a>) -> bool {
        let (lead, rest) = (line_before(source.text, self.start, 400), rest_of_line(source.text, self.mark, 400));
        let owner =
            lead.rsplit_once(" { ").and_then(|(owner, _)| owner.rsplit(|sign: char| !sign.is_alphanumeric()).next());
        owner.is_some_and(|owner| owner.starts_with(char::is_uppercase))
            && rest.starts_with("= ")
            && rest.split_once(" }").is_some_and(|(members, later)| !members.contains('"') && !later.contains(';'))
            && !lead.contains("new ")
    }

    /// Whether the keys around this one are padded on the left, as `sqlite3 -line` and MySQL's `\G` print them.
    pub(crate) fn is_right_aligned(&self, source: &Source<'a>) -> bool {
        let lead = line_before(source.text, self.mark, 120);
        // Most keys are turned away here: no line beside theirs has the sign in about the same column.
        let has_sign = |line: &str| {
            line.as_bytes()
                .iter()
                .skip(lead.len().saturating_sub(1))
                .take(3)
                .any(|&byte| byte == source.bytes[self.mark])
                || !line.is_ascii()
        };
        let next = lines::after(after(source.text, self.mark, 400), 0).next();
        if lead.is_ascii()
            && !lines::before(source.text, self.mark, 400).next().is_some_and(has_sign)
            && !next.is_some_and(has_sign)
        {
            return false;
        }
        let sign = char::from(source.bytes[self.mark]);
        let shape = |line: &str| {
            let (padded, _) = lines::strip_gutter(line).split_once(sign)?;
            let name = padded.trim_start();
            let is_key =
                name.trim_end().chars().all(|letter| letter.is_alphanumeric() || letter == '_' || letter == ' ');
            (is_key && !name.is_empty()).then(|| (padded.len() - name.len(), [padded.len(), padded.chars().count()]))
        };
        let start = self.start - line_before(source.text, self.start, 120).len();
        let Some((indent, widths)) = shape(rest_of_line(source.text, start, 240)) else { return false };
        let window = &source.text[..source.text.ceil_char_boundary(self.mark + 600)];
        let (mut aligned, mut is_ragged) = (0, false);
        let mut count = |lines: &mut dyn Iterator<Item = &str>| {
            let shapes = lines.take(3).map_while(shape);
            for (other, _) in shapes.take_while(|(_, other)| other[0] == widths[0] || other[1] == widths[1]) {
                (aligned, is_ragged) = (aligned + 1, is_ragged || other % 4 != indent % 4);
            }
        };
        count(&mut lines::before(source.text, self.start, 600));
        count(&mut lines::after(window, self.mark));
        is_ragged && aligned >= 2
    }

    /// Java and Go print an object without quotes or blanks. Whether the value that ends at `end` could be its last.
    pub fn is_last_in_print(&self, source: &Source<'a>, end: usize) -> bool {
        self.value_start == self.mark + 1 && b")}".contains(&byte_at(source.bytes, skip_blanks(source.bytes, end)))
    }

    /// Whether an unquoted name may be a variable or a type: `first_name=first`, `lastName: Name }`.
    pub fn is_identifier(&self, source: &Source<'a>, span: Range<usize>) -> bool {
        let value = &source.text[span.clone()];
        let next = byte_at(source.bytes, skip_blanks(source.bytes, span.end));
        let is_lower = value.starts_with(char::is_lowercase);
        let is_word_alone = value.is_ascii() && !value.contains(' ');
        let is_printed = self.is_last_in_print(source, span.end)
            && matches!(value.as_bytes(), [b'A'..=b'Z', b'a'..=b'z' | b'\'', _, ..]);
        is_word_alone
            && (b")}=?<[".contains(&next) && !is_printed
                || (is_lower && source.bytes[self.mark] == b'=' && self.value_start > self.mark + 1))
    }
}

#[inline(always)]
fn name_end(bytes: &[u8], mark: usize) -> usize {
    if byte_before(bytes, mark).is_ascii_alphanumeric() {
        return mark;
    }
    // `?=`, `??=` and `||=` assign too.
    let operator = run_start(bytes, mark, 2, |byte| bytes[mark] == b'=' && (byte == b'?' || byte == b'|'));
    let end = run_start(bytes, operator, 40, is_blank);
    // `char password[32]` is one string.
    let size = run_start(bytes, end.saturating_sub(1), 4, |byte| byte.is_ascii_digit());
    let is_array = || byte_before(bytes, end) == b']' && byte_before(bytes, size) == b'[';
    if is_array() && bytes[..run_start(bytes, size - 1, LONGEST, is_word)].ends_with(b"char ") {
        return size - 1;
    }
    run_start(bytes, end, 2, |byte| is_quote(byte) || byte == b']' || byte == b'*')
}

/// A label may have several words, and a remark in brackets.
fn name_start(text: &str, end: usize, is_label: bool) -> usize {
    let bytes = text.as_bytes();
    let mut start = end;
    if is_label && byte_before(bytes, end) == b')' {
        let remark = run_start(bytes, end - 1, 24, |byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        // `def check(password):` is code.
        let is_remark = bytes[..remark].ends_with(b" (") || (remark > 1 && !bytes[remark - 2].is_ascii());
        if byte_before(bytes, remark) != b'(' || !is_remark {
            return end;
        }
        start = remark - 1;
    }
    for letter in text[..start].chars().rev() {
        let is_part = match letter {
            ' ' => is_label && byte_at(bytes, start) != b' ',
            _ => {
                letter.is_ascii_alphanumeric()
                    || matches!(letter, '_' | '-' | '.' | 'À'..='ÿ')
                    || is_cjk(letter)
                    || is_kana(letter)
            }
        };
        if !is_part || end - start >= LONGEST {
            break;
        }
        start -= letter.len_utf8();
    }
    let start = run_end(bytes, start, end - start, |byte| byte == b' ' || byte == b'-');
    // In `성명: 김철수 주소: …` the value before a label is no part of it.
    let label = &text[start..end];
    let follows_value = label.ends_with(is_cjk) && byte_before(bytes, start.saturating_sub(1)) == b':';
    follows_value.then(|| label.find(' ')).flatten().map_or(start, |length| start + length + 1)
}
