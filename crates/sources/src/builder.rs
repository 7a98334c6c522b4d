//! Turns private cells into entries: one for the value, and some for the parts of it that programs print.

use crate::{
    dates::{self, Order},
    entry::{Entry, Hashes, MAX_VALUE_BYTES, PREFIX_BYTES, Seeds, Shape},
    joints::{Joint, is_divider},
    letters::{Letters, Script, Word, calling_code_length, without_zeros},
    shelf::Leads,
    terms::cells::{holds_no_value, parts_of_list, without_text_marks},
};
use hashbrown::HashSet;
use pii_text::{Category, view::View};

/// A longer table keeps only the parts of its names, and each of those once, so that its index stays small.
pub const MAX_ROWS_WITH_PARTS: usize = 20_000;
/// Enough for about 3,000 keys.
const MAX_PIECES: usize = 100_000;

const SHORT_CELL: usize = 64;

const LETTER: u8 = 1;
const DIGIT: u8 = 2;
const SIGN: u8 = 4;
const DIVIDER: u8 = 8;
/// It may start an escape, a list or a line, or is no ASCII.
const SPECIAL: u8 = 16;

static KINDS: [u8; 256] = {
    let (mut kinds, mut byte) = ([0; 256], 0);
    while byte < kinds.len() {
        kinds[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' => LETTER,
            b'0'..=b'9' => DIGIT,
            ..b' ' | 0x80.. | b'\\' | b'%' | b'&' | b';' | b',' | b'/' => SPECIAL,
            sign if is_divider(sign) => DIVIDER,
            _ => SIGN,
        };
        byte += 1;
    }
    kinds
};

#[derive(Clone, Copy)]
pub struct Place {
    pub row: usize,
    pub column: usize,
    pub category: Category,
    /// How the column writes dates, where it has shown that.
    pub order: Option<Order>,
    pub is_in_long_table: bool,
}

pub struct Builder {
    pub seeds: Seeds,
    pub entries: Vec<Entry>,
    leads: Leads,
    letters: Letters,
    name_parts: HashSet<(Hashes, usize)>,
    pieces: usize,
}

impl Builder {
    pub fn new(seeds: Seeds) -> Builder {
        let (leads, letters, name_parts) = Default::default();
        Builder { seeds, entries: Vec::new(), leads, letters, name_parts, pieces: 0 }
    }

    /// Returns whether the cell held a value.
    pub fn add(&mut self, cell: &str, place: Place) -> bool {
        let count = self.entries.len();
        let (cell, mut room) = (without_text_marks(cell), [0; SHORT_CELL]);
        let (folded, kinds) = squeeze(cell, &mut room);
        if kinds & SPECIAL == 0 {
            match folded.filter(|_| is_taken_whole(kinds, place)) {
                Some(_) if holds_no_value(cell) => {}
                Some(folded) => {
                    let after = matches!(cell.as_bytes(), [.., last, b'.'] if last.is_ascii_alphanumeric()).into();
                    let shape = Shape { has_divider: kinds & DIVIDER != 0, before: 0, after };
                    self.add_whole(cell, folded, shape, place);
                }
                None => self.add_value(cell, place),
            }
        } else {
            let view = View::new(cell);
            for line in view.text().lines() {
                parts_of_list(line, place.category).for_each(|value| self.add_value(value.trim(), place));
            }
        }
        self.entries.len() > count
    }

    fn add_value(&mut self, value: &str, place: Place) {
        if holds_no_value(value) {
            return;
        }
        if let Some(date) = (place.category == Category::Date).then(|| dates::of_iso(value)).flatten() {
            return self.entries.push(Entry::new(self.seeds.date(date), place.row, place.column, Shape::default()));
        }
        let mut letters = std::mem::take(&mut self.letters);
        letters.read(value);
        if !(place.category == Category::Date && self.add_date(value, &letters, place)) {
            self.add_words(value, &letters, place);
        }
        self.letters = letters;
    }

    fn add_words(&mut self, value: &str, letters: &Letters, place: Place) {
        let Letters { folded, words } = letters;
        let words = match place.category {
            // Without an extension or a remark.
            Category::Phone => {
                words.split(|word| word.script != Script::Digits).find(|run| !run.is_empty()).unwrap_or(&[])
            }
            _ => &words[..words.partition_point(|word| word.to <= MAX_VALUE_BYTES)],
        };
        if let (Some(first), Some(last)) = (words.first(), words.last()) {
            let has_divider = value.bytes().fold(false, |found, byte| found | is_divider(byte));
            let shape = match place.category {
                Category::Secret => {
                    // The hashes leave out leading zeros, so a word of them is a part of the edge.
                    let zeros = words.iter().take_while(|word| without_zeros(letters.of(word)).is_empty()).count();
                    let has_divider = has_divider || Joint::widest(value, &words[zeros..]) >= Joint::Divider;
                    let before = words.get(zeros).unwrap_or(first).start;
                    Shape { has_divider, before, after: value.len() - last.end }
                }
                _ => Shape { has_divider, before: 0, after: usize::from(&value[last.end..] == ".") },
            };
            if !self.add_whole(value, &folded[first.from..last.to], shape, place) {
                return;
            }
        }
        match place.category {
            Category::Person if letters.words.len() > 1 => self.add_name_parts(letters, place),
            _ if place.is_in_long_table => {}
            Category::Secret => self.add_pieces(value, place),
            Category::Email => self.add_start(letters, value.find('@'), place),
            Category::Address => self.add_start(letters, value.find([',', '(']), place),
            _ => {}
        }
    }

    /// Returns whether the value's `folded` letters are enough to know it by.
    #[inline(always)]
    fn add_whole(&mut self, value: &str, folded: &[u8], shape: Shape, place: Place) -> bool {
        let mut letters = without_zeros(folded);
        if place.category == Category::Phone {
            letters = national_number(value, letters);
        }
        let is_added = is_enough(letters, place.category);
        if is_added {
            self.push(self.seeds.value(letters), letters, shape, place);
        }
        is_added
    }

    #[inline]
    fn push(&mut self, hashes: Hashes, folded: &[u8], shape: Shape, place: Place) {
        self.entries.push(Entry::new(hashes, place.row, place.column, shape));
        self.leads.note(self.seeds, folded, |row, bits| self.entries.push(Entry::lead(row, bits)));
    }

    fn add_date(&mut self, value: &str, letters: &Letters, place: Place) -> bool {
        // It may be printed as the number too.
        if let Some(date) = dates::of_serial(value) {
            self.entries.push(Entry::new(self.seeds.date(date), place.row, place.column, Shape::default()));
            return false;
        }
        // Words may come first, as in `Mon, 14 Mar 1988`.
        let Some(spelling) = (0..3).find_map(|first| dates::read(value, letters, first)) else { return false };
        let order = place.order.filter(|&order| spelling.readings().any(|reading| reading.1 == order));
        for (date, _) in spelling.readings().filter(|reading| order.is_none_or(|order| reading.1 == order)) {
            self.entries.push(Entry::new(self.seeds.date(date), place.row, place.column, Shape::default()));
        }
        true
    }

    fn add_name_parts(&mut self, Letters { folded, words }: &Letters, place: Place) {
        let given_name;
        let parts = match words[..] {
            [_, first, last] | [_, _, first, last] if first.script == Script::Syllable => {
                given_name = [Word { to: last.to, ..first }];
                &given_name[..]
            }
            [_, _, ..] if words.len() <= 6 && words[0].script == Script::Alphabet => words,
            _ => &[],
        };
        for part in
            parts.iter().filter(|part| part.script != Script::Digits && (2..=64).contains(&(part.to - part.from)))
        {
            let hashes = self.seeds.value(&folded[part.from..part.to]);
            if !place.is_in_long_table || self.name_parts.insert((hashes, place.column)) {
                self.push(hashes, &folded[part.from..part.to], Shape::default(), place);
            }
        }
    }

    /// The mailbox of an email address, or the street of a postal one.
    fn add_start(&mut self, Letters { folded, words }: &Letters, end: Option<usize>, place: Place) {
        let Some(last) = words.iter().rfind(|word| end.is_some_and(|end| word.end <= end)) else { return };
        let letters = without_zeros(&folded[..last.to]);
        if (6..=MAX_VALUE_BYTES).contains(&letters.len()) {
            self.push(self.seeds.value(letters), letters, Shape::default(), place);
        }
    }

    pub fn add_pieces(&mut self, secret: &str, place: Place) {
        let Some(start) = (self.pieces < MAX_PIECES).then(|| random_part(secret)).flatten() else { return };
        let mut letters = Letters::default();
        letters.read(secret);
        let Some(word) = letters.words.iter().find(|word| word.end > start) else { return };
        let random = &letters.folded[word.from + start.saturating_sub(word.start)..];
        for piece in random.windows(PREFIX_BYTES).filter(|piece| !is_pattern(piece)) {
            self.push(self.seeds.piece(piece), piece, Shape::default(), place);
            self.pieces += 1;
        }
    }
}

/// Whether a cell with these kinds of bytes leaves only one entry, for which its words need not be told apart.
fn is_taken_whole(kinds: u8, place: Place) -> bool {
    match place.category {
        Category::Secret | Category::Date => false,
        Category::Person => kinds == LETTER,
        Category::Phone => kinds & LETTER == 0,
        Category::Email | Category::Address => place.is_in_long_table,
        _ => true,
    }
}

/// What [`Letters`] would fold a cell to, if it is short and has nothing special, and the kinds of its bytes.
#[inline(always)]
fn squeeze<'a>(cell: &str, room: &'a mut [u8; SHORT_CELL]) -> (Option<&'a [u8]>, u8) {
    let (mut length, mut kinds) = (0, 0);
    for byte in cell.bytes() {
        let kind = KINDS[usize::from(byte)];
        room[length % SHORT_CELL] = byte | 0x20;
        length += usize::from(kind <= DIGIT);
        kinds |= kind;
    }
    ((length < SHORT_CELL).then(|| &room[..length]), kinds)
}

/// Such as `00000000` or `abcdefgh`.
pub fn is_pattern(folded: &[u8]) -> bool {
    let steps = folded.windows(2).filter(|pair| matches!(pair, [a, b] if b.wrapping_sub(*a) <= 1 || pair == b"90"));
    steps.count() + 2 >= folded.len()
}

fn is_enough(letters: &[u8], category: Category) -> bool {
    let digits = || letters.iter().filter(|byte| byte.is_ascii_digit());
    letters.len() <= MAX_VALUE_BYTES
        && match category {
            Category::Person | Category::Org | Category::Location => {
                letters.len() >= 2 && !letters.iter().all(u8::is_ascii_digit)
            }
            Category::Secret | Category::Term | Category::Email | Category::Address | Category::Url => {
                letters.len() >= 3
            }
            _ => digits().nth(2).is_some(),
        }
}

/// Without the calling code, which prints add and drop.
fn national_number<'a>(value: &str, digits: &'a [u8]) -> &'a [u8] {
    let is_international = value.trim_start_matches('(').starts_with('+')
        || value.starts_with("00")
        || (digits.len() > 10 && !value.starts_with('0') && (digits.len() > 11 || digits[0] == b'1'));
    if is_international && digits.len() > 8 { without_zeros(&digits[calling_code_length(digits)..]) } else { digits }
}

/// Where the part starts that no other key of its kind has. A password made of words has none.
fn random_part(secret: &str) -> Option<usize> {
    let is_random = |run: &str| {
        let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
        let stretches = run.as_bytes().chunk_by(|left, right| class(left) == class(right)).count();
        run.len() >= PREFIX_BYTES && stretches >= 4 && stretches * 7 >= run.len() * 2
    };
    match pii_vendors::prefix_length(secret) {
        _ if !secret.is_ascii() => None,
        0 => {
            let mut runs = secret.split(|letter: char| !letter.is_ascii_alphanumeric());
            let joined = secret.replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
            let first = runs.find(|run| is_random(run)).and_then(|run| secret.find(run));
            if joined.len() >= 16 && is_random(&joined) && !secret.starts_with(char::is_lowercase) {
                Some(0)
            } else {
                first
            }
        }
        length => Some(length),
    }
}
