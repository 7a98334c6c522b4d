//! The rules that need no model of their own, as rows of text in which «these marks» enclose what must be found.

mod awkward;
mod cases;
mod formats;
mod generated;
mod languages;
mod notations;
mod patterns;
mod prints;
mod records;
mod secrets;
#[path = "../support/mod.rs"]
#[allow(dead_code)]
mod support;
mod tables;
mod text;

use pii_config::Detection;
use pii_detect::{Detector, Tables};
use pii_text::{Category, Finding, Rule, spans};

fn detector() -> Detector {
    Detector::new(&Detection::default(), support::models()).unwrap()
}

fn unmarked(row: &str) -> String {
    row.replace(['«', '»'], "")
}

/// Leaves out what the name tagger and the rules for numbers find, so that they cannot stand in for a rule under test.
fn marked(text: &str, mut findings: Vec<Finding>) -> String {
    findings.retain(|finding| {
        matches!(finding.category, Category::Secret | Category::Url | Category::Email)
            || matches!(
                finding.rule,
                Rule::BuiltIn("key" | "column" | "base64" | "client_ip" | "encoded_word") | Rule::Custom(_)
            )
    });
    findings.sort_by_key(|finding| finding.span.start);
    let (mut result, mut copied) = (String::new(), 0);
    for Finding { span, .. } in findings {
        if span.start >= copied {
            result += &format!("{}«{}»", &text[copied..span.start], &text[span.clone()]);
        } else if span.end > copied {
            result.insert_str(result.len() - '»'.len_utf8(), &text[copied..span.end]);
        }
        copied = copied.max(span.end);
    }
    result + &text[copied..]
}

/// Also checks that nothing is found once placeholders stand in for the findings.
#[track_caller]
fn check<Row: AsRef<str>>(rows: &[Row]) {
    let detector = detector();
    let find = |text: &str| marked(text, detector.detect(text, None, &mut Tables::default()).unwrap());
    let mut failures = String::new();
    for row in rows.iter().map(Row::as_ref) {
        let masked = row.split(['«', '»']).step_by(2).collect::<Vec<_>>().join("__OPF_SECRET_482913075516__");
        for (expected, found) in [(row, find(&unmarked(row))), (&masked, find(&masked))] {
            if found != expected {
                failures += &format!("\nexpected {expected:?}\n   found {found:?}");
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

/// Checks the findings of all rules and of the name model together, as they are masked.
#[track_caller]
fn check_all<Row: AsRef<str>>(rows: &[Row]) {
    let (detector, mut failures) = (detector(), String::new());
    for row in rows.iter().map(Row::as_ref) {
        let mut text = unmarked(row);
        for Finding { span, .. } in
            spans::merge(detector.detect(&text, None, &mut Tables::default()).unwrap()).iter().rev()
        {
            text.insert(span.end, '»');
            text.insert(span.start, '«');
        }
        if text != row {
            failures += &format!("\nexpected {row:?}\n   found {text:?}");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[track_caller]
fn check_all_under_gutters(rows: &[&str]) {
    check_all(&rows.iter().flat_map(|row| under_gutters(row)).collect::<Vec<_>>());
}

/// `row` as each host's read tool and grep show it.
fn under_gutters(row: &str) -> Vec<String> {
    let gutters: [fn(usize) -> String; 7] = [
        |_| String::new(),
        |number| format!("{number}: "),
        |number| format!("{number:05}| "),
        |number| format!("{number:6}\t"),
        |number| format!("{number:6}→"),
        |number| format!("data/export-2.txt:{number}:"),
        |number| format!("  Line {number}: "),
    ];
    let numbered = |gutter: fn(usize) -> String| {
        let lines: Vec<_> = row.split('\n').enumerate().map(|(index, line)| gutter(index + 8) + line).collect();
        format!("<content>\n{}\n</content>", lines.join("\n"))
    };
    [row.to_owned(), row.replace('\n', "\r\n")].into_iter().chain(gutters.map(numbered)).collect()
}

#[track_caller]
fn check_under_gutters(rows: &[&str]) {
    check(&rows.iter().flat_map(|row| under_gutters(row)).collect::<Vec<_>>());
}

/// Letters and digits that look generated.
fn random(length: usize) -> String {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|_| random.alphanumeric()).collect()
}
