//! The one pass over a text. It finds the few places where a rule could match, and no rule looks anywhere else.

use super::sieve::SOUGHT;
use pii_text::simd::{Groups, LANES, Lanes, load, nonzero};
use wide::u8x16;

#[derive(Clone, Copy)]
pub enum Anchor {
    /// The first of a run of ASCII digits.
    Digits,
    /// A `:`, `=`, `@`, `>` or line break.
    Mark,
    /// The start of a run of `LONG_RUN` or more `TOKEN` bytes.
    LongRun,
    /// Perhaps the sought bytes of a keyword.
    Keyword,
}

const LONG_RUN: usize = 16;
pub const TOKEN: Groups = KINDS.only(TOKEN_GROUPS);

/// One look-up serves all three kinds: each has groups of its own.
const KINDS: Groups = Groups::EMPTY
    .with(b"\n", 0)
    .with(b":=>", 1)
    .with(b"@", 2)
    .with(b"$+-./", 3)
    .with(b"ABCDEFGHIJKLMNOabcdefghijklmno", 4)
    .with(b"PQRSTUVWXYZ_", 5)
    .with(b"pqrstuvwxyz~", 6)
    .with(b"0123456789", 7);
const MARK_GROUPS: u8 = 0b0000_0111;
const TOKEN_GROUPS: u8 = !MARK_GROUPS;

const BLOCK: usize = 2 * LANES;
/// A block, and the bytes by which a keyword's three may overhang it.
const WINDOW: usize = BLOCK + 2;

/// How many blocks are marked at once. Apart from the rules, that loop keeps its tables in registers.
const BATCH: usize = 64;

/// Anchors of one kind come in order.
#[inline(always)]
pub fn for_each(bytes: &[u8], mut visit: impl FnMut(Anchor, usize)) {
    let (mut marker, mut masks) = (Marker::default(), [[0; 4]; BATCH]);
    for first in (0..bytes.len()).step_by(BATCH * BLOCK) {
        let masks = &mut masks[..BATCH.min((bytes.len() - first).div_ceil(BLOCK))];
        marker.mark(&bytes[first..], masks);
        for (index, &[marks, long_runs, words, digits]) in masks.iter().enumerate() {
            let start = first + index * BLOCK;
            each_bit(marks, |offset| visit(Anchor::Mark, start + offset));
            each_bit(long_runs, |offset| visit(Anchor::LongRun, start + offset + 1 - LONG_RUN));
            each_bit(words, |offset| visit(Anchor::Keyword, start + offset));
            each_bit(digits, |offset| visit(Anchor::Digits, start + offset));
        }
    }
}

/// The masks of the latest block, in the high half.
#[derive(Default)]
struct Marker {
    digits: u64,
    tokens: u64,
}

impl Marker {
    /// Fills `masks` with the marks, long runs, keywords and digits of each block.
    #[inline(never)]
    fn mark(&mut self, bytes: &[u8], masks: &mut [[u32; 4]]) {
        let Marker { mut digits, mut tokens } = *self;
        let mut padded;
        for (index, masks) in masks.iter_mut().enumerate() {
            let window = match bytes[index * BLOCK..].first_chunk::<WINDOW>() {
                Some(window) => window,
                None => {
                    padded = load(bytes, index * BLOCK);
                    &padded
                }
            };
            let halves = [Lanes::new(window), Lanes::new(&window[LANES..])];
            let kinds = [KINDS.look_up(halves[0]), KINDS.look_up(halves[1])];
            let matches =
                |groups| nonzero(kinds[0] & u8x16::splat(groups)) | nonzero(kinds[1] & u8x16::splat(groups)) << LANES;
            // The digits' group is the top bit.
            digits = digits >> BLOCK | u64::from(kinds[0].to_bitmask() | kinds[1].to_bitmask() << LANES) << BLOCK;
            tokens = tokens >> BLOCK | u64::from(matches(TOKEN_GROUPS)) << BLOCK;
            let long_runs = [1, 2, 4, 8].iter().fold(tokens, |runs, shift| runs & runs << shift);
            let words = keyword_starts(halves[0], window) | keyword_starts(halves[1], &window[LANES..]) << LANES;
            *masks = [matches(MARK_GROUPS), rising_edges(long_runs), words, rising_edges(digits)];
        }
        *self = Marker { digits, tokens };
    }
}

#[inline(always)]
fn keyword_starts(lanes: Lanes, bytes: &[u8]) -> u32 {
    let (next, last) = (Lanes::new(&bytes[1..]), Lanes::new(&bytes[2..]));
    let shared =
        |[first, second, third]: &[Groups; 3]| first.look_up(lanes) & second.look_up(next) & third.look_up(last);
    let [one, other] = &SOUGHT;
    nonzero(shared(one) | shared(other))
}

#[inline(always)]
fn rising_edges(two_blocks: u64) -> u32 {
    ((two_blocks & !(two_blocks << 1)) >> BLOCK) as u32
}

#[inline(always)]
fn each_bit(mut bits: u32, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}
