//! Values with known edges: cells, items, the text of elements and the fields of messages.

use super::headers;
use crate::{
    rule::{Input, Report},
    rules::guarded::report_secret,
    values::{personal, stated, traces},
};
use pii_records::{Form, Value, fields::Field, peek::span_of};

/// Returns whether the value is personal data of the kind that its field names.
pub fn judge(
    input: &Input,
    Value { field, value, form, is_personal }: Value,
    rule: &'static str,
    report: &mut Report,
) -> bool {
    let value = value.trim();
    let span = span_of(input.text, value);
    match field {
        Field::Authorization => headers::read_authorization(input, span.start, report),
        Field::Cookie => headers::read_cookies(input, span.start, report),
        _ if field.is_secret() => report_secret(input, field, span, form, report),
        _ => {
            let mut as_name = || {
                personal::datum(Field::Name, value, true)
                    .filter(|(name, _)| is_personal || input.looks_like_person(name, report))
            };
            let odd = is_personal.then(|| personal::odd_in_record(field, value)).flatten();
            let found = match field {
                _ if form == Form::Setting => stated::category(field, value).map(|category| (value, category)),
                _ if odd.is_some() => odd.map(|category| (value, category)),
                Field::Name | Field::Role => as_name(),
                Field::Phone => return judge_phones(input, value, rule, report),
                Field::Login => traces::datum(field, value, true).filter(|_| is_personal).or_else(as_name),
                _ if traces::needs_person(field) && !is_personal => None,
                _ => personal::datum(field, value, true).or_else(|| traces::datum(field, value, true)),
            };
            return found.map(|(datum, category)| report.keyed(span_of(input.text, datum), category, rule)).is_some();
        }
    }
    false
}

/// A cell may list several.
fn judge_phones(input: &Input, value: &str, rule: &'static str, report: &mut Report) -> bool {
    const MOST: usize = 8;
    let mut rest = value;
    for _ in 0..MOST {
        let Some((number, category)) = personal::datum(Field::Phone, rest, true) else { break };
        report.keyed(span_of(input.text, number), category, rule);
        rest = rest[number.len()..].trim_start_matches([' ', ',', ';', '/']);
    }
    rest.len() < value.len()
}
