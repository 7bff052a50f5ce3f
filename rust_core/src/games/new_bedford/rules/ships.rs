//! NB-6 and the actions on ships: preparing, launching, the Lighthouse and the Tryworks.

use std::hint::select_unpredictable;

use super::round;
use crate::engine::{Below, Finite, Seat, Sink};
use crate::games::new_bedford::agenda::Step;
use crate::games::new_bedford::components::Edition;
use crate::games::new_bedford::events::Event;
use crate::games::new_bedford::moves::Move;
use crate::games::new_bedford::nouns::{
    Berth, Good, Ship, Ships, Site, Space, Spaces, Vessel, Whale,
};
use crate::games::new_bedford::table::Table;
use crate::games::new_bedford::{NewBedford, Play};

/// NB-4.6, NB-7.2
#[inline]
pub fn wood_to_prepare(game: &NewBedford, site: Site, bonus: bool) -> u16 {
    let tile = game.tile(site);
    tile.wood.saturating_sub(select_unpredictable(bonus, tile.bonus, 0))
}

/// Ships in one berth are alike, so the first is taken without asking.
#[inline(always)]
fn first_ship(table: &Table, seat: Seat, berth: Berth) -> Ship {
    table.player(seat).ships_that_are(berth).first().expect("the action's needs are met")
}

#[inline(always)]
pub fn prepare(
    play: &mut Play<impl Sink<NewBedford>>,
    seat: Seat,
    site: Site,
    bonus: bool,
) -> Ship {
    let ship = first_ship(play.table(), seat, Berth::Home);
    play.emit(Event::ShipPrepared { seat, ship, wood: wood_to_prepare(play.game, site, bonus) });
    ship
}

/// NB-D.6: the open spaces that the player can pay for.
#[inline(always)]
pub fn reach(game: &NewBedford, table: &Table, seat: Seat, site: Site, bonus: bool) -> Spaces {
    let food = table.player(seat).stock[Good::Food];
    game.tariff(site, bonus).reach.with(food) & table.open_spaces()
}

#[inline(always)]
pub fn begin_launch(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, site: Site, bonus: bool) {
    match reach(play.game, play.table(), seat, site, bonus).sole() {
        Some(space) => launch(play, seat, site, bonus, space),
        None => play.ask(seat, Step::Launch { site, bonus }),
    }
}

/// NB-6.2. The Dry Dock launches the very ship that it prepares (NB-7.2).
pub fn launch(
    play: &mut Play<impl Sink<NewBedford>>,
    seat: Seat,
    site: Site,
    bonus: bool,
    space: Space,
) {
    let ship = match site {
        Site::DryDock => prepare(play, seat, site, bonus),
        _ => first_ship(play.table(), seat, Berth::Docked),
    };
    let food = play.game.tariff(site, bonus).food(space);
    play.emit(Event::ShipLaunched { seat, ship, space, food });
    round::end_turn(play, seat);
}

/// NB-7.3: the next space out from a ship at sea, if there is one and it is open.
pub fn next_space_out(table: &Table, vessel: Vessel) -> Option<Space> {
    let further = Space::checked(table.space_of(vessel)?.get() + 1)?;
    (!table.queue(further).is_full()).then_some(further)
}

pub fn guidable(table: &Table, seat: Seat) -> Ships {
    let at_sea = table.player(seat).ships_that_are(Berth::AtSea);
    at_sea.filter(|ship| next_space_out(table, Vessel { seat, ship }).is_some())
}

pub fn begin_guiding(play: &mut Play<impl Sink<NewBedford>>, seat: Seat) {
    match guidable(play.table(), seat).sole() {
        Some(ship) => guide(play, seat, ship),
        None => play.ask(seat, Step::Lighthouse),
    }
}

pub fn guide(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, ship: Ship) {
    let space = next_space_out(play.table(), Vessel { seat, ship }).expect("the ship can move out");
    play.emit(Event::ShipGuided { seat, ship, space });
    round::end_turn(play, seat);
}

/// NB-7.7c, NB-12.2
#[inline]
pub fn can_use_tryworks(game: &NewBedford, table: &Table, seat: Seat) -> bool {
    let has_right_whale = |ship| table.player(seat).hold(ship)[Whale::Right] > 0;
    match game.edition {
        Edition::Book => table
            .queue(Space::new(0))
            .iter()
            .any(|vessel| vessel.seat == seat && has_right_whale(vessel.ship)),
        Edition::Retail => Ship::all().any(has_right_whale),
    }
}

/// NB-D.10: each ship with each number of Right Whales that the retail Tryworks can take.
pub fn batches(game: &NewBedford, table: &Table, seat: Seat) -> impl Iterator<Item = Move> + use<> {
    let (player, limit) = (*table.player(seat), game.tile(Site::Tryworks).limit);
    Ship::all().flat_map(move |ship| {
        let most = player.hold(ship)[Whale::Right].min(limit);
        (1..=most).map(move |count| Move::TryOut(ship, Below::new(count)))
    })
}

pub fn begin_trying_out(play: &mut Play<impl Sink<NewBedford>>, seat: Seat) {
    let mut batches = batches(play.game, play.table(), seat);
    match (batches.next(), batches.next()) {
        (Some(Move::TryOut(ship, count)), None) => try_out(play, seat, ship, count.get()),
        _ => play.ask(seat, Step::Tryworks),
    }
}

/// NB-12.2
pub fn try_out(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, ship: Ship, count: u8) {
    play.emit(Event::WhalesTriedOut { seat, ship, count });
    round::end_turn(play, seat);
}
