//! One run over one text: decode it, find its structure, wake the rules, and put their findings in order.

mod anchors;
mod cells;
mod figures;
mod keywords;
mod sieve;

use crate::{
    rule::{Claim, Encoded, Input, Outcome, Report},
    rules::{
        access_log, addresses, email, entries, identifiers, mail,
        secrets::{commands, logins, tokens},
        url,
    },
};
use anchors::Anchor;
use pii_names::Models;
use pii_records::{Reader, Source, Structure, Tables, fields::Field, peek::run_end};
use pii_text::{Category, CategorySet, Finding, Result, view::View};

const DEEPEST_ENCODING: usize = 2;

#[derive(Clone, Copy)]
pub struct Driver<'a> {
    enabled: CategorySet,
    models: &'a Models,
    /// How many encodings lie around the text.
    depth: usize,
}

impl<'a> Driver<'a> {
    pub fn new(enabled: CategorySet, models: &'a Models) -> Driver<'a> {
        Driver { enabled, models, depth: 0 }
    }

    /// The findings of all rules. `field` is what the key of the whole text says.
    pub fn find_all(self, view: &View, field: Option<Field>, tables: &mut Tables) -> Result<Vec<Finding>> {
        let mut run = self.start(view, tables);
        anchors::for_each(
            run.input.bytes,
            #[inline(always)]
            |anchor, at| match anchor {
                Anchor::Digits => run.at_digits(at),
                Anchor::Mark => run.at_mark(at),
                Anchor::LongRun => run.at_long_run(at),
                Anchor::Keyword => run.at_keyword(at),
            },
        );
        addresses::find_in_numerals(&run.input, 0..view.text().len(), &mut run.report);
        if let Some(field) = field {
            run.records.under_key(field);
        }
        let (mut outcome, structure) = run.finish()?;
        cells::confine(view.text(), &structure, &mut outcome.shaped);
        self.add_names(view.text(), &structure, tables, &mut outcome)?;
        self.add_encoded(&mut outcome)?;
        Ok(self.in_order(view, outcome))
    }

    /// The findings of only those rules that may need another line to explain a value.
    pub fn find_by_structure(self, view: &View) -> Result<Vec<Finding>> {
        let mut tables = Tables::default();
        let mut run = self.start(view, &mut tables);
        anchors::for_each(run.input.bytes, |anchor, at| match anchor {
            Anchor::Mark if run.input.bytes[at] != b'@' => run.at_mark(at),
            Anchor::Keyword => run.at_keyword(at),
            _ => {}
        });
        Ok(self.in_order(view, run.finish()?.0))
    }

    fn start(self, view: &'a View, tables: &'a mut Tables) -> Run<'a> {
        let source = Source::new(view);
        let input = Input { source, enabled: self.enabled, models: self.models };
        Run { input, records: Reader::new(source, tables), report: Report::default() }
    }

    fn add_names(self, text: &str, structure: &Structure, tables: &Tables, outcome: &mut Outcome) -> Result<()> {
        // The model skips the names that a key has settled.
        let settled = outcome.keyed.len();
        pii_names::find(text, self.models, self.enabled, &mut outcome.keyed)?;
        let mut names = outcome.keyed.split_off(settled);
        cells::confine(text, structure, &mut names);
        let is_thing =
            |name: &Finding| structure.is_plain(name.span.clone()) || tables.is_thing(&text[name.span.clone()]);
        names.retain(|name| name.category != Category::Person || !is_thing(name));
        outcome.shaped.extend(names);
        Ok(())
    }

    fn add_encoded(self, outcome: &mut Outcome) -> Result<()> {
        let inner = Driver { depth: self.depth + 1, ..self };
        for Encoded { spans, text, rule } in outcome.encoded.drain(..).filter(|_| self.depth < DEEPEST_ENCODING) {
            let findings = inner.find_all(&View::new(&text), None, &mut Tables::default())?;
            if let Some(first) = findings.iter().min_by_key(|finding| finding.span.start) {
                outcome.shaped.extend(spans.into_iter().map(|span| Finding::new(span, first.category, rule)));
            }
        }
        Ok(())
    }

    /// The findings of the enabled categories, by precedence, as offsets into the raw text.
    fn in_order(self, view: &View, Outcome { shaped: mut findings, keyed, .. }: Outcome) -> Vec<Finding> {
        findings.extend(keyed);
        // Without their own category, the only IP addresses reported are those of people.
        let is_enabled = |category| {
            self.enabled.contains(category) || (category == Category::Ip && self.enabled.contains(Category::Person))
        };
        findings.retain(|finding| is_enabled(finding.category) && !finding.span.is_empty());
        findings.iter_mut().for_each(|finding| finding.span = view.to_raw(finding.span.clone()));
        findings
    }
}

/// Which reader or rule each anchor wakes. The rules stay out of line, so that the loop of the pass is small.
struct Run<'a> {
    input: Input<'a>,
    records: Reader<'a>,
    report: Report,
}

impl Run<'_> {
    #[inline(never)]
    fn at_digits(&mut self, start: usize) {
        let Run { input, report, .. } = self;
        if report.is_claimed(Claim::Digits, start) || report.is_claimed(Claim::Blob, start) {
            return;
        }
        let digits = start..run_end(input.bytes, start, usize::MAX, |byte| byte.is_ascii_digit());
        if figures::is_lone(input.bytes, &digits) && !input.enabled.contains(Category::Ip) {
            return;
        }
        identifiers::find_at(input, digits.clone(), report);
        addresses::find_at(input, digits.clone(), report);
        report
            .claim(Claim::Digits, 0..report.claimed_to(Claim::Digits).max(figures::notation_end(input.bytes, digits)));
    }

    #[inline(never)]
    fn at_long_run(&mut self, start: usize) {
        tokens::find_in_run(&self.input, start..anchors::TOKEN.run_end(self.input.bytes, start), &mut self.report);
    }

    #[inline(always)]
    fn at_keyword(&mut self, at: usize) {
        if keywords::may_be_at(self.input.bytes, at) {
            keywords::wake(&self.input, at, &mut self.records, &mut self.report);
            self.judge_entries();
        }
    }

    #[inline(always)]
    fn at_mark(&mut self, at: usize) {
        let Run { input, records, report } = self;
        match input.bytes[at..] {
            [b':', b'/', b'/', ..] => return url::find_at(input, at..at + 3, report),
            [b'@', ..] => {
                logins::find_at(input, at..at + 1, report);
                return email::find_at(input, at..at + 1, report);
            }
            [b':' | b'=', ref rest @ ..] => {
                match rest {
                    [b'5' | b'6' | b'*', ..] => commands::find_in_pgpass(input, at..at + 1, report),
                    [b'0'..=b'2', _, b':', ..] => access_log::find_at_time(input, at..at + 1, report),
                    [b'?', ..] => mail::find_encoded_word(input, at..at + 2, report),
                    _ => {}
                }
                if at >= report.claimed_to(Claim::Pairs) {
                    records.at_sign(at);
                }
            }
            [b'>', ..] => records.at_tag_end(at),
            _ => records.at_line_break(at),
        }
        if self.records.has_entries() {
            self.judge_entries();
        }
    }

    #[inline(never)]
    fn judge_entries(&mut self) {
        self.records.take().for_each(|entry| entries::judge(&self.input, entry, &mut self.report));
    }

    fn finish(mut self) -> Result<(Outcome, Structure)> {
        self.report.shapes().iter().for_each(|finding| self.records.at_finding(finding));
        let structure = self.records.at_end();
        self.judge_entries();
        let mut outcome = self.report.into_outcome();
        outcome.failure.take().map_or(Ok((outcome, structure)), Err)
    }
}
