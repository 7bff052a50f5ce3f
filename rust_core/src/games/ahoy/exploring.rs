//! AH-6 and the `add_tile` reward: adding tiles to the map.

use super::events::Event;
use super::moves::Move;
use super::nouns::{Corner, Direction, Directions, Space, Tile};
use super::options::Options;
use super::table::Table;
use super::{Ahoy, Play};
use crate::engine::Sink;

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
pub fn offer_coasts(table: &Table, options: &mut Options) {
    for heading in Direction::ALL {
        let map = &table.map;
        let is_coast = |space| map.beyond(space, heading).is_none() && map.has_room(space, heading);
        options.offer(map.spaces().filter(is_coast), |space| Move::Chart(heading, space));
    }
}

/// AH-6.1
pub fn offer_layings(table: &Table, from: Space, heading: Direction, options: &mut Options) {
    for entered in heading.opposite().corners() {
        let islands = table.map.island_corners(table.map.site(from, heading, entered));
        options.offer(islands, |island| Move::Lay(entered, island));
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
