//! What may stand between the words of a value. The hashes leave it out.

use crate::letters::{Script, Word};

/// Between two words of any value but a secret.
pub const WIDEST_GAP: usize = 6;
const MOST_SIGNS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Joint {
    /// What people and programs put into numbers.
    Slight,
    Other,
    /// It would end a cell, unless the value has it too.
    Divider,
    /// It would end anything but a password that has it too.
    Signs,
    Break,
}

impl Joint {
    /// `is_in_number` tells that the value so far, with the word `after`, has only digits.
    pub fn between(text: &str, before: &Word, after: &Word, is_in_number: bool) -> Joint {
        let gap = &text.as_bytes()[before.end..after.start];
        let is_signs = || gap.len() <= MOST_SIGNS && gap.iter().all(u8::is_ascii_punctuation);
        match gap {
            [] | [b' ' | b'-' | b'.' | b'/'] | b") " | b")" | b")-" | b" - " | b" (" => Joint::Slight,
            _ if is_in_number || gap.len() > WIDEST_GAP || gap.contains(&b'\n') => {
                if is_signs() {
                    Joint::Signs
                } else {
                    Joint::Break
                }
            }
            b", " | b"., " => Joint::Other,
            _ if gap.iter().copied().any(is_divider) || gap.len() > 3 => Joint::Divider,
            _ => Joint::Other,
        }
    }

    /// The widest between the `words` of a value.
    pub fn widest(value: &str, words: &[Word]) -> Joint {
        let digits = words.iter().take_while(|word| word.script == Script::Digits).count();
        let joints =
            words.windows(2).zip(1..).map(|(pair, index)| Joint::between(value, &pair[0], &pair[1], index < digits));
        joints.max().unwrap_or(Joint::Slight)
    }
}

/// Whether the sign elsewhere ends a cell.
pub const fn is_divider(byte: u8) -> bool {
    matches!(byte, b',' | b';' | b'|' | b'"' | b'\t')
}
