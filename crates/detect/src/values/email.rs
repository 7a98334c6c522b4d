//! Email addresses as people mistype them into forms: `ines@gmail`, `ines varga@gmail,com`, `ines.gmail.com`.

use pii_records::peek::{contains, starts_with};

const LONGEST: usize = 120;
const AT_SIGNS: &[&str] = &["(at)", "[at]", " at "];
/// Before one of these an `@` is missing.
const PROVIDERS: &[&str] = &["gmail.", "hanmail.", "hinet.", "hotmail.", "icloud.", "naver.", "outlook.", "yahoo."];
const SERVERS: &[&str] = &["smtp", "imap", "pop", "mail."];

/// Whether the whole of `value`, which a key calls an email address, is one person's, however it is spelled.
pub fn is_one_address(value: &str) -> bool {
    let halves = value.split_once('@').or_else(|| AT_SIGNS.iter().find_map(|sign| value.split_once(sign)));
    let Some((local, domain)) = halves else { return lacks_only_the_sign(value) };
    let (local, domain) = (local.trim_end(), domain.trim_start_matches(['@', ' ']));
    let is_spelled_out = domain.contains(" dot ");
    value.len() <= LONGEST
        && local.starts_with(char::is_alphanumeric)
        && local.chars().all(|letter| letter.is_alphanumeric() || " .,_-+'’&=#!".contains(letter))
        && local.split(' ').count() <= 2
        && domain.starts_with(char::is_alphanumeric)
        && domain.ends_with(char::is_alphabetic)
        && domain.chars().all(|letter| letter.is_alphanumeric() || " .,-".contains(letter))
        && (is_spelled_out || domain.replace(". ", ".").replace(" .", ".").split(' ').count() == 1)
        && (!value.contains(" at ") || is_spelled_out || domain.contains('.'))
        && !domain.starts_with("localhost")
}

fn lacks_only_the_sign(value: &str) -> bool {
    let after_name = value.get(3..).filter(|_| value.len() <= LONGEST && !value.contains([' ', '/', ':']));
    after_name.is_some_and(|rest| PROVIDERS.iter().any(|provider| contains(rest, provider)))
        && !SERVERS.iter().any(|server| starts_with(value.as_bytes(), server))
}
