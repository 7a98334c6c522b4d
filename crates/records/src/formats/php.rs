//! The members of arrays and objects as PHP prints and stores them.

use crate::{
    entry::{Entry, Form},
    fields::Field,
    harvest::Harvest,
    lines,
    peek::{after, before, line_before, rest_of_line, span_of},
    source::Source,
};
use std::ops::Range;

const LONGEST_KEY: usize = 120;
const LONGEST_VALUE: usize = 1024;

/// `at` is a `>`, which may end the arrow after a member's name.
#[inline(always)]
pub fn may_name_member(bytes: &[u8], at: usize) -> bool {
    matches!(bytes[..at], [.., b']', b'='] | [.., b']', b' ', b'='])
}

/// `[last_name] => Tull` of `print_r`, and `["last_name"]=> string(4) "Tull"` of `var_dump`.
#[inline(never)]
pub fn read_member<'a>(source: &Source<'a>, at: usize) -> Option<Entry<'a>> {
    let (_, key) = line_before(source.text, at, LONGEST_KEY).rsplit_once('[').filter(|(_, key)| !key.contains('$'))?;
    // A property's visibility follows its name.
    let field = field_of(key.split([':', ']']).next()?.trim_matches('"'))?;
    let value = if key.starts_with('"') {
        let rest = rest_of_line(source.text, lines::next_item(source.text, at + 1), LONGEST_VALUE);
        let (kind, rest) = rest.split_once('(')?;
        let (size, rest) = rest.split_once(')')?;
        match kind {
            "string" => rest.strip_prefix(" \"")?.split("\" [\"").next().map(unquoted)?,
            _ => (kind == "int").then_some(size)?,
        }
    } else {
        let rest = rest_of_line(source.text, at + 1, LONGEST_VALUE);
        // A log may have joined the lines.
        let next = rest.find("] => ").and_then(|arrow| rest[..arrow].rfind(" ["));
        let value = &rest[..next.unwrap_or(rest.len())];
        Some(value.trim_end().trim_end_matches(" )").trim_start())
            .filter(|value| !value.ends_with("Object") && !value.starts_with("Array"))?
    };
    Some(Entry::value(field, value, Form::Quoted))
}

/// `s:9:"last_name";s:4:"Tull";` of `serialize`. `word` is the `";s:` between the two.
pub fn read_serialized<'a>(source: &Source<'a>, word: Range<usize>, out: &mut Harvest<'a>) -> usize {
    let member = || {
        let (_, name) = before(source.text, word.start, LONGEST_KEY).rsplit_once(":\"")?;
        let field = field_of(name.rsplit('\0').next()?)?;
        let (_, rest) = after(source.text, word.end, LONGEST_VALUE).split_once(":\"")?;
        Some((field, rest.split_once("\";")?.0))
    };
    let Some((field, value)) = member() else { return word.end };
    out.push(Entry::value(field, value, Form::Quoted));
    span_of(source.text, value).end + 1
}

/// A string of several lines has no quote at the end of its first.
fn unquoted(rest: &str) -> &str {
    rest.trim_end_matches([' ', '}']).strip_suffix('"').unwrap_or(rest)
}

fn field_of(name: &str) -> Option<Field> {
    Field::of(name).filter(|field| field.explains_value())
}
