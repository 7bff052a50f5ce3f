//! What a legal move does, in words.

use super::words::{amounts, counted, discounted, letter, name, title, token};
use crate::engine::Finite;
use crate::games::new_bedford::agenda::{Sale, Step};
use crate::games::new_bedford::components::Edition;
use crate::games::new_bedford::moves::Move;
use crate::games::new_bedford::nouns::{Good, Site, Space, Stock, Vessel, Whale, Whales};
use crate::games::new_bedford::rules::returns::Split;
use crate::games::new_bedford::rules::{building, placement, returns, selling, ships};
use crate::games::new_bedford::{NewBedford, State, decider};

pub fn describe(game: &NewBedford, state: &State, legal: Move) -> String {
    let (table, seat) = (state.table(), decider(state));
    match (legal, state.agenda().step) {
        (Move::Start(food, wood, brick), _) => {
            format!("Take {}", amounts(game.mix([food, wood, brick]).unwrap_or_default()))
        }
        (Move::Place(site), _) => {
            let bonus = placement::earns_bonus(table, site);
            let mut words = format!("{}: {}", title(site), action(game, site, bonus));
            if let Some(outcome) = sole_outcome(game, state, site, bonus) {
                words += &format!("; {outcome}");
            }
            if let Some(owner) = placement::landlord(table, seat, site) {
                words += &format!(" (fee of ${} to {})", game.basics.building_fee, name(owner));
            }
            words
        }
        (Move::Purchase(good), _) => {
            format!(
                "Pay ${} for {} {good}, then place a worker",
                game.purchase.price, game.purchase.amount
            )
        }
        (Move::Bonus(good), _) => {
            format!("Gain {}", amounts(placement::warehouse_harvest(game, good)))
        }
        (Move::Build(site), Step::Building { discount }) => {
            let cost = discounted(game.tile(site).cost, discount.get());
            let kind = if Site::victory_buildings().contains(site) { "Scores" } else { "Action:" };
            format!("{} for {cost}. {kind} {}", title(site), action(game, site, false))
        }
        (_, Step::Discount { building, .. }) => {
            let cost = building::cost_after(game, building, Some(legal)).unwrap_or_default();
            format!("Pay {} for the {}", amounts(cost), title(building))
        }
        (Move::Launch(space), Step::Launch { site, bonus }) => {
            voyage(game, state, site, bonus, space)
        }
        (Move::SellTens(good, tens), Step::Sale(sale)) => {
            let sale = Sale { tens: Some(tens), ..sale };
            let open = selling::amounts_open(game, table, seat, sale).unwrap_or_default();
            match (open.start, open.end - 1) {
                (from, to) if from == to => sale_of(game, sale, from),
                (from, to) => format!("Sell from {from} to {to} {good}; the number comes next"),
            }
        }
        (Move::Sell(_, count), Step::Sale(sale)) => sale_of(game, sale, count.get()),
        (Move::Guide(ship), _) => {
            let space = ships::next_space_out(table, Vessel { seat, ship }).unwrap_or_default();
            format!("Move ship {} out to space {space}, in first rank", letter(ship))
        }
        (Move::RemoveOne, _) => {
            format!("Remove 1 Empty Sea for ${}", game.tile(Site::Tavern).payout[0])
        }
        (Move::RemoveTwo, _) => {
            format!("Remove 2 Empty Seas for ${}", game.tile(Site::Tavern).payout[1])
        }
        (Move::TryOut(ship, count), _) => {
            let whales = counted(count.get(), token(Whale::Right));
            format!("Move {whales} from ship {} to your pile, free", letter(ship))
        }
        (Move::Keep(whale, count), Step::Keep { kept, .. }) => {
            keeping(game, state, whale, count.get(), kept)
        }
        (Move::BuyWhale(whale), _) => {
            let face = game.whale(whale);
            format!("Buy a {} ({}) for ${}", token(whale), counted(face.points, "point"), face.lay)
        }
        (Move::Pass, Step::Lot { passes }) if usize::from(passes) + 2 == game.players => {
            "Buy nothing; the whales left are removed from the game".to_owned()
        }
        (Move::Pass, _) => "Buy nothing; your turn comes back only if a rival buys".to_owned(),
        (Move::Take(whale), Step::Pick { space, rank }) => {
            let (face, ship) = (game.whale(whale), table.queue(space)[usize::from(rank)].ship);
            let worth = format!(
                "{} for ${}, or sold for ${}",
                counted(face.points, "point"),
                face.lay,
                face.sale
            );
            format!("Take a {} aboard ship {}: on return, {worth}", token(whale), letter(ship))
        }
        (Move::Decline, _) => "Take no whale".to_owned(),
        (Move::Draw(drawn), _) => format!("The token drawn is: {}", token(drawn)),
        _ => unreachable!("only a legal move is described"),
    }
}

/// What a worker does at a site, or what a victory building scores.
fn action(game: &NewBedford, site: Site, bonus: bool) -> String {
    let tile = game.tile(site);
    let wood = ships::wood_to_prepare(game, site, bonus);
    let with_bonus = |words: String| if bonus { words } else { String::new() };
    match site {
        Site::Warehouse => {
            let extra = with_bonus(format!(" and {} of your choice", counted(tile.bonus, "good")));
            format!("gain {}{extra}", amounts(tile.gain))
        }
        Site::Farm | Site::Forest | Site::Bank | Site::Schoolhouse => {
            format!("gain {}", amounts(placement::harvest(game, site, bonus)))
        }
        Site::Bakery | Site::Brickyard | Site::Chandlery => format!("gain {}", amounts(tile.gain)),
        Site::GeneralStore => {
            let extra = with_bonus(format!(", and gain ${}", tile.bonus));
            format!("sell {}{extra}", prices(tile.price))
        }
        Site::LumberMill => format!("sell {}", prices(tile.price)),
        Site::Market => format!("sell {}, the first of each for double", prices(tile.price)),
        Site::TownHall | Site::Courthouse => match building::discount(game, site, bonus) {
            0 => "build at full cost".to_owned(),
            goods => format!("build for {} less", counted(goods, "good")),
        },
        Site::Dockyard => format!("dock a ship for {wood} wood, ready to launch"),
        Site::CityPier | Site::Wharf => {
            format!("launch a docked ship for {}", fares(game, site, bonus))
        }
        Site::DryDock => {
            format!("launch a ship from home for {wood} wood and {}", fares(game, site, bonus))
        }
        Site::Lighthouse => {
            "move one of your ships one space further out, to first rank".to_owned()
        }
        Site::Tavern => {
            format!(
                "remove 1 Empty Sea from the display for ${}, or 2 for ${}",
                tile.payout[0], tile.payout[1]
            )
        }
        Site::Tryworks => match game.edition {
            Edition::Book => {
                format!("keep up to {} Right Whales free as they return this round", tile.limit)
            }
            Edition::Retail => {
                format!("move up to {} Right Whales from a ship to your pile", tile.limit)
            }
        },
        Site::Cooperage => format!("gain ${} for each whale on your fuller ship", tile.money),
        Site::Inn => {
            "place both your workers again, on common spaces, after the last turn".to_owned()
        }
        Site::PostOffice => {
            format!("take it over; its owner gains ${} a round", tile.money)
        }
        Site::CountingHouse => {
            format!("1 extra point for every {} Right Whales in your pile", tile.per)
        }
        Site::MunicipalOffice => format!("1 extra point for every {} buildings you own", tile.per),
        Site::Mansion | Site::SeamensBethel => counted(tile.points, "extra point"),
    }
}

/// What a placement comes to where no decision will follow to show it.
fn sole_outcome(game: &NewBedford, state: &State, site: Site, bonus: bool) -> Option<String> {
    let (table, seat) = (state.table(), decider(state));
    let player = table.player(seat);
    match site {
        Site::TownHall | Site::Courthouse => {
            let mut stock = player.stock;
            if placement::landlord(table, seat, site).is_some() {
                stock.money -= game.basics.building_fee;
            }
            let payable =
                building::payable(game, table, stock, building::discount(game, site, bonus));
            Some(format!("you can afford only the {}", title(payable.sole()?)))
        }
        Site::CityPier | Site::Wharf | Site::DryDock => {
            let space = ships::reach(game, table, seat, site, bonus).sole()?;
            Some(format!("you can reach only space {space}"))
        }
        Site::Cooperage => Some(format!("{} now", amounts(placement::cooperage_pay(game, player)))),
        _ => None,
    }
}

/// The food for the nearest space and for the farthest.
fn fares(game: &NewBedford, site: Site, bonus: bool) -> String {
    let food = |space| game.tariff(site, bonus).food(Space::new(space));
    format!("{} to {} food", food(1), food(6))
}

fn prices(price: Stock) -> String {
    let bought = Good::all().filter(|&good| price[good] > 0);
    bought.map(|good| format!("{good} at ${}", price[good])).collect::<Vec<_>>().join(", ")
}

fn voyage(game: &NewBedford, state: &State, site: Site, bonus: bool, space: Space) -> String {
    let mut cost = Stock::of(Good::Food, game.tariff(site, bonus).food(space));
    if site == Site::DryDock {
        cost[Good::Wood] = ships::wood_to_prepare(game, site, bonus);
    }
    let (round, rounds) = (state.table().round, game.basics.rounds);
    let picks = counted(space.get().min(rounds + 1 - round), "pick");
    let back = match round + space.get() {
        due if due <= rounds => format!("in round {due}"),
        _ => "after the last round".to_owned(),
    };
    format!("Launch to space {space} for {}: {picks} of whales, back {back}", amounts(cost))
}

fn sale_of(game: &NewBedford, sale: Sale, count: u8) -> String {
    match count {
        0 => format!("Sell no {}", sale.good),
        _ => format!("Sell {count} {} for ${}", sale.good, selling::takings(game, sale, count)),
    }
}

fn keeping(game: &NewBedford, state: &State, whale: Whale, count: u8, mut kept: Whales) -> String {
    let table = state.table();
    let lays_before = Split::keeping(game, table, kept).lays;
    kept[whale] = count;
    let split = Split::keeping(game, table, kept);
    let (face, sold) = (game.whale(whale), split.sold[whale]);
    let points = counted(i32::from(count) * face.points, "point");
    let lays = split.lays - lays_before;
    let keep = format!("Keep {} ({points}) for ${lays}", counted(count, token(whale)));
    let proceeds = u16::from(sold) * face.sale;
    let deal = match (count, sold) {
        (0, _) => format!("Sell {} for ${proceeds}", counted(sold, token(whale))),
        (_, 0) => keep,
        _ => format!("{keep}, and sell {sold} for ${proceeds}"),
    };
    // No question follows about a kind that cannot be kept, so this is the only warning.
    let lost: Vec<String> = Whale::all()
        .filter(|&kind| kind < whale && split.sold[kind] > 0)
        .filter(|&kind| returns::most_keepable(game, table, kind, kept) == 0)
        .map(|kind| counted(split.sold[kind], token(kind)))
        .collect();
    if lost.is_empty() {
        deal
    } else {
        format!("{deal}; you must then sell {}", lost.join(" and "))
    }
}
