//! What points to a secret or stands in for one: variables, templates, paths, states and samples.

use pii_records::{
    is_generated,
    peek::{has_digit, is_word, starts_with},
    word_set,
};
use pii_vendors::randomness::{looks_random, words};

word_set! {
    /// Types, keywords and states.
    NOT_VALUES = "always any array auto await basic bearer bigint blob bool boolean buffer bytes changed char compat correct default delete
        denied disabled double empty enabled error expired failed false files float function hidden ignore include incorrect
        inherit input int integer invalid lambda list masked missing n/a na never new nil no none not null nullptr
        number object off ok omit on on_create optional placeholder prompt provided read read-only redacted ref refreshed removed required revoked rotated same-origin
        self set str string symbol tbd text this todo true typeof unchanged undefined unknown unset updated uuid valid value varchar void
        write wrong yes"
}
word_set! {
    /// Words that ask the reader to fill in a secret.
    SAMPLE_WORDS = "your yours here redacted placeholder insert replace xxx xxxx xxxxx xxxxxx xxxxxxxx"
}
const POINTERS: &[&str] = &["arn:", "urn:", "op://", "vault:", "env:", "file:", "ENC[", "-----"];
/// A generated password may start so too.
const LEADING_SIGNS: &[&str] = &["./", "../", "...", "~/", "!!", "#{"];
const HASH_PREFIXES: &[&str] = &["sha1-", "sha256-", "sha256:", "sha384-", "sha512-"];

/// Whether `value` points to a secret, or stands in for one.
pub fn is_reference(value: &str) -> bool {
    !value.chars().any(char::is_alphanumeric)
        || NOT_VALUES.contains(value)
        || (value.starts_with(char::is_lowercase)
            && value.split('/').filter(|word| NOT_VALUES.contains(word)).count() >= 2)
        || ["***", "…", "••"].iter().any(|mark| value.contains(mark))
        || value.ends_with("...")
        || value.split_once("://").is_some_and(|(scheme, _)| scheme.len() >= 2 && !scheme.contains(char::is_uppercase))
        || POINTERS.iter().chain(HASH_PREFIXES).any(|prefix| starts_with(value.as_bytes(), prefix))
        || (!looks_random(value) && words(value).any(|word| SAMPLE_WORDS.contains(word)))
        || (has_reference_signs(value) && !is_generated(value))
}

/// Those of a variable, a template, a format, a path or a pattern.
fn has_reference_signs(value: &str) -> bool {
    let bytes = value.as_bytes();
    let is_name = |name: &[u8]| name.iter().all(|&byte| is_word(byte) || b".-: ".contains(&byte));
    let is_marked = match bytes {
        [b'$', b'{' | b'(', ..] | [b'%', b'(' | b'{', ..] | [b'<', .., b'>'] | [b'<', b'%' | b'?', ..] => true,
        [b'$', name @ ..] => is_name(name) && (!has_digit(value) || !name.iter().any(u8::is_ascii_lowercase)),
        [b'%', format @ .., b'd' | b'i' | b's' | b'u' | b'x']
            if format.iter().all(|byte| b"0123456789-.$lz".contains(byte)) =>
        {
            true
        }
        // A regular expression.
        [b'/', b'^' | b'[' | b'(' | b'\\', ..] | [b'\\', b'd' | b'w' | b'S', b'+' | b'*' | b'{', ..] => true,
        [b'%', name @ .., b'%'] | [b'{', name @ .., b'}'] | [b'[', name @ .., b']'] | [b'@', name @ .., b'@'] => {
            is_name(name)
        }
        [b'/', ..] => value[1..].contains('/') && !looks_random(value),
        _ => false,
    };
    // The font changes of a manual page.
    let is_markup = ["\\fB", "\\fI", "\\fR", "\\fP"]
        .iter()
        .any(|font| value.starts_with(font) || value.trim_end_matches("\\&").ends_with(font));
    is_marked
        || is_markup
        || ["${", "{{"].iter().any(|mark| value.contains(mark))
        || ["%s", "{}"].iter().any(|format| value.ends_with(format))
        || LEADING_SIGNS.iter().any(|signs| value.starts_with(signs))
}
