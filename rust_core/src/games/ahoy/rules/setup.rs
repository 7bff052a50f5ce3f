//! AH-3 and AH-18.2: setting up.

use super::move_set::MoveSet;
use super::{comrades, shellfire, squad};
use crate::engine::{Finite, Seat, Sink};
use crate::games::ahoy::agenda::Step;
use crate::games::ahoy::components::Site;
use crate::games::ahoy::events::Event;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Faction, Kind, Side, Space, Tile};
use crate::games::ahoy::table::{Rebels, Table};
use crate::games::ahoy::{Ahoy, Play};

/// The table before any tile is drawn.
pub fn bare_table(game: &Ahoy) -> Table {
    let mut table = Table { bank: game.basics.gold_tokens, ..Table::default() };
    // An empty seat is on neither side, so that no side's Fame reaches it.
    table.players.iter_mut().for_each(|player| player.faction = Faction::Smuggler);
    for seat in Seat::each(game.players) {
        let (board, gold) = (game.board(seat), game.basics.starting_gold.min(table.bank));
        let player = &mut table.players[seat.index()];
        (player.faction, player.gold) = (board.faction, gold);
        table.bank -= gold;
        if board.faction.side() == Some(Side::Yellow) {
            let unplayed = board.plans.kinds();
            table.rebels[board.faction.camp().index()] = Rebels {
                supply: board.comrades.count,
                deck: board.plans,
                unplayed,
                ..Rebels::default()
            };
        }
    }
    table
}

/// AH-3.2, and after the last tile AH-3.3.
pub fn lay_tile(play: &mut Play<impl Sink<Ahoy>>, tile: Tile) {
    let (game, laid) = (play.game, play.table().map.laid().len());
    let Site { x, y, island } = game.starting_map[laid];
    play.emit(Event::TileLaid { tile, x, y, island, wealth: game.basics.wealth_start });
    if laid + 1 < game.starting_map.len() {
        play.push(Step::StartingTile);
    } else {
        play.push(Step::ActionRoll { seat: Seat::FIRST });
        play.push(Step::Refill);
    }
}

/// AH-3.4, AH-18.3
pub fn offer_spaces(game: &Ahoy, table: &Table, seat: Seat, moves: &mut MoveSet) {
    let islands = table.map.islands();
    let spaces = match game.faction(seat) {
        Faction::Smuggler => table.map.spaces() - islands,
        _ => islands.filter(|island| table.figures.at(island).is_empty()),
    };
    moves.offer(spaces, Move::Place);
}

/// AH-3.4
pub fn settle(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, space: Space) {
    let (board, region) = (play.game.board(seat), space.region());
    play.place(board.flagship, space);
    match board.faction {
        Faction::Bluefin | Faction::Blackfish => {
            if let Some(patrol) = squad::spare(play.game, play.table(), seat, Kind::Patrol) {
                play.place(patrol, space);
            }
            if board.faction == Faction::Blackfish {
                play.emit(Event::PodMoved { seat, region });
            }
        }
        Faction::Mollusk | Faction::Shellfire => {
            comrades::gain(play, seat, board.start.island + board.start.ready);
            comrades::place(play, seat, region, board.start.island);
            if board.faction == Faction::Shellfire {
                play.push(Step::FirstLauncher { seat });
            }
        }
        Faction::Smuggler => {}
    }
}

pub fn offer_launcher_spaces(game: &Ahoy, table: &Table, seat: Seat, moves: &mut MoveSet) {
    if squad::spare(game, table, seat, Kind::Launcher).is_some() {
        moves.offer(table.space(game.flagship(seat)).region().spaces(), Move::Place);
    }
}

pub fn place_launcher(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, space: Space) {
    if let Some(launcher) = squad::spare(play.game, play.table(), seat, Kind::Launcher) {
        play.place(launcher, space);
        shellfire::reinforce(play, launcher, play.game.board(seat).start.launcher);
    }
}
