//! What a careful player works out from the table: where the water is going, what the decks
//! threaten, and how far off each goal is. Nothing here says what any of it is worth.

use crate::engine::{Finite, Seat, noun};
use crate::games::rising_tide::agenda::{Phase, Step};
use crate::games::rising_tide::board::{Border, Region, Regions};
use crate::games::rising_tide::cards::PlayerDeck;
use crate::games::rising_tide::nouns::{Card, Colour, Role};
use crate::games::rising_tide::pieces::{CAPACITY, Cubes, DEEPEST};
use crate::games::rising_tide::rules::{turn, water};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{RisingTide, State};

/// `water` after one Water Flows step with the seas at `level`, as if cubes never ran out.
#[inline(always)]
fn flowed(table: &Table, mut water: Cubes, level: u8, receivers: Regions) -> Cubes {
    water.fill(table.seas(), level);
    for depth in [DEEPEST, 3, 2] {
        if !water.at_least(depth).is_empty() {
            water.fill(water::filled_by_pass(&table.dikes, &water, receivers, depth), depth - 1);
        }
    }
    water
}

/// The water after the next flow, if nothing else happens first.
#[inline(always)]
pub fn water_after_flow(table: &Table) -> Cubes {
    flowed(table, table.water, table.sea_level, water::receivers(table))
}

/// The water after a later flow, once the seas have risen to `level`.
#[inline(always)]
pub fn water_at_level(table: &Table, level: u8) -> Cubes {
    flowed(table, table.water, level, table.low_regions())
}

/// The water that seas at `level` put back however much is pumped, seas included.
#[inline(always)]
pub fn sea_water(table: &Table, level: u8) -> Cubes {
    flowed(table, Cubes::default(), level, table.low_regions())
}

/// The supply that this much water leaves. Below 0 the game is lost.
#[inline]
pub fn supply_with(game: &RisingTide, water: &Cubes) -> i32 {
    i32::from(game.pieces.water_cubes) - water.total() as i32
}

/// The population that rising to `water` would cost (RT-15.5).
#[inline]
pub fn population_at_risk(table: &Table, water: &Cubes) -> usize {
    let drowned = |people: u8| table.population.at_least(people) & water.at_least(DEEPEST - people);
    (1..DEEPEST).map(|people| drowned(people).len()).sum()
}

/// The next higher sea level, and the number of storms until it comes.
#[inline]
pub fn next_rise(game: &RisingTide, table: &Table) -> Option<(u8, usize)> {
    let ahead = &game.basics.sea_level_track[table.storms_begun.into()..=game.storms.into()];
    ahead.iter().position(|&level| level > table.sea_level).map(|storms| (ahead[storms], storms))
}

noun! {
    /// What a region's failure card would do.
    pub enum Risk {
        /// The only dikes that it can break hold water back.
        Leak = "leak",
        /// It has no dike, and gains a cube that stays there.
        Seep = "seep",
        /// It has no dike, and gains a cube that flows on.
        Spread = "spread",
        /// It has no dike, and fills up.
        Brim = "brim",
        Flood = "flood",
    }
}

/// The coloured regions that could lose at least one, two and three dikes without letting more
/// water through. Only the last dike between depths that differ by two or more holds any back.
#[inline(always)]
pub fn with_spare_dikes(table: &Table, water: &Cubes) -> [Regions; 3] {
    // First one dike for each closed border that holds nothing back, for all spaces side by side.
    let (mut spare, closed) = ([0; 32], table.dikes.closed());
    for (space, spare) in spare.iter_mut().enumerate() {
        let mut idle = closed[space];
        for depth in 1..DEEPEST {
            let shallower = !(water.at_least(depth).bits() as u32);
            let deeper = water.at_least(depth + 1).bits() as u32;
            idle &= if deeper & 1 << space != 0 { !shallower } else { u32::MAX };
            idle &= if shallower & 1 << space != 0 { !deeper } else { u32::MAX };
        }
        *spare = idle.count_ones();
    }
    // Then every dike that stands behind another.
    let mut doubled = table.dikes.with_at_least(2);
    while doubled != 0 {
        let border = Border::from_index(doubled.trailing_zeros() as usize);
        for side in border.sides() {
            spare[side.index() % 32] += u32::from(table.dikes.on(border)) - 1;
        }
        doubled &= doubled - 1;
    }
    let at_least = |least: u32| {
        let bits =
            (0..32).fold(0_u32, |bits, space| bits | u32::from(spare[space] >= least) << space);
        Regions::from_bits(bits.into()) & Region::coloured()
    };
    [at_least(1), at_least(2), at_least(3)]
}

/// The coloured regions at each [`Risk`], given `water` and those that `can_spare` a dike.
#[inline]
pub fn risks(table: &Table, water: &Cubes, can_spare: Regions) -> [Regions; Risk::COUNT] {
    let [one, two, three] = [1, 2, 3].map(|depth| water.at_least(depth));
    let bare = Region::coloured() - table.dikes.closed_to(Regions::full());
    let spreads = bare & (one - two) & table.dikes.open_to(table.low_regions() - one);
    let leaks = Region::coloured() - bare - can_spare;
    [leaks, bare - two - spreads, spreads, bare & (two - three), bare & three]
}

/// `water` after each of the `seeping` regions has gained a cube, and the water has flowed.
#[inline]
pub fn water_after_seeping(table: &Table, water: &Cubes, seeping: Regions) -> Cubes {
    let mut raised = *water;
    raised.fill(seeping, 1);
    raised.fill(seeping & water.at_least(1), 2);
    raised.fill(seeping & water.at_least(2), 3);
    flowed(table, raised, table.sea_level, table.low_regions())
}

/// `water` after it has come through the dikes of the `leaking` regions, and flowed on.
#[inline]
pub fn water_after_leaking(table: &Table, water: &Cubes, leaking: Regions) -> Cubes {
    let mut raised = *water;
    for depth in [DEEPEST, 3, 2] {
        let sources = water.at_least(depth);
        if !sources.is_empty() {
            let inward = table.dikes.closed_to(sources) & leaking;
            let outward = table.dikes.closed_to(sources & leaking) & table.low_regions();
            raised.fill(inward | outward, depth - 1);
        }
    }
    flowed(table, raised, table.sea_level, table.low_regions())
}

/// Still `water` after the failure card of a region that has no dike to spare, and the next flow.
/// Of several dikes, the one that holds back the least is given up.
#[inline(always)]
pub fn water_after_failure(table: &Table, water: &Cubes, region: Region) -> Cubes {
    let (depth, low) = (water.on(region), table.low_regions());
    let closed = table.dikes.closed_shores(region);
    let mut raised = *water;
    if let Some(shore) = closed.iter().min_by_key(|&shore| water.on(shore).abs_diff(depth)) {
        let beyond = water.on(shore);
        let lower = if beyond > depth { region } else { shore };
        raised.fill(Regions::only(lower) & low, beyond.max(depth).saturating_sub(1));
    } else if depth < CAPACITY {
        raised.add(region, 1);
    } else {
        // Still water stands at 2 or more beside a full region, so a flood fills all that it meets.
        let full = water::reach(&table.dikes, water.at_least(CAPACITY) & low, region);
        raised.fill(table.dikes.open_to(full) & low, CAPACITY);
    }
    // Only a region that has come to 2 cubes or more can pass any on.
    for depth in [3, 2] {
        let sources = raised.at_least(depth) - water.at_least(depth);
        for source in sources {
            raised.fill(table.dikes.open_shores(source) & low, depth - 1);
        }
    }
    raised
}

/// How many storms are expected among the next `draws` player cards.
#[inline]
pub fn storms_within(deck: &PlayerDeck, draws: usize) -> f32 {
    let known = &deck.known[..draws.min(deck.known.len())];
    let mut storms = known.iter().filter(|&&card| card == Card::Storm).count() as f32;
    let mut left = draws - known.len();
    for pile in deck.piles.iter().rev() {
        let drawn = left.min(pile.cards.into());
        storms += f32::from(pile.storm) * drawn as f32 / f32::from(pile.cards);
        left -= drawn;
        if left == 0 {
            break;
        }
    }
    storms
}

/// What is still to come in this turn, before the water flows.
pub struct Pending {
    /// The stations that can still work.
    pub stations: Regions,
    pub player_cards: u8,
    /// Storms that are drawn, and whose breach is not.
    pub breaches: u8,
    pub failure_cards: u8,
}

#[inline]
pub fn pending(state: &State) -> Pending {
    let (table, phase, step) = (state.table(), state.agenda().phase, state.agenda().step);
    let stations = match (phase, step) {
        (Phase::Actions { .. }, _) => turn::ready_stations(table, Regions::empty()),
        (_, Step::Stations { used }) => turn::ready_stations(table, used.get()),
        _ => Regions::empty(),
    };
    let player_cards = match (phase, step) {
        (Phase::Actions { .. } | Phase::Pumps | Phase::BeforeDraw, _) => turn::CARDS_PER_TURN,
        (_, Step::Draw { left }) => left,
        _ => 0,
    };
    let failure_cards = match phase {
        Phase::Setup { .. } | Phase::BeforeFlow => 0,
        _ if table.sandbags => 0,
        Phase::DikesFail { drawn } => table.sea_level - drawn,
        _ => table.sea_level,
    };
    let breaches = table.storms_waiting + u8::from(step == Step::Breach);
    Pending { stations, player_cards, breaches, failure_cards }
}

/// How the players stand for the cards of one colour.
pub struct Collection {
    /// Who holds the most, and how many.
    pub collector: Seat,
    pub held: usize,
    /// In the other hands.
    pub elsewhere: usize,
    pub in_deck: usize,
}

#[inline]
pub fn collection(game: &RisingTide, table: &Table, colour: Colour) -> Collection {
    let regions = game.regions_of(colour);
    let (mut collector, mut held, mut in_hands) = (Seat::FIRST, 0, 0);
    for seat in Seat::each(game.players) {
        let cards = table.hand(seat).regions.of(regions).len();
        in_hands += cards;
        if cards > held {
            (collector, held) = (seat, cards);
        }
    }
    let in_deck = 2 * regions.len() - in_hands - table.discard.regions.of(regions).len();
    Collection { collector, held, elsewhere: in_hands - held, in_deck }
}

/// Distances stop counting here.
pub const FAR: u8 = 9;

/// The actions that `seat` needs to reach `to` without spending a card.
#[inline]
pub fn travel(game: &RisingTide, table: &Table, seat: Seat, to: Region) -> u8 {
    let here = table.pawn(seat);
    let by_port = table.ports.iter().map(|port| 1 + game.drives(port, to));
    let by_road = by_port.fold(game.drives(here, to).min(FAR), u8::min);
    match table.roles[seat.index()] {
        Some(Role::PortMaster) => by_road.min(2 - u8::from(table.ports.contains(here))),
        Some(Role::Director) if table.wet().contains(to) => by_road.min(1),
        Some(Role::Director) if table.wet().intersects(game.neighbours(to)) => by_road.min(2),
        _ => by_road,
    }
}

/// The least [`travel`] to any of these regions.
#[inline]
pub fn travel_to_any(game: &RisingTide, table: &Table, seat: Seat, regions: Regions) -> u8 {
    regions.iter().map(|to| travel(game, table, seat, to)).fold(FAR, u8::min)
}

/// The fewest moves, by both players together, before `collector` can be handed a card of `colour`.
#[inline]
pub fn travel_to_trade(game: &RisingTide, table: &Table, collector: Seat, colour: Colour) -> u8 {
    let mut least = 2 * FAR;
    for giver in Seat::each(game.players).filter(|&seat| seat != collector) {
        let cards = table.hand(giver).regions.regions() & game.regions_of(colour);
        for card in cards {
            least =
                least.min(travel(game, table, giver, card) + travel(game, table, collector, card));
        }
        if table.plays(giver, Role::WarehouseManager)
            && !cards.is_empty()
            && !table.ports.is_empty()
        {
            least = least.min(u8::from(!table.ports.contains(table.pawn(giver))));
        }
    }
    least
}
