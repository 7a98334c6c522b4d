//! Passwords that only their place among a call's arguments gives away.

use crate::{
    rule::{Input, Keywords, Report},
    rules::guarded::report_secret,
};
use pii_records::{
    Form, Sought,
    fields::Field,
    lines,
    peek::{byte_at, byte_before, has_digit, is_quote, is_word},
};
use std::ops::Range;

/// Functions that take a password or a key as one of their first three arguments.
pub const KEYWORDS: &[Keywords] = &[
    Keywords::new(
        &[
            "login(",
            "signIn(",
            "sign_in(",
            "auth(",
            "NetworkCredential(",
            "PlainCredentials(",
            "PasswordAuthentication(",
        ],
        find_in_call::<1>,
    )
    .sought(Sought::End),
    Keywords::new(
        &["BasicAuth(", "basic_auth(", "DigestAuth(", "NtlmAuth(", "PasswordCredentials("],
        find_after_any_start,
    )
    .sought(Sought::End),
    Keywords::new(&["auth.basic("], find_in_call::<1>).sought(Sought::End),
    Keywords::new(&["create_superuser(", "create_user("], find_in_call::<2>).sought(Sought::At(0)),
    Keywords::new(&["jwt.sign(", "jwt.verify(", "jwt.encode(", "jwt.decode("], find_in_call::<1>).sought(Sought::At(0)),
    Keywords::new(&["bcrypt.hash(", "bcrypt.hashSync(", "bcrypt.hashpw("], find_in_call::<0>).sought(Sought::At(0)),
    Keywords::new(
        &[
            "ftp_login(",
            "getConnection(",
            "mysql_connect(",
            "mysqli_connect(",
            "mysqli(",
            "PDO(",
            "Sequelize(",
            "PlainAuth(",
        ],
        find_in_call::<2>,
    )
    .sought(Sought::End),
];

/// How much of a call is read.
const LONGEST: usize = 400;

fn find_in_call<const SKIPPED: usize>(input: &Input, name: Range<usize>, report: &mut Report) {
    if !is_word(byte_before(input.bytes, name.start)) {
        read_argument(input, name.end - 1, SKIPPED, report);
    }
}

/// `name` is the end of a function's name, such as `HTTPBasicAuth`.
fn find_after_any_start(input: &Input, name: Range<usize>, report: &mut Report) {
    read_argument(input, name.end - 1, 1, report);
}

/// Reports the string that follows `skipped` arguments of the bracket at `open`.
pub fn read_argument(input: &Input, open: usize, skipped: usize, report: &mut Report) -> Option<()> {
    let comma = (0..skipped).try_fold(open, |previous, _| next_comma(input, previous + 1))?;
    let span = input.quoted(lines::next_item(input.text, comma + 1))?;
    let text = &input.text[span.clone()];
    // Functions of the same names take routes, templates and modules.
    let is_path = text.starts_with('/') || (text.contains(['/', '.']) && !has_digit(text));
    (!is_path).then(|| report_secret(input, Field::Password, span, Form::Quoted, report))
}

fn next_comma(input: &Input, from: usize) -> Option<usize> {
    let (mut at, mut depth) = (from, 0);
    while at < input.bytes.len().min(from + LONGEST) {
        match byte_at(input.bytes, at) {
            b',' if depth == 0 => return Some(at),
            b'(' | b'[' | b'{' if depth < 3 => depth += 1,
            b')' | b']' | b'}' if depth > 0 => depth -= 1,
            b'(' | b'[' | b'{' | b')' | b']' | b'}' => return None,
            quote if is_quote(quote) => at = input.quoted(at)?.end,
            _ => {}
        }
        at += 1;
    }
    None
}
