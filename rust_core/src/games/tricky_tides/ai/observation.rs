//! A view as a row of numbers. `docs/observations.md` describes it.

use crate::engine::{Finite, Seat};
use crate::env::Observer;
use crate::games::tricky_tides::TrickyTides;
use crate::games::tricky_tides::agenda::{AfterDump, Step};
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::nouns::{Good, Heading, Monster, Space};
use crate::games::tricky_tides::view::{PlayerView, SpaceView, View};

pub fn write(game: &TrickyTides, view: &View, out: &mut Observer) {
    out.count("round", view.round);
    out.count("trick", view.trick);
    out.flags("event", view.event);
    out.flags("events_revealed", view.events_revealed);
    out.within("map", |out| {
        for space in Space::ALL {
            out.within(space, |out| write_space(game, view.map.get(space.index()), out));
        }
    });
    out.within("monsters", |out| {
        for monster in Monster::ALL {
            out.flags(monster.id(), view.monsters.get(monster));
        }
    });
    write_cubes("bag", view.bag, out);
    write_cubes("spout", view.spout, out);
    out.seat("leader", Some(view.leader));
    out.seat("activator", view.activator);
    out.flags("led", view.led);
    out.flags("played", view.played);
    out.each_seat(|out, seat| {
        write_player(game, &view.players[seat.index()], out);
        let place = view.sailing_order.iter().position(|&other| other == seat);
        out.count("sailing_order", place.map_or(0, |place| place + 1));
    });
    out.count("turn", view.agenda.turn);
    write_step(view.agenda.step, out);
}

#[inline(always)]
fn write_cubes(name: &str, cubes: Cubes, out: &mut Observer) {
    out.counts(name, Good::all().map(|good| (good, cubes.count(good))));
}

#[inline(always)]
fn write_space(game: &TrickyTides, laid: Option<&SpaceView>, out: &mut Observer) {
    let land = laid.filter(|laid| !laid.open_sea);
    let order = laid.and_then(|laid| laid.order).map(|order| game.order(order));
    out.flags("island", laid.map(|laid| laid.island));
    out.flag("open_sea", laid.is_some_and(|laid| laid.open_sea));
    out.count("stock", land.map_or(0, |land| game.island(land.island).stock));
    write_cubes("cubes", laid.map_or(Cubes::NONE, |laid| laid.cubes), out);
    out.within("order", |out| {
        out.count("value", order.map_or(0, |order| order.value));
        out.flags("monster", order.map(|order| order.monster));
        write_cubes("needs", order.map_or(Cubes::NONE, |order| order.needs), out);
    });
}

#[inline(always)]
fn write_player(game: &TrickyTides, player: &PlayerView, out: &mut Observer) {
    out.flags("ship", player.ship);
    write_cubes("hold", player.hold, out);
    out.count("anchors", player.anchors);
    out.flags("orders", player.orders);
    let values = player.orders.iter().map(|order| usize::from(game.order(order).value));
    out.count("orders_value", values.sum::<usize>());
    out.flags("card", player.card);
    out.flags("headings", player.card.map(|card| game.headings(card)).unwrap_or_default());
    out.flags("voids", player.voids);
    out.count("hand_size", player.hand_size);
    out.flags("hand", player.hand.unwrap_or_default());
    out.flags("sighting", player.sighting);
}

/// The fields of every kind of step. Those that the pending one lacks stay 0.
#[derive(Default)]
struct Details {
    seat: Option<Seat>,
    space: Option<Space>,
    target: Option<Space>,
    heading: Option<Heading>,
    then: Option<AfterDump>,
    moved: bool,
    left: u8,
}

fn write_step(step: Step, out: &mut Observer) {
    use Step::*;
    let mut d = Details::default();
    match step {
        Sighting { seat } | StartingCube { seat } => d.seat = Some(seat),
        FirstOrder { space } | Fill { space } | Harvest { space } => d.space = Some(space),
        Deal { seat, left } => (d.seat, d.left) = (Some(seat), left),
        Shark { moved }
        | Octopus { moved }
        | Dragon { moved }
        | WhaleDraw { moved }
        | WhaleDrop { moved }
        | WhaleHeading { moved } => d.moved = moved,
        Carry { moved, source, target } => {
            (d.moved, d.space, d.target) = (moved, Some(source), Some(target));
        }
        WhaleSpout { moved, heading } => (d.moved, d.heading) = (moved, Some(heading)),
        Dump { then } => d.then = Some(then),
        Island | Port | Event | Card | Monster | MonsterMove | Sail | Flotsam | Privateers
        | Squall | Swap | Action | Payment | NextOrder | Over => {}
    }
    out.within("step", |out| {
        out.variants("type", [&step]);
        out.seat("seat", d.seat);
        out.flags("space", d.space);
        out.flags("target", d.target);
        out.flags("heading", d.heading);
        out.variants("then", &d.then);
        out.flag("moved", d.moved);
        out.count("left", d.left);
    });
}
