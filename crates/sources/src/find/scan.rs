//! Tries each word of a text as the start of a value.

use super::hit::{Form, Hit};
use crate::{
    dates,
    entry::{Entry, Hashes, PREFIX_BYTES, Packed, Seeds, with_prefix},
    joints::{Joint, WIDEST_GAP},
    letters::{Letters, Script, Word, calling_code_length, without_zeros},
    shelf::{Run, Shelf},
};
use pii_text::Category;
use std::ops::Range;

/// No national number is shorter.
const MIN_PHONE_DIGITS: usize = 8;
/// How many words are sifted at once.
const BATCH: usize = 256;

pub struct Scan<'t, 'a> {
    pub text: &'t str,
    /// Where `text` lies in the whole.
    pub offset: usize,
    pub letters: &'t Letters,
    pub shelf: &'a Shelf,
    pub seeds: Seeds,
    pub hits: &'t mut Vec<Hit<'a>>,
    /// Where the last piece of a secret ends in the folded text. Its other words would only find its rest again.
    pub piece_end: usize,
}

impl<'a> Scan<'_, 'a> {
    /// Tries the words that start in `spans`, which are in order.
    pub fn run(&mut self, spans: impl Iterator<Item = Range<usize>>) {
        let (words, mut batch, mut end) = (&self.letters.words, [0; BATCH], 0);
        let first_from = |index: usize, at: usize| match words.last() {
            Some(last) if last.start >= at => index + words[index..].iter().take_while(|word| word.start < at).count(),
            _ => words.len(),
        };
        for span in spans {
            let mut first = first_from(end, span.start);
            end = first_from(first, span.end);
            while first < end {
                let count = self.sift(first..end.min(first + BATCH), &mut batch);
                batch[..count].iter().for_each(|&index| self.try_word(index));
                first += BATCH;
            }
        }
    }

    /// Puts those of the words that may start something into `batch`, and returns their number. Few in code do, so
    /// the test has no branch to mispredict.
    #[inline(never)]
    fn sift(&self, indexes: Range<usize>, batch: &mut [usize; BATCH]) -> usize {
        let (Letters { folded, words }, leads, seeds) = (self.letters, &self.shelf.leads, self.seeds);
        let (bytes, folded, has_dates) = (self.text.as_bytes(), &folded[..], self.shelf.has(Category::Date));
        let mut count = 0;
        for (index, pair) in indexes.clone().zip(words[indexes.start..].windows(2)) {
            let (word, next) = (&pair[0], &pair[1]);
            let may_start = (word.script == Script::Digits)
                | leads.lets_in(seeds, folded, word.from)
                | (next.script == Script::Digits) & has_dates
                | (bytes.get(word.start.wrapping_sub(1)) == Some(&b'-'));
            batch[count % BATCH] = index;
            count += usize::from(may_start);
        }
        if indexes.end == words.len() {
            batch[count] = words.len() - 1;
            count += 1;
        }
        count
    }

    #[inline(always)]
    fn try_word(&mut self, index: usize) {
        let Letters { folded, words } = self.letters;
        let word = &words[index];
        match word.script {
            Script::Digits => self.try_number(index),
            Script::Alphabet => {
                self.try_start(index, word.from, word.start);
                // `mysql -pSECRET`
                if folded[word.from..word.to].starts_with(b"p")
                    && word.to - word.from > 1
                    && self.text[..word.start].ends_with(" -")
                {
                    self.try_start(index, word.from + 1, word.start + 1);
                }
            }
            // Korean has spaces, and nothing is glued to the front of a value.
            Script::Syllable if self.continues_hangul(word) => return,
            Script::Syllable => self.try_start(index, word.from, word.start),
        }
        if self.shelf.has(Category::Date) && dates::may_start(words, index) {
            self.try_date(index);
        }
    }

    #[inline(always)]
    fn continues_hangul(&self, word: &Word) -> bool {
        let is_hangul = |at: usize| matches!(self.text.as_bytes().get(at), Some(0xea..=0xed));
        is_hangul(word.start) && is_hangul(word.start.wrapping_sub(3))
    }

    fn try_number(&mut self, index: usize) {
        let word = &self.letters.words[index];
        let digits = without_zeros(self.letters.of(word));
        let from = word.to - digits.len();
        if !digits.is_empty() {
            self.try_start(index, from, word.start);
        }
        if digits.len() > MIN_PHONE_DIGITS + 1 && self.shelf.has(Category::Phone) {
            let national = without_zeros(&digits[calling_code_length(digits)..]);
            self.look_up(self.seeds.value(national), word.start..word.end, Form::Whole, Some(Category::Phone));
        }
        // The zeros of a secret count.
        if from > word.from && self.shelf.gate.lets_in(self.seeds.prefix(&self.letters.folded, word.from, PREFIX_BYTES))
        {
            self.try_piece(word.from);
        }
    }

    /// A short value is its own prefix, so each length up to that of a prefix is tried.
    #[inline(always)]
    fn try_start(&mut self, first: usize, from: usize, start: usize) {
        let Letters { folded, words } = self.letters;
        let (Shelf { leads, gate, .. }, mut end) = (self.shelf, words[first].start);
        // A large gate misses the cache, so it is asked last.
        for word in &words[first..] {
            // Only the pieces of a secret go on beyond a wide gap.
            if word.start - std::mem::replace(&mut end, word.end) > WIDEST_GAP && !self.shelf.has(Category::Secret) {
                break;
            }
            let length = word.to - from;
            if leads.has_length(folded[from], length) {
                let prefix = self.seeds.prefix(folded, from, length);
                if gate.lets_in(prefix) {
                    self.try_prefix(prefix, first, from, start);
                }
            }
            if length >= PREFIX_BYTES {
                break;
            }
        }
    }

    #[inline(never)]
    fn try_prefix(&mut self, prefix: u32, first: usize, from: usize, start: usize) {
        let Letters { folded, words } = self.letters;
        let widest = if self.shelf.has(Category::Secret) { Joint::Signs } else { Joint::Divider };
        for run in &self.shelf.runs {
            let alike = with_prefix(run.entries(), prefix);
            let (Some(shortest), Some(longest)) = (alike.first(), alike.last()) else { continue };
            let lengths = Entry::of(shortest).length()..=Entry::of(longest).length();
            if *lengths.start() == 0 {
                self.try_piece(from);
            }
            let (mut joint, mut is_number) = (Joint::Slight, true);
            for (index, word) in words.iter().enumerate().skip(first) {
                let length = word.to - from;
                is_number &= word.script == Script::Digits;
                if index > first {
                    joint = joint.max(Joint::between(self.text, &words[index - 1], word, is_number));
                }
                if joint > widest || length > *lengths.end() {
                    break;
                }
                if lengths.contains(&length) {
                    let entries = self.seeds.value(&folded[from..word.to]).among(alike);
                    if entries.iter().take(16).any(|entry| self.allows(Entry::of(entry), joint)) {
                        self.report(start..word.end, Form::Whole, entries, run);
                        continue;
                    }
                }
                if length >= PREFIX_BYTES && joint < Joint::Divider && length < *lengths.end() && self.is_cut(word) {
                    self.report(start..word.end, Form::Cut, alike, run);
                }
            }
        }
    }

    fn allows(&self, entry: Entry, joint: Joint) -> bool {
        let is_secret = || self.shelf.columns[entry.column()].category == Category::Secret;
        joint < Joint::Divider || (entry.shape().has_divider && (joint == Joint::Divider || is_secret()))
    }

    fn is_cut(&self, word: &Word) -> bool {
        let rest = &self.text[word.end..];
        let rest = rest
            .strip_prefix([',', '@', '-', '.'])
            .filter(|rest| !rest.starts_with("..") || rest.starts_with("..."))
            .unwrap_or(rest);
        ["...", "…"].iter().any(|dots| rest.strip_prefix(' ').unwrap_or(rest).starts_with(dots))
    }

    #[inline(never)]
    fn try_date(&mut self, first: usize) {
        let Some(spelling) = dates::read(self.text, self.letters, first) else { return };
        let span = self.letters.words[first].start..self.letters.words[spelling.last].end;
        for (date, _) in spelling.readings() {
            self.look_up(self.seeds.date(date), span.clone(), Form::Date { is_doubtful: spelling.is_doubtful }, None);
        }
    }

    /// `origin` is an offset into the folded text.
    #[inline(never)]
    fn try_piece(&mut self, origin: usize) -> Option<()> {
        (origin >= self.piece_end).then_some(())?;
        let Letters { folded, words } = self.letters;
        let entries_at = |run: &'a Run, from: usize| {
            let piece = folded.get(from..from + PREFIX_BYTES)?;
            Some(self.seeds.piece(piece).among(run.entries())).filter(|entries| !entries.is_empty())
        };
        let (run, entries) = self.shelf.runs.iter().find_map(|run| Some((run, entries_at(run, origin)?)))?;
        let from = (0..origin).rev().take_while(|&from| entries_at(run, from).is_some()).last().unwrap_or(origin);
        let to = (origin..).take_while(|&from| entries_at(run, from).is_some()).last()? + PREFIX_BYTES;

        // A line break or a cell's end may lie between its words, and stays.
        let covered =
            &words[words.partition_point(|word| word.to <= from)..words.partition_point(|word| word.from < to)];
        let parts: Vec<_> =
            covered.chunk_by(|before, after| Joint::between(self.text, before, after, false) <= Joint::Other).collect();
        for part in parts {
            let (first, last) = (part[0], part[part.len() - 1]);
            let span =
                first.start + from.saturating_sub(first.from)..last.end.saturating_sub(last.to.saturating_sub(to));
            // One more letter may match by chance.
            if span.len() > 2 && self.text.get(span.clone()).is_some() {
                self.report(span, Form::Piece, entries, run);
            }
        }
        self.piece_end = to;
        Some(())
    }

    fn look_up(&mut self, hashes: Hashes, span: Range<usize>, form: Form, only: Option<Category>) {
        for run in self.shelf.runs.iter().filter(|_| self.shelf.gate.lets_in(hashes.prefix())) {
            let entries = hashes.among(run.entries());
            let category = |entry: &Packed| self.shelf.columns[Entry::of(entry).column()].category;
            if entries.first().is_some_and(|entry| only.is_none_or(|only| category(entry) == only)) {
                self.report(span.clone(), form, entries, run);
            }
        }
    }

    fn report(&mut self, span: Range<usize>, form: Form, entries: &'a [Packed], run: &'a Run) {
        let mut hit =
            Hit { span: self.offset + span.start..self.offset + span.end, form, entries, run, shelf: self.shelf };
        // The hashes leave out leading zeros. Those of `0A4471` are a word of their own, and still the value's.
        if matches!(form, Form::Whole | Form::Cut) && hit.category() != Category::Person {
            let before = self.text[..span.start].trim_end_matches('0');
            if !before.ends_with(|last: char| last.is_ascii_alphanumeric() || last == '\\') {
                hit.span.start = self.offset + before.len();
            }
        }
        self.hits.push(hit);
    }
}
