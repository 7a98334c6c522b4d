//! Finds known values wherever they appear, in any spelling.

mod filter;
mod frozen;
mod lexicon;
mod recent;
mod tier;

pub use recent::{Generation, Recent};

use crate::{
    image::{Image, ImageWriter},
    keys::Keys,
};
use frozen::Frozen;
use lexicon::{Lexicon, MAX_KEY_LENGTH, Matching};
use pii_config::Term;
use pii_text::view::View;
use pii_text::{Category, Finding, Result, Rule};

/// A shell command inside JSON inside JSON.
const QUOTING_LAYERS: usize = 3;
/// How far from an escape a key that holds it can reach.
const REACH: usize = MAX_KEY_LENGTH + 4;

/// The kinds of bytes that decide how a value is spelled and matched, one bit each.
const LETTER: u8 = 1;
const SPACE: u8 = 2;
const AT_SIGN: u8 = 4;
/// What shells, SQL, CSV and HTML write in another way.
const QUOTED: u8 = 8;
/// It may start an escape, or be another form of a letter.
const ENCODED: u8 = 16;
/// Any other that is no digit and no hyphen.
const SIGN: u8 = 32;

static KINDS: [u8; 256] = {
    let (mut kinds, mut byte) = ([0; 256], 0);
    while byte < kinds.len() {
        kinds[byte] = match byte as u8 {
            b'0'..=b'9' | b'-' => 0,
            b'a'..=b'z' | b'A'..=b'Z' => LETTER,
            b' ' => SPACE,
            b'@' => AT_SIGN,
            b'\'' | b'"' | b'&' | b'<' | b'>' => QUOTED,
            ..b' ' | b'\\' | b'%' | 0x80.. => ENCODED,
            _ => SIGN,
        };
        byte += 1;
    }
    kinds
};

fn kinds_in(value: &str) -> u8 {
    value.bytes().fold(0, |kinds, byte| kinds | KINDS[usize::from(byte)])
}

/// In `"ab\""` the value's own quote and the string's read as a doubled one. What was `found` knows where it ends.
fn only_adds_quotes(text: &str, Finding { span, .. }: &Finding, found: &[Finding]) -> bool {
    let is_quotes = |part: Option<&str>| part.is_some_and(|part| matches!(part, "" | "\"" | "'"));
    found.get(found.partition_point(|other| other.span.start < span.start)).is_some_and(|inner| {
        is_quotes(text.get(span.start..inner.span.start)) && is_quotes(text.get(inner.span.end..span.end))
    })
}

/// A set of values to search for.
#[derive(Default)]
pub struct Sweep {
    lexicon: Lexicon,
    /// What came from a snapshot.
    frozen: Option<Box<Frozen>>,
    has_quotes: bool,
}

impl Sweep {
    /// Whether there is nothing to search for.
    pub fn is_empty(&self) -> bool {
        self.lexicon.is_empty() && self.frozen.is_none()
    }

    /// The snapshot of what was added, for [`Sweep::load_snapshot`].
    pub fn into_snapshot(self, keys: &Keys) -> Result<Vec<u8>> {
        let mut image = ImageWriter::default();
        self.freeze(&mut image, keys);
        image.finish(keys)
    }

    /// Searches also for what the snapshot holds, in place of an earlier one. `None` if it is damaged.
    pub fn load_snapshot(&mut self, bytes: Vec<u8>, keys: &Keys) -> Option<()> {
        self.thaw(&mut Image::open(bytes, keys)?, keys)
    }

    pub(crate) fn freeze(self, image: &mut ImageWriter, keys: &Keys) {
        image.number(usize::from(self.has_quotes));
        Frozen::write(self.lexicon, image, keys);
    }

    pub(crate) fn thaw(&mut self, image: &mut Image, keys: &Keys) -> Option<()> {
        self.has_quotes |= image.number()? == 1;
        self.frozen = Some(Box::new(Frozen::read(image, keys)?));
        Some(())
    }

    /// Adds a value that was found, with its usual other spellings.
    pub fn add_value(&mut self, value: &str, category: Category) {
        let kinds = kinds_in(value);
        let is_secret = category == Category::Secret;
        let matching = Matching {
            category,
            is_case_sensitive: is_secret || kinds & (SPACE | AT_SIGN) == 0,
            // `mysql -pSECRET` glues a secret to a letter.
            is_whole_word: !is_secret || kinds & LETTER == 0 || value.len() < 8,
            stands_alone: false,
        };
        self.add_spellings(value, matching);

        if kinds & (QUOTED | ENCODED) != 0 {
            let unquoted = View::unquoted(value, true);
            if unquoted.text() != value {
                self.add_spellings(unquoted.text(), matching);
            }
        }
    }

    /// Adds a short or everyday word, which matches only as it is spelled and outside identifiers.
    pub fn add_plain_word(&mut self, word: &str, category: Category) {
        self.add_key(word, Matching { category, is_case_sensitive: true, is_whole_word: true, stands_alone: true });
    }

    /// Adds a term, which matches as it says.
    pub fn add_term(&mut self, term: &Term) {
        let value = term.value.trim();
        let matching = Matching {
            category: term.category,
            is_case_sensitive: term.case_sensitive,
            is_whole_word: term.word_boundary,
            stands_alone: false,
        };
        self.add_spellings(value, matching);
        // The lexicon folds the case of ASCII only.
        if !term.case_sensitive
            && value.chars().any(|letter| !letter.is_ascii() && (letter.is_lowercase() || letter.is_uppercase()))
        {
            for spelling in [value.to_lowercase(), value.to_uppercase()] {
                self.add_spellings(&spelling, matching);
            }
        }
    }

    fn add_spellings(&mut self, value: &str, matching: Matching) {
        let kinds = kinds_in(value);
        self.has_quotes |= kinds & QUOTED != 0;
        self.add_key(value, matching);
        if kinds & !SPACE == 0 {
            let mut digits = value.to_owned();
            digits.retain(|letter| letter.is_ascii_digit());
            if digits.len() >= 9 {
                self.add_key(&digits, matching);
            }
        }
        // Forms write a space as a plus.
        if kinds & SPACE != 0 {
            self.add_key(&value.replace(' ', "+"), matching);
        }
    }

    /// A long value goes in as overlapping pieces, which also finds an excerpt of it.
    fn add_key(&mut self, value: &str, matching: Matching) {
        if value.len() <= MAX_KEY_LENGTH {
            return self.lexicon.insert(value, matching);
        }
        let last = value.len() - MAX_KEY_LENGTH;
        for start in (0..last).step_by(MAX_KEY_LENGTH * 3 / 4).chain([last]) {
            let piece = &value[value.ceil_char_boundary(start)..value.floor_char_boundary(start + MAX_KEY_LENGTH)];
            self.lexicon.insert(piece, Matching { is_whole_word: false, ..matching });
        }
    }

    /// Adds a finding of `rule` for each match. They may overlap.
    pub fn find(&self, text: &str, rule: &'static str, findings: &mut Vec<Finding>) {
        self.find_beyond(text, &[], rule, findings);
    }

    /// Like [`Sweep::find`], but may leave out what lies inside a span of `found`, which are in order.
    pub fn find_beyond(&self, text: &str, found: &[Finding], rule: &'static str, findings: &mut Vec<Finding>) {
        if self.is_empty() {
            return;
        }
        let earlier = findings.len();
        self.find_under(QUOTING_LAYERS, text, found, Rule::BuiltIn(rule), findings);
        if self.has_quotes {
            findings.extract_if(earlier.., |finding| only_adds_quotes(text, finding, found)).for_each(drop);
        }
    }

    fn find_under(&self, layers: usize, text: &str, found: &[Finding], rule: Rule, findings: &mut Vec<Finding>) {
        self.lexicon.find(text, found, rule, findings);
        if let Some(frozen) = &self.frozen {
            frozen.find(text, found, rule, findings);
        }
        if layers == 0 {
            return;
        }
        let view = View::unquoted(text, self.has_quotes);
        for window in view.around_changes(REACH) {
            let mut decoded = Vec::new();
            self.find_under(layers - 1, &view.text()[window.clone()], &[], rule, &mut decoded);
            // At the window's edge a word only seems to end. What truly stands there was found above.
            let is_cut =
                |edge: usize| edge != 0 && edge != view.text().len() && (edge == window.start || edge == window.end);
            for finding in decoded {
                let span = window.start + finding.span.start..window.start + finding.span.end;
                if !is_cut(span.start) && !is_cut(span.end) {
                    findings.push(Finding { span: view.to_raw(span), ..finding });
                }
            }
        }
    }
}
