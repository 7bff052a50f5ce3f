//! Checks on untrusted events and positions: the invariants of NB-I, and a fitting agenda.

use super::agenda::{Sale, Step};
use super::components::Edition;
use super::events::Event;
use super::nouns::{Berth, Good, Ship, Site, Sites, Space, Stock, Token, Vessel, Whale};
use super::rules::returns::Split;
use super::rules::{building, round, selling};
use super::table::{Player, Table};
use super::view::View;
use super::{NewBedford, State, decider};
use crate::engine::{Actor, Finite, Refusal, Seat, Validation, ensure};

impl Validation for NewBedford {
    fn admit(&self, table: &Table, event: &Event) -> Result<(), Refusal> {
        admit(self, table, event)
    }

    fn check(&self, state: &State) -> Result<(), Refusal> {
        check(self, state)
    }

    fn state_from(&self, view: &View) -> Result<State, Refusal> {
        view.to_state(self)
    }
}

/// Whether the table has all that the event takes, and room for what it adds.
pub fn admit(game: &NewBedford, table: &Table, event: &Event) -> Result<(), Refusal> {
    let player = |seat: Seat| {
        let seated = table.players[..game.players].get(seat.index());
        seated.ok_or_else(|| format!("seat {seat} is not in this game"))
    };
    let pays =
        |seat, cost| ensure(player(seat)?.stock.covers(cost), "a player pays more than held");
    let has = |enough| ensure(enough, "an event takes something that is not there");
    let has_room = |room| ensure(room, "an event puts something where there is no room");
    match *event {
        Event::RoundBegan { .. } | Event::RoundEnded { .. } | Event::FinalReturnsBegan => Ok(()),
        Event::ShipsMoved => has_room(table.returning.is_empty()),
        Event::MixTaken { seat, .. }
        | Event::StockGained { seat, .. }
        | Event::AllowanceGranted { seat, .. }
        | Event::AllowanceLapsed { seat }
        | Event::WorkersLifted { seat }
        | Event::LotPassed { seat }
        | Event::PickDeclined { seat, .. }
        | Event::IncomePaid { seat, .. } => player(seat).map(drop),
        Event::GoodsPurchased { seat, money, .. } => pays(seat, Stock::dollars(money)),
        Event::WorkerPlaced { seat, .. } => has_room(!player(seat)?.workers.is_full()),
        Event::FeePaid { seat, owner, money } => {
            player(owner).and(pays(seat, Stock::dollars(money)))
        }
        Event::GoodsSold { seat, good, count, .. } => pays(seat, Stock::of(good, count)),
        Event::BuildingBuilt { seat, building, cost } => {
            has(!table.built.contains(building)).and(pays(seat, cost))
        }
        Event::PostOfficeTaken { seat, owner } => {
            player(seat).and(has(player(owner)?.buildings.contains(Site::PostOffice)))
        }
        Event::ShipPrepared { seat, wood, .. } => pays(seat, Stock::of(Good::Wood, wood)),
        Event::ShipLaunched { seat, space, food, .. } => {
            has_room(!table.queue(space).is_full()).and(pays(seat, Stock::of(Good::Food, food)))
        }
        Event::ShipGuided { seat, ship, space } => {
            let from = table.space_of(Vessel { seat, ship });
            has(from.is_some_and(|from| from.get() + 1 == space.get()))?;
            has_room(!table.queue(space).is_full())
        }
        Event::EmptySeaRemoved { seat, count, .. } => {
            player(seat).and(has(table.display[Token::EmptySea] >= count))
        }
        Event::WhalesTriedOut { seat, ship, count } => {
            has(player(seat)?.hold(ship)[Whale::Right] >= count)
        }
        Event::WhalesLanded { seat, ship, kept, sold, free, lays, proceeds } => {
            let (owner, hold) = (player(seat)?, player(seat)?.hold(ship));
            has(Whale::all().all(|kind| kept[kind].checked_add(sold[kind]) == Some(hold[kind])))?;
            has(owner.allowance >= free)?;
            pays(seat, Stock::dollars(lays.saturating_sub(proceeds)))
        }
        Event::WhaleBought { seat, whale, money } => {
            has(table.lot[whale] > 0).and(pays(seat, Stock::dollars(money)))
        }
        Event::ShipCameHome { seat, unsold, .. } => player(seat).and(has(table.lot == unsold)),
        Event::DisplayReturned { tokens } => has(table.display.covers(tokens)),
        Event::TokenDrawn { token } => has(table.bag[token] > 0),
        Event::WhaleTaken { seat, whale, .. } => {
            player(seat).and(has(table.display[whale.into()] > 0))
        }
    }
}

pub fn check(game: &NewBedford, state: &State) -> Result<(), Refusal> {
    let table = state.table();
    let players = &table.players[..game.players];
    ensure(table.round <= game.basics.rounds, "the round is past the last (NB-3.1)")?;
    check_tokens(game, table, players)?;
    check_ships(game, table)?;
    check_buildings(game, table, players)?;
    check_phase(game, state)?;
    check_holds(state)?;
    check_inn(game, state)?;
    check_step(game, state)
}

fn check_tokens(game: &NewBedford, table: &Table, players: &[Player]) -> Result<(), Refusal> {
    let places = [table.bag, table.display, table.removed];
    let mut found: [usize; 4] =
        Token::ALL.map(|token| places.iter().map(|at| usize::from(at[token])).sum());
    for whale in Whale::ALL {
        let owned = players.iter().flat_map(|one| [one.pile, one.hold(Ship::A), one.hold(Ship::B)]);
        let count: usize = owned.chain([table.lot]).map(|at| usize::from(at[whale])).sum();
        found[whale.index()] += count;
    }
    let all_there = found == Token::ALL.map(|token| usize::from(game.full_bag[token]));
    ensure(all_there, "the ocean tokens do not add up to a full bag (NB-I.1)")?;
    ensure(table.display.total() <= 2 * game.players + 1, "the display is too large (NB-I.6)")
}

fn check_ships(game: &NewBedford, table: &Table) -> Result<(), Refusal> {
    let mut afloat = [[0; 2]; Seat::COUNT];
    for vessel in table.track.iter().chain([&table.returning]).flat_map(|queue| queue.iter()) {
        ensure(vessel.seat.index() < game.players, "a ship's owner is not in this game")?;
        afloat[vessel.seat.index()][vessel.ship.index()] += 1;
    }
    for (player, afloat) in table.players.iter().zip(afloat) {
        for (ship, places) in player.ships.iter().zip(afloat) {
            let at_sea = ship.berth == Berth::AtSea;
            ensure(places == i32::from(at_sea), "a ship's berth and the track disagree (NB-I.4)")?;
            ensure(at_sea || ship.hold.is_empty(), "a ship in port has whales aboard (NB-I.4)")?;
        }
    }
    Ok(())
}

/// NB-I.4: a hold gains at most one whale a round, which also keeps it within the table of moves.
fn check_holds(state: &State) -> Result<(), Refusal> {
    let table = state.table();
    let ranked = |space| table.queue(space).iter().zip(0..).map(move |(&at, n)| (at, space, n));
    let returning = table.returning.iter().map(|&vessel| (vessel, Space::new(0), 0));
    for (vessel, space, rank) in Space::all().flat_map(ranked).chain(returning) {
        let has_whaled = match state.agenda().step {
            Step::Pick { space: next_space, rank: next_rank } => {
                space.get() > next_space.get() || (space == next_space && rank < next_rank)
            }
            _ => table.final_returns,
        };
        let picks = table.round.saturating_sub(u8::from(!has_whaled));
        let fits = table.player(vessel.seat).hold(vessel.ship).total() <= picks.into();
        ensure(fits, "a hold has more whales than there have been rounds to take them (NB-I.4)")?;
    }
    Ok(())
}

fn check_buildings(game: &NewBedford, table: &Table, players: &[Player]) -> Result<(), Refusal> {
    let mut owned = Sites::empty();
    for player in players {
        ensure(!owned.intersects(player.buildings), "a building has two owners (NB-I.7)")?;
        owned |= player.buildings;
    }
    ensure((owned - game.on_offer).is_empty(), "a building is not part of this game (NB-2.2)")?;
    let takes_workers = Site::common_spaces() | (owned - Site::victory_buildings());
    ensure((table.occupied - takes_workers).is_empty(), "a worker is where none can go (NB-3.6)")?;
    let on_buildings =
        players.iter().flat_map(|one| one.workers.iter()).filter(|at| !at.is_common());
    let used_once = on_buildings.count() == (table.occupied & owned).len();
    ensure(used_once, "a building holds two workers (NB-I.7)")?;
    let limit = if game.edition == Edition::Book { game.tile(Site::Tryworks).limit } else { 0 };
    let allowances = players.iter().map(|player| player.allowance).filter(|&left| left > 0);
    let is_sound = allowances.clone().count() <= 1 && allowances.max().unwrap_or(0) <= limit;
    ensure(is_sound, "the Tryworks allowance is out of range (NB-I.9)")?;
    for (seat, player) in Seat::each(game.players).zip(players) {
        // The Inn's user may since have lifted the worker (NB-7.7e).
        let was_there = player.workers.contains(&Site::Tryworks) || table.inn_guest == Some(seat);
        let is_earned = player.allowance == 0 || (was_there && owned.contains(Site::Tryworks));
        ensure(is_earned, "a player has an allowance without having used the Tryworks (NB-I.9)")?;
    }
    Ok(())
}

/// NB-7.14: the Inn's user has a worker there until the Inn step, and then only on common spaces.
fn check_inn(game: &NewBedford, state: &State) -> Result<(), Refusal> {
    let table = state.table();
    let fits = match table.inn_guest {
        None => !table.occupied.contains(Site::Inn),
        Some(guest) if guest.index() >= game.players => false,
        Some(guest) if is_action(state.agenda().step) && !round::is_inn_step(game, state) => {
            table.player(guest).workers.contains(&Site::Inn)
        }
        Some(guest) => {
            let has_lifted = table.player(guest).workers.iter().all(|site| site.is_common());
            let is_open = (table.built - table.occupied).contains(Site::Inn);
            has_lifted && is_open && !table.final_returns
        }
    };
    ensure(fits, "the Inn's user and the workers disagree (NB-7.14)")
}

/// Whether the step is part of a worker's turn.
fn is_action(step: Step) -> bool {
    let is_return = matches!(step, Step::Keep { .. } | Step::Lot { .. });
    let is_whaling = matches!(step, Step::Draw { .. } | Step::Pick { .. });
    !(is_return || is_whaling || matches!(step, Step::StartingMix | Step::Over))
}

/// The table is as the pending step's phase of the round leaves it.
fn check_phase(game: &NewBedford, state: &State) -> Result<(), Refusal> {
    let (table, step) = (state.table(), state.agenda().step);
    let actor_fits = match step {
        Step::Draw { .. } => state.actor() == Actor::Chance,
        Step::Over => state.actor() == Actor::Nobody,
        _ => state.actor().seat().is_some(),
    };
    ensure(actor_fits, "the actor does not fit the pending step")?;
    let is_setup = step == Step::StartingMix;
    ensure(is_setup == (table.round == 0), "round 0 is for the starting mixes alone (NB-2.4)")?;
    let is_return = matches!(step, Step::Keep { .. } | Step::Lot { .. });
    let waits = !table.returning.is_empty();
    ensure(is_return == waits, "ships wait at Return just while one is returning (NB-I.5)")?;
    let is_sale = matches!(step, Step::Lot { .. });
    ensure(is_sale != table.lot.is_empty(), "there is a lot just during a sale (NB-I.2)")?;
    let is_over = step == Step::Over;
    let may_be_final = (is_return || is_over) && table.round == game.basics.rounds;
    let ending_fits = if table.final_returns { may_be_final } else { !is_over };
    ensure(ending_fits, "the final returns come after the last round (NB-11.1)")?;
    if is_action(step) {
        return check_turn(game, state);
    }
    ensure(state.agenda().turn == 0, "turns are counted only in the action phase")?;
    let players = &table.players[..game.players];
    let workers_out = if is_setup || table.final_returns { 0 } else { 2 };
    let all_placed = players.iter().all(|player| player.workers.len() == workers_out);
    ensure(all_placed, "the workers out do not fit the phase (NB-I.8)")?;
    let has_moved = table.queue(Space::new(6)).is_empty();
    ensure(has_moved, "a ship is on space 6 after the ships have moved (NB-I.5)")?;
    let has_lapsed = players.iter().all(|player| player.allowance == 0);
    ensure(is_return || has_lapsed, "an allowance outlasts the movement phase (NB-I.9)")
}

/// NB-3.2, NB-I.8: the right seat is to act, and everyone has the right number of workers out.
fn check_turn(game: &NewBedford, state: &State) -> Result<(), Refusal> {
    let (table, players) = (state.table(), game.players);
    let turn = usize::from(state.agenda().turn);
    let begun = turn + usize::from(!matches!(state.agenda().step, Step::Placement { .. }));
    let first = round::first_player(game, table.round);
    let is_inn_step = round::is_inn_step(game, state);
    let due =
        if is_inn_step { table.inn_guest } else { Some(first.clockwise(turn % players, players)) };
    let in_turn = turn < 2 * players + 2 && due == state.actor().seat();
    ensure(in_turn, "it is not this seat's turn (NB-3.2)")?;
    for (place, seat) in first.round_the_table(players).enumerate() {
        let expected = if is_inn_step && due == Some(seat) {
            begun - 2 * players
        } else {
            usize::from(begun > place) + usize::from(begun > place + players)
        };
        let placed = table.player(seat).workers.len();
        ensure(placed == expected, "the workers out do not fit the turn (NB-I.8)")?;
    }
    ensure(follows_from_worker(game, state), "the pending step is not the last worker's (NB-3.4)")
}

/// The step is one that the site of the actor's last worker asks, with the bonus that it earned.
fn follows_from_worker(game: &NewBedford, state: &State) -> bool {
    let (table, step) = (state.table(), state.agenda().step);
    let Some(&at) = table.player(decider(state)).workers.last() else {
        return matches!(step, Step::Placement { .. });
    };
    let workers = table.players.iter().flat_map(|player| player.workers.iter());
    let is_first = at.is_common() && workers.filter(|&&site| site == at).count() == 1;
    match step {
        Step::WarehouseBonus => at == Site::Warehouse && is_first,
        Step::Building { discount } | Step::Discount { discount, .. } => {
            matches!(at, Site::TownHall | Site::Courthouse)
                && discount.get() == building::discount(game, at, is_first)
        }
        Step::Launch { site, bonus } | Step::Sale(Sale { site, bonus, .. }) => {
            (site, bonus) == (at, is_first)
        }
        Step::Lighthouse => at == Site::Lighthouse,
        Step::Tavern => at == Site::Tavern,
        Step::Tryworks => at == Site::Tryworks,
        _ => true,
    }
}

/// The pending step can be carried out.
fn check_step(game: &NewBedford, state: &State) -> Result<(), Refusal> {
    let (table, seat) = (state.table(), decider(state));
    let player = table.player(seat);
    let has_ship = |berth| !player.ships_that_are(berth).is_empty();
    let fits = match state.agenda().step {
        Step::StartingMix | Step::Placement { .. } | Step::WarehouseBonus => true,
        Step::Building { .. } | Step::Lighthouse => true,
        Step::Discount { building, .. } => (game.on_offer - table.built).contains(building),
        Step::Launch { site: Site::CityPier | Site::Wharf, .. } => has_ship(Berth::Docked),
        Step::Launch { site: Site::DryDock, bonus: false } => {
            has_ship(Berth::Home) && player.stock[Good::Wood] >= game.tile(Site::DryDock).wood
        }
        Step::Launch { .. } => false,
        Step::Sale(Sale { site, good, tens, .. }) => {
            let least = tens.map_or(0, |tens| 10 * u16::from(tens.get()));
            selling::on_sale(game, table, seat, site).contains(good) && least <= player.stock[good]
        }
        Step::Tavern => table.display[Token::EmptySea] >= 2,
        Step::Tryworks => game.edition == Edition::Retail,
        Step::Keep { whale, kept } => {
            let Vessel { seat: owner, ship } = table.returning[0];
            let only_dearer = Whale::all().all(|kind| kind > whale || kept[kind] == 0);
            owner == seat && only_dearer && player.hold(ship).covers(kept) && {
                let split = Split::keeping(game, table, kept);
                player.stock.money.saturating_add(split.proceeds) >= split.lays
            }
        }
        Step::Lot { passes } => {
            let Vessel { seat: seller, ship } = table.returning[0];
            let landed = table.player(seller).hold(ship).is_empty();
            landed && seller != seat && usize::from(passes) < game.players - 1
        }
        Step::Draw { left } => {
            let (ships, drawn) = (table.ships_at_sea(), table.display.total());
            let due = (ships + 1).min(drawn + table.bag.total());
            ships > 0 && left > 0 && drawn + usize::from(left) == due
        }
        Step::Pick { space, rank } => {
            table.queue(space).get(usize::from(rank)).is_some_and(|vessel| vessel.seat == seat)
        }
        Step::Over => table.ships_at_sea() == 0,
    };
    ensure(fits, "the pending step does not fit the table")
}
