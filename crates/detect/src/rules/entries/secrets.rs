//! Secrets under their key.

use super::catalogue;
use crate::{
    rule::{Input, Report},
    rules::guarded::{report_secret, secret_in},
};
use pii_records::{
    Form, Pair,
    fields::Field,
    peek::{contains, ends_with, has_digit, run_end, span_of},
    word_set,
};

word_set! {
    /// Words in the names of stored secrets.
    STORED = "auth cert certs config credential credentials creds keys password registry secret secrets tls token"
}

pub fn judge_pair(input: &Input, Pair { field, ref key, value, form, .. }: Pair, report: &mut Report) {
    // `STRIPE_KEY` says more than `key`.
    let is_variable = key.is_upper_case() && key.name.contains('_');
    let field = if field == Field::Key && is_variable && form == Form::Setting { Field::Token } else { field };
    // Compilers and tests have passes too, but seldom as literals.
    let is_literal =
        matches!(form, Form::Setting | Form::Quoted) || (form != Form::InCode && (has_digit(value) || is_variable));
    let field = if is_literal && ends_with(key.name.as_bytes(), "pass") { Field::Password } else { field };
    let is_folder = key.name == "PWD" && value.contains(['/', '\\']);
    // A README's badge shows this token to everybody.
    let is_badge = input.bytes[..key.start].ends_with(b"/badge.svg?");
    // A chip has pins too.
    let is_wire = field == Field::Pin && value.len() < 4 && ends_with(key.name.as_bytes(), "pin") && key.name.len() > 3;
    let is_echo = || form == Form::Quoted && repeats_key(key.name, value);
    if !(is_folder || is_wire || names_stored_secret(key.name, value) || is_badge || is_echo())
        && (!key.is_comparison || (field == Field::Password && form == Form::Quoted))
        && secret_in(field, value, form).is_some()
        && !catalogue::is_caption(input, key, value)
    {
        report_secret(input, field, span_of(input.text, value), form, report);
    }
}

/// `ID/PW: admin / X`, or the same under a login's key alone.
pub fn judge_after_login(input: &Input, Pair { field, key, .. }: &Pair, report: &mut Report) {
    let field = match field {
        Field::Password if input.text[..key.start].trim_end_matches(' ').ends_with('/') => Field::Password,
        Field::Login | Field::Account => Field::Token,
        _ => return,
    };
    let login_end = run_end(input.bytes, key.value_start, 64, |byte| !byte.is_ascii_whitespace());
    if input.bytes[key.mark] == b':' && input.bytes[login_end..].starts_with(b" / ") {
        let start = login_end + " / ".len();
        report_secret(
            input,
            field,
            input.quoted(start).unwrap_or_else(|| input.bare(start, key.mark)),
            Form::Bare,
            report,
        );
    }
}

/// A constant that names a field or a table: `fieldRefreshToken = "refreshtokens"`.
fn repeats_key(key: &str, value: &str) -> bool {
    let word = value.strip_suffix('s').unwrap_or(value);
    let is_mixed_case = key.contains(char::is_lowercase) && key.contains(char::is_uppercase);
    is_mixed_case && key.len() > value.len() && ends_with(key.as_bytes(), word)
}

/// Helm charts and Kubernetes say under such keys which secret to use: `existingSecret`, `tlsSecret: shop-tls`.
fn names_stored_secret(key: &str, value: &str) -> bool {
    let is_name = value.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-.".contains(&byte));
    let holds_value = || {
        ["client", "jwt", "api", "app", "session", "cookie", "signing", "shared", "webhook"]
            .iter()
            .any(|word| contains(key, word))
    };
    let says_what = || value.contains('-') && value.split('-').any(|word| STORED.contains(word));
    // `secretKey: admin-password` names an entry of one.
    let is_entry = key == "secretKey" && value.ends_with("-password") && !value.contains(char::is_numeric);
    is_name
        && (is_entry
            || key.starts_with("existing") && contains(key, "secret")
            || key.ends_with("Secret") && !holds_value() && says_what())
}
