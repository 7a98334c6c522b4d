//! What a key says about its value.

mod endings;
mod keys;
mod words;

use crate::peek::has_digit;
use keys::Reach;
use pii_text::Category;
use words::{Words, is_separator};

pub(crate) use endings::may_end_key;

/// What a key, a label or a column header says about its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// Any literal is a secret.
    Password,
    /// A secret unless it reads like words: lexers have tokens too.
    Token,
    /// A secret only if it looks random.
    Key,
    /// A short secret number.
    Pin,
    /// A scheme and a credential.
    Authorization,
    /// A list of cookies.
    Cookie,
    /// A block whose values are secrets.
    Secrets,
    /// A block of secrets in a Kubernetes `Secret`.
    Data,
    /// The second half of a name and value pair.
    Value,
    /// Ends like a known key, but is none.
    Other,
    /// A person's name, or a part of it.
    Person,
    /// The name of a person or of a thing.
    Name,
    /// `first` or `last`, inside a name.
    NamePart,
    /// Holds a person's name, id or record.
    Role,
    /// An email address.
    Email,
    /// Shows that a record is about a person.
    Trait,
    /// A phone number.
    Phone,
    /// A street address.
    Street,
    /// A street address, or one in memory or on a network.
    Address,
    /// A date of birth.
    BirthDate,
    /// An identifier, an account or a card.
    Number(Category),
    /// A member's id, which beside an insurer is the number of a policy.
    Member,
    /// A bank account or a login.
    Account,
    /// An organisation or a town.
    Place(Category),
    /// A product, a country or the like, whose name may read like a person's.
    Thing,
    /// A payment card, or one on a screen.
    Card,
    /// The name under which somebody signs in.
    Login,
    /// The hash or the salt of a password.
    Hash,
    /// An IP address, which is private in a person's record.
    Ip,
    /// The IP address that a request came from.
    ClientIp,
    /// A latitude, a longitude or both, which are private in a person's record.
    Coordinate,
    /// The name or address of a server.
    Host,
}

/// Whether `text` is another key, where a value could stand. `address2` is one, and `Secret2024` is not.
pub(crate) fn is_key(text: &str) -> bool {
    Field::of(text).is_some() && text.bytes().filter(u8::is_ascii_digit).nth(1).is_none()
}

impl Field {
    /// What `key` means, in any letter case and with any separators.
    pub fn of(key: &str) -> Option<Field> {
        Field::within(key, Reach::Whole)
    }

    /// What a column's header means. It may be in two languages, with a slash or a bracket between them.
    pub(crate) fn of_column(name: &str) -> Option<Field> {
        let first = || &name[..name.find(['/', '(']).unwrap_or(0)];
        Field::within(name, Reach::Column).or_else(|| Field::within(first(), Reach::Column))
    }

    fn within(key: &str, narrowest: Reach) -> Option<Field> {
        // A remark, as in `Phone (mobile)`, comes last.
        let key = key.strip_suffix(')').and_then(|key| key.rsplit_once('(')).map_or(key, |(key, _)| key);
        // The label in a placeholder is no key.
        if key.ends_with("__") || !may_end_key(key.as_bytes(), key.trim_end_matches(is_separator).len()) {
            return None;
        }
        let words = Words::new(key, narrowest)?;
        let mut count = words.count;
        loop {
            if let Some(field) = words.field_ending_at(count) {
                return (field != Field::Other).then_some(field);
            }
            let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
            let can_drop = |length: &usize| {
                let last = words.join(count - length, count);
                pii_locales::keys::QUALIFIERS.contains(last) || is_number(last)
            };
            match (1..count.min(3)).rev().find(can_drop) {
                Some(length) => count -= length,
                None => return words.secret_inside(key),
            }
        }
    }

    /// Whether a value under this key may be a secret.
    pub fn is_secret(self) -> bool {
        matches!(self, Field::Password | Field::Token | Field::Key | Field::Pin | Field::Authorization | Field::Cookie)
    }

    /// Whether such a key says what a value is, and does not only head a block or follow a name.
    pub(crate) fn explains_value(self) -> bool {
        !matches!(self, Field::Value | Field::Data | Field::Secrets)
    }

    /// Whether `value` is plainly real data of this kind, and not its type, its caption or a variable.
    pub(crate) fn is_shown_by(self, value: &str) -> bool {
        let has_digits = |least: usize| value.bytes().filter(u8::is_ascii_digit).nth(least - 1).is_some();
        let is_figures =
            || value.starts_with(|first: char| !first.is_ascii_lowercase()) && !value.contains(['_', '=', ';']);
        match self {
            Field::Email => {
                value.split_once('@').is_some_and(|(local, domain)| !local.is_empty() && domain.contains('.'))
            }
            Field::Phone | Field::Number(_) | Field::Account | Field::Card => has_digits(7) && is_figures(),
            Field::BirthDate => has_digits(5) && (is_figures() || value.starts_with("date")),
            Field::Street | Field::Address => {
                let is_worded = !value.is_ascii() || (value.contains(' ') && value.contains(char::is_lowercase));
                has_digit(value) && is_worded && is_figures() && (!value.contains('(') || !value.is_ascii())
            }
            _ => false,
        }
    }

    /// Whether a record that has this field is about a person.
    pub fn is_personal(self) -> bool {
        use Field::*;
        matches!(self, Person | Email | Trait | Phone | Street | BirthDate | Number(_))
    }
}
