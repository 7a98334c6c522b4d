//! Passwords in logins that have no scheme, anchored at the `@`: `app:X@tcp(db:3306)`, Oracle's `app/X@db`.

use crate::{
    rule::{Claim, Input, Report},
    rules::guarded::report_secret,
};
use pii_records::{
    Form,
    fields::Field,
    peek::{
        byte_before, contains, has_digit, is_blank, is_quote, is_word, line_before, rest_of_line, run_start, span_of,
    },
    word_set,
};
use std::ops::Range;

word_set! {
    /// What stands before an address or a package like a user before a password.
    NOT_USERS = "acct cc email from jsr mail mailto npm sip sips ssh tel to user username xmpp"
}
/// What introduces Oracle's form.
const ORACLE: &[&str] =
    &["oracle:", "sqlplus ", "sqlldr ", "expdp ", "impdp ", "rman ", "connect ", "conn ", "userid="];

pub fn find_at(input: &Input, sign: Range<usize>, report: &mut Report) {
    // A decorator, or a tag in a comment.
    if is_blank(byte_before(input.bytes, sign.start)) {
        return;
    }
    let line = line_before(input.text, sign.start, 160);
    let login = &line[run_start(line.as_bytes(), line.len(), usize::MAX, |byte| !is_blank(byte) && !is_quote(byte))..];
    let is_divided = memchr::memchr2(b':', b'/', login.as_bytes()).is_some();
    if !is_divided || report.is_claimed(Claim::Login, sign.start) || login.contains("://") {
        return;
    }
    let host = rest_of_line(input.text, sign.end, 80);
    let is_oracle = || ORACLE.iter().any(|opening| contains(line, opening));
    let parts = login.split_once('/').filter(|_| is_oracle()).or_else(|| {
        login.split_once(':').filter(|(_, password)| is_server(host) || (is_database(host) && is_mixed(password)))
    });
    let Some((user, password)) = parts else { return };
    let user = user.rsplit([':', '=', '(']).next().unwrap_or(user);
    let is_user = !user.is_empty()
        && user.bytes().all(|byte| is_word(byte) || b".-$#".contains(&byte))
        && user.contains(char::is_alphabetic);
    let is_sample = ["pass", "passwd", "password", "pw", "pwd"].iter().any(|word| password.eq_ignore_ascii_case(word));
    if is_user && !is_sample && (!NOT_USERS.contains(user) || host.contains('(')) && !password.contains(['[', ']']) {
        let span = span_of(input.text, password);
        report.claim(Claim::Login, span.start..sign.end);
        report_secret(input, Field::Password, span, Form::Setting, report);
    }
}

/// Whether `text` starts as Go's database drivers write a server, or with a host and its port.
fn is_server(text: &str) -> bool {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || ".-_".contains(letter));
    let after_port = rest.strip_prefix(':').map(|port| port.trim_start_matches(|letter: char| letter.is_ascii_digit()));
    match &text[..text.len() - rest.len()] {
        "tcp" | "unix" | "" => rest.starts_with('(') && rest.contains([':', '/']),
        "sha256" => false,
        _ => after_port.is_some_and(|after| {
            (3..=6).contains(&(rest.len() - after.len())) && !after.starts_with(char::is_alphanumeric)
        }),
    }
}

/// A host without a port, and a path.
fn is_database(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.split_once('/').is_some_and(|(host, _)| host.bytes().all(|byte| is_word(byte) || b".-".contains(&byte)))
}

fn is_mixed(password: &str) -> bool {
    password.len() >= 6
        && has_digit(password)
        && password.contains(char::is_uppercase)
        && !password.contains(['/', ':'])
}
