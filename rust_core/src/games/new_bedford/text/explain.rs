//! Why a move is refused, in the player's words.

use super::words::{amounts, counted, discounted, letter, name, title, token};
use crate::engine::words::awaited;
use crate::games::new_bedford::agenda::{Sale, Step};
use crate::games::new_bedford::components::Edition;
use crate::games::new_bedford::moves::Move;
use crate::games::new_bedford::nouns::{Berth, Good, Site, Space, Whale};
use crate::games::new_bedford::rules::selling::{self, LARGE_HOLDING};
use crate::games::new_bedford::rules::{building, placement, returns, round, ships};
use crate::games::new_bedford::{NewBedford, State, decider};

pub fn explain(game: &NewBedford, state: &State, illegal: Move) -> String {
    let (table, seat) = (state.table(), decider(state));
    let (who, stock) = (name(seat), table.player(seat).stock);
    let step = state.agenda().step;
    match (illegal, step) {
        (Move::Start(..), Step::StartingMix) => {
            format!("those goods are worth more than ${} (NB-2.4)", game.basics.starting_value)
        }
        (Move::Purchase(Good::Brick), Step::Placement { .. }) => {
            "only food or wood can be purchased (NB-3.3)".to_owned()
        }
        (Move::Purchase(_), Step::Placement { purchased: true }) => {
            format!("{who} has already made this worker's one purchase (NB-3.3)")
        }
        (Move::Purchase(_), Step::Placement { .. }) => {
            format!(
                "a purchase costs ${}, and {who} has ${} (NB-3.3)",
                game.purchase.price, stock.money
            )
        }
        (Move::Pass, Step::Placement { .. }) => "a worker must be placed (NB-3.8)".to_owned(),
        (Move::Place(site), Step::Placement { .. }) => closed_site(game, state, site),
        (Move::Build(site), Step::Building { discount }) => match table.owner(site) {
            _ if site.is_common() => format!("the {} is not a building (NB-5.1)", title(site)),
            Some(owner) => format!("{} already owns the {} (NB-5.1)", name(owner), title(site)),
            None if !game.on_offer.contains(site) => not_in_play(game, site),
            None => format!(
                "it costs {}, and {who} has {} (NB-5.1)",
                discounted(game.tile(site).cost, discount.get()),
                amounts(stock),
            ),
        },
        (Move::SaveOne(_) | Move::SaveTwo(..), Step::Discount { building, discount }) => {
            bad_saving(game, state, illegal, building, discount.get())
        }
        (Move::Launch(space), Step::Launch { site, bonus }) => {
            bad_space(game, state, site, bonus, space)
        }
        (_, Step::Sale(sale)) => bad_amount(game, state, illegal, sale),
        (Move::Guide(ship), Step::Lighthouse) => {
            format!("ship {} has no open space further out (NB-7.3)", letter(ship))
        }
        (Move::TryOut(ship, _), Step::Tryworks) => format!(
            "the Tryworks takes from 1 to {} of the Right Whales aboard, and ship {} has {} (NB-12.2)",
            game.tile(Site::Tryworks).limit,
            letter(ship),
            table.player(seat).hold(ship)[Whale::Right],
        ),
        (Move::Keep(asked, count), Step::Keep { whale, kept }) if asked == whale => {
            let aboard = table.player(seat).hold(table.returning[0].ship)[whale];
            if count.get() > aboard {
                return format!("the ship has only {} (NB-8.3)", counted(aboard, token(whale)));
            }
            let most = returns::most_keepable(game, table, whale, kept);
            format!("even by selling the rest, {who} can pay the lay for only {most} (NB-8.3)")
        }
        (Move::BuyWhale(whale), Step::Lot { .. }) if table.lot[whale] == 0 => {
            format!("the lot has no {} (NB-8.5)", token(whale))
        }
        (Move::BuyWhale(whale), Step::Lot { .. }) => {
            format!(
                "its lay is ${}, and {who} has ${} (NB-8.5)",
                game.whale(whale).lay,
                stock.money
            )
        }
        (Move::Purchase(_) | Move::Sell(..), Step::Keep { .. } | Step::Lot { .. }) => {
            "goods are not bought or sold while a ship returns (NB-8.4)".to_owned()
        }
        (Move::Take(whale), Step::Pick { .. }) => {
            format!("the display has no {} (NB-9.4)", token(whale))
        }
        (Move::Draw(drawn), Step::Draw { .. }) => {
            format!("the bag has no {} (NB-9.2)", token(drawn))
        }
        _ => awaited(game, state),
    }
}

fn not_in_play(game: &NewBedford, site: Site) -> String {
    format!("the {} is not used with {} players (NB-2.2)", title(site), game.players)
}

fn closed_site(game: &NewBedford, state: &State, site: Site) -> String {
    let (table, seat) = (state.table(), decider(state));
    let (place, fee) = (title(site), game.basics.building_fee);
    let owes_fee = placement::landlord(table, seat, site).is_some();
    if site.is_common() {
        unmet_need(game, state, site)
    } else if !game.on_offer.contains(site) {
        not_in_play(game, site)
    } else if Site::victory_buildings().contains(site) {
        format!("the {place} is a victory building, and takes no worker (NB-3.6)")
    } else if !table.built.contains(site) {
        format!("the {place} has not been built (NB-3.6)")
    } else if round::is_inn_step(game, state) {
        "in the Inn step, workers go only to common spaces (NB-7.14)".to_owned()
    } else if table.occupied.contains(site) {
        format!("the {place} has been used this round (NB-3.6)")
    } else if owes_fee && table.player(seat).stock.money < fee {
        format!("{} cannot pay the fee of ${fee} to its owner (NB-3.6)", name(seat))
    } else {
        unmet_need(game, state, site)
    }
}

/// NB-3.7
fn unmet_need(game: &NewBedford, state: &State, site: Site) -> String {
    let (table, seat) = (state.table(), decider(state));
    let player = table.player(seat);
    let wood = ships::wood_to_prepare(game, site, placement::earns_bonus(table, site));
    let lacks = |berth| player.ships_that_are(berth).is_empty();
    let lack = match site {
        Site::GeneralStore | Site::Market => "has no goods to sell",
        Site::LumberMill => "has no wood to sell",
        Site::Courthouse if !player.buildings.contains(site) => {
            "cannot pay both the fee and the cost of an unbuilt building"
        }
        Site::TownHall | Site::Courthouse => "cannot pay for any unbuilt building",
        Site::Dockyard | Site::DryDock if lacks(Berth::Home) => "has no ship at home",
        Site::Dockyard | Site::DryDock if player.stock[Good::Wood] < wood => {
            &format!("has {} of the {wood} wood needed", player.stock[Good::Wood])
        }
        Site::CityPier | Site::Wharf if lacks(Berth::Docked) => "has no docked ship",
        Site::CityPier | Site::Wharf | Site::DryDock => "has too little food for any open space",
        Site::Lighthouse => "has no ship at sea with an open space further out",
        Site::Tavern => "finds no Empty Sea in the display",
        Site::Tryworks if game.edition == Edition::Retail => {
            return format!("{} has no Right Whale aboard a ship (NB-12.2)", name(seat));
        }
        Site::Tryworks => "has no ship on space 0 with a Right Whale aboard",
        Site::Cooperage => "has no whale aboard a ship",
        Site::PostOffice => "already owns it",
        _ => "cannot carry out its action",
    };
    // The rules number the spaces and the buildings in the order of `Site`.
    let number = site as u8 + 1;
    let rule = if site.is_common() { format!("4.{number}") } else { format!("7.{}", number - 7) };
    format!("{} {lack} (NB-{rule})", name(seat))
}

fn bad_saving(game: &NewBedford, state: &State, saving: Move, site: Site, discount: u8) -> String {
    let seat = decider(state);
    let struck = if matches!(saving, Move::SaveOne(_)) { 1 } else { 2 };
    match (saving, building::cost_after(game, site, Some(saving))) {
        _ if struck != discount => {
            format!("the discount is {} (NB-5.2)", counted(discount, "good"))
        }
        (_, None) => {
            format!("the {} costs only {} (NB-5.2)", title(site), amounts(game.tile(site).cost))
        }
        (Move::SaveTwo(first, second), _) if first > second => {
            "goods are named in the order food, wood, brick (NB-D.5)".to_owned()
        }
        (_, Some(cost)) => format!(
            "that leaves {} to pay, and {} has {} (NB-5.1)",
            amounts(cost),
            name(seat),
            amounts(state.table().player(seat).stock),
        ),
    }
}

fn bad_space(game: &NewBedford, state: &State, site: Site, bonus: bool, space: Space) -> String {
    let (table, seat) = (state.table(), decider(state));
    if space.get() == 0 {
        "ships are launched to spaces 1 to 6 (NB-6.2)".to_owned()
    } else if table.queue(space).is_full() {
        format!("space {space} already holds 3 ships (NB-6.2)")
    } else {
        let (price, held) =
            (game.tariff(site, bonus).food(space), table.player(seat).stock[Good::Food]);
        format!("space {space} costs {price} food, and {} has {held} (NB-6.2)", name(seat))
    }
}

fn bad_amount(game: &NewBedford, state: &State, illegal: Move, sale: Sale) -> String {
    let (table, seat) = (state.table(), decider(state));
    let (who, held) = (name(seat), table.player(seat).stock[sale.good]);
    let (good, least, is_tens) = match illegal {
        Move::Sell(good, count) => (good, count.get(), false),
        Move::SellTens(good, tens) => (good, 10 * tens.get(), true),
        _ => return awaited(game, state),
    };
    match selling::amounts_open(game, table, seat, sale) {
        _ if game.tile(sale.site).price[good] == 0 => {
            format!("the {} buys no {good} (NB-7.4)", title(sale.site))
        }
        _ if good != sale.good => awaited(game, state),
        _ if u16::from(least) > held => format!("{who} has only {held} {good} (NB-D.7)"),
        None => format!("{who} has {held} {good}, so names the tens first (NB-D.7)"),
        Some(_) if is_tens && sale.tens.is_none() => {
            format!("tens are named only from a holding of {LARGE_HOLDING} or more (NB-D.7)")
        }
        Some(open) if !is_tens && least == 0 && open.start == 1 => {
            "at least one good must be sold (NB-3.7)".to_owned()
        }
        Some(open) => {
            let (from, to) = (open.start, open.end - 1);
            format!("the tens are chosen, so {who} sells from {from} to {to} {good} (NB-D.7)")
        }
    }
}
