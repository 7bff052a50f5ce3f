//! Where each player can get to, and in how many actions.

use crate::engine::{Finite, MAX_SEATS, Seat};
use crate::games::rising_tide::RisingTide;
use crate::games::rising_tide::board::{Region, Regions};
use crate::games::rising_tide::nouns::Role;
use crate::games::rising_tide::table::Table;

/// Distances stop counting here.
pub const FAR: usize = 8;

/// For each number of actions below [`FAR`], the regions that can be reached with no more.
#[derive(Clone, Copy, Default)]
pub struct Reach([u64; FAR]);

impl Reach {
    /// The actions to the nearest of these regions.
    #[inline(always)]
    pub fn to(&self, regions: Regions) -> usize {
        self.0.iter().filter(|&&within| within & regions.bits() == 0).count()
    }

    /// From 4, standing in one of these regions, down to 0 at four actions or more.
    #[inline(always)]
    pub fn nearness(&self, regions: Regions) -> usize {
        self.0[..4].iter().map(|&within| usize::from(within & regions.bits() != 0)).sum()
    }

    #[inline(always)]
    pub fn vicinity(&self) -> Vicinity {
        Vicinity([self.0[3] as u32, self.0[2] as u32, self.0[1] as u32, self.0[0] as u32])
    }

    #[inline(always)]
    pub fn within(&self, actions: usize) -> Regions {
        Regions::from_bits(self.0[actions])
    }

    /// The fewest actions, by both together, that bring two players to one of these regions.
    #[inline(always)]
    pub fn meeting(&self, other: &Self, regions: Regions) -> usize {
        let both = |region| self.to(Regions::only(region)) + other.to(Regions::only(region));
        regions.iter().map(both).fold(2 * FAR, usize::min)
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    #[inline(always)]
    fn add_from(&mut self, actions: usize, regions: Regions) {
        for (spent, within) in self.0.iter_mut().enumerate() {
            *within |= if spent >= actions { regions.bits() } else { 0 };
        }
    }
}

/// The low regions within three actions, two, one and none.
#[derive(Clone, Copy, Default)]
pub struct Vicinity([u32; 4]);

impl Vicinity {
    /// The [`Reach::nearness`] of each of four sets of low regions, in four bits of thermometer code.
    #[inline(always)]
    pub fn nearness_of_each(&self, sets: [Regions; 4]) -> u64 {
        let mut bits = 0_u32;
        for bit in 0..16 {
            bits |= if self.0[bit % 4] & sets[bit / 4].bits() as u32 == 0 { 0 } else { 1 << bit };
        }
        bits.into()
    }

    #[inline(always)]
    pub fn within(&self, actions: usize) -> Regions {
        Regions::from_bits(self.0[3 - actions].into())
    }
}

/// The reach by road from each region: for a pawn that is there, and for one an action away.
pub struct Roads([[Reach; 2]; Region::COUNT]);

impl Roads {
    pub fn of(game: &RisingTide) -> Self {
        let mut roads = [[Reach::default(); 2]; Region::COUNT];
        for (origin, [there, one_away]) in Region::all().zip(&mut roads) {
            for to in Region::all() {
                if let Some(exactly) = there.0.get_mut(usize::from(game.drives(origin, to))) {
                    *exactly |= Regions::only(to).bits();
                }
            }
            for actions in 1..FAR {
                there.0[actions] |= there.0[actions - 1];
                one_away.0[actions] = there.0[actions - 1];
            }
        }
        Self(roads)
    }

    #[inline(always)]
    pub fn from(&self, region: Region) -> &Reach {
        &self.0[region.index()][0]
    }

    /// With one action to any of these regions, and on by road.
    #[inline(always)]
    pub fn through(&self, regions: Regions) -> Reach {
        let mut reach = Reach::default();
        regions.iter().for_each(|region| reach.add(&self.0[region.index()][1]));
        reach
    }

    #[inline(always)]
    pub fn reach_of_all(&self, game: &RisingTide, table: &Table) -> [Reach; MAX_SEATS] {
        let mut all = [Reach::default(); MAX_SEATS];
        for (seat, reach) in Seat::each(game.players).zip(&mut all) {
            *reach = self.reach(table, seat);
        }
        all
    }

    /// A player's reach without spending a card.
    #[inline(always)]
    fn reach(&self, table: &Table, seat: Seat) -> Reach {
        let (here, mut reach) = (table.pawn(seat), self.through(table.ports));
        reach.add(self.from(here));
        if table.plays(seat, Role::PortMaster) {
            reach.add_from(2 - usize::from(table.ports.contains(here)), table.land());
        } else if table.plays(seat, Role::Director) {
            reach.add(&self.through(table.wet()));
        }
        reach
    }
}
