//! AH-6 and the `add_tile` reward: adding tiles to the map.

use super::move_set::MoveSet;
use crate::engine::Sink;
use crate::games::ahoy::events::Event;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Corner, Direction, Directions, Space, Tile};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play};

#[inline]
pub fn has_tiles_left(game: &Ahoy, table: &Table) -> bool {
    table.map.laid().len() < game.basics.tiles_in_play
}

/// AH-6.2: the directions in which a figure can explore from this space.
#[inline]
pub fn ways(game: &Ahoy, table: &Table, space: Space) -> Directions {
    if !has_tiles_left(game, table) {
        return Directions::empty();
    }
    table.map.edges(space).filter(|heading| table.map.has_room(space, heading))
}

pub fn draw(play: &mut Play<impl Sink<Ahoy>>, tile: Tile) {
    play.emit(Event::TileDrawn { tile });
}

/// AH-15.7: the edges of the map that the drawn tile can be laid against.
pub fn offer_coasts(table: &Table, moves: &mut MoveSet) {
    for heading in Direction::ALL {
        let map = &table.map;
        let is_coast = |space| map.beyond(space, heading).is_none() && map.has_room(space, heading);
        moves.offer(map.spaces().filter(is_coast), |space| Move::Chart(heading, space));
    }
}

/// AH-6.1
pub fn offer_layings(table: &Table, from: Space, heading: Direction, moves: &mut MoveSet) {
    for entered in heading.opposite().corners() {
        let islands = table.map.island_corners(table.map.site(from, heading, entered));
        moves.offer(islands, |island| Move::Lay(entered, island));
    }
}

pub fn lay(
    play: &mut Play<impl Sink<Ahoy>>,
    from: Space,
    heading: Direction,
    entered: Corner,
    island: Corner,
) {
    let tile = play.table().drawn.expect("a tile is drawn before it is laid");
    let (x, y) = play.table().map.site(from, heading, entered);
    play.emit(Event::TileLaid { tile, x, y, island, wealth: play.game.basics.wealth_start });
}
