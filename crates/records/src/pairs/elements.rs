//! The text of XML elements.

use super::{naming, record};
use crate::{
    entry::{Entry, Form, Value},
    fields::{self, Field},
    peek::{byte_before, is_word, line_before, rest_of_line, run_end, span_of},
    source::Source,
};

/// `at` is a `>`, which may end a start tag.
#[inline]
pub fn may_open(bytes: &[u8], at: usize) -> bool {
    let before = byte_before(bytes, at);
    before == b'"' || before == b'\'' || ((is_word(before) || !before.is_ascii()) && fields::may_end_key(bytes, at))
}

fn has_both_names(source: &Source, at: usize) -> bool {
    let near =
        &source.text[source.text.floor_char_boundary(at.saturating_sub(200))..source.text.ceil_char_boundary(at + 200)];
    near.contains("<given") && near.contains("<family")
}

pub fn read<'a>(source: &Source<'a>, at: usize) -> Option<Entry<'a>> {
    let (_, tag) = line_before(source.text, at, 200).rsplit_once('<')?;
    let name = tag.split(' ').next().filter(|name| !name.is_empty() && !name.starts_with('/'))?;
    let start = run_end(source.bytes, at + 1, 80, |byte| byte.is_ascii_whitespace());
    let rest = rest_of_line(source.text, start, 4096);
    let value = match rest.strip_prefix("<![CDATA[") {
        Some(data) => data.split_once("]]>")?.0,
        None => {
            let is_tag = |&(offset, _): &(usize, &str)| {
                source.view.spelling(start + offset) == source.view.spelling(span_of(source.text, tag).start - 1)
            };
            let value = &rest[..rest.match_indices('<').find(is_tag).map_or(rest.len(), |(offset, _)| offset)];
            let end = run_end(source.bytes, start + value.len(), 80, |byte| byte.is_ascii_whitespace());
            source.text[end..].strip_prefix("</")?.starts_with(name).then_some(value)?
        }
    };
    // `<entry key="password">`, or a `<value>` after its `<name>` or `<key>`.
    let attribute =
        [" name=", " key=", " N="].iter().find_map(|mark| tag.split_once(mark)?.1.split(['"', '\'']).nth(1));
    let field = match attribute.and_then(Field::of).or_else(|| Field::of(name.rsplit(':').next()?)) {
        Some(Field::Value) | None if name.ends_with("AttributeValue") => naming::field_of_attribute(source, at)?,
        Some(Field::Value) | None if matches!(name, "value" | "string") => naming::field_in_element_before(source, at)?,
        // Fonts have a `<family>` too.
        Some(Field::NamePart) if has_both_names(source, at) => Field::Person,
        field => field?,
    };
    let is_personal =
        matches!(field, Field::Name | Field::Address | Field::Number(_)) && record::has_personal_element(source, at);
    (!value.trim().is_empty()).then_some(Entry::Value(Value { field, value, form: Form::Quoted, is_personal }))
}
