//! The words beside a value that say what it is.

use pii_locales::labels;
use pii_records::peek::{after, before, byte_at, byte_before, run_before};
use pii_text::Category;
use std::{cell::OnceCell, ops::Range};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Phone,
    /// A word such as "call" or "office", which often leads to a phone number and often does not.
    Calling,
    Card,
    Account,
    /// The bare word "account", which clouds and web sites use too.
    AnyAccount,
    /// A bank's name, or a word for paying in.
    Bank,
    Passport,
    /// A driving licence, a tax or insurance number, or another number that a state gives a person.
    Document,
    SocialSecurity,
    Plate,
    /// A word for a vehicle.
    Vehicle,
    Birth,
    /// Names one country's identifier that has a category of its own.
    Of(Category),
    Company,
    /// Says that the value is something else, such as an order number.
    Other,
    /// May stand between a label and its value.
    Filler,
}

/// Labels with their words, in lower case. A space also stands for `_`, `-` or nothing.
pub type LabelWords = &'static [(Label, &'static [&'static str])];

const OF_ALL_COUNTRIES: LabelWords = &[
    (Label::Filler, labels::FILLER.all()),
    (Label::Other, labels::OTHER.all()),
    (Label::Birth, labels::BIRTH.all()),
    (Label::Phone, labels::PHONE.all()),
    (Label::Calling, labels::CALLING.all()),
    (Label::Card, labels::CARD.all()),
    (Label::Account, labels::ACCOUNT.all()),
    (Label::AnyAccount, labels::ANY_ACCOUNT.all()),
    (Label::Bank, labels::BANK.all()),
    (Label::Passport, labels::PASSPORT.all()),
    (Label::Document, labels::DOCUMENT.all()),
    (Label::SocialSecurity, labels::SOCIAL_SECURITY.all()),
    (Label::Plate, labels::PLATE.all()),
    (Label::Vehicle, labels::VEHICLE.all()),
    (Label::Company, labels::COMPANY.all()),
];

const REACH_BEFORE: usize = 64;
const MAX_NEARBY: usize = 12;
const REACH_AFTER: usize = 27;
/// Korean and Chinese letters that may stand between a label and its value. An unknown English word exceeds it.
const MAX_DISTANCE: usize = 6;

/// The labels around one value, looked up when a rule first asks.
pub struct Labels<'a> {
    lexicon: &'static Lexicon,
    text: &'a str,
    span: Range<usize>,
    direct: OnceCell<Option<Label>>,
    /// Nearest first.
    nearby: OnceCell<[Option<Label>; MAX_NEARBY]>,
}

/// A label before a value, with what stands between the two.
struct Leading {
    label: Label,
    digits: usize,
}

impl<'a> Labels<'a> {
    /// The label that leads straight to the value.
    pub fn direct(&self) -> Option<Label> {
        *self.direct.get_or_init(|| {
            let Leading { label, digits } = self.leading(MAX_DISTANCE).next()?;
            let own_digits = self.text[self.span.clone()].bytes().filter(u8::is_ascii_digit).count();
            // A bank code, or the earlier values of a list, may stand between.
            (digits % own_digits.max(1) == 0 || (digits == 3 && label == Label::Bank)).then_some(label)
        })
    }

    /// Whether `label` stands a few words before the value, or just after it.
    pub fn is_near(&self, label: Label) -> bool {
        let nearby = self.nearby.get_or_init(|| {
            let mut nearby = [None; MAX_NEARBY];
            for Leading { label, .. } in self.leading(usize::MAX) {
                if let Some(slot) = nearby.iter_mut().find(|slot| slot.is_none_or(|seen| seen == label)) {
                    *slot = Some(label);
                }
                if label == Label::Other {
                    break;
                }
            }
            nearby
        });
        nearby.contains(&Some(label)) || self.trailing() == Some(label)
    }

    /// Whether a label calls the value something else, so that a likely shape alone does not count.
    pub fn deny(&self) -> bool {
        self.direct() == Some(Label::Other)
    }

    /// A label after the value, unless it introduces the next one.
    pub fn trailing(&self) -> Option<Label> {
        let rest = after(self.text, self.span.end, REACH_AFTER);
        let mut words = 0;
        for (offset, letter) in rest.char_indices() {
            if !(letter.is_alphabetic() || " (-".contains(letter)) || words > 2 {
                return None;
            }
            let end = self.span.end + offset + letter.len_utf8();
            if letter.is_ascii() && (!letter.is_alphabetic() || byte_at(self.text, end).is_ascii_alphabetic()) {
                continue;
            }
            match self.lexicon.ending_at(self.text, end) {
                Some((Label::Filler, _)) | None => words += usize::from(letter.is_ascii()),
                Some((label, _)) => {
                    let mut clause = after(self.text, end, 15).chars().take_while(|next| !"\n,，。;)".contains(*next));
                    return (!clause.any(|next| next.is_ascii_digit() || ":=".contains(next))).then_some(label);
                }
            }
        }
        None
    }

    /// The labels before the value, nearest first.
    fn leading(&self, max_distance: usize) -> impl Iterator<Item = Leading> {
        let (text, start) = (self.text, self.span.start);
        let (mut at, mut distance, mut digits) = (start, 0, 0);
        std::iter::from_fn(move || {
            while start - at < REACH_BEFORE && distance <= max_distance {
                let letter = text[..at].chars().next_back()?;
                // The "cc" of a hash is no label.
                let is_in_hash = || {
                    letter.is_ascii_hexdigit()
                        && at < start
                        && byte_at(text, at).is_ascii_digit()
                        && byte_before(text, at - 1).is_ascii_hexdigit()
                };
                let is_letter = letter.is_alphabetic();
                if is_letter
                    && !is_in_hash()
                    && let Some((label, label_start)) = self.lexicon.ending_at(text, at)
                {
                    at = label_start;
                    if label != Label::Filler {
                        return Some(Leading { label, digits });
                    }
                    continue;
                }
                match letter {
                    'a'..='z' | 'A'..='Z' => {
                        distance += MAX_DISTANCE + 1;
                        at -= run_before(text, at, REACH_BEFORE, u8::is_ascii_lowercase);
                        let capitals = if letter.is_lowercase() { 1 } else { REACH_BEFORE };
                        at -= run_before(text, at, capitals, u8::is_ascii_uppercase);
                        continue;
                    }
                    '0'..='9' => digits += 1,
                    '\n' if distance + digits == 0 && before(text, at, 8).trim_end().ends_with(':') => {}
                    '\n' | ';' | '{' | '}' | '。' => break,
                    '<' if byte_at(text, at) != b'/' && !byte_at(text, at).is_ascii_alphabetic() => break,
                    '%' | '&' | '$' | '^' => distance += MAX_DISTANCE + 1,
                    _ => distance += usize::from(is_letter),
                }
                at -= letter.len_utf8();
            }
            None
        })
    }
}

fn start_of(word: &[u8], text: &str, end: usize) -> Option<usize> {
    let mut at = end;
    for &expected in word.iter().rev() {
        let actual = byte_before(text, at);
        if expected == b' ' {
            at -= usize::from(b" _-'".contains(&actual));
        } else if actual.to_ascii_lowercase() == expected {
            at -= 1;
        } else {
            return None;
        }
    }
    let (previous, first) = (byte_before(text, at), byte_at(text, at));
    let is_hump = previous.is_ascii_lowercase() && first.is_ascii_uppercase();
    (!first.is_ascii() || !previous.is_ascii_alphabetic() || is_hump).then_some(at)
}

const SLOTS: usize = 2048;

const ENDING_BITS: usize = 1 << 15;

/// All labels, hashed while compiling.
pub struct Lexicon {
    /// By their last two bytes.
    slots: [Option<(Label, &'static str)>; SLOTS],
    /// A bit for the last three letters of each, which turns most words away.
    endings: [u8; ENDING_BITS / 8],
}

impl Lexicon {
    /// With the labels of every language, and without those of any one country.
    pub const fn new() -> Lexicon {
        let mut lexicon = Lexicon { slots: [None; SLOTS], endings: [0; ENDING_BITS / 8] };
        lexicon.add(OF_ALL_COUNTRIES);
        lexicon
    }

    pub const fn add(&mut self, mut lists: LabelWords) {
        while let [(label, words), later @ ..] = lists {
            let mut words = *words;
            while let [word, rest @ ..] = words {
                let (bytes, length) = (word.as_bytes(), word.len());
                let mut slot = slot_of(if length > 1 { bytes[length - 2] } else { 0 }, bytes[length - 1]);
                while self.slots[slot].is_some() {
                    slot = (slot + 1) % SLOTS;
                }
                (self.slots[slot], words) = (Some((*label, *word)), rest);
                self.endings[ending_of(bytes) / 8] |= 1 << (ending_of(bytes) % 8);
            }
            lists = later;
        }
    }

    pub fn around<'a>(&'static self, text: &'a str, span: Range<usize>) -> Labels<'a> {
        Labels { lexicon: self, text, span, direct: OnceCell::new(), nearby: OnceCell::new() }
    }

    /// The longest label that ends at `end`, and where it starts.
    pub fn ending_at(&self, text: &str, end: usize) -> Option<(Label, usize)> {
        // No shorter label starts between two small letters.
        if let Some(tail @ [b'a'..=b'z', b'a'..=b'z', b'a'..=b'z']) = text.as_bytes()[..end].last_chunk()
            && self.endings[ending_of(tail) / 8] & 1 << (ending_of(tail) % 8) == 0
        {
            return None;
        }
        let mut slot = slot_of(byte_before(text, end.wrapping_sub(1)), byte_before(text, end));
        let mut longest: Option<(Label, usize)> = None;
        while let Some((label, word)) = self.slots[slot] {
            if let Some(start) =
                start_of(word.as_bytes(), text, end).filter(|start| longest.is_none_or(|other| *start < other.1))
            {
                longest = Some((label, start));
            }
            slot = (slot + 1) % SLOTS;
        }
        longest
    }
}

/// Five bits of each of the last three bytes. A label's spaces may stand for nothing, so they do not count.
const fn ending_of(mut word: &[u8]) -> usize {
    let (mut ending, mut count) = (0, 0);
    while let ([earlier @ .., last], 0..3) = (word, count) {
        if *last != b' ' {
            (ending, count) = (ending << 5 | (*last & 31) as usize, count + 1);
        }
        word = earlier;
    }
    ending
}

const fn slot_of(second_last: u8, last: u8) -> usize {
    let second_last = if second_last.is_ascii() && !second_last.is_ascii_alphabetic() { 0 } else { second_last };
    (second_last.to_ascii_lowercase() as usize * 613 + last.to_ascii_lowercase() as usize * 37) % SLOTS
}
