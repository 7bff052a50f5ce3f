//! A view as a row of numbers. `docs/observations.md` describes it.

use crate::engine::{Counts, Finite, MAX_SEATS};
use crate::env::Observer;
use crate::games::new_bedford::agenda::Step;
use crate::games::new_bedford::nouns::{Good, Ship, Site, Space, Whale, Whales};
use crate::games::new_bedford::table::Player;
use crate::games::new_bedford::view::View;

pub fn write(view: &View, out: &mut Observer) {
    out.count("round", view.round);
    out.flag("final_returns", view.final_returns);
    out.tally("bag", view.bag);
    out.tally("display", view.display);
    out.tally("lot", view.lot);
    out.tally("removed", view.removed);
    out.seat("inn_guest", view.inn_guest);
    let places = places(view);
    out.each_seat(|out, seat| {
        let player = &view.players[seat.index()];
        out.within("stock", |out| {
            Good::all().for_each(|good| out.count(good.id(), player.stock[good]));
            out.count("money", player.stock.money);
        });
        out.tally("pile", player.pile);
        let mut workers = Counts::<Site, { Site::COUNT }>::EMPTY;
        player.workers.iter().for_each(|&site| workers[site] += 1);
        out.tally("workers", workers);
        out.flags("buildings", player.buildings);
        out.count("allowance", player.allowance);
        out.within("ships", |out| {
            for ship in Ship::ALL {
                out.within(ship, |out| {
                    let place = places[seat.index()][ship.index()];
                    write_ship(player, ship, place, out);
                });
            }
        });
    });
    out.count("turn", view.agenda.turn);
    write_step(view.agenda.step, out);
}

/// Where a ship queues, if it does.
#[derive(Clone, Copy, Default)]
struct Place {
    space: Option<Space>,
    is_returning: bool,
    rank: u8,
}

/// By seat and ship.
fn places(view: &View) -> [[Place; Ship::COUNT]; MAX_SEATS] {
    let mut places = [[Place::default(); Ship::COUNT]; MAX_SEATS];
    for (rank, vessel) in (0..).zip(view.returning.iter()) {
        let place = &mut places[vessel.seat.index()][vessel.ship.index()];
        (place.is_returning, place.rank) = (true, rank);
    }
    for (space, queue) in Space::all().zip(&view.track) {
        for (rank, vessel) in (0..).zip(queue.iter()) {
            let place = &mut places[vessel.seat.index()][vessel.ship.index()];
            (place.space, place.rank) = (Some(space), rank);
        }
    }
    places
}

#[inline(always)]
fn write_ship(player: &Player, ship: Ship, place: Place, out: &mut Observer) {
    let ship = player.ships[ship.index()];
    out.flags("berth", [ship.berth]);
    out.tally("hold", ship.hold);
    out.flags("space", place.space);
    out.flag("returning", place.is_returning);
    out.count("rank", place.rank);
}

/// The fields of every kind of step. Those that the pending one lacks stay 0.
#[derive(Default)]
struct Details {
    site: Option<Site>,
    good: Option<Good>,
    whale: Option<Whale>,
    space: Option<Space>,
    kept: Whales,
    purchased: bool,
    bonus: bool,
    sold_any: bool,
    has_tens: bool,
    /// The discount, the tens, the passes, the draws left or the rank.
    number: u8,
}

fn write_step(step: Step, out: &mut Observer) {
    let mut d = Details::default();
    match step {
        Step::Placement { purchased } => d.purchased = purchased,
        Step::Building { discount } => d.number = discount.get(),
        Step::Discount { building, discount } => {
            (d.site, d.number) = (Some(building), discount.get());
        }
        Step::Launch { site, bonus } => (d.site, d.bonus) = (Some(site), bonus),
        Step::Sale(sale) => {
            (d.site, d.good, d.bonus) = (Some(sale.site), Some(sale.good), sale.bonus);
            (d.sold_any, d.has_tens) = (sale.sold_any, sale.tens.is_some());
            d.number = sale.tens.unwrap_or_default().get();
        }
        Step::Keep { whale, kept } => (d.whale, d.kept) = (Some(whale), kept),
        Step::Lot { passes: number } | Step::Draw { left: number } => d.number = number,
        Step::Pick { space, rank } => (d.space, d.number) = (Some(space), rank),
        Step::StartingMix
        | Step::WarehouseBonus
        | Step::Lighthouse
        | Step::Tavern
        | Step::Tryworks
        | Step::Over => {}
    }
    out.within("step", |out| {
        out.variants("type", [&step]);
        out.flags("site", d.site);
        out.flags("good", d.good);
        out.flags("whale", d.whale);
        out.flags("space", d.space);
        out.tally("kept", d.kept);
        out.flag("purchased", d.purchased);
        out.flag("bonus", d.bonus);
        out.flag("sold_any", d.sold_any);
        out.flag("has_tens", d.has_tens);
        out.count("number", d.number);
    });
}
