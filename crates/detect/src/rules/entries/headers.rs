//! The values of `Authorization` and `Cookie` headers.

use crate::{
    rule::{Claim, Input, Report},
    values::reference::is_reference,
};
use pii_records::{
    peek::{byte_at, contains, has_digit, is_quote, is_word, run_end, skip_blanks},
    word_set,
};
use pii_text::Category;
use pii_vendors::randomness::{self, looks_random};

word_set! {
    SCHEMES = "api-key apikey basic bearer bot key negotiate ntlm oauth ssws token"
}
word_set! {
    COOKIE_ATTRIBUTES = "domain expires max-age path priority samesite"
}

pub fn read_authorization(input: &Input, start: usize, report: &mut Report) {
    let start = run_end(input.bytes, start, 1, is_quote);
    let scheme_end = run_end(input.bytes, start, 12, |byte| byte.is_ascii_alphabetic() || byte == b'-');
    let has_scheme = byte_at(input.bytes, scheme_end) == b' ' && SCHEMES.contains(&input.text[start..scheme_end]);
    let start = if has_scheme { scheme_end + 1 } else { start };
    let span = input.bare(start, start);
    let credential = &input.text[span.clone()];
    if !credential.contains('=') || credential.len() >= 64 {
        report.claim(Claim::Pairs, 0..span.end);
    }
    let is_token = credential.bytes().all(|byte| is_word(byte) || b"+/=-.~:|!".contains(&byte));
    let is_opaque = match has_scheme {
        true => {
            credential.len() >= 6
                && (has_digit(credential)
                    || credential.len() >= 12
                    || credential.ends_with('=')
                    || looks_random(credential))
        }
        false => {
            credential.len() >= 12
                && has_digit(credential)
                && !randomness::reads_as_words(credential)
                && !credential.starts_with("AWS4-")
        }
    };
    let is_name = !has_digit(credential)
        && randomness::words(credential).any(|word| contains(word, "token") && !credential.contains('-'));
    if is_token && is_opaque && !is_name && !is_reference(credential) {
        report.shaped(span, Category::Secret, "authorization");
    }
}

/// Masks the cookies that could identify a session, and leaves `theme=dark`.
pub fn read_cookies(input: &Input, start: usize, report: &mut Report) {
    const SESSION_WORDS: [&str; 7] = ["sess", "sid", "auth", "token", "jwt", "csrf", "remember"];
    let (text, bytes) = (input.text, input.bytes);
    let mut at = run_end(bytes, start, 1, is_quote);
    loop {
        let sign = run_end(bytes, at, 128, |byte| is_word(byte) || b"-.".contains(&byte));
        if sign == at || byte_at(bytes, sign) != b'=' {
            return;
        }
        let value_start = run_end(bytes, sign + 1, 1, |byte| byte == b'"');
        let end =
            run_end(bytes, value_start, usize::MAX, |byte| byte.is_ascii_graphic() && byte != b';' && !is_quote(byte));
        let (name, value) = (&text[at..sign], &text[value_start..end]);
        let is_session = SESSION_WORDS.iter().any(|word| contains(name, word));
        let is_opaque = if is_session { value.len() >= 6 } else { value.len() >= 16 && has_digit(value) };
        if is_opaque && !COOKIE_ATTRIBUTES.contains(name) && !is_reference(value) {
            report.shaped(value_start..end, Category::Secret, "cookie");
        }
        report.claim(Claim::Pairs, 0..end);
        let separator = run_end(bytes, end, 1, |byte| byte == b'"');
        if byte_at(bytes, separator) != b';' {
            return;
        }
        at = skip_blanks(bytes, separator + 1);
    }
}
