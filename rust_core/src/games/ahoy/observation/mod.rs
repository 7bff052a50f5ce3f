//! A view as a row of numbers. `docs/observations.md` describes it.

mod steps;

use super::Ahoy;
use super::map::Laid;
use super::nouns::{Corner, Figure, Figures, Kind, Region};
use super::view::{PlayerView, RebelsView, SmugglingView, View};
use crate::engine::{Finite, Observer, Seat};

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
    for region in Region::ALL {
        let laid = regions.get(region.index());
        out.within(region, |out| {
            out.flags("tile", laid.map(|laid| laid.tile));
            out.count("x", laid.map_or(0, |laid| laid.x.abs_diff(west)));
            out.count("y", laid.map_or(0, |laid| laid.y.abs_diff(north)));
            out.count("wealth", laid.map_or(0, |laid| laid.wealth));
            for corner in Corner::ALL {
                let face = laid.map(|laid| game.tile_face(laid.tile, laid.island, corner));
                out.within(corner, |out| {
                    out.flags("terrain", face.map(|face| face.terrain));
                    let face = face.copied().unwrap_or_default();
                    out.count("treasure", face.treasure);
                    out.count("tailwind", face.tailwind.map_or(0, u8::from));
                    out.flags("arrow", face.arrow);
                    out.flags("sandbars", face.sandbars);
                });
            }
        });
    }
}

fn write_figures(game: &Ahoy, view: &View, out: &mut Observer) {
    let fleets = Seat::each(game.players).map(|seat| game.board(seat).fleet);
    let in_game = fleets.fold(Figures::empty(), |all, fleet| all | fleet);
    out.within("figures", |out| {
        for figure in in_game {
            out.flags(figure.id(), view.figures.get(&figure).copied());
        }
    });
    out.within("loads", |out| {
        for launcher in in_game & Kind::Launcher.figures() {
            out.count(launcher.id(), view.loads.get(&launcher).copied().unwrap_or_default());
        }
    });
    out.within("pod_tile", |out| {
        for corner in Corner::ALL {
            out.flags(corner.id(), view.pod_tile.get(&corner).copied().map(Figure::kind));
        }
    });
}

fn write_player(player: &PlayerView, out: &mut Observer) {
    let showing = |pip| player.dice.iter().filter(|&&die| die == pip).count() as u8;
    out.flags("faction", [player.faction]);
    out.count("fame", player.fame);
    out.count("gold", player.gold);
    out.counts("dice", player.dice.iter().map(|&pip| (pip, showing(pip))));
    out.counts("placed", player.placed.iter().map(|die| (die.slot, die.value.get())));
    out.counts("spent", player.spent.iter().map(|die| (die.card, die.value.get())));
    out.count("set_aside", player.set_aside);
    out.flags("damaged", player.damaged);
    out.flags("crew", player.crew);
}

fn write_rebels(rebels: &RebelsView, out: &mut Observer) {
    out.count("supply", rebels.supply);
    out.count("ready", rebels.ready);
    out.counts("on_islands", rebels.on_islands.iter());
    out.count("hand_size", rebels.hand_size);
    out.counts("hand", rebels.hand.unwrap_or_default().iter());
    out.counts("played", rebels.played.iter());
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
