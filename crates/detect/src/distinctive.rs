//! Which values are rare enough to mask wherever they appear. One false finding must not poison a project.

use pii_names as names;
use pii_names::Models;
use pii_records::{
    peek::{has_digit, is_cjk},
    word_set,
};
use pii_text::{Category, Result};
use pii_vendors::randomness::words;

word_set! {
    /// Default and sample passwords, and what they are made of, without trailing digits.
    STOCK_WORDS = "abc abcd abcdef abcdefg admin administrator api app asdf change changeit changeme database db default
        demo dev development docker dummy elastic example fake foobar grafana guest iloveyou jwt key keycloak letmein
        local localhost mariadb me minio minioadmin mongo mongodb my mypassword mysecret mysecretpassword mysql neo
        oracle pass passwd password postgres postgresql pwd qwerty rabbitmq redis root sample secret sqlite super
        supersecret test testing token user vagrant welcome wordpress"
}

pub fn is_distinctive(value: &str, category: Category, models: &Models) -> Result<bool> {
    let length = value.chars().count();
    if category == Category::Date || is_date(value) {
        return Ok(false);
    }
    if value.chars().all(is_cjk) {
        return Ok(length >= 3 && (length > 4 || !names::is_ordinary_word(value, models)?));
    }
    if !value.contains(char::is_alphabetic) {
        return Ok(is_rare_number(value, category));
    }
    let least = if category == Category::Person { 4 } else { 6 };
    if length < least || is_stock(value) {
        return Ok(false);
    }
    // Only a single word can be in the dictionary.
    Ok(length > 24 || !value.chars().all(char::is_alphabetic) || !names::is_ordinary_word(value, models)?)
}

fn is_stock(value: &str) -> bool {
    let stem = value.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let has_plain_ending = "1234567890".starts_with(&value[stem.len()..]);
    let is_words = !has_digit(stem) && stem.bytes().all(|byte| byte.is_ascii_alphabetic() || b" -_".contains(&byte));
    has_plain_ending && is_words && words(stem).all(|word| STOCK_WORDS.contains(word))
}

fn is_rare_number(value: &str, category: Category) -> bool {
    let digits = || value.chars().filter(|letter| letter.is_numeric());
    let is_bare = value.bytes().all(|byte| byte.is_ascii_digit());
    let first = digits().next();
    let is_pattern = digits().all(|digit| Some(digit) == first) || (is_bare && "01234567890123456789".contains(value));
    let least = match (is_bare, category) {
        (true, Category::Secret) => 8,
        (true, _) => 9,
        (false, _) => 7,
    };
    digits().count() >= least && !is_pattern
}

fn is_date(value: &str) -> bool {
    let lengths = || value.split(['-', '/', '.']).map(str::len);
    let is_numeric = value.bytes().all(|byte| byte.is_ascii_digit() || b"-/.".contains(&byte));
    is_numeric && lengths().count() == 3 && lengths().filter(|&length| length <= 2).count() >= 2 && value.len() <= 10
}
