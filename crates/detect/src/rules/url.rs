//! The private parts of URLs, anchored at the `://`. Only the part that a stranger must not have is masked.

use crate::{
    rule::{Claim, Input, Report},
    values::{network::is_private_host, reference::is_reference},
};
use pii_records::{
    peek::{byte_at, ends_with, has_digit, is_word, run_end, run_start, span_of},
    word_set,
};
use pii_text::Category;
use pii_vendors::randomness::looks_random;
use std::ops::Range;

word_set! {
    /// Query parameters that open the door. Those named like a password or a token are found as pairs.
    GRANTS = "code hmac key oauth_signature rlkey sig signature ticket x-amz-signature x-goog-signature"
}
word_set! {
    /// Parts of a path after which a token follows.
    ACTIONS = "activate confirm hook hooks invitation invitations invite magic magic-link password-reset reset
        reset-password share token unsubscribe verify verify-email webhook webhooks"
}
word_set! {
    /// Passwords in the manuals of URL syntax.
    SAMPLE_PASSWORDS = "pass passwd password pw pwd token"
}

/// Links that work for whoever has them: the end of the host, and the path before the secret.
const CAPABILITIES: &[(&str, &[&str])] = &[
    ("hooks.slack.com", &["/services/", "/workflows/", "/triggers/"]),
    ("discord.com", &["/api/webhooks/"]),
    ("discordapp.com", &["/api/webhooks/"]),
    ("webhook.office.com", &["/webhookb2/"]),
    ("outlook.office.com", &["/webhook/"]),
    ("hooks.zapier.com", &["/hooks/catch/"]),
    ("hook.dooray.com", &["/services/"]),
    ("wh.jandi.com", &["/connect-api/webhook/"]),
    ("open.feishu.cn", &["/open-apis/bot/v2/hook/"]),
    ("hc-ping.com", &["/"]),
    ("docs.google.com", &["/document/d/", "/spreadsheets/d/", "/presentation/d/"]),
    ("drive.google.com", &["/file/d/", "/drive/folders/"]),
    ("dropbox.com", &["/s/", "/scl/fi/", "/scl/fo/"]),
];

pub fn find_at(input: &Input, Range { start: at, .. }: Range<usize>, report: &mut Report) {
    let (text, bytes) = (input.text, input.bytes);
    if run_start(bytes, at, 1, |byte| byte.is_ascii_alphanumeric()) == at {
        return;
    }
    let host_start = read_login(input, at + 3, report);
    let host_end = run_end(bytes, host_start, 255, |byte| is_word(byte) || byte == b'.' || byte == b'-');
    let host = text[host_start..host_end].trim_end_matches('.');
    if is_private_host(host) && byte_at(bytes, host_end) != b'@' {
        report.shaped(span_of(text, host), Category::Url, "private_host");
    }
    // A URL inside this one has its own turn.
    let mut end = host_end;
    while is_in_url(byte_at(bytes, end)) && !bytes[end..].starts_with(b"://") {
        end += 1;
    }
    let rest = text[host_end..end].trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']']);
    let (path, query) = rest.split_at(rest.find(['?', '#']).unwrap_or(rest.len()));
    if let Some(secret) = capability(host, path).or_else(|| one_time_token(path)) {
        report.shaped(span_of(text, secret), Category::Url, "private_link");
    }
    for (name, value) in query.split(['?', '&', '#']).filter_map(|parameter| parameter.split_once('=')) {
        let is_opaque = value.len() >= 12 && (has_digit(value) || looks_random(value));
        if is_opaque && GRANTS.contains(name) && !is_reference(value) {
            let start = span_of(text, value).start;
            report.shaped(start..start + value.len(), Category::Url, "signed_url");
        }
    }
}

fn is_in_url(byte: u8) -> bool {
    byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\'' | b'`' | b'<' | b'>' | b'\\' | b'|')
}

/// Masks the secret in `user:password@`, and returns where the host starts.
fn read_login(input: &Input, start: usize, report: &mut Report) -> usize {
    let (text, bytes) = (input.text, input.bytes);
    let user_end = run_end(bytes, start, 256, |byte| is_in_url(byte) && !b":/?#,".contains(&byte));
    let port_end = run_end(bytes, user_end + 1, 5, |byte| byte.is_ascii_digit());
    // In `app:5%2Fx@db` the slash is the password's, unless all of the URL is escaped.
    let has_port = port_end > user_end + 1
        && (b"/?,".contains(&byte_at(bytes, port_end)) || !is_in_url(byte_at(bytes, port_end)))
        && (!input.is_percent(port_end) || input.is_percent(user_end));
    if byte_at(bytes, user_end) == b':' && !has_port && byte_at(bytes, start) != b'[' {
        // People paste passwords unescaped, so anything may come before the last `@` of the login.
        let mut end = user_end + 1;
        let mut sign = None;
        while end < user_end + 2048 && !bytes[end..].starts_with(b"://") {
            match byte_at(bytes, end) {
                b'@' => sign = Some(end),
                b'/' | b'?' | b',' | b'\''
                    if sign.is_some()
                        && input.view.spelling(end).is_none()
                        && is_host(&text[sign.unwrap_or(end) + 1..end]) =>
                {
                    break;
                }
                byte if (byte.is_ascii_whitespace() || byte == b'"') && !input.is_percent(end) => {
                    break;
                }
                _ => {}
            }
            end += 1;
        }
        if let Some(sign) = sign {
            let (user, password) = (&text[start..user_end], &text[user_end + 1..sign]);
            let is_sample = SAMPLE_PASSWORDS.contains(password) && (user.is_empty() || user.starts_with("user"));
            if !is_reference(password) && !is_sample && password != "x-oauth-basic" {
                report.shaped(user_end + 1..sign, Category::Secret, "url_password");
            }
            read_user(input, user, report);
            report.claim(Claim::Login, user_end..sign + 1);
            report.claim(Claim::Pairs, 0..sign);
            return sign + 1;
        }
    }
    let Some((user, _)) = text[start..user_end].rsplit_once('@') else { return start };
    read_user(input, user, report);
    report.claim(Claim::Login, start + user.len()..start + user.len() + 1);
    start + user.len() + 1
}

fn is_host(text: &str) -> bool {
    text.contains(['.', ':']) && text.bytes().all(|byte| is_word(byte) || b".-:[]${}".contains(&byte))
}

/// A token may stand in the user's place.
fn read_user(input: &Input, user: &str, report: &mut Report) {
    if user.len() >= 16 && looks_random(user) && !is_reference(user) {
        report.shaped(span_of(input.text, user), Category::Secret, "url_token");
    }
}

fn one_time_token(path: &str) -> Option<&str> {
    let is_token = |part: &str| part.len() >= 20 && !part.contains('.') && looks_random(part);
    path.split('/')
        .zip(path.split('/').skip(1))
        .find(|&(action, part)| is_token(part) && ACTIONS.contains(action))
        .map(|(_, token)| token)
}

fn capability<'a>(host: &str, path: &'a str) -> Option<&'a str> {
    let (_, prefixes) = CAPABILITIES.iter().find(|(ending, _)| ends_with(host.as_bytes(), ending))?;
    let secret = prefixes.iter().find_map(|prefix| path.strip_prefix(prefix))?;
    let secret = ["/edit", "/view", "/"].iter().find_map(|action| secret.strip_suffix(action)).unwrap_or(secret);
    (secret.len() >= 12 && !secret.contains(['{', '$', '<']) && !secret.contains("...")).then_some(secret)
}
