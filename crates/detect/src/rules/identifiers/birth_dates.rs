//! Dates beside a word for birth. Other dates are left alone.

use super::labels::{Label, Lexicon};
use crate::values::personal::is_file_time;
use pii_locales::dates;
use pii_records::peek::{after, before, byte_at, byte_before, contains, run_after, run_before};
use pii_text::{Category, Finding};
use std::ops::Range;

pub fn find(lexicon: &'static Lexicon, text: &str, digits: &Range<usize>) -> Option<Finding> {
    if digits.len() > 8 || byte_before(text, digits.start).is_ascii_alphabetic() {
        return None;
    }
    let mut span =
        in_figures(text, digits).or_else(|| with_units(text, digits)).or_else(|| with_month_name(text, digits))?;
    let lead = before(text, span.start, 16);
    if let Some(rest) = dates::ERAS.strip_suffix(lead.trim_end_matches(' ')) {
        span.start -= lead.len() - rest.len();
    }
    let rest = after(text, span.end, 24);
    if let Some(ending) = birth_ending(rest) {
        span.end += ending;
    } else {
        let labels = lexicon.around(text, span.clone());
        let is_place_first = || digits.len() < 6 && contains(before(text, span.start, 40), "born in ");
        if !(labels.direct() == Some(Label::Birth) || labels.trailing() == Some(Label::Birth) || is_place_first())
            || is_file_time(text, &span)
        {
            return None;
        }
    }
    Some(Finding::new(span, Category::Date, "birth_date"))
}

/// If `rest` says "born on that day", how much of it still belongs to the date.
fn birth_ending(rest: &str) -> Option<usize> {
    let words = rest.strip_prefix('.').unwrap_or(rest);
    let later = dates::BORN.strip_prefix(words)?;
    dates::NOT_BORN.strip_prefix(later).is_none().then_some(rest.len() - words.len())
}

/// `1988-03-14`, `14/3/88`, `1988. 3. 14`, the Minguo `77/03/14`, or the same without separators.
fn in_figures(text: &str, digits: &Range<usize>) -> Option<Range<usize>> {
    if digits.len() >= 6 {
        let value = |range: Range<usize>| text[range].parse::<u8>().unwrap_or(0);
        let is_day = |at: usize| {
            let (first, second) = (value(at..at + 2), value(at + 2..at + 4));
            (1..=12).contains(&first.min(second)) && first.max(second) <= 31
        };
        let continues = byte_at(text, digits.end) == b'-' || byte_at(text, digits.end).is_ascii_alphabetic();
        return (!continues && (is_day(digits.end - 4) || is_day(digits.start))).then(|| digits.clone());
    }
    let separator = byte_at(text, digits.end);
    if !b"-/. ".contains(&separator) {
        return None;
    }
    let part_after = |at: usize| {
        let start = at + 1 + usize::from(byte_at(text, at + 1) == b' ');
        let length = run_after(text, start, 5, u8::is_ascii_digit);
        (byte_at(text, at) == separator && length > 0).then_some(start..start + length)
    };
    let middle = part_after(digits.end).filter(|middle| middle.len() <= 2)?;
    let last = part_after(middle.end)?;
    let has_year = match (digits.len(), last.len()) {
        (4, 1..=2) | (1..=2, 4) => true,
        (2..=3, 1..=2) | (1, 2) => separator != b' ',
        _ => false,
    };
    has_year.then_some(digits.start..last.end)
}

/// `1988년 3월 14일` or `77年3月14日`, perhaps without the day or the year.
fn with_units(text: &str, digits: &Range<usize>) -> Option<Range<usize>> {
    let space = |at: usize| usize::from(byte_at(text, at) == b' ');
    if byte_at(text, digits.end + space(digits.end)).is_ascii() {
        return None;
    }
    let (mut end, mut parts) = (digits.start, 0);
    for units in [dates::YEAR, dates::MONTH, dates::DAY] {
        let start = end + space(end);
        let length = run_after(text, start, 4, u8::is_ascii_digit);
        let unit = start + length + space(start + length);
        if length > 0
            && let Some(rest) = units.strip_prefix(&text[unit..])
        {
            (end, parts) = (text.len() - rest.len(), parts + 1);
        }
    }
    (parts >= 2).then_some(digits.start..end)
}

/// `14 March 1988`, `14th of March, 1988`, `14-Mar-88` or `March 14, 1988`.
fn with_month_name(text: &str, day: &Range<usize>) -> Option<Range<usize>> {
    if day.len() > 2 {
        return None;
    }
    let skip_gap = |at: usize| at + run_after(text, at, 2, |byte| b" ,-/.".contains(byte));
    let year_at =
        |at: usize| Some(at + run_after(text, at, 5, u8::is_ascii_digit)).filter(|end| matches!(end - at, 2 | 4));
    let is_ordinal = matches!(text.get(day.end..day.end + 2), Some("st" | "nd" | "rd" | "th"));
    let day_end = day.end + if is_ordinal { 2 } else { 0 };
    let mut next = skip_gap(day_end);
    next += if text[next..].starts_with("of ") { 3 } else { 0 };
    let month_end = next + run_after(text, next, 10, u8::is_ascii_alphabetic);
    if is_month(&text[next..month_end]) {
        return Some(day.start..year_at(skip_gap(month_end)).unwrap_or(month_end));
    }
    let gap = day.start - run_before(text, day.start, 2, |byte| b" .-".contains(byte));
    let month = gap - run_before(text, gap, 10, u8::is_ascii_alphabetic);
    is_month(&text[month..gap]).then(|| month..year_at(next).unwrap_or(day_end))
}

/// Also its first three letters or more.
fn is_month(word: &str) -> bool {
    word.len() >= 3 && dates::MONTHS.has_start(word)
}
