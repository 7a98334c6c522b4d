//! Where the string starts that a program falls back on for a named secret, or gives to it in a call.

use crate::rule::Input;
use pii_records::{
    is_generated, lines,
    peek::{after, byte_at, byte_before, is_word, line_before, rest_of_line, run_end, run_start, span_of},
    word_set,
};
use std::ops::Range;

const FALLBACKS: &[&str] = &["||", "??", "?:", "or ", "<-"];
const FILTERS: &[&str] = &["| default(", "|default("];
/// What follows the call that looks a secret up, or a form's field for it.
const SEQUELS: &[&str] =
    &["{", ".unwrap_or(", ".unwrap_or_else(|_|", ".orElse(", ".fill(", ".type(", ".send_keys(", ".sendKeys("];
const NAMED_ARGUMENTS: &[&str] = &["default=", "default:", "fallback="];
word_set! {
    STRING_TYPES = "char nchar nvarchar string text varchar varchar2"
}

/// `process.env.API_KEY || "…"`. `end` is where the name ends.
pub fn after_variable(input: &Input, end: usize) -> Option<usize> {
    let rest = rest_of_line(input.text, end, 40);
    let declared = || string_after(input, after_type(rest)?, &["=", ":=", "DEFAULT "]);
    [FALLBACKS, FILTERS, &[","]].iter().find_map(|operators| string_after(input, rest, operators)).or_else(declared)
}

/// Go, Visual Basic and SQL put a variable's type after its name: `var password string`, `@password NVARCHAR(50)`.
fn after_type(rest: &str) -> Option<&str> {
    let rest = rest.trim_start();
    let rest = rest.strip_prefix("As ").unwrap_or(rest);
    let (name, rest) = rest.split_at(run_end(rest.as_bytes(), 0, 16, is_word));
    let sized = || Some(rest.strip_prefix('(')?.split_once(')')?.1);
    STRING_TYPES.contains(name).then(|| sized().unwrap_or(rest))
}

/// `getenv("API_KEY", "…")` or `getenv("API_KEY") || "…"`. `name` ends its string, and may have a path before it.
pub fn after_quoted(input: &Input, name: Range<usize>) -> Option<usize> {
    let bytes = input.bytes;
    let quote = run_start(bytes, name.start, 64, |byte| is_word(byte) || b".:#-".contains(&byte)).checked_sub(1)?;
    if bytes[quote] != bytes[name.end] {
        return None;
    }
    let rest = rest_of_line(input.text, name.end + 1, 48);
    if let Some(rest) = rest.strip_prefix([')', ']']) {
        let rest = rest.trim_start_matches([')', ']']);
        let listed = || string_after(input, rest, &[","]).filter(|_| is_first_argument(input, quote));
        return [FALLBACKS, FILTERS, SEQUELS]
            .iter()
            .find_map(|operators| string_after(input, rest, operators))
            .or_else(listed);
    }
    if bytes[..quote].ends_with(b"variable ") && rest.starts_with(" {") {
        return in_terraform_variable(input, name.end);
    }
    // As words of a command: `set "Db:Password" "…"`.
    if rest.starts_with(' ') && bytes[..quote].ends_with(b" set ") {
        return string_after(input, rest, &[""]);
    }
    let is_option = input.text[name].starts_with("--");
    (is_option || is_first_argument(input, quote)).then(|| string_after(input, rest, &[","]))?
}

fn string_after(input: &Input, rest: &str, operators: &[&str]) -> Option<usize> {
    let (operator, rest) =
        operators.iter().find_map(|&operator| Some((operator, rest.trim_start().strip_prefix(operator)?)))?;
    let item = |rest: &str| lines::next_item(input.text, span_of(input.text, rest).start);
    let rest = &input.text[item(rest)..];
    let start = item(NAMED_ARGUMENTS.iter().find_map(|name| rest.strip_prefix(name)).unwrap_or(rest));
    let inside = &input.text[input.quoted(start)?];
    let is_option = inside.starts_with('-') && !is_generated(&inside.replace(' ', ""));
    let is_key = matches!(operator, "{" | ",") && byte_at(input.bytes, span_of(input.text, inside).end + 1) == b':';
    (!is_option && !is_key).then_some(start)
}

/// Whether the string at `quote` opens a call or an index. Only a call's may stand apart, as lists of names do too.
fn is_first_argument(input: &Input, quote: usize) -> bool {
    let is_call = || {
        let lead = match lines::Indented::new(line_before(input.text, quote, 120)).content {
            "" => lines::before(input.text, quote, 400).next().unwrap_or_default(),
            lead => lead,
        };
        matches!(lead.trim_ascii_end().as_bytes(), [.., last, b'('] if is_word(*last))
    };
    b"([".contains(&byte_before(input.bytes, quote)) || is_call()
}

fn in_terraform_variable(input: &Input, name_end: usize) -> Option<usize> {
    let (block, _) = after(input.text, name_end, 800).split_once('}')?;
    block.match_indices("default").find_map(|(at, word)| string_after(input, &block[at + word.len()..], &["="]))
}
