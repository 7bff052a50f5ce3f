//! A view as a row of numbers. `docs/observations.md` describes it.

mod steps;

use crate::engine::{Counts, Finite, Seat};
use crate::env::Observer;
use crate::games::ahoy::Ahoy;
use crate::games::ahoy::map::Laid;
use crate::games::ahoy::nouns::{Corner, Figure, Figures, Kind, Pip, Region, Tile};
use crate::games::ahoy::view::{PlayerView, RebelsView, SmugglingView, View};

pub fn write(game: &Ahoy, view: &View, out: &mut Observer) {
    out.count("round", view.round);
    out.within("turn", |out| {
        out.seat("seat", Some(view.turn.seat));
        out.count("placements", view.turn.placements);
        out.flags("used", view.turn.used);
        out.count("flights", view.turn.flights);
        out.count("proposals", view.turn.proposals);
        out.flags("trawled", view.turn.trawled);
    });
    out.within("regions", |out| write_map(game, &view.regions, out));
    out.flags("drawn", view.drawn);
    write_figures(game, view, out);
    out.flags("whale_pod", view.whale_pod);
    out.flags("range", view.range);
    out.flag("united", view.united);
    out.flags("market", view.market);
    out.flags("boxed", view.boxed);
    out.count("bank", view.bank);
    out.each_seat(|out, seat| write_player(&view.players[seat.index()], out));
    // What only some factions have goes by faction, so that no entry is always 0.
    for (seat, player) in view.players.iter().enumerate() {
        if let Some(rebels) = &player.rebels {
            out.within(player.faction, |out| write_rebels(rebels, out));
        }
        if let Some(smuggling) = &player.smuggling {
            out.within(format_args!("smuggler{seat}"), |out| write_smuggling(smuggling, out));
        }
    }
    steps::write(&view.agenda, out);
}

/// Coordinates count from the map's western and northern edges.
fn write_map(game: &Ahoy, regions: &[Laid], out: &mut Observer) {
    let west = regions.iter().map(|laid| laid.x).min().unwrap_or_default();
    let north = regions.iter().map(|laid| laid.y).min().unwrap_or_default();
    let faces = game.recorded_faces.get_or_init(|| RecordedFaces::new(game));
    for region in Region::ALL {
        let laid = regions.get(region.index());
        out.within(region, |out| {
            out.flags("tile", laid.map(|laid| laid.tile));
            out.count("x", laid.map_or(0, |laid| laid.x.abs_diff(west)));
            out.count("y", laid.map_or(0, |laid| laid.y.abs_diff(north)));
            out.count("wealth", laid.map_or(0, |laid| laid.wealth));
            let tile = laid.map(|laid| (laid.tile, laid.island));
            out.repeat(faces.of(tile), |out| write_faces(game, tile, out));
        });
    }
}

/// The spaces of a tile with its Island in this corner, or of a region that has no tile yet.
fn write_faces(game: &Ahoy, tile: Option<(Tile, Corner)>, out: &mut Observer) {
    for corner in Corner::ALL {
        let face = tile.map(|(tile, island)| game.tile_face(tile, island, corner));
        out.within(corner, |out| {
            out.flags("terrain", face.map(|face| face.terrain));
            let face = face.copied().unwrap_or_default();
            out.count("treasure", face.treasure);
            out.count("tailwind", face.tailwind.map_or(0, u8::from));
            out.flags("arrow", face.arrow);
            out.flags("sandbars", face.sandbars);
        });
    }
}

/// All that [`write_faces`] can write. It is much of an observation, and never changes.
pub struct RecordedFaces {
    unlaid: Vec<u8>,
    laid: [[Vec<u8>; Corner::COUNT]; Tile::COUNT],
}

impl RecordedFaces {
    fn new(game: &Ahoy) -> Self {
        let record = |tile| Observer::record(|out| write_faces(game, tile, out));
        let laid = Tile::ALL.map(|tile| Corner::ALL.map(|island| record(Some((tile, island)))));
        Self { unlaid: record(None), laid }
    }

    fn of(&self, tile: Option<(Tile, Corner)>) -> &[u8] {
        tile.map_or(&self.unlaid, |(tile, island)| &self.laid[tile.index()][island.index()])
    }
}

fn write_figures(game: &Ahoy, view: &View, out: &mut Observer) {
    let fleets = Seat::each(game.players).map(|seat| game.board(seat).fleet);
    let in_game = fleets.fold(Figures::empty(), |all, fleet| all | fleet);
    out.within("figures", |out| {
        for figure in in_game {
            out.flags(figure.id(), view.figures.get(figure));
        }
    });
    out.within("loads", |out| {
        for launcher in in_game & Kind::Launcher.figures() {
            out.count(launcher.id(), view.loads.get(launcher).unwrap_or_default());
        }
    });
    out.within("pod_tile", |out| {
        for corner in Corner::ALL {
            out.flags(corner.id(), view.pod_tile.get(corner).map(Figure::kind));
        }
    });
}

fn write_player(player: &PlayerView, out: &mut Observer) {
    let mut dice = Counts::<Pip, { Pip::COUNT }>::EMPTY;
    player.dice.iter().for_each(|&pip| dice[pip] += 1);
    out.flags("faction", [player.faction]);
    out.count("fame", player.fame);
    out.count("gold", player.gold);
    out.tally("dice", dice);
    out.counts("placed", player.placed.iter().map(|die| (die.slot, die.value.get())));
    out.counts("spent", player.spent.iter().map(|die| (die.card, die.value.get())));
    out.count("set_aside", player.set_aside);
    out.flags("damaged", player.damaged);
    out.flags("crew", player.crew);
}

fn write_rebels(rebels: &RebelsView, out: &mut Observer) {
    out.count("supply", rebels.supply);
    out.count("ready", rebels.ready);
    out.tally("on_islands", rebels.on_islands);
    out.count("hand_size", rebels.hand_size);
    out.tally("hand", rebels.hand.unwrap_or_default());
    out.tally("played", rebels.played);
}

fn write_smuggling(smuggling: &SmugglingView, out: &mut Observer) {
    out.flags("cargo", smuggling.cargo);
    out.flags("pledged", smuggling.pledged);
    out.flags("pledged_to_blue", smuggling.pledged_to_blue.unwrap_or_default());
    out.within("marker", |out| {
        out.flags("row", [smuggling.marker.row]);
        out.flags("column", [smuggling.marker.column]);
        out.flags("heading", smuggling.marker.heading);
    });
    out.count("bonus_moves", smuggling.bonus_moves);
}
