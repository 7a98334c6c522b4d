//! A place in a text that has the letters of an indexed value.

use crate::{
    entry::{Entry, Packed},
    shelf::{Kind, Run, Shelf},
};
use pii_text::Category;
use std::ops::Range;

/// How many rows of a frequent value are compared.
const COMPARED_ROWS: usize = 512;
const COMPARED_COLUMNS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Whole,
    Date {
        is_doubtful: bool,
    },
    /// Of a secret.
    Piece,
    /// The start of a value that a table has cut short.
    Cut,
}

#[derive(Clone)]
pub struct Hit<'a> {
    pub span: Range<usize>,
    pub form: Form,
    /// Not empty. They are in the order of their rows, unless the value is cut.
    pub entries: &'a [Packed],
    pub run: &'a Run,
    pub shelf: &'a Shelf,
}

impl Hit<'_> {
    pub fn kind(&self) -> Kind {
        self.shelf.columns[Entry::of(&self.entries[0]).column()]
    }

    pub fn category(&self) -> Category {
        self.kind().category
    }

    pub fn shares_record(&self, other: &Hit) -> bool {
        let is_sorted = |hit: &Hit| hit.form != Form::Cut;
        let is_searched = is_sorted(other) && (!is_sorted(self) || other.entries.len() >= self.entries.len());
        let (few, many) = if is_searched { (self, other) } else { (other, self) };
        let has_row = |row| many.entries.binary_search_by_key(&row, |entry| Entry::of(entry).row()).is_ok();
        std::ptr::eq(self.run, other.run)
            && few.entries.iter().take(COMPARED_ROWS).any(|entry| has_row(Entry::of(entry).row()))
    }

    pub fn shares_column(&self, other: &Hit) -> bool {
        let columns = |hit: &Hit| {
            let entries = hit.entries.iter().take(COMPARED_COLUMNS);
            entries.fold(0_u64, |columns, entry| columns | 1 << (Entry::of(entry).column() % 64))
        };
        (std::ptr::eq(self.shelf, other.shelf) || (self.shelf.is_by_category && other.shelf.is_by_category))
            && columns(self) & columns(other) != 0
    }

    /// The span with the signs that belong to the value: brackets, a calling code, zeros, a secret's edges.
    pub fn extent(&self, text: &str) -> Range<usize> {
        let bytes = text.as_bytes();
        let Range { mut start, mut end } = self.span;
        let shape = Entry::of(&self.entries[0]).shape();
        let (opened, closed) = (text[start..end].find('('), text[start..end].find(')'));
        if closed.is_some_and(|closed| opened.is_none_or(|opened| opened > closed)) && text[..start].ends_with('(') {
            start -= 1;
        }
        if text[start..end].rfind('(') > text[start..end].rfind(')') && text[end..].starts_with(')') {
            end += 1;
        }
        match self.category() {
            _ if self.form == Form::Piece => {}
            Category::Secret => {
                let zeros = bytes[start..end].iter().take_while(|&&byte| byte == b'0').count();
                let is_own_word = !bytes.get(start + zeros).is_some_and(u8::is_ascii_digit);
                let edge =
                    bytes[..start].iter().rev().take(shape.before.saturating_sub(if is_own_word { zeros } else { 0 }));
                start -= edge.take_while(|&&byte| byte.is_ascii_punctuation() || byte == b'0').count();
                end += bytes[end..].iter().take(shape.after).take_while(|byte| byte.is_ascii_punctuation()).count();
            }
            Category::Phone => start = with_calling_code(text, start),
            Category::Date if bytes[start..end].len() > 8 && bytes[start..end].iter().all(u8::is_ascii_digit) => {
                start -= usize::from(text[..start].ends_with('-'));
            }
            _ => {
                while let Some(zeros) = text[..start].strip_suffix("0-").filter(|_| bytes[start].is_ascii_digit()) {
                    let before = zeros.trim_end_matches('0');
                    if before.ends_with(char::is_alphanumeric) {
                        break;
                    }
                    start = before.len();
                }
                end += usize::from(shape.after > 0 && text[end..].starts_with('.'));
            }
        }
        start..end
    }
}

fn with_calling_code(text: &str, start: usize) -> usize {
    let number = text[..start].strip_suffix("(0)").unwrap_or(&text[..start]);
    let code = number.strip_suffix([' ', '-', '.']).unwrap_or(number);
    let before = code.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match (before.strip_suffix('+'), &code[before.len()..]) {
        (Some(before), digits) if digits.len() <= 3 => before.len(),
        (None, "1") if number.ends_with('-') => before.len(),
        _ => start,
    }
}
