//! TT-10: the end of the game.

use crate::engine::{Actor, Seat, Sink};
use crate::games::tricky_tides::agenda::Step;
use crate::games::tricky_tides::events::Event;
use crate::games::tricky_tides::table::Player;
use crate::games::tricky_tides::{Play, TrickyTides};

fn order_points(game: &TrickyTides, player: &Player) -> u16 {
    player.orders.iter().map(|order| u16::from(game.order(order).value)).sum()
}

fn sighting_points(game: &TrickyTides, player: &Player) -> u16 {
    let bonuses = player.sighting.map(|sighting| game.bonuses(sighting)).unwrap_or_default();
    player.orders.iter().map(|order| u16::from(bonuses[game.order(order).monster])).sum()
}

/// TT-8.14: Barter has no say here.
fn bundle_points(game: &TrickyTides, player: &Player) -> u16 {
    game.bundles.among(player.hold).into()
}

/// TT-11.1: the points that everyone can count.
pub fn public_score(game: &TrickyTides, player: &Player) -> i32 {
    i32::from(order_points(game, player) + bundle_points(game, player))
}

/// TT-10.1
pub fn final_score(game: &TrickyTides, player: &Player) -> i32 {
    public_score(game, player) + i32::from(sighting_points(game, player))
}

/// TT-10.2
pub fn standing(game: &TrickyTides, player: &Player) -> (i32, usize, u8) {
    (final_score(game, player), player.orders.len(), player.hold.total())
}

pub fn end_game(play: &mut Play<impl Sink<TrickyTides>>) {
    let game = play.game;
    for seat in Seat::each(game.players) {
        let player = play.table().player(seat);
        play.emit(Event::PlayerScored {
            seat,
            sighting: player.sighting.unwrap_or_default(),
            orders: order_points(game, player),
            bonus: sighting_points(game, player),
            bundles: bundle_points(game, player),
        });
    }
    play.wait_for(Actor::Nobody, Step::Over);
}
