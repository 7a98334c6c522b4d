//! Hands each place where a record may start to the reader of its kind.

use crate::{
    entry::{Entry, Form},
    fields::Field,
    formats::{fhir, hl7, ldif, multipart, php, spring, sql_conditions, sql_errors, vcard},
    harvest::Harvest,
    keywords::{Keywords, Sought},
    pairs::{Pairs, alike::Alike, elements, spaced},
    source::Source,
    structure::Structure,
    tables::{Lines, html, lists, memory::Tables, series, sql},
};
use pii_text::{Category, Finding};
use std::ops::Range;

/// Reads the records that start at a keyword.
#[derive(Clone, Copy)]
pub struct Opener(Read);

/// Each returns where its records end.
#[derive(Clone, Copy)]
enum Read {
    Alone(for<'a> fn(&Source<'a>, Range<usize>, &mut Harvest<'a>) -> usize),
    WithTables(for<'a> fn(&Source<'a>, Range<usize>, &mut Tables, &mut Harvest<'a>) -> usize),
}

const fn opener(words: &'static [&'static str], sought: usize, read: Read) -> Keywords<Opener> {
    Keywords::new(words, Opener(read)).sought(Sought::At(sought))
}

/// The words at which a [`Reader`] wants to be called.
pub const OPENERS: &[Keywords<Opener>] = &[
    opener(&["create table"], 4, Read::WithTables(sql::read_definition)),
    opener(&["insert into", "insert ignore into"], 4, Read::WithTables(sql::read_insert)),
    opener(&["<tr"], 0, Read::Alone(html::read)),
    opener(&["dtype: "], 3, Read::Alone(series::read_above)),
    opener(&["Series: '"], 6, Read::Alone(series::read_below)),
    opener(&["MSH|^", "PID|", "NK1|", "GT1|", "IN1|", "PV1|"], 0, Read::Alone(hl7::read)),
    opener(&["\"resourceType\""], 6, Read::Alone(fhir::read_resource)),
    opener(&["\"display\""], 4, Read::Alone(fhir::read_display)),
    opener(&["BEGIN:V"], 0, Read::Alone(vcard::read)),
    opener(&["dn:"], 0, Read::Alone(ldif::read)),
    opener(&["\";s:"], 0, Read::Alone(php::read_serialized)),
    opener(&["form-data; name=\""], 3, Read::Alone(multipart::read)),
    opener(&["[[\""], 0, Read::Alone(lists::read_bindings)),
    opener(&["Dict([("], 4, Read::Alone(lists::read_dictionary)),
    opener(&["items([("], 5, Read::Alone(lists::read_dictionary)),
    opener(&[" LIKE '", " IN ('"], 3, Read::Alone(sql_conditions::read)),
    opener(&[" ILIKE '"], 4, Read::Alone(sql_conditions::read)),
    opener(&["': rejected value ["], 5, Read::Alone(spring::read_rejection)),
    opener(&["Key ("], 0, Read::Alone(sql_errors::read_key)),
    opener(&["Failing row contains ("], 8, Read::Alone(sql_errors::read_row)),
    opener(&["Duplicate entry '"], 7, Read::Alone(sql_errors::read_duplicate)),
];

/// Reads the records of one text. Its caller finds the marks and keywords, in order, and takes the entries.
pub struct Reader<'a> {
    source: Source<'a>,
    pairs: Pairs,
    alike: Alike<'a>,
    lines: Lines<'a>,
    /// How far the records at keywords and at brackets were read. None starts inside another, so the cost is linear.
    opened_to: usize,
    lists_end: usize,
    spaced_end: usize,
    out: Harvest<'a>,
}

impl<'a> Reader<'a> {
    /// Starts at the first line. Rows may inherit their columns from `tables`, which learns those of this text.
    pub fn new(source: Source<'a>, tables: &'a mut Tables) -> Reader<'a> {
        let (pairs, lines, out) = (Pairs::default(), Lines::new(tables), Harvest::new(source.text));
        let mut reader =
            Reader { source, pairs, alike: Alike::default(), lines, opened_to: 0, lists_end: 0, spaced_end: 0, out };
        reader.at_list(lists::opening_of_line(&source, 0));
        reader.lines.read_at(&source, 0, &mut reader.out);
        reader
    }

    /// `at` is a line break.
    #[inline(always)]
    pub fn at_line_break(&mut self, at: usize) {
        self.at_list(lists::opening_of_line(&self.source, at + 1));
        self.lines.read_after_break(&self.source, at, &mut self.out);
    }

    /// `at` is a `:` or an `=`.
    #[inline(always)]
    pub fn at_sign(&mut self, at: usize) {
        self.at_list(lists::opening(self.source.bytes, at + 1));
        self.pairs.read_at(&self.source, at, &mut self.out);
    }

    /// `at` is a `>`.
    #[inline(always)]
    pub fn at_tag_end(&mut self, at: usize) {
        if elements::may_open(self.source.bytes, at) {
            self.out.extend(elements::read(&self.source, at));
        } else if php::may_name_member(self.source.bytes, at) {
            self.out.extend(php::read_member(&self.source, at));
        }
    }

    /// `word` is one of the opener's keywords.
    pub fn at_keyword(&mut self, Opener(read): Opener, word: Range<usize>) {
        if word.start >= self.opened_to {
            self.opened_to = match read {
                Read::Alone(read) => read(&self.source, word, &mut self.out),
                Read::WithTables(read) => read(&self.source, word, self.lines.tables, &mut self.out),
            };
        }
    }

    /// A rule has found a value by its shape alone. Its key may show how the pairs around it are written.
    pub fn at_finding(&mut self, Finding { span, category, .. }: &Finding) {
        let is_its_key: fn(Field) -> bool = match category {
            Category::Email => |field| field == Field::Email,
            Category::Phone => |field| field == Field::Phone,
            Category::GovId | Category::Rrn | Category::TwNationalId => |field| matches!(field, Field::Number(_)),
            _ => return,
        };
        self.alike.read(&self.source, span.clone(), is_its_key, &mut self.out);
        if span.start >= self.spaced_end {
            self.spaced_end = spaced::read(&self.source, span, is_its_key, &mut self.out).unwrap_or(self.spaced_end);
        }
    }

    /// The whole text stands under a key that means `field`, as a string in a tree does.
    pub fn under_key(&mut self, field: Field) {
        self.out.push(Entry::value(field, self.source.text, Form::Quoted));
    }

    /// Ends the table that the text ends in, and returns what is known of the text besides its entries.
    pub fn at_end(&mut self) -> Structure {
        self.lines.go_on_with(None, &mut self.out);
        self.out.things.drain(..).for_each(|name| self.lines.tables.add_thing(name));
        std::mem::take(&mut self.out.structure)
    }

    /// Whether there is anything to take.
    #[inline(always)]
    pub fn has_entries(&self) -> bool {
        !self.out.entries.is_empty()
    }

    /// What was read since the last call.
    pub fn take(&mut self) -> impl Iterator<Item = Entry<'a>> {
        self.out.entries.drain(..)
    }

    #[inline(always)]
    fn at_list(&mut self, open: Option<usize>) {
        if let Some(open) = open.filter(|&open| open >= self.lists_end) {
            self.lists_end = lists::read(&self.source, open, &mut self.out);
        }
    }
}
