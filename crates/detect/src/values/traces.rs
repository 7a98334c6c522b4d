//! What a system keeps about a person or about itself: logins, hashes, IP addresses, coordinates and hosts.

use super::{network, personal::is_no_name, reference::is_reference};
use pii_records::{
    fields::Field,
    peek::{has_digit, is_word},
};
use pii_text::Category;

/// Whether such a field is private only in a person's record.
pub fn needs_person(field: Field) -> bool {
    matches!(field, Field::Login | Field::Ip | Field::Coordinate)
}

/// The part of `value` that is the datum. Unless `is_whole`, the value runs on into other text.
pub fn datum(field: Field, value: &str, is_whole: bool) -> Option<(&str, Category)> {
    let word = if is_whole { value } else { value.split([' ', ',', ';', '&', '}', ')', '"', '，', '；']).next()? };
    match field {
        Field::Login => is_login(word).then_some((word, Category::Account)),
        Field::Hash => (word.len() >= 16
            && has_digit(word)
            && !word.contains([' ', '('])
            && (!is_reference(word) || word.starts_with("sha")))
        .then_some((word, Category::Secret)),
        Field::Ip => Some((network::leading_ip(word)?.0, Category::Ip)),
        Field::ClientIp => Some((network::leading_public_ip(word)?, Category::Ip)),
        Field::Coordinate => {
            word.split(',').all(|part| is_coordinate(part.trim())).then_some((word, Category::Address))
        }
        Field::Host => {
            let host = word.strip_prefix("tcp:").unwrap_or(word).split([':', '/', ',', '\\']).next()?;
            let is_name = host.bytes().all(|byte| is_word(byte) || b".-".contains(&byte));
            (is_name && network::is_private_host(host)).then_some((host, Category::Url))
        }
        _ => None,
    }
}

fn is_login(word: &str) -> bool {
    let is_part = |letter: char| letter.is_alphanumeric() || "._-".contains(letter);
    // A number is a row's id, and a key is a caption or a variable.
    word.len() <= 40
        && word.chars().all(is_part)
        && word.contains(char::is_alphabetic)
        && !is_no_name(word)
        && (has_digit(word) || Field::of(word).is_none())
}

/// With fewer decimals it is a town, not a house.
fn is_coordinate(figure: &str) -> bool {
    figure.split_once('.').is_some_and(|(_, decimals)| decimals.len() >= 3)
        && figure.parse::<f64>().is_ok_and(|degrees| degrees.abs() <= 180.0)
}
