//! Values that a command puts into a store of secrets, under whatever name.

use super::commands::{shell_word, standard_input};
use crate::{
    rule::{Input, Keywords, Report},
    rules::guarded::report_secret,
};
use pii_records::{
    Form, Sought,
    fields::Field,
    peek::{contains, rest_of_line, skip_blanks, span_of},
};
use std::ops::Range;

pub const KEYWORDS: &[Keywords] = &[
    Keywords::new(&["secret set ", "secrets set ", "secret put ", "secret generic "], find_in_command)
        .sought(Sought::At(2)),
    Keywords::new(&["secret create ", "secrets create "], find_in_command).sought(Sought::At(2)),
    Keywords::new(&["put-parameter "], find_in_parameter).sought(Sought::At(3)),
];

const OPTIONS: &[&str] = &["--body", "-b", "--value"];
const LONGEST: usize = 1024;

/// Only some of AWS's parameters are secret.
fn find_in_parameter(input: &Input, command: Range<usize>, report: &mut Report) {
    if contains(rest_of_line(input.text, command.end, LONGEST), "SecureString") {
        find_in_command(input, command, report);
    }
}

/// `gh secret set NAME --body X`, `fly secrets set NAME=X`, `--from-literal=name=X`, `echo X | docker secret create`.
fn find_in_command(input: &Input, command: Range<usize>, report: &mut Report) {
    let arguments = rest_of_line(input.text, command.end, LONGEST).split([';', '|']).next().unwrap_or_default();
    let mut values: Vec<_> = standard_input(input, command.start).into_iter().collect();
    for word in arguments.split_ascii_whitespace().take_while(|word| *word != "&&") {
        let span = span_of(input.text, word);
        let literal = word.strip_prefix("--from-literal=").unwrap_or(word).trim_start_matches(['"', '\'']);
        match literal.split_once('=') {
            Some((name, value)) if !name.starts_with('-') || OPTIONS.contains(&name) => {
                values.push(shell_word(input, span_of(input.text, value).start));
            }
            _ if OPTIONS.contains(&word) => values.push(shell_word(input, skip_blanks(input.bytes, span.end))),
            _ => {}
        }
    }
    // A store holds users' names and hosts too, so a value must not read like words.
    values.into_iter().for_each(|value| report_secret(input, Field::Token, value, Form::Quoted, report));
}
