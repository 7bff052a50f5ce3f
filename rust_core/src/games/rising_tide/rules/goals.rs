//! RT-14.1, RT-15.2 and RT-15.6: what the players must achieve.

use crate::engine::{Finite, Sink};
use crate::games::rising_tide::board::Regions;
use crate::games::rising_tide::nouns::{Ending, Objective, Objectives, Piece, Structure};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{Going, Play, RisingTide};

/// What an objective asks for.
#[derive(Clone, Copy)]
pub enum Task {
    Build(Structure),
    Populate,
    Dry { diked: bool },
    Place(Piece),
}

#[inline]
pub fn task(objective: Objective) -> Task {
    use Objective::*;
    match objective {
        BuildAfsluitdijk
        | BuildDeltawerken
        | BuildNormaliseringswerken
        | BuildRuimteVoorDeRivier => Task::Build(Structure::from_index(objective.colour().index())),
        Wadlopen | Randstad | Farmhands | Biesbosch => Task::Populate,
        DutchCreatedTheNetherlands => Task::Dry { diked: true },
        Watersnood => Task::Dry { diked: false },
        TextileManufacturing => Task::Place(Piece::Station),
        PortsOnTheMaas => Task::Place(Piece::Port),
    }
}

/// The standard game is won as if the four basic objectives were in play.
#[inline]
pub fn in_play(game: &RisingTide, table: &Table) -> Objectives {
    if game.variant { table.objectives } else { Objective::basic() }
}

/// How many pieces must still be placed or removed for the objective to hold.
#[inline]
pub fn shortfall(game: &RisingTide, table: &Table, objective: Objective) -> usize {
    let card = game.objective(objective);
    match task(objective) {
        Task::Build(structure) => usize::from(!table.structures.contains(structure)),
        Task::Populate => card.at_least.saturating_sub(table.population.total_on(card.regions)),
        Task::Dry { diked: false } => table.water.total_on(card.regions),
        Task::Dry { diked: true } => table.water.total_on(card.regions) + gaps(table, card.regions),
        Task::Place(piece) => {
            let placed = table.pieces(piece) & game.regions_of(objective.colour());
            card.at_least.saturating_sub(placed.len())
        }
    }
}

/// The open borders between these regions and other spaces.
fn gaps(table: &Table, regions: Regions) -> usize {
    regions.iter().map(|region| (table.dikes.open_shores(region) - regions).len()).sum()
}

pub fn met(game: &RisingTide, table: &Table) -> Objectives {
    in_play(game, table).filter(|objective| shortfall(game, table, objective) == 0)
}

pub fn all_met(game: &RisingTide, table: &Table) -> bool {
    let goals = in_play(game, table);
    goals.len() == 4 && goals.iter().all(|objective| shortfall(game, table, objective) == 0)
}

/// RT-15.6. Adding water or losing a dike meets no objective, so those need no check.
#[inline]
pub fn check(play: &mut Play<impl Sink<RisingTide>>) -> Going {
    if play.game.variant && all_met(play.game, play.table()) {
        return play.end(Ending::ObjectivesMet);
    }
    Ok(())
}
