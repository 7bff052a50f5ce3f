//! TT-6.5, TT-6.6: bundles, and the ways to pay for an order.

use std::fmt;
use std::sync::LazyLock;

use crate::engine::{Finite, Stack};
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::nouns::Good;

/// The largest hold limit that components may set, and so the largest payment.
pub const LARGEST_HOLD: u8 = 9;

/// A hold of nine cubes has at most 162 different parts.
pub type Payments = Stack<Payment, 162>;

/// The cubes handed over in a delivery, as a place in the list of all small heaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Payment(u16);

/// Every heap of up to [`LARGEST_HOLD`] cubes, in ascending order.
static HEAPS: LazyLock<Vec<Cubes>> = LazyLock::new(|| {
    Good::all().rev().fold(vec![Cubes::NONE], |heaps, good| {
        let grown = |heap: Cubes| {
            (0..=LARGEST_HOLD - heap.total()).map(move |count| heap + Cubes::of(good, count))
        };
        heaps.into_iter().flat_map(grown).collect()
    })
});

impl Payment {
    /// Builds the list now, so that no playout has to allocate it.
    pub fn prepare() {
        assert_eq!(HEAPS.len(), Self::COUNT);
    }

    fn of(cubes: Cubes) -> Self {
        Self::from_index(HEAPS.binary_search(&cubes).expect("a payment comes out of a hold"))
    }

    #[inline]
    pub fn cubes(self) -> Cubes {
        HEAPS[self.index()]
    }
}

impl Finite for Payment {
    const COUNT: usize = 2002;

    #[inline]
    fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        Self(index as u16)
    }
}

impl fmt::Display for Payment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.cubes().iter().map(|(good, n)| format!("{n} {good}")).collect();
        f.pad(&if parts.is_empty() { "nothing".to_owned() } else { parts.join(" ") })
    }
}

/// How many cubes of each good make a bundle.
pub struct Bundles {
    pub sizes: Cubes,
    /// For each good, the whole bundles in any number of its cubes. It saves five divisions.
    whole: [[u8; 256]; Good::COUNT],
}

impl Bundles {
    pub fn new(sizes: Cubes) -> Self {
        let whole = |good| std::array::from_fn(|count| count as u8 / sizes.count(good));
        Self { sizes, whole: Good::ALL.map(whole) }
    }

    #[inline]
    fn whole_of(&self, good: Good, cubes: Cubes) -> u8 {
        self.whole[good.index()][usize::from(cubes.count(good))]
    }

    /// The whole bundles in a heap, good by good.
    #[inline]
    pub fn among(&self, cubes: Cubes) -> u8 {
        Good::all().map(|good| self.whole_of(good, cubes)).sum()
    }

    /// TT-6.6. If a hold covers the needs, some part of it is a legal payment.
    #[inline]
    pub fn covers(&self, offered: Cubes, needs: Cubes) -> bool {
        self.shortfall(offered, needs) == 0
    }

    /// The needed cubes that are neither offered nor made up for by a bundle.
    #[inline]
    pub fn shortfall(&self, offered: Cubes, needs: Cubes) -> u8 {
        needs.beyond(offered).total().saturating_sub(self.among(offered.beyond(needs)))
    }

    /// The least [`Bundles::shortfall`] after adding all that `ashore` has of any one good.
    #[inline(always)]
    pub fn least_shortfall(&self, hold: Cubes, ashore: Cubes, needs: Cubes) -> u8 {
        let (lacking, surplus) = (needs.beyond(hold), hold.beyond(needs));
        let (lacking_after, surplus_after) =
            (needs.beyond(hold + ashore), (hold + ashore).beyond(needs));
        let gain = |good| {
            lacking.count(good) - lacking_after.count(good) + self.whole_of(good, surplus_after)
                - self.whole_of(good, surplus)
        };
        lacking.total().saturating_sub(self.among(surplus) + Good::all().map(gain).fold(0, u8::max))
    }

    #[inline]
    pub fn bill(&self, hold: Cubes, needs: Cubes) -> Bill {
        let surplus = hold.beyond(needs);
        let units = Good::all().fold(hold.beyond(surplus), |units, good| {
            units + Cubes::of(good, self.whole_of(good, surplus))
        });
        Bill { sizes: self.sizes, needs, units }
    }
}

/// TT-6.6: a payment has no cube to spare exactly when all that it has beyond the needs is whole
/// bundles, one for each needed cube that it lacks.
///
/// So each good in the hold makes some number of *units*, first its needed cubes and then its
/// bundles, and the legal payments are the ways to pick as many units as the order needs cubes.
pub struct Bill {
    sizes: Cubes,
    needs: Cubes,
    units: Cubes,
}

impl Bill {
    /// The payment, if there is only one: it takes every unit, or all the units are alike.
    #[inline]
    pub fn sole_payment(&self) -> Option<Cubes> {
        let owed = self.needs.total();
        match self.units.goods().sole() {
            Some(good) => Some(self.cost(Cubes::of(good, owed))),
            None => (self.units.total() == owed).then(|| self.cost(self.units)),
        }
    }

    pub fn payments(&self) -> Payments {
        let mut found = Payments::default();
        self.pick(self.units, self.needs.total(), Cubes::NONE, &mut found);
        found
    }

    /// Finds each way to add `owed` of the `open` units to those `picked`.
    fn pick(&self, mut open: Cubes, owed: u8, picked: Cubes, found: &mut Payments) {
        if owed == 0 {
            return found.push(Payment::of(self.cost(picked)));
        }
        let Some((good, most)) = open.iter().next() else { return };
        open -= Cubes::of(good, most);
        for used in owed.saturating_sub(open.total())..most.min(owed) + 1 {
            self.pick(open, owed - used, picked + Cubes::of(good, used), found);
        }
    }

    /// The cubes that make these units.
    #[inline]
    fn cost(&self, units: Cubes) -> Cubes {
        let bundles = units.beyond(self.needs);
        Good::all().fold(units.beyond(bundles), |cubes, good| {
            cubes + Cubes::of(good, bundles.count(good) * self.sizes.count(good))
        })
    }
}
