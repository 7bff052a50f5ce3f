//! Counting and picking the set bits of a word.
//!
//! A portable x86-64 build has no instruction for either, so each takes the cheapest way for the
//! `width`, the number of low bits that can be set. That is always a constant, so one way is left.

use std::hint::select_unpredictable;

#[inline(always)]
pub fn count(bits: u64, width: usize) -> usize {
    match width {
        ..=8 => count_in_byte(bits),
        9..=16 => count_in_byte(bits) + count_in_byte(bits >> 8),
        _ => bits.count_ones() as usize,
    }
}

/// The position of one set bit. `rank` is told how many are set, and says how many lie below it.
///
/// Clearing one bit at a time would loop a random number of times, which no processor can
/// predict. So this finds the right byte from running totals, and looks the rest up.
#[inline(always)]
pub fn pick(bits: u64, width: usize, rank: impl FnOnce(usize) -> usize) -> usize {
    match width {
        ..=8 => nth_in_byte(bits, rank(count_in_byte(bits))),
        9..=16 => {
            let in_low_byte = count_in_byte(bits);
            let rank = rank(in_low_byte + count_in_byte(bits >> 8));
            let (shift, before) =
                select_unpredictable(rank < in_low_byte, (0, 0), (8, in_low_byte));
            shift + nth_in_byte(bits >> shift, rank - before)
        }
        17..=32 => pick_of_32(bits, rank),
        _ => pick_of_64(bits, rank),
    }
}

/// The bytes are counted side by side, so the answer is ready sooner than by [`pick_of_64`].
#[inline(always)]
fn pick_of_32(bits: u64, rank: impl FnOnce(usize) -> usize) -> usize {
    let in_one = count_in_byte(bits);
    let in_two = in_one + count_in_byte(bits >> 8);
    let in_three = in_two + count_in_byte(bits >> 16);
    let rank = rank(in_three + count_in_byte(bits >> 24));
    let shift = 8
        * (usize::from(rank >= in_one)
            + usize::from(rank >= in_two)
            + usize::from(rank >= in_three));
    let before = (in_one << 8 | in_two << 16 | in_three << 24) >> shift & 0xff;
    shift + nth_in_byte(bits >> shift, rank - before)
}

#[inline(always)]
fn pick_of_64(bits: u64, rank: impl FnOnce(usize) -> usize) -> usize {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    const TOP_BITS: u64 = 0x80 * EACH_BYTE;
    const LAST_BYTE: u32 = 56;
    let pairs = bits - ((bits >> 1) & (0x55 * EACH_BYTE));
    let nibbles = (pairs & (0x33 * EACH_BYTE)) + ((pairs >> 2) & (0x33 * EACH_BYTE));
    let bits_per_byte = (nibbles + (nibbles >> 4)) & (0x0f * EACH_BYTE);
    let running_totals = bits_per_byte.wrapping_mul(EACH_BYTE);
    let rank = rank((running_totals >> LAST_BYTE) as usize);
    let past_rank = (running_totals | TOP_BITS) - (rank as u64 + 1) * EACH_BYTE;
    let shift = (past_rank & TOP_BITS).trailing_zeros() & LAST_BYTE;
    let before = usize::from((running_totals << 8 >> shift) as u8);
    shift as usize + nth_in_byte(bits >> shift, rank - before)
}

#[inline(always)]
fn count_in_byte(bits: u64) -> usize {
    BYTES.counts[usize::from(bits as u8)].into()
}

#[inline(always)]
fn nth_in_byte(bits: u64, rank: usize) -> usize {
    usize::from(BYTES.positions[usize::from(bits as u8)][rank % 8] % 8)
}

/// For each byte, how many bits it has set, and where.
struct Bytes {
    counts: [u8; 256],
    positions: [[u8; 8]; 256],
}

static BYTES: Bytes = {
    let mut bytes = Bytes { counts: [0; 256], positions: [[0; 8]; 256] };
    let mut byte = 0;
    while byte < 256 {
        let mut rest = byte;
        while rest != 0 {
            bytes.positions[byte][bytes.counts[byte] as usize] = rest.trailing_zeros() as u8;
            bytes.counts[byte] += 1;
            rest &= rest - 1;
        }
        byte += 1;
    }
    bytes
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Rng;

    #[test]
    fn at_every_width_the_count_and_the_nth_bit_are_those_a_plain_scan_finds() {
        let mut rng = Rng::new(1);
        for round in 0..6000 {
            let width = 1 + rng.below(64);
            let bits = match round % 3 {
                0 => rng.bits() & rng.bits() & rng.bits(),
                1 => rng.bits(),
                _ => u64::MAX << (round % 64),
            } >> (64 - width);
            let positions: Vec<_> = (0..64).filter(|bit| bits >> bit & 1 == 1).collect();
            assert_eq!(count(bits, width), positions.len());
            for (rank, &position) in positions.iter().enumerate() {
                let ranked = |told| {
                    assert_eq!(told, positions.len());
                    rank
                };
                assert_eq!(pick(bits, width, ranked), position);
            }
        }
    }
}
