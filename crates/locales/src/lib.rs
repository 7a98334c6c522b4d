//! The words that detection needs, in one data file for each language.
//!
//! `words/en.txt` declares and explains every list, and any other file in that folder adds its language's words to
//! them. The build script joins them into constants, so a start parses nothing.

#![deny(missing_docs)]

mod slot;

include!(concat!(env!("OUT_DIR"), "/lists.rs"));

/// One list, in all languages. ASCII letters are in lower case, and longer words come first.
#[derive(Clone, Copy)]
pub struct Words {
    all: &'static [&'static str],
    /// An open hash table of indices into `all`. Any other number marks a free slot.
    slots: &'static [u16],
    /// The [`slot::bit`] of each word's first byte, and of each word's last.
    firsts: u64,
    lasts: u64,
}

impl Words {
    /// Every word, for tables that are built while compiling.
    pub const fn all(self) -> &'static [&'static str] {
        self.all
    }

    /// Every word.
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.all.iter().copied()
    }

    /// Whether `word` is listed, in any case of its ASCII letters.
    pub fn contains(self, word: &str) -> bool {
        if self.all.first().is_none_or(|longest| longest.len() < word.len()) {
            return false;
        }
        let mut at = slot::first(word, self.slots.len());
        while let Some(listed) = self.all.get(usize::from(self.slots[at])) {
            if listed.eq_ignore_ascii_case(word) {
                return true;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        false
    }

    /// Whether `letter` is listed as a word of its own.
    pub fn has_letter(self, letter: char) -> bool {
        self.contains(letter.encode_utf8(&mut [0; 4]))
    }

    /// Whether one of the words starts with `start`, in any case of its ASCII letters.
    pub fn has_start(self, start: &str) -> bool {
        let Some(first) = start.as_bytes().first().map(u8::to_ascii_lowercase) else { return true };
        let fits = |word: &str| word.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
        self.firsts & slot::bit(first) != 0 && self.iter().any(|word| word.as_bytes()[0] == first && fits(word))
    }

    /// `text` without the longest word that it starts with.
    pub fn strip_prefix(self, text: &str) -> Option<&str> {
        let first = text.as_bytes().first().filter(|&&byte| self.firsts & slot::bit(byte) != 0)?;
        self.iter().filter(|word| word.as_bytes().first() == Some(first)).find_map(|word| text.strip_prefix(word))
    }

    /// `text` without the longest word that it ends with.
    pub fn strip_suffix(self, text: &str) -> Option<&str> {
        let last = text.as_bytes().last().filter(|&&byte| self.lasts & slot::bit(byte) != 0)?;
        self.iter().filter(|word| word.as_bytes().last() == Some(last)).find_map(|word| text.strip_suffix(word))
    }

    /// Whether one of the words stands anywhere in `text`.
    pub fn occurs_in(self, text: &str) -> bool {
        self.iter().any(|word| text.contains(word))
    }
}
