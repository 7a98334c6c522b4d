//! Email addresses, anchored at the `@`.

use super::mailboxes;
use crate::rule::{Claim, Input, Report};
use pii_records::{
    peek::{byte_at, byte_before, ends_with, is_cjk, run_end, run_start, starts_with},
    word_set,
};
use pii_text::Category;
use std::ops::Range;

word_set! {
    /// Endings of `icon@2x.png` and `getty@tty1.service`. Those that are also countries are left out.
    FILE_TYPES = "avif bmp cjs css gif gz htm html ico jpeg jpg js json jsx lock mjs mp4 otf patch pdf png service
        slice snap socket svg tar tgz tif tiff timer toml ts tsx ttf txt wasm webp woff xml yaml yml"
}
/// The top-level domains of Korea, Taiwan and their neighbours in their own scripts.
const NATIVE_ENDINGS: &[&str] = &["한국", "台灣", "台湾", "中國", "中国", "香港"];
/// Entra ID marks a guest so: `ines_brightmoor.io#EXT#@tenant.onmicrosoft.com`.
const GUEST_MARK: &str = "#EXT#";
word_set! {
    /// What follows the `@` in the names of SSH algorithms.
    PROTOCOL_DOMAINS = "openssh.com libssh.org"
}

/// The usual bytes before the `@`. A table spares a branch for each kind.
static LOCAL: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'.' | b'_' | b'-' | b'+');
        byte += 1;
    }
    table
};

pub fn find_at(input: &Input, Range { start: at, .. }: Range<usize>, report: &mut Report) {
    mailboxes::find_at(input, at, report);
    let Some(end) = domain_end(input.text, at + 1) else { return };
    let is_guest = ends_with(&input.bytes[..at], GUEST_MARK);
    let start = with_forwarder(input.bytes, local_start(input.text, at - usize::from(is_guest) * GUEST_MARK.len()));
    let (local, domain) = (&input.text[start..at], &input.text[at + 1..end]);
    let is_remote = matches!(local, "git" | "hg")
        && (matches!(byte_at(input.bytes, end), b':' | b'/') || domain.starts_with("git") || domain.starts_with("bit"));
    let is_algorithm = local.contains('-') && PROTOCOL_DOMAINS.contains(domain);
    let is_call = byte_at(input.bytes, end) == b'(' && local.len() <= 2;
    // Ruby's `1..@pool.size`.
    let is_range = local.ends_with("..");
    let is_format = byte_before(input.bytes, start) == b'%' && local.len() == 1;
    let is_code = is_call || is_format || is_range;
    if !(local.is_empty() || is_remote || is_algorithm || is_code || report.is_claimed(Claim::Login, at)) {
        report.shaped(start..end, Category::Email, "email");
    }
}

fn local_start(text: &str, at: usize) -> usize {
    let is_local = |letter: char| is_latin_like(letter) || matches!(letter, '.' | '_' | '-' | '+' | '\'' | '’');
    let window = &text[text.floor_char_boundary(at.saturating_sub(128))..at];
    let plain = run_start(window.as_bytes(), window.len(), usize::MAX, |byte| LOCAL[usize::from(byte)]);
    let mut local = &window[window[..plain].trim_end_matches(is_local).len()..];
    if local.is_empty() {
        // A name in Korean or Chinese counts only where it stands apart from the sentence.
        let name = &window[window.trim_end_matches(is_cjk).len()..];
        return if name.chars().count() <= 4 { at - name.len() } else { at };
    }
    // An apostrophe belongs to `o'hara` and SQL's `o''hara`, but not to `b'ines` or `echo'ines`.
    if local.len() > window.len() - plain
        && let Some((before, after)) = local.rsplit_once(['\'', '’'])
    {
        let before = before.strip_suffix('\'').unwrap_or(before);
        let particle = &before[run_start(before.as_bytes(), before.len(), 8, |byte| byte.is_ascii_alphabetic())..];
        if !matches!(particle, "o" | "O" | "d" | "D" | "l") && !before.ends_with(['o', 'O']) {
            local = after;
        }
    }
    let local = &local[local.as_bytes().windows(3).rposition(|dots| dots == b"...").map_or(0, |at| at + 3)..];
    at - local.trim_start_matches(['.', '-', '+', '\'', '’']).len()
}

/// A list or a forwarder wraps a whole address in its own: `bounce-ines=brightmoor.io@…`, `SRS0=…=ines@…`.
fn with_forwarder(bytes: &[u8], start: usize) -> usize {
    if byte_before(bytes, start) != b'=' {
        return start;
    }
    let run = run_start(bytes, start, 96, |byte| LOCAL[usize::from(byte)] || byte == b'=');
    let is_wrapper = |&at: &usize| {
        let word = || &bytes[at..run_end(bytes, at, start - at, |byte| byte != b'=')];
        let is_bounce = || {
            let word = str::from_utf8(word()).unwrap_or_default();
            word.split(['-', '+']).rev().skip(1).any(|part| matches!(part, "bounce" | "bounces"))
        };
        (at == run || bytes[at - 1] == b'=') && (starts_with(&bytes[at..], "srs0=") || is_bounce())
    };
    (run..start).find(is_wrapper).unwrap_or(start)
}

fn is_latin_like(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || (('\u{c0}'..'\u{530}').contains(&letter) && letter.is_alphabetic())
}

/// The end of the last label that could be a top-level domain.
fn domain_end(text: &str, from: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let (mut start, mut found) = (from, None);
    while start < from + 255 {
        // After a whole address such letters start the next sentence.
        let is_native = found.is_none() && text[start..].starts_with(is_cjk);
        if let Some(ending) = NATIVE_ENDINGS.iter().find(|ending| is_native && text[start..].starts_with(**ending))
            && start > from
        {
            return Some(start + ending.len());
        }
        let length: usize = text[start..]
            .chars()
            .take(63)
            .take_while(|&letter| is_latin_like(letter) || letter == '-' || (is_native && is_cjk(letter)))
            .map(char::len_utf8)
            .sum();
        if length == 0 {
            break;
        }
        let letters_end = run_end(bytes, start, length, |byte| byte.is_ascii_alphabetic());
        let is_ending = letters_end >= start + 2 && !byte_at(bytes, letters_end).is_ascii_digit();
        if start > from && is_ending {
            found = Some(start..if text[start..].starts_with("xn--") { start + length } else { letters_end });
        }
        if byte_at(bytes, start + length) != b'.' {
            break;
        }
        start += length + 1;
    }
    let ending = found?;
    // `react@18.3.1-next.alpha` names a version.
    let mut labels = text[from..ending.start].split('.').map(|label| label.trim_start_matches('v'));
    let is_version = labels.next()?.bytes().all(|byte| byte.is_ascii_digit())
        && labels.next().is_some_and(|label| label.starts_with(|letter: char| letter.is_ascii_digit()));
    if is_version {
        return None;
    }
    // A file may be named after an address: `ines@brightmoor.io.json`.
    if FILE_TYPES.contains(&text[ending.clone()]) {
        return domain_end(&text[..ending.start - 1], from);
    }
    Some(ending.end)
}
