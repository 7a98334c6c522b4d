//! Which hits to believe. A rare value stands for itself; a common one needs others of its record or column nearby.

use super::{
    hit::{Form, Hit},
    setting::{Line, is_apart, is_cell, is_deep, is_half_of_cell, is_in_calendar, is_word_of_code, line_of},
};
use crate::builder::is_pattern;
use pii_detect::Detector;
use pii_text::{Category, Result, spans::is_in_identifier};
use std::cmp::Reverse;

/// How far a witness may stand, in bytes and in hits.
pub const NEAR_BYTES: usize = 400;
const NEAR_HITS: usize = 24;
/// Fewer digits are met by chance.
const RARE_DIGITS: usize = 8;
/// How likely a row of numbers may be to match a column by chance.
const CHANCE: f64 = 1e-7;
const PASSWORD_SIGNS: [char; 8] = ['!', '@', '#', '$', '%', '^', '&', '+'];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// As any word or number stands in prose or code.
    Incidental,
    /// As a value would: with a capital, or as a cell.
    Plausible,
    /// A name that is no word, where it is as likely an author's or that of a method.
    Notable,
    /// Others have vouched for it.
    Confirmed,
    Rare,
}

struct Weighed<'a> {
    hit: Hit<'a>,
    standing: Standing,
}

pub fn believed<'a>(text: &str, mut hits: Vec<Hit<'a>>, detector: &Detector) -> Result<Vec<Hit<'a>>> {
    hits.sort_by_key(|hit| (hit.span.start, Reverse(hit.span.end)));
    let mut all: Vec<Weighed> = Vec::with_capacity(hits.len());
    let mut covered = 0..0;
    for hit in hits {
        // A name inside a street's name is no witness.
        if hit.span.end <= covered.end && hit.span != covered {
            continue;
        }
        let standing = standing(text, &hit, detector)?;
        if standing == Standing::Rare {
            covered = hit.span.clone();
        }
        all.push(Weighed { hit, standing });
    }
    let count = all.len();
    let mut best = all.iter().map(|one| one.standing).max().unwrap_or(Standing::Incidental);
    let mut confirm = |index: usize| {
        let is_confirmed = Witnesses { text, all: &all, index }.vouch(best);
        if is_confirmed {
            (all[index].standing, best) = (Standing::Confirmed, best.max(Standing::Confirmed));
        }
        is_confirmed
    };
    // Both ways, so that one that is confirmed can vouch for the next.
    if (0..count).fold(false, |is_any, index| confirm(index) | is_any) {
        (0..count).rev().for_each(|index| _ = confirm(index));
    }
    Ok(all.into_iter().filter(|one| one.standing >= Standing::Confirmed).map(|one| one.hit).collect())
}

fn standing(text: &str, hit: &Hit, detector: &Detector) -> Result<Standing> {
    let (span, category) = (&hit.span, hit.category());
    let value = &text[span.clone()];
    let plausible_if = |is_so: bool| if is_so { Standing::Plausible } else { Standing::Incidental };
    let is_in_number = || {
        let joins = |side: &mut dyn Iterator<Item = u8>| {
            side.next() == Some(b'.') && side.next().is_some_and(|byte| byte.is_ascii_digit())
        };
        joins(&mut text[..span.start].bytes().rev())
            || (joins(&mut text[span.end..].bytes()) && !text[span.end..].starts_with(".0"))
    };
    let is_rare = match hit.form {
        Form::Piece => true,
        Form::Cut => return Ok(Standing::Plausible),
        Form::Date { is_doubtful } => {
            return Ok(plausible_if(!is_in_number() && (!is_doubtful || is_cell(text, span))));
        }
        Form::Whole if !value.contains(char::is_alphabetic) => {
            let is_padding = |digit: &u8| *digit == b'0' && category != Category::Secret;
            let digits: Vec<u8> = value.bytes().filter(u8::is_ascii_digit).skip_while(is_padding).collect();
            if digits.len() < RARE_DIGITS || is_pattern(&digits) || is_in_number() {
                return Ok(plausible_if(!is_in_identifier(text, span)));
            }
            true
        }
        Form::Whole if value.contains('@') && category != Category::Person => true,
        Form::Whole if category == Category::Secret => {
            // The signs at its edges count, unless they are those that any word may stand between.
            let signed = Some(&text[hit.extent(text)]).filter(|signed| signed.contains(PASSWORD_SIGNS));
            detector.is_distinctive(signed.unwrap_or(value), category)?
        }
        Form::Whole if value.contains(|letter: char| letter.is_ascii_digit()) => {
            // Words that only happen to have a mailbox's letters, as in `mark 12`, are not one.
            (category != Category::Email || !value.contains(' ')) && detector.is_distinctive(value, category)?
        }
        Form::Whole if value.starts_with(|letter: char| letter >= '\u{3040}') => {
            let starts_word = !text[..span.start].ends_with(|letter: char| ('\u{ac00}'..='\u{d7a3}').contains(&letter));
            let is_whole = value.chars().all(char::is_alphabetic) || value.chars().count() > 6;
            if !(starts_word && is_whole && detector.is_distinctive(value, category)?) {
                return Ok(plausible_if(if value.chars().count() == 1 {
                    is_cell(text, span)
                } else {
                    is_apart(text, span)
                }));
            }
            true
        }
        Form::Whole => return words_standing(text, hit, detector),
    };
    Ok(if is_rare { Standing::Rare } else { plausible_if(is_cell(text, span)) })
}

/// Code is full of words that are also somebody's name.
fn words_standing(text: &str, hit: &Hit, detector: &Detector) -> Result<Standing> {
    /// No word without a capital is rare if it is shorter.
    const RARE_LETTERS: usize = 7;
    let value = &text[hit.span.clone()];
    let is_cell = is_cell(text, &hit.span);
    if value.len() < RARE_LETTERS && value.starts_with(|first: char| first.is_ascii_lowercase()) && !is_cell {
        return Ok(Standing::Incidental);
    }
    let words = || value.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let is_module = !value.contains(char::is_uppercase)
        && (text[..hit.span.start].ends_with("::") || text[hit.span.end..].starts_with("::"));
    let is_glued = is_module || is_in_identifier(text, &hit.span);
    let has_capitals = words().all(|word| word.starts_with(char::is_uppercase));
    // The mailbox `athompson` has the letters of "a Thompson". The surname is weighed apart.
    let is_spaced_mailbox = hit.category() == Category::Email && value.contains(char::is_whitespace);
    // And `P: Into` has those of Pinto.
    let is_chance = (is_spaced_mailbox && !has_capitals) || value.contains([':', '<', '=']);
    if is_chance && words().any(|word| word.len() == 1) {
        return Ok(Standing::Incidental);
    }
    let is_shouted = !value.contains(char::is_lowercase);
    let letters: usize = words().map(|word| word.chars().count()).sum();
    let least = match (words().count() > 1, has_capitals && !is_shouted, is_cell) {
        _ if is_glued => 10,
        (true, ..) | (_, false, true) => RARE_LETTERS,
        (_, true, true) => 4,
        (_, true, false) => 5,
        (_, false, false) => 8,
    };
    let mut is_rare = has_capitals && value.contains(' ') && !is_glued && letters >= 5;
    for word in words().filter(|_| letters >= least) {
        is_rare = is_rare || detector.is_distinctive(word, Category::Person)?;
    }
    let is_one_word = is_spaced_mailbox || !value.contains([' ', '.', '_']);
    let is_ambiguous = || line_of(text, &hit.span) != Line::Other || is_half_of_cell(text, &hit.span);
    let is_plausible = is_rare || (!is_glued && (has_capitals || is_cell));
    Ok(match () {
        () if !is_plausible || is_in_calendar(text, &hit.span) => Standing::Incidental,
        () if is_rare && is_one_word && is_ambiguous() => Standing::Notable,
        () if is_rare => Standing::Rare,
        () => Standing::Plausible,
    })
}

/// The hits around one that is in doubt.
struct Witnesses<'w, 'a> {
    text: &'w str,
    all: &'w [Weighed<'a>],
    index: usize,
}

impl<'a> Witnesses<'_, 'a> {
    /// `best` is the highest standing in the text. With many customers, half the words of any code are names, so the
    /// standings alone rule out what they can.
    fn vouch(&self, best: Standing) -> bool {
        let needed = match self.own().standing {
            Standing::Incidental => Standing::Confirmed,
            Standing::Plausible | Standing::Notable => Standing::Plausible,
            Standing::Confirmed | Standing::Rare => return false,
        };
        best >= needed
            && self.near(needed).next().is_some()
            && (self.near(needed).any(|other| self.is_of_record(other))
                || (self.own().standing >= Standing::Plausible && self.is_in_column()))
    }

    fn own(&self) -> &Weighed<'a> {
        &self.all[self.index]
    }

    fn between(&self, left: &Hit, right: &Hit) -> Option<&str> {
        self.text.get(left.span.end..right.span.start).or_else(|| self.text.get(right.span.end..left.span.start))
    }

    /// Those of the `least` standing, from the nearest outwards, before it or after it.
    fn side(&self, is_after: bool, least: Standing) -> impl Iterator<Item = &Weighed<'a>> {
        let at =
            move |step: usize| self.all.get(if is_after { self.index + step } else { self.index.checked_sub(step)? });
        let own = &self.own().hit.span;
        let gap = |other: &Weighed| {
            other.hit.span.start.checked_sub(own.end).or_else(|| own.start.checked_sub(other.hit.span.end))
        };
        let others = (1..=NEAR_HITS).map_while(at).take_while(move |other| gap(other) <= Some(NEAR_BYTES));
        others.filter(move |other| other.standing >= least && gap(other).is_some())
    }

    fn near(&self, least: Standing) -> impl Iterator<Item = &Weighed<'a>> {
        self.side(false, least).chain(self.side(true, least))
    }

    fn is_same(&self, left: &Hit, right: &Hit) -> bool {
        self.text[left.span.clone()].eq_ignore_ascii_case(&self.text[right.span.clone()])
    }

    fn is_of_record(&self, other: &Weighed) -> bool {
        let Weighed { hit, standing } = self.own();
        let gap = self.between(hit, &other.hit).unwrap_or_default();
        let is_date = |hit: &Hit| matches!(hit.form, Form::Date { .. });
        let is_number =
            |hit: &Hit| hit.form == Form::Whole && !self.text[hit.span.clone()].contains(char::is_alphabetic);
        let is_telling = match (Standing::Plausible.min(*standing), other.standing) {
            (Standing::Plausible, Standing::Rare) => true,
            // In a long table, any two common values are somebody's.
            _ if is_number(hit) && other.standing < Standing::Confirmed => false,
            (Standing::Plausible, Standing::Plausible | Standing::Notable | Standing::Confirmed) => {
                is_date(hit) != is_date(&other.hit)
                    || (gap.len() < 40 && !gap.contains(char::is_alphanumeric) && self.is_printed(hit, &other.hit))
            }
            (Standing::Incidental, Standing::Rare | Standing::Confirmed) => !gap.contains('\n') && gap.len() < 80,
            _ => false,
        };
        is_telling && !self.is_same(hit, &other.hit) && hit.shares_record(&other.hit)
    }

    /// Whether two words stand as a name or as cells would.
    fn is_printed(&self, left: &Hit, right: &Hit) -> bool {
        matches!(self.between(left, right), Some(" " | ", "))
            || (is_cell(self.text, &left.span) && is_cell(self.text, &right.span))
    }

    /// Its column's other values that follow one another from it on, for as long as what lies between them `joins`.
    fn fellows(&self, joins: fn(&str) -> bool) -> impl Iterator<Item = &Weighed<'a>> {
        let hit = &self.own().hit;
        let is_fellow = move |other: &&Weighed| hit.shares_column(&other.hit);
        let chain = move |is_after| {
            self.side(is_after, Standing::Plausible).filter(is_fellow).scan(hit, move |last, other| {
                let gap = self.between(std::mem::replace(last, &other.hit), &other.hit);
                gap.is_none_or(joins).then_some(gap.map(|_| other))
            })
        };
        chain(false).chain(chain(true)).flatten().filter(move |other| !self.is_same(hit, &other.hit))
    }

    fn is_in_column(&self) -> bool {
        let hit = &self.own().hit;
        let is_written = || match (line_of(self.text, &hit.span), hit.form) {
            (Line::Comment, _) => true,
            (Line::Written, Form::Whole) => is_word_of_code(self.text, &hit.span),
            (Line::Written, Form::Date { .. }) => is_deep(self.text, &hit.span),
            _ => false,
        };
        self.has_enough_fellows() && !is_written()
    }

    fn has_enough_fellows(&self) -> bool {
        /// No longer than a few values.
        const SHORT_TEXT: usize = 300;
        let Weighed { hit, standing } = self.own();
        let value = &self.text[hit.span.clone()];
        let listed = || self.fellows(|gap| !gap.contains(char::is_alphabetic));
        // In any long list of words or dates, some are a customer's. A print has one in each row.
        let count = |least: Standing| self.fellows(is_next_row).filter(|other| other.standing >= least).count();
        match hit.form {
            Form::Date { is_doubtful: false } => {
                let is_sparse = hit.kind().count < 1000;
                let least = if is_sparse || self.text.len() < SHORT_TEXT { 2 } else { 5 };
                count(Standing::Plausible) >= least || (is_sparse && listed().count() > 0)
            }
            Form::Date { is_doubtful: true } => listed().count() >= 3 && count(Standing::Plausible) >= 5,
            Form::Cut => count(Standing::Plausible) >= 1,
            _ if !value.contains(char::is_alphabetic) => {
                let digits = value.bytes().filter(u8::is_ascii_digit).count();
                let (density, others) =
                    (hit.kind().count as f64 / 10_f64.powi(digits as i32), count(Standing::Plausible));
                count(Standing::Confirmed) >= 2 || (others > 0 && density.powi(others as i32 + 1) < CHANCE)
            }
            _ => {
                let is_notable =
                    |other: &Weighed| other.standing == Standing::Notable && is_cell(self.text, &other.hit.span);
                let least = if value.starts_with(char::is_lowercase) || !is_cell(self.text, &hit.span) { 4 } else { 2 };
                (*standing == Standing::Notable && (listed().any(is_notable) || count(Standing::Notable) >= 3))
                    || listed().any(|other| other.standing >= Standing::Confirmed)
                    || count(Standing::Confirmed) >= 2
                    || listed().count() >= least
            }
        }
    }
}

/// Whether two values with this between them can be of neighbouring rows. Rules and tags may part those.
fn is_next_row(gap: &str) -> bool {
    const MAX_WORDS: usize = 4;
    let Some((lines, _)) = gap.rsplit_once('\n') else {
        let words = gap.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
        return gap.contains(['(', '[', '{', '<']) || words.count() <= MAX_WORDS;
    };
    let is_row = |line: &str| line.contains(char::is_alphanumeric) && !line.trim_start().starts_with(['<', '"']);
    !lines.lines().skip(1).any(is_row)
}
