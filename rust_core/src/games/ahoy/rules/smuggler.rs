//! AH-15: the Smugglers.

use super::move_set::MoveSet;
use super::{comrades, damage, exploring, market, round, voyage};
use crate::engine::{Seat, Set, Sink};
use crate::games::ahoy::agenda::{Drive, Jump, Reach, Step};
use crate::games::ahoy::cards::{Card, Cards, Reward};
use crate::games::ahoy::events::{Event, Income};
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Direction, Directions, Side};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play};

/// AH-8.7, AH-15.7
const BONUS_STEPS: u8 = 2;
const MOST_FAME_BOUGHT: u8 = 5;

/// AH-15.3, AH-15.5: the cards that the active Smuggler can smuggle, and those it can deliver.
#[inline(always)]
pub fn trade(game: &Ahoy, table: &Table) -> (Cards, Cards) {
    let seat = table.turn.seat;
    market::free_port(game, table, seat).map_or((Cards::empty(), Cards::empty()), |region| {
        let suit = table.suit(region);
        (table.market & game.cards_of(suit), table.player(seat).cargo & game.cards_bound_for(suit))
    })
}

pub fn smuggle(play: &mut Play<impl Sink<Ahoy>>, card: Card) {
    play.emit(Event::CargoSmuggled { seat: play.active(), card });
    play.push(Step::Jettison);
    play.push(Step::Refill);
}

/// AH-15.4
pub fn offer_jettison(game: &Ahoy, table: &Table, moves: &mut MoveSet) {
    let cargo = table.player(table.turn.seat).cargo;
    if cargo.len() > game.basics.cargo_limit {
        moves.offer(cargo, Move::Box);
    }
}

pub fn jettison(play: &mut Play<impl Sink<Ahoy>>, card: Card) {
    play.emit(Event::CardBoxed { seat: play.active(), card });
}

/// AH-15.5: the card stays Cargo until it is pledged.
pub fn deliver(play: &mut Play<impl Sink<Ahoy>>, card: Card) {
    let (seat, region) = (play.active(), play.flagship_space(play.active()).region());
    play.emit(Event::CargoDelivered { seat, card, region, fame: play.game.basics.delivery_fame });
    round::raise_wealth(play, seat, region);
    play.push(Step::Pledge { card });
    play.push(Step::Marker { seat });
}

pub fn offer_pledges(table: &Table, card: Card, moves: &mut MoveSet) {
    if table.player(table.turn.seat).cargo.contains(card) {
        moves.offer(Set::<Side, u8>::full(), Move::Pledge);
    }
}

pub fn pledge(play: &mut Play<impl Sink<Ahoy>>, card: Card, side: Side) {
    play.emit(Event::CargoPledged { seat: play.active(), card, side: Some(side) });
}

/// AH-15.2
pub fn offer_negotiation(game: &Ahoy, table: &Table, second: bool, moves: &mut MoveSet) {
    let port = market::free_port(game, table, table.turn.seat);
    if port.is_some_and(|region| !second || table.settled().contains(region)) {
        moves.offer(table.market, Move::Recruit);
        moves.offer_pass();
    }
}

pub fn negotiate(play: &mut Play<impl Sink<Ahoy>>, second: bool, card: Card) {
    let (seat, region) = (play.active(), play.flagship_space(play.active()).region());
    // A game with a Smuggler has one Yellow faction, so there is no choice of Comrade.
    match play.table().camps_on(region).first() {
        Some(camp) if second => comrades::dismiss(play, seat, region, 1, camp),
        _ => play.push(Step::Negotiate { second: true }),
    }
    market::recruit(play, seat, card, 0);
}

/// AH-15.6
pub fn marker_moves(table: &Table, seat: Seat) -> Directions {
    let marker = table.player(seat).marker;
    let is_back = |heading: Direction| marker.heading == Some(heading.opposite());
    Directions::full().filter(|heading| marker.moved(heading).is_some() && !is_back(heading))
}

pub fn move_marker(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, heading: Direction) {
    play.emit(Event::MarkerMoved { seat, heading });
    play.push(Step::Reward { seat });
}

/// AH-19.2
fn has_a_bonus_move(game: &Ahoy, table: &Table, seat: Seat) -> bool {
    table.player(seat).bonus_moves < game.caps.bonus_moves
}

fn free_tailwind(game: &Ahoy, seat: Seat) -> Jump {
    Jump::new(seat, game.flagship(seat), Reach::Tailwind)
}

/// AH-15.7: a reward that could do nothing is not offered.
pub fn offer_reward(game: &Ahoy, table: &Table, seat: Seat, moves: &mut MoveSet) {
    let (player, may_move) = (table.player(seat), has_a_bonus_move(game, table, seat));
    let is_open = match game.reward(player.marker) {
        Reward::BuyFame => {
            moves.offer_amounts(1, player.gold.min(MOST_FAME_BOUGHT), Move::Pay);
            false
        }
        Reward::Recruit if !market::is_barred(game, table, seat) => {
            moves.offer(table.market, Move::Recruit);
            false
        }
        Reward::Nothing | Reward::Recruit => false,
        Reward::Move2 | Reward::Move2NoBattle => may_move,
        Reward::FreeTailwind => {
            may_move && !free_tailwind(game, seat).targets(game, table).is_empty()
        }
        Reward::AddTile => exploring::has_tiles_left(game, table),
        Reward::RepairAll | Reward::RepairAllFame => !player.damaged.is_empty(),
        Reward::Gold1 | Reward::Gold2 => table.bank > 0,
        Reward::Fame1 | Reward::Fame2 | Reward::Fame3 | Reward::Fame4Wealth => true,
    };
    moves.offer_if(is_open, Move::TakeReward);
    moves.offer_pass();
}

pub fn take_reward(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, chosen: Move) {
    let (game, player) = (play.game, play.table().player(seat));
    let reward = game.reward(player.marker);
    let fame = match (reward, chosen) {
        (Reward::Fame1, _) => 1,
        (Reward::Fame2, _) => 2,
        (Reward::Fame3, _) => 3,
        (Reward::Fame4Wealth, _) => 4,
        (Reward::RepairAllFame, _) => player.damaged.len() as u8,
        (_, Move::Pay(gold)) => gold.get(),
        _ => 0,
    };
    play.emit(Event::RewardTaken { seat, reward, fame });
    match (reward, chosen) {
        (_, Move::Recruit(card)) => market::recruit(play, seat, card, 0),
        (Reward::BuyFame, _) => play.emit(Event::GoldPaid { seat, gold: fame }),
        (Reward::Gold1, _) => play.gain_gold(seat, 1, Income::Reward),
        (Reward::Gold2, _) => play.gain_gold(seat, 2, Income::Reward),
        (Reward::Fame4Wealth, _) => {
            round::raise_wealth(play, seat, play.flagship_space(seat).region())
        }
        (Reward::Move2, _) => bonus_steps(play, seat, Drive::Plain),
        (Reward::Move2NoBattle, _) => bonus_steps(play, seat, Drive::Peaceful),
        (Reward::FreeTailwind, _) => {
            begin_bonus_move(play, seat);
            play.push(Step::Jump(free_tailwind(game, seat)));
        }
        (Reward::AddTile, _) => {
            play.push(Step::Coast { seat });
            play.push(Step::TileDraw);
        }
        (Reward::RepairAll | Reward::RepairAllFame, _) => damage::repair_all(play, seat),
        _ => {}
    }
}

/// AH-8.8: a bonus move of 1 or 2 steps, unless the cap forfeits it.
pub fn bonus_steps(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, drive: Drive) {
    if has_a_bonus_move(play.game, play.table(), seat) {
        begin_bonus_move(play, seat);
        voyage::set_out(play, seat, play.game.flagship(seat), drive, BONUS_STEPS);
    }
}

fn begin_bonus_move(play: &mut Play<impl Sink<Ahoy>>, seat: Seat) {
    play.emit(Event::BonusMoveBegan { seat });
    voyage::interrupt(play, play.game.flagship(seat));
}
