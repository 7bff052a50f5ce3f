//! A view as a row of numbers. `docs/observations.md` describes it.

use crate::engine::Finite;
use crate::env::Observer;
use crate::games::new_bedford::agenda::Step;
use crate::games::new_bedford::nouns::{Good, Ship, Site, Space, Vessel, Whale, Whales};
use crate::games::new_bedford::view::View;

pub fn write(view: &View, out: &mut Observer) {
    out.count("round", view.round);
    out.flag("final_returns", view.final_returns);
    out.counts("bag", view.bag.iter());
    out.counts("display", view.display.iter());
    out.counts("lot", view.lot.iter());
    out.counts("removed", view.removed.iter());
    out.seat("inn_guest", view.inn_guest);
    out.each_seat(|out, seat| {
        let player = &view.players[seat.index()];
        out.within("stock", |out| {
            Good::all().for_each(|good| out.count(good.id(), player.stock[good]));
            out.count("money", player.stock.money);
        });
        out.counts("pile", player.pile.iter());
        let workers_on = |site| player.workers.iter().filter(|&&other| other == site).count() as u8;
        out.counts("workers", player.workers.iter().map(|&site| (site, workers_on(site))));
        out.flags("buildings", player.buildings);
        out.count("allowance", player.allowance);
        out.within("ships", |out| {
            for ship in Ship::ALL {
                out.within(ship, |out| write_ship(view, Vessel { seat, ship }, out));
            }
        });
    });
    out.count("turn", view.agenda.turn);
    write_step(view.agenda.step, out);
}

fn write_ship(view: &View, vessel: Vessel, out: &mut Observer) {
    let ship = view.players[vessel.seat.index()].ships[vessel.ship.index()];
    let rank_in = |queue: &[Vessel]| queue.iter().position(|&other| other == vessel);
    let on_track = Space::all().find_map(|at| Some((at, rank_in(&view.track[at.index()])?)));
    let at_return = rank_in(&view.returning);
    out.flags("berth", [ship.berth]);
    out.counts("hold", ship.hold.iter());
    out.flags("space", on_track.map(|(space, _)| space));
    out.flag("returning", at_return.is_some());
    out.count("rank", on_track.map(|(_, rank)| rank).or(at_return).unwrap_or_default());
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
        out.counts("kept", d.kept.iter());
        out.flag("purchased", d.purchased);
        out.flag("bonus", d.bonus);
        out.flag("sold_any", d.sold_any);
        out.flag("has_tens", d.has_tens);
        out.count("number", d.number);
    });
}
