//! Shares the keywords out among the groups of a look-up, while compiling.
//!
//! A group also lets in every mix of its members' bytes, so a careless share lets in a quarter of all places in code.

use super::keywords::ALL;
use pii_text::simd::Groups;

/// A look-up has eight groups.
const LOOK_UPS: usize = 2;
const GROUPS: usize = 8 * LOOK_UPS;
/// Later rounds move the keywords that were placed before the others were known.
const ROUNDS: usize = 4;

/// For the first, second and third sought bytes, in either case. A keyword may be where all three share a group.
#[expect(long_running_const_eval, reason = "it takes a second or two")]
pub const SOUGHT: [[Groups; 3]; LOOK_UPS] = {
    let (places, mut tables, mut index) = (share_out(), [[Groups::EMPTY; 3]; LOOK_UPS], 0);
    while index < 3 * ALL.len() {
        let (byte, group) = (ALL[index / 3].sought()[index % 3], places[index / 3]);
        tables[group / 8][index % 3].add(byte.to_ascii_lowercase(), group % 8);
        tables[group / 8][index % 3].add(byte.to_ascii_uppercase(), group % 8);
        index += 1;
    }
    tables
};

/// Puts each keyword into the group to which it adds the least.
const fn share_out() -> [usize; ALL.len()] {
    let (mut places, mut groups, mut step) = ([GROUPS; ALL.len()], [Group::EMPTY; GROUPS], 0);
    while step < ROUNDS * ALL.len() {
        let keyword = step % ALL.len();
        let left = std::mem::replace(&mut places[keyword], GROUPS);
        if left < GROUPS {
            groups[left] = Group::of_members(&places, left);
        }
        let (mut best, mut least, mut group) = (0, u64::MAX, 0);
        while group < GROUPS {
            let added = groups[group].with(keyword).load() - groups[group].load();
            if added < least {
                (best, least) = (group, added);
            }
            group += 1;
        }
        (places[keyword], groups[best]) = (best, groups[best].with(keyword));
        step += 1;
    }
    places
}

#[derive(Clone, Copy)]
struct Group([Bytes; 3]);

impl Group {
    const EMPTY: Group = Group([Bytes { lows: 0, highs: 0, frequency: 0 }; 3]);

    const fn of_members(places: &[usize], group: usize) -> Group {
        let (mut members, mut keyword) = (Group::EMPTY, 0);
        while keyword < places.len() {
            if places[keyword] == group {
                members = members.with(keyword);
            }
            keyword += 1;
        }
        members
    }

    const fn with(self, keyword: usize) -> Group {
        let [first, second, third] = ALL[keyword].sought();
        Group([self.0[0].with(first), self.0[1].with(second), self.0[2].with(third)])
    }

    /// Grows with the share of places that it lets in.
    const fn load(self) -> u64 {
        self.0[0].frequency * self.0[1].frequency * self.0[2].frequency
    }
}

/// All bytes with one of these low halves and one of these high halves, a bit for each.
#[derive(Clone, Copy)]
struct Bytes {
    lows: u16,
    highs: u16,
    frequency: u64,
}

impl Bytes {
    const fn with(self, byte: u8) -> Bytes {
        let lows = self.lows | 1 << (byte & 15);
        let highs = self.highs | 1 << (byte.to_ascii_lowercase() >> 4) | 1 << (byte.to_ascii_uppercase() >> 4);
        let (mut frequency, mut rows) = (0, highs);
        while rows != 0 {
            let mut columns = lows;
            while columns != 0 {
                frequency += frequency_of((rows.trailing_zeros() << 4 | columns.trailing_zeros()) as u8);
                columns &= columns - 1;
            }
            rows &= rows - 1;
        }
        Bytes { lows, highs, frequency }
    }
}

/// Roughly, in a thousand bytes of code or prose.
const fn frequency_of(byte: u8) -> u64 {
    match byte {
        b' ' => 200,
        b'a' | b'e' | b'i' | b'n' | b'o' | b'r' | b's' | b't' => 45,
        b'c' | b'd' | b'f' | b'h' | b'l' | b'm' | b'p' | b'u' | b'_' | b'\n' => 20,
        b'a'..=b'z' | b'0'..=b'9' | b'('..=b'/' | b':' | b';' | b'=' | b'"' => 8,
        ..b' ' => 0,
        _ => 3,
    }
}
