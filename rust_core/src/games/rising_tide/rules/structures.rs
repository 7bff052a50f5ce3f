//! RT-10: the four hydraulic structures.

use super::{actions, goals, turn};
use crate::engine::Sink;
use crate::games::rising_tide::agenda::{Step, Work};
use crate::games::rising_tide::board::{LowRegions, Region, Regions};
use crate::games::rising_tide::cards::Cards;
use crate::games::rising_tide::events::Event;
use crate::games::rising_tide::nouns::{Colour, Ending, Structure, Structures};
use crate::games::rising_tide::pieces::CAPACITY;
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{Going, Play, RisingTide};

/// The active player's cards of the structure's colour.
#[inline]
pub fn payment(game: &RisingTide, table: &Table, structure: Structure) -> Cards {
    table.hand(table.active).regions.of(game.regions_of(structure.colour()))
}

/// RT-10.1: collects the `left` cards still due. If they are all the builder has, none is picked.
pub fn pay(play: &mut Play<impl Sink<RisingTide>>, structure: Structure, left: u8) -> Going {
    let (seat, cards) = (play.table().active, payment(play.game, play.table(), structure));
    if left > 0 && cards.len() > left.into() {
        return play.offer(seat, Step::Pay { structure, left });
    }
    cards.iter().take(left.into()).for_each(|card| actions::discard(play, seat, card));
    build(play, structure)
}

fn build(play: &mut Play<impl Sink<RisingTide>>, structure: Structure) -> Going {
    let (seat, blueprint) = (play.table().active, play.game.blueprint(structure));
    play.emit(Event::StructureBuilt { seat, structure });
    if !play.game.variant && play.table().structures == Structures::full() {
        return play.end(Ending::StructuresBuilt);
    }
    goals::check(play)?;
    let left = blueprint.amount;
    let effect = match structure {
        Structure::Afsluitdijk => {
            let cubes = play.table().water.on(Region::Zuiderzee).saturating_sub(CAPACITY);
            play.emit(Event::ZuiderzeeClosed { cubes });
            return turn::open_window(play);
        }
        Structure::Deltawerken => {
            Step::Dike { work: Work::Deltawerken { coast: LowRegions::among(blueprint.coast) } }
        }
        Structure::Normaliseringswerken => Step::Dike { work: Work::Normaliseringswerken { left } },
        Structure::RuimteVoorDeRivier => Step::Drain { by_event: false, left },
    };
    play.offer(seat, effect)
}

/// RT-10.5, RT-13.5
pub fn drainable(game: &RisingTide, table: &Table, by_event: bool) -> Regions {
    if by_event { table.wet() } else { table.wet() & game.regions_of(Colour::Green) }
}
