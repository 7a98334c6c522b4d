//! Judges what `pii-records` has read: does a value fit the field that its key or header names?

mod catalogue;
mod columns;
mod headers;
mod personal;
mod secrets;
mod values;

use super::secrets::calls;
use crate::rule::{Input, Report};
use pii_records::{Entry, fields::Field, peek::ends_with};

pub fn judge(input: &Input, entry: Entry, report: &mut Report) {
    if let Entry::Pair(pair) = &entry {
        secrets::judge_after_login(input, pair, report);
    }
    match entry {
        Entry::Value(value) => {
            values::judge(input, value, "key", report);
        }
        Entry::Column(column) => columns::judge(input, column, report),
        Entry::Pair(pair) => match pair.field {
            Field::Authorization => headers::read_authorization(input, pair.key.value_start, report),
            Field::Cookie => headers::read_cookies(input, pair.key.value_start, report),
            // A user and a password, as Python's HTTP clients take them.
            Field::Key if pair.value == "(" && ends_with(pair.key.name.as_bytes(), "auth") => {
                calls::read_argument(input, pair.key.value_start, 1, report);
            }
            field if field.is_secret() => secrets::judge_pair(input, pair, report),
            Field::Thing => {}
            Field::Login | Field::Hash | Field::Ip | Field::ClientIp | Field::Coordinate | Field::Host => {
                personal::judge_trace(input, pair, report)
            }
            _ => personal::judge_pair(input, pair, report),
        },
    }
}
