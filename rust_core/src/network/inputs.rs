//! What a game tells a value network about a state.

use std::any::Any;

use super::{Memo, key_of};
use crate::engine::{Finite, Game, MAX_SEATS, Seat, State};

/// Room for 4,096 inputs in a group.
const WORDS: usize = 64;
/// How many stages a game may be split into.
pub const STAGES: usize = 32;

/// A game's input features. Without them it has no network, and `expert` searches as `mcts` does.
pub trait Features: Game {
    /// Goes up whenever [`Features::inputs`] changes meaning. 0 if the game has none.
    const INPUTS_REVISION: u32 = 0;
    /// The unit of [`Standing::points`]: about a typical winning margin.
    const POINTS_PER_UNIT: f32 = 1.0;

    /// Describes any state, secrets included, to a value network.
    fn inputs(&self, _state: &State<Self>, _inputs: &mut Inputs) {}
}

/// Binary inputs. Each call claims the next few, so a game must make the same calls, with the
/// same sizes, for every state, seat and option.
#[derive(Clone)]
pub struct Group {
    sizes: Sizes,
    /// One spare word takes the overhang of the last call.
    words: [u64; WORDS + 1],
}

#[derive(Clone, Copy, Default)]
struct Sizes {
    all: usize,
    /// Where the particular inputs start.
    general: Option<usize>,
}

impl Default for Group {
    #[inline]
    fn default() -> Self {
        Self { sizes: Sizes::default(), words: [0; WORDS + 1] }
    }
}

impl Group {
    /// The number of inputs before [`Writer::turn_particular`].
    pub fn general(&self) -> usize {
        self.sizes.general.unwrap_or(self.sizes.all)
    }

    /// The number of inputs claimed.
    pub fn size(&self) -> usize {
        self.sizes.all
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words[..self.sizes.all.div_ceil(64)]
    }

    /// Starts again from the first input.
    #[inline(always)]
    pub fn begin(&mut self) -> Writer<'_> {
        Writer { words: &mut self.words, sizes: &mut self.sizes, len: 0, pending: 0 }
    }
}

/// Fewer than `64 * WORDS` inputs that are kept to be appended to a group.
#[derive(Clone, Copy)]
pub struct Section<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Default for Section<WORDS> {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

impl<const WORDS: usize> Section<WORDS> {
    /// Holds the `size` inputs that `write` writes.
    #[inline(always)]
    pub fn fill(&mut self, size: usize, write: impl FnOnce(&mut Writer)) {
        let sizes = &mut Sizes::default();
        let mut writer = Writer { words: &mut self.0, sizes, len: 0, pending: 0 };
        write(&mut writer);
        assert_eq!(writer.len, size, "a section has another size than it declares");
    }
}

/// Fills a [`Group`], which is complete once this is dropped.
pub struct Writer<'a> {
    words: &'a mut [u64],
    sizes: &'a mut Sizes,
    len: usize,
    /// The word being filled. Kept out of memory, it costs one instruction or two for each call.
    pending: u64,
}

impl Writer<'_> {
    /// `size` inputs, from 1 to 64, that are on where `bits` has a bit set. It has none above.
    #[inline(always)]
    pub fn bits(&mut self, bits: u64, size: usize) {
        debug_assert!(size == 64 || bits >> size == 0);
        let used = self.len % 64;
        self.pending |= bits << used;
        if used + size >= 64 {
            self.words[self.len / 64] = self.pending;
            self.pending = bits >> 1 >> (63 - used);
        }
        self.len += size;
    }

    /// `size` inputs, all off.
    #[inline(always)]
    pub fn skip(&mut self, size: usize) {
        (0..size).step_by(64).for_each(|done| self.bits(0, (size - done).min(64)));
    }

    #[inline(always)]
    pub fn flag(&mut self, is_on: bool) {
        self.bits(is_on.into(), 1);
    }

    /// `size` inputs, of which the one for `value` is on; the last stands for all beyond too.
    #[inline(always)]
    pub fn one_of(&mut self, value: impl Into<usize>, size: usize) {
        self.one_of_if(true, value, size);
    }

    /// As [`Writer::one_of`], but with all of them off unless `applies`.
    #[inline(always)]
    pub fn one_of_if(&mut self, applies: bool, value: impl Into<usize>, size: usize) {
        self.bits(u64::from(applies) << value.into().min(size - 1), size);
    }

    /// `size` inputs, under 64: whether `amount` is at least 1, at least 2, and so on.
    /// In this thermometer code, what is learned about one amount carries over to its neighbours.
    #[inline(always)]
    pub fn at_least(&mut self, amount: impl Into<usize>, size: usize) {
        self.bits((1 << amount.into().min(size)) - 1, size);
    }

    /// `below + above` inputs, under 64: whether `amount` is at least 1, 2 and so on under what is
    /// `usual`, then over it. Few are on at a time, which makes learning quicker and steadier.
    #[inline(always)]
    pub fn around(&mut self, amount: i32, usual: i32, below: i32, above: i32) {
        let run = |length: i32, most: i32| (1 << length.clamp(0, most)) - 1;
        let bits: u64 = run(usual - amount, below) | run(amount - usual, above) << below;
        self.bits(bits, (below + above) as usize);
    }

    /// The next `size` inputs, which `write` writes if they `are_stale`. Otherwise they stay as they
    /// were for the position before.
    #[inline(always)]
    pub fn section(&mut self, size: usize, are_stale: bool, write: impl FnOnce(&mut Self)) {
        let (start, end) = (self.len, self.len + size);
        if are_stale {
            write(self);
            assert_eq!(self.len, end, "a section has another size than it declares");
        } else {
            let below = |position: usize| (1 << (position % 64)) - 1;
            let first = &mut self.words[start / 64];
            *first = self.pending | *first & !below(start);
            self.pending = self.words[end / 64] & below(end);
        }
        self.len = end;
    }

    /// The next `size` inputs, which `write` writes only if the memo lacks them for this key.
    #[inline(always)]
    pub fn memoised<const WORDS: usize>(
        &mut self,
        size: usize,
        memo: &mut Memo<Section<WORDS>>,
        key: u64,
        write: impl FnOnce(&mut Writer),
    ) {
        self.append(
            memo.get(
                key,
                #[inline(always)]
                |section| section.fill(size, write),
            ),
            size,
        );
    }

    /// The `size` inputs of a section.
    #[inline(always)]
    pub fn append<const WORDS: usize>(&mut self, section: &Section<WORDS>, size: usize) {
        for number in 0..size.div_ceil(64) {
            self.bits(section.0[number], (size - 64 * number).min(64));
        }
    }

    /// The inputs from here on name particular places or cards. Training takes smaller steps for
    /// them, so that what holds everywhere is learned first.
    #[inline(always)]
    pub fn turn_particular(&mut self) {
        self.sizes.general = Some(self.len);
    }
}

impl Drop for Writer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.words[self.len / 64] = self.pending;
        self.sizes.all = self.len;
    }
}

/// The facts of a state that are not inputs, but shape the network's outputs.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Standing {
    pub players: usize,
    /// How far the game has got, below [`STAGES`]. A lead counts for more in later stages.
    pub stage: usize,
    /// Each seat's points, secret ones included, in units of about a typical winning margin.
    /// The network predicts only what is still to come. Where all are on one side there is no
    /// margin; this is then 0 in play, and at the end how near they came to winning, up to 1.
    pub points: [f32; MAX_SEATS],
    pub sides: Sides,
}

/// Who wins together.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Sides {
    /// For each seat, a number that only its teammates have too.
    pub of: [u8; MAX_SEATS],
    /// For each seat, one over the number of seats on its side; 0 if it is empty.
    pub shares: [f32; MAX_SEATS],
    pub has_teams: bool,
    pub is_cooperative: bool,
}

impl Sides {
    pub fn new(players: usize, side: impl Fn(Seat) -> u8) -> Self {
        let (mut of, mut shares) = ([u8::MAX; MAX_SEATS], [0.0; MAX_SEATS]);
        let members = |seat| Seat::each(players).filter(|&other| side(other) == side(seat)).count();
        for seat in Seat::each(players) {
            (of[seat.index()], shares[seat.index()]) = (side(seat), 1.0 / members(seat) as f32);
        }
        let has_teams = Seat::each(players).any(|seat| members(seat) > 1);
        Self { of, shares, has_teams, is_cooperative: members(Seat::FIRST) == players }
    }
}

/// A state as a network reads it. Every seat is judged by the same weights, from the shared
/// inputs, its own, and the sum of everyone's; so one network serves any number of players.
pub struct Inputs {
    pub shared: Group,
    pub seats: [Group; MAX_SEATS],
    pub standing: Standing,
    /// Whatever the game caches in order to describe the next state faster.
    cache: Option<Box<dyn Any + Send + Sync>>,
}

impl Inputs {
    /// No inputs yet.
    pub fn new(game: &impl Game) -> Self {
        let players = game.players();
        let sides = Sides::new(players, |seat| game.side(seat));
        Self {
            shared: Group::default(),
            seats: Default::default(),
            cache: None,
            standing: Standing { players, stage: 0, points: [0.0; MAX_SEATS], sides },
        }
    }

    #[inline(always)]
    pub fn seat(&mut self, seat: Seat) -> Writer<'_> {
        self.seats[seat.index()].begin()
    }

    /// A [key](key_of) for all the inputs.
    #[inline]
    pub fn key(&self) -> u64 {
        let group_key = |group: &Group| {
            let eights = &group.words.as_chunks::<8>().0[..group.words().len().div_ceil(8)];
            eights.iter().fold(0, |key, &eight| key_of([key, key_of(eight)]))
        };
        let seats = self.seats[..self.standing.players].iter();
        seats.fold(group_key(&self.shared), |key, seat| key_of([key, group_key(seat)]))
    }

    /// Lends `write` the game's cache, which `new` makes the first time.
    #[inline(always)]
    pub fn with_cache<T: Any + Send + Sync>(
        &mut self,
        new: impl FnOnce() -> T,
        write: impl FnOnce(&mut T, &mut Self),
    ) {
        let mut cache = self.cache.take().unwrap_or_else(|| Box::new(new()));
        write(cache.downcast_mut().expect("inputs serve one game"), self);
        self.cache = Some(cache);
    }
}

/// The positions of the bits that are set.
#[inline(always)]
pub fn for_each_bit(words: impl Iterator<Item = u64>, mut visit: impl FnMut(usize)) {
    for (number, mut word) in words.enumerate() {
        while word != 0 {
            visit(64 * number + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_are_laid_end_to_end_across_words() {
        let mut group = Group::default();
        let mut writer = group.begin();
        writer.one_of(70u8, 62);
        writer.at_least(3u8, 5);
        writer.one_of_if(false, 1u8, 61);
        writer.bits(1 << 63 | 1, 64);
        drop(writer);
        let mut on = Vec::new();
        for_each_bit(group.words().iter().copied(), |input| on.push(input));
        assert_eq!((on, group.size()), (vec![61, 62, 63, 64, 128, 191], 192));
    }
}
