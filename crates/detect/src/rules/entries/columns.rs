//! The cells under one header, judged together.

use super::values;
use crate::{
    rule::{Input, Report},
    values::personal,
};
use pii_records::{
    Column, Form, Value,
    fields::Field,
    lines,
    peek::{has_digit, is_cjk, span_of},
};
use pii_text::Category;

const LONGEST_ODD_CELL: usize = 240;
const RULE: &str = "column";
/// How many doubtful names are weighed against those that the name model accepts.
const VOTERS: usize = 24;

/// A column of names that may not be people's is decided by what the name model says of its first cells.
#[derive(Default)]
struct Vote<'a> {
    people: usize,
    doubtful: Vec<&'a str>,
}

impl Vote<'_> {
    fn is_won(&self) -> bool {
        self.people >= 2 && self.people > self.doubtful.len()
    }
}

pub fn judge(input: &Input, column: Column, report: &mut Report) {
    let Column { field, is_personal, may_be_code, .. } = column;
    if field == Field::Thing || matches!(field, Field::Place(category) if !input.enabled.contains(category)) {
        return;
    }
    let mut vote = Vote::default();
    let mut odd = column.cells.clone();
    odd.retain(|cell| !judge_cell(input, &column, cell, &mut vote, report));
    // Where most cells fit their header, the others are malformed, wrapped or cut short, and no less private.
    let fitting = column.cells.len() - odd.len();
    let field = match field {
        Field::Name if is_personal || vote.is_won() => Field::Person,
        field => field,
    };
    let least = if is_personal { odd.len().div_ceil(4) } else { odd.len() + 1 };
    if !may_be_code && fitting >= least && !matches!(field, Field::Login | Field::Email) {
        // A count, as `describe()` prints under every header, or the header again.
        let is_value = |cell: &&str| {
            !cell.parse::<u16>().is_ok_and(|count| count < 1000)
                && (has_digit(cell) || Field::of(cell) != Some(column.field))
        };
        for cell in odd.into_iter().filter(|cell| cell.len() <= LONGEST_ODD_CELL).filter(is_value) {
            values::judge(input, Value { field, value: cell, form: Form::Setting, is_personal }, RULE, report);
        }
    }
}

/// Returns whether `cell` fits its column.
fn judge_cell<'a>(input: &Input, column: &Column, cell: &'a str, vote: &mut Vote<'a>, report: &mut Report) -> bool {
    let &Column { field, is_personal, may_be_code, .. } = column;
    let holds_names = !may_be_code && (field == Field::Person || (field == Field::Name && is_personal));
    let form = match field {
        _ if cell.contains('\n') => {
            judge_lines(input, field, cell, report);
            return true;
        }
        _ if holds_names && is_odd_name(cell) => {
            report.keyed(span_of(input.text, cell), Category::Person, RULE);
            return true;
        }
        Field::Name | Field::Role => return judge_name(input, column, cell, vote, report),
        Field::Login if !is_personal || may_be_code => return judge_name(input, column, cell, vote, report),
        Field::Person if may_be_code && cell.starts_with(char::is_lowercase) && !cell.contains(' ') => return false,
        _ if may_be_code => Form::InCode,
        Field::Password if !cell.contains(' ') => Form::Setting,
        _ => Form::Quoted,
    };
    values::judge(input, Value { field, value: cell, form, is_personal: is_personal && !may_be_code }, RULE, report)
}

fn judge_name<'a>(input: &Input, column: &Column, cell: &'a str, vote: &mut Vote<'a>, report: &mut Report) -> bool {
    // Among personal columns a name needs no capital. A role's column may hold logins.
    let is_sure = column.is_personal && !column.may_be_code && column.field == Field::Name;
    let field = if is_sure && cell.chars().all(char::is_alphabetic) { Field::Person } else { Field::Name };
    let Some((name, _)) = personal::datum(field, cell, true) else { return false };
    if column.is_personal || vote.is_won() {
        report.keyed(span_of(input.text, name), Category::Person, RULE);
    } else if input.looks_like_person(name, report) {
        report.keyed(span_of(input.text, name), Category::Person, RULE);
        vote.people += usize::from(vote.doubtful.len() < VOTERS);
        if vote.is_won() {
            vote.doubtful.drain(..).for_each(|name| report.keyed(span_of(input.text, name), Category::Person, RULE));
        }
    } else if vote.doubtful.len() < VOTERS {
        vote.doubtful.push(name);
    }
    true
}

/// A cell of several lines is masked line by line, because line numbers may stand between them.
fn judge_lines(input: &Input, field: Field, cell: &str, report: &mut Report) {
    let Some((first, rest)) = cell.split_once('\n') else { return };
    let category = match field {
        Field::Street | Field::Address => Category::Address,
        Field::Person => Category::Person,
        _ => {
            values::judge(input, Value { field, value: first, form: Form::Quoted, is_personal: false }, RULE, report);
            return;
        }
    };
    for line in std::iter::once(first).chain(rest.lines().map(lines::strip_gutter)) {
        report.keyed(span_of(input.text, line.trim()), category, RULE);
    }
}

fn is_odd_name(cell: &str) -> bool {
    is_untidy_text(cell)
        || is_long_cjk_name(cell)
        || is_joined_name(cell)
        || personal::odd_in_record(Field::Name, cell).is_some()
}

/// `Varga_Ines`
fn is_joined_name(cell: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(char::is_uppercase)
            && part.ends_with(char::is_lowercase)
            && part.chars().all(char::is_alphabetic)
    };
    cell.contains('_') && cell.split('_').all(is_part)
}

/// Indigenous and transcribed names are longer than any that a label would be trusted with.
fn is_long_cjk_name(cell: &str) -> bool {
    (6..=20).contains(&cell.chars().count()) && cell.chars().all(|letter| is_cjk(letter) || letter == ' ')
}

/// Whether `cell` has letters beside an emoji, a tag, a control code or another script, as names from web forms do.
fn is_untidy_text(cell: &str) -> bool {
    let is_stray = |letter: char| letter.is_control() || !(letter.is_ascii() || letter.is_alphabetic());
    let is_mixed = cell.contains(is_cjk) && cell.contains(|letter: char| letter.is_ascii_lowercase());
    (cell.contains(is_stray) || cell.contains("</") || is_mixed) && cell.contains(char::is_alphabetic)
}
