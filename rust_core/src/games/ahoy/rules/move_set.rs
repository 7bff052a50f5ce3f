//! The moves of one decision, kept as a few bit sets.
//!
//! Every decision is looked at twice: once to see whether it is forced, and once to choose. In
//! this form neither look needs a loop over the moves.

use crate::engine::{Below, Finite, Rng, Set};
use crate::games::ahoy::Ahoy;
use crate::games::ahoy::moves::{Amount, Move};

/// One more than the kinds of move that the widest decision, the turn, can offer.
const GROUPS: usize = 10;

/// Each group is a run of moves with neighbouring ids: bit `n` stands for id `first + n`.
#[derive(Default)]
pub struct MoveSet {
    len: usize,
    /// Most decisions are one group and passing, so passing is kept out of the groups.
    may_pass: bool,
    members: [u64; GROUPS],
    firsts: [u16; GROUPS],
}

/// How many moves there are.
#[repr(u8)]
pub enum Census {
    None,
    One(Move),
    Many,
}

impl MoveSet {
    #[inline(always)]
    pub fn clear(&mut self) {
        (self.len, self.may_pass, self.members[0]) = (0, false, 0);
    }

    /// Offers `verb` with each of `parts`, which must be the last part of that kind of move.
    #[inline(always)]
    pub fn offer<K: Finite>(&mut self, parts: impl Bits<K>, verb: impl Fn(K) -> Move) {
        self.offer_run(verb(K::from_index(0)), parts.to_bits());
    }

    #[inline(always)]
    pub fn offer_if(&mut self, legal: bool, candidate: Move) {
        self.offer_run(candidate, legal.into());
    }

    #[inline(always)]
    pub fn offer_pass(&mut self) {
        self.offer_pass_if(true);
    }

    #[inline(always)]
    pub fn offer_pass_if(&mut self, legal: bool) {
        self.may_pass = legal;
    }

    /// Offers each amount from `least` to `most`.
    #[inline(always)]
    pub fn offer_amounts(&mut self, least: u8, most: u8, verb: impl Fn(Amount) -> Move) {
        let up_to_most = (2u64 << usize::from(most).min(Amount::COUNT - 1)) - 1;
        self.offer_run(verb(Amount::new(0)), up_to_most >> least << least);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0 && !self.may_pass
    }

    /// Offers the move `n` ids after `first` for each bit `n` of `members`.
    #[inline(always)]
    pub fn offer_run(&mut self, first: Move, members: u64) {
        self.members[self.len] = members;
        self.firsts[self.len] = first.index() as u16;
        self.len += usize::from(members != 0);
    }

    #[inline]
    pub fn census(&self, game: &Ahoy) -> Census {
        match (self.len, self.may_pass) {
            (0, false) => Census::None,
            (0, true) => Census::One(Move::Pass),
            (1, false) if self.members[0].is_power_of_two() => {
                Census::One(self.member(game, 0, self.members[0].trailing_zeros() as usize))
            }
            _ => Census::Many,
        }
    }

    pub fn iter(&self, game: &Ahoy) -> impl Iterator<Item = Move> {
        let members = (0..self.len).flat_map(move |group| {
            self.group(group).iter().map(move |bit| self.member(game, group, bit.index()))
        });
        members.chain(self.may_pass.then_some(Move::Pass))
    }

    /// One of the moves, uniformly. There must be one.
    #[inline(always)]
    pub fn draw(&self, game: &Ahoy, rng: &mut Rng) -> Move {
        // No group is long enough to use this bit.
        const PASS: Below<64> = Below::new(63);
        let first = self.group(0) | Set::only_if(PASS, self.may_pass);
        let group = if self.len > 1 { self.draw_group(first.len(), rng) } else { 0 };
        match if group == 0 { first } else { self.group(group) }.draw(rng) {
            PASS => Move::Pass,
            bit => self.member(game, group, bit.index()),
        }
    }

    /// Each group takes the place of those before it with its share of the moves so far.
    #[inline(always)]
    fn draw_group(&self, mut total: usize, rng: &mut Rng) -> usize {
        (1..self.len).fold(0, |chosen, next| {
            let size = self.group(next).len();
            total += size;
            if rng.below(total) < size { next } else { chosen }
        })
    }

    #[inline]
    fn group(&self, group: usize) -> Set<Below<64>> {
        Set::from_bits(self.members[group])
    }

    #[inline]
    fn member(&self, game: &Ahoy, group: usize, bit: usize) -> Move {
        game.moves[usize::from(self.firsts[group]) + bit]
    }
}

/// The move `n` ids after `first`, for one of the bits `n` of `members`, uniformly. All
/// of those are below `N`.
#[inline(always)]
pub fn draw_from_run<const N: usize>(
    game: &Ahoy,
    first: Move,
    members: u64,
    rng: &mut Rng,
) -> Move {
    game.moves[first.index() + Set::<Below<N>>::from_bits(members).draw(rng).index()]
}

/// A set of `K` of any width.
pub trait Bits<K> {
    fn to_bits(self) -> u64;
}

macro_rules! widths {
    ($($word:ty),+) => {$(
        impl<K: Finite> Bits<K> for Set<K, $word> {
            #[inline(always)]
            fn to_bits(self) -> u64 {
                self.bits()
            }
        }
    )+};
}
widths!(u8, u16, u32, u64);
