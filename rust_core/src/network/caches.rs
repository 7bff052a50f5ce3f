//! Two ways to avoid working out inputs again. A search meets nearly the same position over and over.

/// A 64-bit hash that stands for up to ten words of facts, as a Zobrist key stands for a position.
/// As in XXH3, each pair of words takes one folded multiplication, and none waits for another.
#[inline(always)]
pub fn key_of<const N: usize>(words: [u64; N]) -> u64 {
    /// The first hexadecimal digits of pi, after the point.
    const SALTS: [u64; 10] = [
        0x243f_6a88_85a3_08d3,
        0x1319_8a2e_0370_7344,
        0xa409_3822_299f_31d0,
        0x082e_fa98_ec4e_6c89,
        0x4528_21e6_38d0_1377,
        0xbe54_66cf_34e9_0c6c,
        0xc0ac_29b7_c97c_50dd,
        0x3f84_d5b5_b547_0917,
        0x9216_d5d9_8979_fb1b,
        0xd131_0ba6_98df_b5ac,
    ];
    let salted = |place: usize| u128::from(SALTS[place] ^ if place < N { words[place] } else { 0 });
    let mut key = 0_u64;
    for pair in 0..N.div_ceil(2) {
        let product = salted(2 * pair) * salted(2 * pair + 1);
        key = key.wrapping_add(product as u64 ^ (product >> 64) as u64);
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

/// Values by the [key](key_of) of what they rest on. As in a transposition table, a key has one
/// slot, and a new value takes the place of the old.
///
/// It grows by fours until it has at least `BYTES`. Most of the processor's cache is best left to
/// the weights.
pub struct Memo<Value, const BYTES: usize = 32_768> {
    slots: Vec<(u64, Value)>,
    misses: usize,
}

impl<Value: Copy + Default, const BYTES: usize> Default for Memo<Value, BYTES> {
    fn default() -> Self {
        Self { slots: vec![Default::default(); Self::FIRST_SLOTS], misses: 0 }
    }
}

impl<Value: Copy + Default, const BYTES: usize> Memo<Value, BYTES> {
    /// It starts small, so that a short search does not pay for clearing it.
    const FIRST_SLOTS: usize = (4096 / size_of::<(u64, Value)>()).next_power_of_two();
    const MOST_SLOTS: usize = BYTES / size_of::<(u64, Value)>();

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
