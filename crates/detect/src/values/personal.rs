//! The shapes that personal data has once a key has said what it is.

use super::email;
use pii_locales::{
    Words, addresses, dates,
    names::{self, ENDINGS, PARTICLES, TITLES},
    secrets,
};
use pii_records::{
    fields::Field,
    peek::{after, before, before_unopened, ends_with, has_digit, is_cjk, is_han, is_hangul, is_kana, span_of},
};
use pii_text::Category;
use std::ops::Range;

/// The part of `value` that is the datum. `is_whole` tells that quotes or a cell's edges enclose `value`;
/// otherwise it runs on into other text.
pub fn datum(field: Field, value: &str, is_whole: bool) -> Option<(&str, Category)> {
    let (datum, category) = match field {
        Field::Person | Field::Name | Field::Role => (name(value, is_whole, field == Field::Person)?, Category::Person),
        Field::Phone => {
            (phone(value).or_else(|| (is_whole && is_oddly_grouped(value)).then_some(value))?, Category::Phone)
        }
        Field::Email => {
            let address = if is_whole { value } else { leading(value, |letter| !" ,;&)]}\"'".contains(letter)) };
            (Some(address).filter(|address| email::is_one_address(address))?, Category::Email)
        }
        Field::BirthDate => {
            let value = without_date_type(value);
            (since_epoch(value).or_else(|| date(value))?, Category::Date)
        }
        Field::Street | Field::Address => (address(value, is_whole, field == Field::Street)?, Category::Address),
        Field::Number(Category::Plate) if is_whole && value.len() <= 16 && digits(value) >= 2 => {
            (value, Category::Plate)
        }
        Field::Number(category) => (number(value, if category == Category::Plate { 3 } else { 6 })?, category),
        Field::Account => (number(value, 10).filter(|number| !has_letters(number))?, Category::Account),
        Field::Card => {
            (number(value, 12).filter(|number| !has_letters(number) && digits(number) <= 19)?, Category::Card)
        }
        Field::Place(category) => (place(value, is_whole)?, category),
        _ => return None,
    };
    Some((datum, category))
}

/// The category of a whole value that [`datum`] would take in part or not at all, if its record is a person's.
pub fn odd_in_record(field: Field, value: &str) -> Option<Category> {
    let is_titled = || value.split(' ').filter(|word| word.starts_with(char::is_uppercase)).count() >= 2;
    let is_code = || value.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'-');
    match field {
        Field::Name => (is_compound_name(value) && !is_no_name(value)).then_some(Category::Person),
        // A house may have a name and no number.
        Field::Address => address(value, true, true).filter(|_| is_titled()).map(|_| Category::Address),
        Field::Number(category) => (digits(value) >= 4 && value.len() <= 42 && is_code()).then_some(category),
        _ => None,
    }
}

/// Whether `word` says that there is no value, or is a word of a type or a form.
pub fn is_no_name(word: &str) -> bool {
    names::NONE.contains(word) || names::MISSING.contains(word)
}

/// `Guest` or `Field`, written as a name is.
fn is_name_despite_form(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z', .., b'a'..=b'z']) && names::DESPITE_FORM.contains(word)
}

fn digits(value: &str) -> usize {
    value.bytes().filter(u8::is_ascii_digit).count()
}

fn has_letters(value: &str) -> bool {
    value.bytes().any(|byte| byte.is_ascii_alphabetic())
}

fn leading(value: &str, wanted: impl Fn(char) -> bool) -> &str {
    &value[..value.find(|letter| !wanted(letter)).unwrap_or(value.len())]
}

fn name(value: &str, is_whole: bool, is_certain: bool) -> Option<&str> {
    let name = match value.chars().next()? {
        _ if is_whole && is_certain && (is_compound_name(value) || is_numbered_name(value)) => value,
        _ if is_whole && is_certain && is_name_despite_form(value) => return Some(value),
        first if is_kana(first) || (is_han(first) && value.chars().take(12).any(is_kana) && is_whole) => {
            japanese_name(value, is_whole)?
        }
        first if is_cjk(first) => cjk_name(value, is_whole)?,
        first if first.is_uppercase() || (first.is_alphabetic() && (is_certain || is_whole)) => {
            spelled_name(value, is_whole, is_certain)?
        }
        _ => return None,
    };
    let is_label = name.split(' ').all(is_no_name) || Field::of(name) == Some(Field::Person);
    let is_message =
        name.split(' ').any(|word| ["name", "required"].iter().any(|known| known.eq_ignore_ascii_case(word)));
    (!is_label && !is_message).then_some(name)
}

/// Generated and hastily typed names have digits: `Ines728`.
fn is_numbered_name(value: &str) -> bool {
    let is_word = |word: &str| {
        let stem = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
        stem.len() >= 2
            && stem.chars().all(|letter| letter.is_alphabetic() || "'-.".contains(letter))
            && !is_no_name(stem)
            && (word != value || Field::of(stem).is_none())
    };
    has_digit(value) && value.len() <= 64 && value.split(' ').all(is_word)
}

fn japanese_name(value: &str, is_whole: bool) -> Option<&str> {
    let name = leading(value, |letter| is_kana(letter) || is_han(letter) || letter == '・' || letter == ' ').trim_end();
    // A sentence has particles of its own, and is longer.
    (name.chars().count() <= 12 && (!is_whole || name == value) && !secrets::INSTRUCTIONS.occurs_in(name))
        .then_some(name)
}

/// A name with a nickname, a second script or a second person: `Robert "Bob" Tull`, `林雅雯 (Yawen Lin)`.
fn is_compound_name(value: &str) -> bool {
    let is_mixed = value.contains(is_cjk) && has_letters(value);
    value.len() <= 64
        && value.starts_with(|letter: char| letter.is_uppercase() || is_cjk(letter))
        && (is_mixed || value.contains(['(', '"', '&', '/', '、']))
        && value.chars().all(|letter| letter.is_alphabetic() || " ()\"'&/,.-、".contains(letter))
        && !value.contains("()")
}

fn cjk_name(value: &str, is_whole: bool) -> Option<&str> {
    let is_part = |letter| is_cjk(letter) || matches!(letter, '·' | '‧' | '・' | '○' | '*');
    let mut name = leading(value, is_part);
    if is_whole
        && value.chars().count() <= 7
        && value.split(' ').count() == 2
        && value.chars().all(|letter| is_han(letter) || letter == ' ')
    {
        return Some(value);
    }
    // A space may follow the surname.
    if name.chars().count() == 1 && value[name.len()..].starts_with(' ') {
        let given = leading(&value[name.len() + 1..], is_part);
        if (1..=2).contains(&given.chars().count()) {
            name = &value[..name.len() + 1 + given.len()];
        }
    }
    let rest = value[name.len()..].trim_start();
    if is_whole && rest.starts_with(is_cjk) && rest.chars().count() > 3 {
        return None;
    }
    let mut endings = ENDINGS.iter().chain(TITLES.iter());
    let name = endings.find_map(|ending| name.strip_suffix(ending).filter(|name| name.len() > 3)).unwrap_or(name);
    let longest = match name.chars().all(is_cjk) {
        true if is_whole => 5,
        true => 3 + usize::from(rest.is_empty() || name.starts_with(is_han)),
        false => 12,
    };
    (usize::from(!is_whole) + 1..=longest).contains(&name.chars().count()).then_some(name)
}

fn spelled_name(value: &str, is_whole: bool, is_certain: bool) -> Option<&str> {
    let is_part = |letter: char| {
        (letter.is_alphabetic() && !is_cjk(letter)) || matches!(letter, '-' | '\'' | '’' | '.' | '\u{300}'..='\u{36f}')
    };
    let first_word = value.split(' ').find(|word| !PARTICLES.contains(word));
    let is_lower = first_word.is_none_or(|word| word.starts_with(char::is_lowercase));
    let (mut end, mut count) = (0, 0);
    for word in value.split(' ').filter(|word| !word.is_empty()).take(9) {
        let letters = leading(word, is_part);
        let rest = &word[letters.len()..];
        let is_capital = letters.starts_with(char::is_uppercase);
        let is_code = rest.starts_with(|letter: char| letter.is_ascii_digit() || "_:=([/@".contains(letter))
            || letters.trim_end_matches('.').split('.').rev().skip(1).any(|initial| initial.chars().count() > 4)
            || (!is_capital && letters.contains(char::is_uppercase) && !letters.contains(['\'', '’', '-']));
        let fits = is_capital || is_lower || (is_whole && is_certain) || PARTICLES.contains(letters);
        if !letters.starts_with(char::is_alphabetic) || is_code || !fits {
            break;
        }
        if !is_certain && names::THINGS.contains(letters.trim_end_matches('.')) {
            return None;
        }
        count += 1;
        if is_capital || is_lower || is_whole {
            end = span_of(value, letters).end;
        }
        let ends_sentence = !is_whole && letters.ends_with('.') && letters.len() > 4;
        if ends_sentence || !(rest.is_empty() || (is_whole && rest == ",")) {
            break;
        }
    }
    let (name, rest) = (&value[..end], value[end..].trim_start());
    let is_complete = rest.is_empty() || rest.starts_with(['<', '(']) || rest.starts_with(is_cjk);
    let ends_field = rest
        .split(' ')
        .next()
        .is_none_or(|next| next.is_empty() || next.find('=').is_some_and(|at| at > 0) && !next.starts_with(','));
    // Without a capital, only a sure key or two words tell a name from an identifier.
    let lower_fits = count <= 4 && (is_certain || count >= 2) && (is_whole || (ends_field && count <= 3));
    let is_name = name.chars().count() >= 2 && (is_complete || !is_whole) && (!is_lower || lower_fits);
    is_name.then(|| if is_whole { name } else { name.trim_end_matches(['.', '\'', '-']) })
}

fn phone(value: &str) -> Option<&str> {
    let is_part = |letter: char| letter.is_ascii_digit() || "+-(). ".contains(letter);
    let mut number = leading(value, is_part);
    // A slash may follow the area code, as in Germany. After a whole number it parts two.
    if let Some(rest) = value[number.len()..]
        .strip_prefix('/')
        .filter(|_| (2..=6).contains(&digits(number)) && number.contains(['0', '+']))
    {
        number = &value[..span_of(value, leading(rest, is_part)).end];
    }
    let number = number.split("  ").next()?.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let goes_on = value[number.len()..].starts_with(|letter: char| letter.is_ascii_alphabetic() && letter != 'x');
    ((7..=17).contains(&digits(number)) && !goes_on).then_some(number)
}

/// `415/555/0136` or `415_555_0136`.
fn is_oddly_grouped(number: &str) -> bool {
    let is_group = |group: &str| (2..=4).contains(&group.len()) && digits(group) == group.len();
    (9..=12).contains(&digits(number)) && number.split(['/', '_', ',']).all(is_group)
}

/// Programs print a date inside its type: `datetime.date(1988, 3, 14)`, `ISODate("1988-03-14")`, `~D[1988-03-14]`.
fn without_date_type(value: &str) -> &str {
    if let Some(inside) = ["/Date(", "~D["].iter().find_map(|opening| value.strip_prefix(opening)) {
        return inside;
    }
    let name = leading(value, |letter| letter.is_ascii_alphabetic() || letter == '.');
    let is_type = ["date", "datetime", "timestamp"].iter().any(|word| ends_with(name.as_bytes(), word));
    value[name.len()..]
        .strip_prefix('(')
        .filter(|_| is_type)
        .map_or(value, |inside| inside.trim_start_matches(['"', '\'']))
}

/// Data frames and document stores write a date as the seconds or milliseconds since 1970.
fn since_epoch(value: &str) -> Option<&str> {
    let sign = usize::from(value.starts_with('-'));
    let length = leading(&value[sign..], |letter| letter.is_ascii_digit()).len();
    (9 - sign..=13).contains(&length).then(|| &value[..sign + length])
}

fn is_date_unit(letter: char) -> bool {
    let is_in_era = || dates::ERAS.iter().any(|era| era.contains(letter));
    !letter.is_ascii()
        && ([dates::YEAR, dates::MONTH, dates::DAY].iter().any(|unit| unit.has_letter(letter)) || is_in_era())
}

fn date(value: &str) -> Option<&str> {
    let (mut at, mut end) = (0, 0);
    while at < value.len().min(40) && digits(&value[..end]) < 8 {
        let rest = &value[at..];
        let word = leading(rest, |letter| letter.is_ascii_alphabetic());
        let number = leading(rest, |letter| letter.is_ascii_digit());
        let mark = rest.chars().next().filter(|&letter| "-/., ".contains(letter) || is_date_unit(letter));
        at += match mark {
            Some(mark) => mark.len_utf8(),
            None if !number.is_empty() => number.len(),
            None if dates::WORDS.contains(word) => word.len(),
            None => break,
        };
        if !number.is_empty() || mark.is_some_and(|mark| dates::DAY.has_letter(mark)) {
            end = at;
        }
    }
    end += leading(&value[end..], |letter| dates::DAY.has_letter(letter)).len();
    let date = &value[..end];
    let is_number = date.bytes().all(|byte| byte.is_ascii_digit());
    // A spreadsheet's serial number of a day has five digits.
    let least = if is_number { 5 } else { 3 };
    ((least..=8).contains(&digits(date)) && date.contains(|letter| ('1'..='9').contains(&letter))).then_some(date)
}

fn number(value: &str, least_digits: usize) -> Option<&str> {
    let mut end = 0;
    for group in value.split(' ').take(9) {
        let part = leading(group, |letter| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '.' | '/'));
        let is_code = part.len() <= 4 && !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_uppercase());
        if has_digit(part) || (is_code && part.len() == 1) {
            end = span_of(value, part.trim_end_matches(['-', '.', '/'])).end;
        }
        if part.len() < group.len() || !(has_digit(part) || is_code) {
            break;
        }
    }
    let number = &value[..end];
    let lower_case = number.bytes().filter(u8::is_ascii_lowercase).count();
    (digits(number) >= least_digits && number.len() <= 42 && lower_case <= 3).then_some(number)
}

fn address(value: &str, is_whole: bool, is_certain: bool) -> Option<&str> {
    let address = if is_whole { value } else { before_next_field(value) };
    let is_code = address.contains(['{', '}', '=', '<', '$', '_', '@', '[', '*', '%', '`'])
        || ["://", "0x", "::", "()"].iter().any(|mark| address.contains(mark))
        || (address.starts_with(char::is_lowercase)
            && address.split(' ').next().is_some_and(|word| word.contains('(')));
    let letters = address.chars().filter(|letter| letter.is_alphabetic()).count();
    let has_place = |marks: Words| marks.occurs_in(address);
    let fits = if address.contains(is_hangul) {
        let is_part = |word: &&str| addresses::PARTS.strip_suffix(word.trim_end_matches(',')).is_some();
        address.split(' ').filter(is_part).count() + usize::from(has_digit(address)) >= 2
    } else if address.contains(is_han) {
        let signs = [has_place(addresses::STREETS), has_place(addresses::AREAS), has_digit(address)];
        signs.into_iter().filter(|&sign| sign).count() >= 2
    } else {
        let is_number =
            |word: &str| word.len() <= 8 && has_digit(word) && !word.contains([':', '(']) && !is_acronym(word);
        let has_number = address.split([' ', ',']).any(is_number);
        let is_titled = address.split(' ').any(|word| word.starts_with(char::is_uppercase) && word.len() > 2);
        let starts_well = address.starts_with(|letter: char| letter.is_ascii_digit() || letter.is_uppercase());
        let is_titled_throughout = address.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() <= 3;
        let is_label = Field::of(address).is_some_and(|field| {
            field != Field::Street && !(address.starts_with(char::is_numeric) || matches!(field, Field::Place(_)))
        }) || address.starts_with("Street");
        address.contains(' ')
            && letters >= 3
            && match is_certain {
                true => (has_number || (is_titled && is_whole)) && !is_label,
                false => has_number && starts_well && (is_titled || is_whole) && is_titled_throughout && !is_label,
            }
    };
    (fits && !is_code && address.len() <= 240).then_some(address)
}

/// `SOCKS5` or `IPv6`, where a house has `B12`.
fn is_acronym(word: &str) -> bool {
    leading(word, |letter| letter.is_ascii_alphabetic()).len() >= 3
        && word.bytes().take(2).all(|byte| byte.is_ascii_uppercase())
}

fn place(value: &str, is_whole: bool) -> Option<&str> {
    let place = if is_whole { value } else { before_next_field(value).split(',').next()? };
    let is_name = place.starts_with(|letter: char| letter.is_uppercase() || is_cjk(letter) || letter == '(');
    (is_name && place.len() <= 80 && !is_no_name(place) && Field::of(place).is_none()).then_some(place)
}

/// `value` up to the end of its sentence or the next label.
fn before_next_field(value: &str) -> &str {
    let value = leading(value, |letter| !"|;\t\"，。；<".contains(letter));
    // The bracket in `2) Kiln Yard` closes no record.
    let value = Some(before_unopened(value)).filter(|cut| !cut.is_ascii() || cut.contains(' ')).unwrap_or(value);
    let value = match value.find([':', '=']) {
        Some(mark) => {
            let before = value[..mark].trim_end();
            before
                .rsplit_once(',')
                .filter(|(_, label)| !has_digit(label))
                .or(before.rsplit_once(' '))
                .map_or("", |cut| cut.0)
        }
        None => value,
    };
    let value = value.trim_end_matches([' ', ',', '.', '/', '\'']);
    ENDINGS.strip_suffix(value).unwrap_or(value).trim_end()
}

/// Whether `date` is what `stat` calls a file's "Birth": it has fractions of a second, or follows the file's other times.
pub fn is_file_time(text: &str, date: &Range<usize>) -> bool {
    match after(text, date.end, 10).as_bytes() {
        [b' ', _, _, b':', _, _, b':', _, _, b'.'] => {
            before(text, date.start, 7).trim_end_matches([' ', ':']).ends_with("Birth")
        }
        [b' ', _, _, b':', ..] => before(text, date.start, 120).contains("Change: "),
        _ => false,
    }
}
