//! What a header says about the cells below it.

use super::named::{self, Named};
use crate::{
    entry::{Column, Entry},
    fields::Field,
    harvest::Harvest,
    peek::{contains, has_digit},
};
use pii_locales::{keys::INSURERS, secrets::SENTENCE_ENDINGS};
use pii_text::{Category, simd::Groups};

/// What each column holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    fields: Vec<Option<Field>>,
    /// Whether a column shows that the rows are about people.
    is_personal: bool,
    named: Option<Named>,
}

impl Columns {
    /// `None` if no column is of interest.
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Option<Columns> {
        let field_of = |name| Field::of_column(name).filter(|field| field.explains_value());
        let names: Vec<&str> = names.collect();
        let mut fields: Vec<_> = names.iter().copied().map(field_of).collect();
        // A line of a reference, such as `PWD  The path of the current folder`, heads nothing.
        if fields.iter().flatten().all(|field| field.is_secret())
            && names.last().is_some_and(|name| is_description(name))
        {
            return None;
        }
        let is_personal = fields.iter().flatten().any(|field| field.is_personal());
        let has_both_names = fields.iter().filter(|&&field| field == Some(Field::NamePart)).count() > 1;
        let is_insured = || names.iter().any(|name| INSURERS.iter().any(|word| contains(name, word)));
        for field in &mut fields {
            *field = match *field {
                Some(Field::Trait) => None,
                Some(Field::Member) => is_insured().then_some(Field::Number(Category::GovId)),
                Some(Field::NamePart) => {
                    has_both_names.then_some(if is_personal { Field::Person } else { Field::Name })
                }
                Some(Field::Address) if is_personal => Some(Field::Street),
                other => other,
            };
        }
        let named = Named::among(&names);
        (named.is_some() || fields.iter().any(Option::is_some)).then_some(Columns { fields, is_personal, named })
    }

    /// Whether they could be about people or secrets, and not only about things.
    pub fn may_be_private(&self) -> bool {
        self.fields
            .iter()
            .flatten()
            .any(|field| !matches!(field, Field::Thing | Field::Place(_) | Field::Ip | Field::Coordinate))
    }

    pub fn len(&self) -> usize {
        self.fields.len()
    }

    pub fn field(&self, index: usize) -> Option<Field> {
        self.fields.get(index).copied().flatten()
    }
}

/// Collects the cells of one table.
pub struct Gatherer<'a> {
    pub columns: Columns,
    /// Whether the rows could as well be lists of names in code.
    pub may_be_code: bool,
    cells: Vec<Vec<&'a str>>,
    /// The present row's name or value, whichever comes first, and the values that their names have explained.
    first_half: Option<&'a str>,
    named: Vec<Entry<'a>>,
}

impl<'a> Gatherer<'a> {
    pub fn new(columns: Columns, may_be_code: bool) -> Gatherer<'a> {
        Gatherer { cells: vec![Vec::new(); columns.len()], columns, may_be_code, first_half: None, named: Vec::new() }
    }

    /// Whether the header is repeated or another follows directly. A row of data may have a cell such as "email" too.
    pub fn is_header(&self, cells: &[&str], is_first_row: bool) -> bool {
        let is_data = |(index, cell): (usize, &&str)| self.columns.field(index).is_some_and(|it| it.is_shown_by(cell));
        cells.iter().enumerate().any(|(index, cell)| self.is_header_cell(index, cell, is_first_row))
            && !cells.iter().enumerate().any(is_data)
    }

    /// Whether `cell` names a column. A town may be called Mobile, and a state SIN.
    fn is_header_cell(&self, index: usize, cell: &str, is_first_row: bool) -> bool {
        let takes_any_word = |field| matches!(field, Field::Password | Field::Thing | Field::Place(_));
        self.columns.field(index).map_or(is_first_row, |field| !takes_any_word(field))
            && self.columns.named.is_none_or(|named| index != named.name && index != named.value)
            && !cell.contains(' ')
            && !has_digit(cell)
            && cell.is_ascii()
            && !cell.contains(['@', '/'])
            && !is_surname_too(cell)
            && Field::of(cell).is_some_and(|field| field == Field::Name || field.is_personal())
    }

    pub fn add(&mut self, index: usize, cell: &'a str) {
        match self.columns.named {
            Some(Named { name, value }) if index == name.min(value) => self.first_half = Some(cell),
            Some(Named { name, value }) if index == name.max(value) => {
                let halves =
                    self.first_half.take().map(|first| if name < value { (first, cell) } else { (cell, first) });
                self.named.extend(halves.and_then(|(name, value)| named::entry(name, value)));
            }
            _ => {}
        }
        let Some(field) = self.columns.field(index).filter(|_| !cell.is_empty()) else { return };
        self.may_be_code = self.may_be_code && !field.is_shown_by(cell);
        if field != Field::Email || !is_tidy_address(cell) {
            self.cells[index].push(unmarked(field, cell));
        }
    }

    /// Adds a row, whose cells no finding may cross once the table is plainly one.
    pub fn add_row(&mut self, cells: &[&'a str], out: &mut Harvest<'a>) {
        cells.iter().enumerate().for_each(|(index, cell)| self.add(index, cell));
        if !self.may_be_code && cells.len() == self.columns.len() {
            cells.iter().for_each(|cell| out.cell(cell));
        }
    }

    /// Hands over the cells collected so far.
    pub fn yield_to(&mut self, out: &mut Harvest<'a>) {
        let (is_personal, may_be_code) = (self.columns.is_personal, self.may_be_code);
        out.extend(self.named.drain(..));
        for (field, cells) in self.columns.fields.iter().zip(&mut self.cells) {
            if let Some(field) = field.filter(|_| !cells.is_empty()) {
                out.push(Entry::Column(Column { field, cells: std::mem::take(cells), is_personal, may_be_code }));
            }
        }
    }
}

fn unmarked(field: Field, cell: &str) -> &str {
    // Markdown's marks come in pairs. A single one may be a password's own.
    let is_marked = cell.starts_with(['*', '`']) && cell.ends_with(['*', '`']);
    let cell = if is_marked || !field.is_secret() { cell.trim_matches(['*', '`']) } else { cell };
    cell.strip_prefix('\'').map_or(cell, |cell| cell.strip_suffix('\'').unwrap_or(cell))
}

/// Such a one is found by its shape alone.
fn is_tidy_address(cell: &str) -> bool {
    const PLAIN: Groups = Groups::of(b"+-.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz");
    let (bytes, sign) = (cell.as_bytes(), PLAIN.run_end(cell.as_bytes(), 0));
    let has_ending = matches!(bytes, [.., one, other] if one.is_ascii_alphabetic() && other.is_ascii_alphabetic());
    let has_labels =
        || has_ending && bytes[sign..].contains(&b'.') && !bytes[sign..].windows(2).any(|pair| pair == b"..");
    bytes.get(sign) == Some(&b'@') && PLAIN.run_end(bytes, sign + 1) == bytes.len() && has_labels()
}

fn is_description(cell: &str) -> bool {
    cell.split_ascii_whitespace().count() >= 5 || (!cell.is_ascii() && SENTENCE_ENDINGS.strip_suffix(cell).is_some())
}

/// Somebody may be called Street, Born or Tin.
fn is_surname_too(cell: &str) -> bool {
    let mut letters = cell.chars();
    letters.next().is_some_and(char::is_uppercase)
        && letters.all(char::is_lowercase)
        && Field::of(cell).is_some_and(|field| matches!(field, Field::Street | Field::Number(_) | Field::BirthDate))
}
