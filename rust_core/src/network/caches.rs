//! Two ways to avoid working out inputs again. A search meets nearly the same position over and over.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

/// A 64-bit hash that stands for these facts, as a Zobrist key stands for a position.
#[inline(always)]
pub fn fingerprint(facts: impl Hash) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    facts.hash(&mut hasher);
    hasher.finish()
}

/// The [`fingerprint`] of facts that are packed into words, which costs a few instructions a word.
#[inline(always)]
pub fn key_of<const N: usize>(words: [u64; N]) -> u64 {
    let mut key = 0x243f_6a88_85a3_08d3;
    for word in words {
        // A folded multiplication, as in wyhash.
        let product = u128::from(key ^ word) * 0x9e37_79b9_7f4a_7c15;
        key = product as u64 ^ (product >> 64) as u64;
    }
    key
}

/// The facts that a section of inputs was last written from.
pub struct Watch<Facts>(Option<Facts>);

impl<Facts> Default for Watch<Facts> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Facts: PartialEq> Watch<Facts> {
    /// Whether these differ from the facts that it was shown last.
    #[inline(always)]
    pub fn changed(&mut self, facts: Facts) -> bool {
        let has_changed = self.0.as_ref() != Some(&facts);
        if has_changed {
            self.0 = Some(facts);
        }
        has_changed
    }
}

/// Values by the [`fingerprint`] of what they rest on. As in a transposition table, a key has one
/// slot, and a new value takes the place of the old.
pub struct Memo<Value> {
    slots: Vec<(u64, Value)>,
    misses: usize,
}

impl<Value: Copy + Default> Default for Memo<Value> {
    fn default() -> Self {
        Self { slots: vec![Default::default(); Self::FIRST_SLOTS], misses: 0 }
    }
}

impl<Value: Copy + Default> Memo<Value> {
    /// It starts small, so that a short search does not pay for clearing it.
    const FIRST_SLOTS: usize = (4096 / size_of::<(u64, Value)>()).next_power_of_two();
    /// It stops growing at between 32 and 128 kB, which leaves the processor's cache to the weights.
    const MOST_SLOTS: usize = (1 << 15) / size_of::<(u64, Value)>();

    /// The value for this key, which `fill` works out if it is not there.
    #[inline(always)]
    pub fn get(&mut self, key: u64, fill: impl FnOnce(&mut Value)) -> &Value {
        let key = key | 1 << 63; // 0 marks an empty slot
        if self.misses > self.slots.len() / 2 && self.slots.len() < Self::MOST_SLOTS {
            self.grow();
        }
        let place = key as usize & (self.slots.len() - 1);
        let (known, value) = &mut self.slots[place];
        if *known != key {
            fill(value);
            *known = key;
            self.misses += 1;
        }
        value
    }

    /// Each value is copied to every slot where its key could now belong.
    #[cold]
    fn grow(&mut self) {
        self.slots = self.slots.repeat(4);
    }
}
