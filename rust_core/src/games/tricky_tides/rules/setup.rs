//! TT-2: setting up.

use super::round;
use crate::engine::{Finite, Seat, Sink};
use crate::games::tricky_tides::agenda::Step;
use crate::games::tricky_tides::events::Event;
use crate::games::tricky_tides::nouns::{Good, Island, Order, Sighting, Space, Spaces};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{Play, TrickyTides};

/// TT-2.1
pub fn deal_sighting(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, sighting: Sighting) {
    play.emit(Event::SightingDealt { seat, sighting: Some(sighting) });
    match seat.left(play.game.players) {
        Seat::FIRST => offer_starting_cube(play, Seat::FIRST),
        next => play.draw(Step::Sighting { seat: next }),
    }
}

/// TT-2.2: everyone but the leader draws.
fn offer_starting_cube(play: &mut Play<impl Sink<TrickyTides>>, after: Seat) {
    match after.left(play.game.players) {
        seat if seat == Seat::FIRST || play.table().bag.is_empty() => play.draw(Step::Island),
        seat => play.draw(Step::StartingCube { seat }),
    }
}

pub fn draw_starting_cube(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, good: Good) {
    play.emit(Event::StartingCubeDrawn { seat, good });
    offer_starting_cube(play, seat);
}

/// TT-2.3
pub fn lay_island(play: &mut Play<impl Sink<TrickyTides>>, island: Island) {
    let space = Space::from_index(play.table().map.len());
    let open_sea = !play.game.islands_in_play.contains(island);
    play.emit(Event::IslandLaid { space, island, open_sea });
    if play.table().map.is_full() {
        play.ask(Seat::from_index(play.game.players - 1), Step::Port);
    }
}

/// TT-2.4: the two islands of a player's colour.
pub fn ports(game: &TrickyTides, table: &Table, seat: Seat) -> Spaces {
    let is_port = |island| game.island(island).port.is_some_and(|colour| colour.seat() == seat);
    table.islands().filter(|&(_, island)| is_port(island)).map(|(space, _)| space).collect()
}

/// TT-2.4, TT-2.5
pub fn choose_port(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, space: Space) {
    play.emit(Event::PortChosen { seat, space });
    if seat != Seat::FIRST {
        return play.ask(Seat::from_index(seat.index() - 1), Step::Port);
    }
    if play.game.has_monsters {
        let map = play.table().map;
        for (space, &island) in Space::all().zip(map.iter()) {
            if let Some(monster) = play.game.island(island).monster {
                play.emit(Event::MonsterPlaced { monster, space });
            }
        }
    }
    round::offer_event(play);
}

/// TT-2.6, TT-2.7: an order for each island `among` these spaces, and then the cubes.
pub fn offer_order(play: &mut Play<impl Sink<TrickyTides>>, among: Spaces) {
    match (play.table().land & among).first() {
        Some(space) => play.draw(Step::FirstOrder { space }),
        None => round::offer_fill(play, Spaces::full()),
    }
}

pub fn post_order(play: &mut Play<impl Sink<TrickyTides>>, space: Space, order: Order) {
    play.emit(Event::OrderPosted { space, order });
    offer_order(play, space.later());
}
