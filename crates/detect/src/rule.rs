//! What every rule gets, and the one way in which it answers.

use pii_locales::names::PREFIXES;
use pii_names::Models;
use pii_records::Source;
use pii_text::{Category, CategorySet, Error, Finding};
use std::ops::{Deref, Range};

/// A rule reads the text at one place and reports what it finds. The place is a span: a mark, a run of digits, a
/// keyword. For the rule that judges records it is one of their entries.
pub type Rule<Place = Range<usize>> = fn(&Input, Place, &mut Report);

/// The words that wake a rule.
pub type Keywords = pii_records::Keywords<Rule>;

/// The decoded text, which no rule can change.
pub struct Input<'a> {
    pub source: Source<'a>,
    pub enabled: CategorySet,
    pub models: &'a Models,
}

impl<'a> Deref for Input<'a> {
    type Target = Source<'a>;

    fn deref(&self) -> &Source<'a> {
        &self.source
    }
}

impl Input<'_> {
    /// Asks the name model. If that cannot be loaded, the whole run fails.
    pub fn looks_like_person(&self, value: &str, report: &mut Report) -> bool {
        let is_titled = || {
            value.split_once(' ').is_some_and(|(first, rest)| {
                PREFIXES.contains(first.trim_end_matches('.'))
                    && rest.starts_with(char::is_uppercase)
                    && rest.contains(' ')
            })
        };
        self.enabled.contains(Category::Person)
            && report.outcome.failure.is_none()
            && (is_titled()
                || pii_names::looks_like_person(value, self.models).unwrap_or_else(|error| {
                    report.outcome.failure = Some(error);
                    false
                }))
    }
}

/// What a rule can take as read, so that it is not read again. That keeps the whole run linear.
#[derive(Clone, Copy)]
pub enum Claim {
    Digits,
    /// A hash or a run of base64, whose digits mean nothing.
    Blob,
    /// The `:password@` of a login, which is no email address.
    Login,
    Mailboxes,
    Pairs,
    Pem,
    Prose,
    Tokens,
}

/// Takes a rule's findings. No rule can see or change those of another.
#[derive(Default)]
pub struct Report {
    outcome: Outcome,
    /// The latest of each kind.
    claims: [Range<usize>; Claim::Tokens as usize + 1],
}

/// All that the rules reported. Of two findings with one span, the one that its own shape gave away names the value
/// better than the one that a key or a column did.
#[derive(Default)]
pub struct Outcome {
    pub shaped: Vec<Finding>,
    pub keyed: Vec<Finding>,
    pub encoded: Vec<Encoded>,
    pub failure: Option<Error>,
}

/// A text inside this one. If it has a finding, all of `spans` is masked, since no part can be changed alone.
pub struct Encoded {
    pub spans: Vec<Range<usize>>,
    pub text: String,
    pub rule: &'static str,
}

impl Report {
    /// A value that its own shape gives away, perhaps with a label.
    pub fn shaped(&mut self, span: Range<usize>, category: Category, rule: &'static str) {
        self.outcome.shaped.push(Finding::new(span, category, rule));
    }

    /// A value that only its key, column or place gives away.
    pub fn keyed(&mut self, span: Range<usize>, category: Category, rule: &'static str) {
        self.outcome.keyed.push(Finding::new(span, category, rule));
    }

    pub fn encoded(&mut self, encoded: Encoded) {
        self.outcome.encoded.push(encoded);
    }

    pub fn claim(&mut self, claim: Claim, span: Range<usize>) {
        self.claims[claim as usize] = span;
    }

    pub fn is_claimed(&self, claim: Claim, at: usize) -> bool {
        self.claims[claim as usize].contains(&at)
    }

    pub fn claimed_to(&self, claim: Claim) -> usize {
        self.claims[claim as usize].end
    }

    /// For the readers of records, once all rules have run.
    pub fn shapes(&self) -> &[Finding] {
        &self.outcome.shaped
    }

    pub fn into_outcome(self) -> Outcome {
        self.outcome
    }
}
