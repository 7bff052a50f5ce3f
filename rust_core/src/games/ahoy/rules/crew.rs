//! AH-11: the Crew powers that bring decisions of their own. The others are with the rules
//! that they bend.

use super::move_set::MoveSet;
use super::{battle, damage, market, squad, voyage};
use crate::engine::{Seat, Sink};
use crate::games::ahoy::agenda::{Drive, Harm, Jump, Leg, Reach, Step, Voyage};
use crate::games::ahoy::cards::{Card, Cards};
use crate::games::ahoy::events::Event;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Direction, Faction, Figure, Kind, Region, Regions, Space};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play, State};

/// AH-11.1
pub const FARE: u8 = 1;
/// AH-11.22
pub const PRICE_OF_WIND: u8 = 2;
/// AH-11.16
const COMRADES_CONVINCED: u8 = 2;

/// The active seat's Crew whose free action can be taken now.
pub fn usable(game: &Ahoy, table: &Table) -> Cards {
    let (turn, player) = (&table.turn, table.player(table.turn.seat));
    let flagship = game.flagship(turn.seat);
    (player.crew & Card::free_actions()).filter(|card| match card {
        Card::Aeronauts => {
            player.gold >= FARE
                && turn.flights < game.caps.flights
                && twin_island(game, table).is_some()
        }
        Card::Mystic => {
            !turn.used.contains(card)
                && !damage::exposed(game, table, flagship, Harm::Mystic).is_empty()
        }
        Card::NaiveNoble => !loot(game, table).is_empty(),
        Card::WhisperingWind => {
            player.gold >= PRICE_OF_WIND
                && !turn.used.contains(card)
                && !Jump::new(turn.seat, flagship, Reach::Tailwind).targets(game, table).is_empty()
        }
        _ => true,
    })
}

/// AH-11.1: the other Island of the suit that the active Flagship stands on.
pub fn twin_island(game: &Ahoy, table: &Table) -> Option<Space> {
    let here = market::island_under(game, table, table.turn.seat)?;
    let mut others = (table.map.regions() - Regions::only(here)).iter();
    others.find(|&region| table.suit(region) == table.suit(here)).map(|twin| table.map.island(twin))
}

pub fn use_free_action(play: &mut Play<impl Sink<Ahoy>>, card: Card) {
    let (seat, flagship) = (play.active(), play.game.flagship(play.active()));
    play.emit(Event::CrewUsed { seat, card });
    match card {
        Card::Aeronauts => {
            let twin = twin_island(play.game, play.table()).expect("a listed flight has an end");
            play.emit(Event::GoldPaid { seat, gold: FARE });
            voyage::jump(play, seat, flagship, Drive::Plain, twin);
        }
        Card::Mystic => {
            play.push(Step::Target { seat, card });
            damage::inflict(play, seat, flagship, 1, Harm::Mystic);
        }
        Card::NaiveNoble => {
            play.emit(Event::CardBoxed { seat, card });
            play.push(Step::Steal);
        }
        Card::WhisperingWind => {
            play.emit(Event::GoldPaid { seat, gold: PRICE_OF_WIND });
            play.push(Step::Jump(Jump::new(seat, flagship, Reach::Tailwind)));
        }
        _ => {
            play.emit(Event::CardBoxed { seat, card });
            play.push(Step::Jump(Jump::new(seat, flagship, Reach::Anywhere)));
        }
    }
}

/// AH-11.18: the cards that Naive Noble can take.
fn loot(game: &Ahoy, table: &Table) -> Cards {
    let board = game.board(table.turn.seat);
    let near = table.figures.within(table.space(board.flagship).region());
    let victims = (near & board.enemies & Kind::Flagship.figures()).iter();
    let victims = victims.map(|flagship| table.player(game.owner(flagship)));
    victims.fold(Cards::empty(), |cards, victim| cards | victim.crew | victim.cargo)
}

pub fn offer_loot(game: &Ahoy, table: &Table, moves: &mut MoveSet) {
    moves.offer(loot(game, table), Move::Steal);
    if game.faction(table.turn.seat) == Faction::Smuggler {
        moves.offer(loot(game, table), Move::StealCargo);
    }
}

/// The seat that holds this card as Crew or Cargo.
pub fn holder(game: &Ahoy, table: &Table, card: Card) -> Option<Seat> {
    Seat::each(game.players)
        .find(|&seat| (table.player(seat).crew | table.player(seat).cargo).contains(card))
}

pub fn steal(play: &mut Play<impl Sink<Ahoy>>, chosen: Move) {
    let (Move::Steal(card) | Move::StealCargo(card)) = chosen else { return };
    let owner = holder(play.game, play.table(), card).expect("a listed card is held");
    let as_cargo = chosen == Move::StealCargo(card);
    play.emit(Event::CardStolen { seat: play.active(), owner, card, as_cargo });
    if as_cargo {
        play.push(Step::Jettison);
    }
}

/// AH-11.16: the Island to take from, the Island to move to, then each Comrade.
pub fn offer_convincing(
    table: &Table,
    origin: Option<Region>,
    region: Option<Region>,
    moved: u8,
    moves: &mut MoveSet,
) {
    match (origin, region) {
        (None, _) => moves.offer(table.settled(), Move::Island),
        (Some(origin), None) => {
            moves.offer(table.map.regions() - Regions::only(origin), Move::Island)
        }
        (Some(origin), Some(_)) => moves.offer(table.camps_on(origin), Move::Comrade),
    }
    moves.offer_pass_if(origin.is_none() || moved > 0);
}

pub fn convince(
    play: &mut Play<impl Sink<Ahoy>>,
    from: Option<Region>,
    to: Option<Region>,
    moved: u8,
    chosen: Move,
) {
    match (chosen, from, to) {
        (Move::Island(origin), None, _) => {
            play.push(Step::Convince { origin: Some(origin), region: None, moved })
        }
        (Move::Island(region), ..) => {
            play.push(Step::Convince { origin: from, region: Some(region), moved })
        }
        (Move::Comrade(camp), Some(origin), Some(region)) => {
            play.emit(Event::ComradeMoved { seat: play.game.leader(camp), origin, region });
            if moved < COMRADES_CONVINCED - 1 {
                play.push(Step::Convince { origin: from, region: to, moved: moved + 1 });
            }
        }
        _ => {}
    }
}

/// AH-11.7, AH-11.10: Mystic has been paid for, but Powder Monkey may be declined.
pub fn offer_targets(game: &Ahoy, state: &State, seat: Seat, card: Card, moves: &mut MoveSet) {
    let table = state.table();
    let near = table.figures.within(table.space(game.flagship(seat)).region());
    moves.offer(squad::distinct(game, state, near), Move::Hit);
    moves.offer_pass_if(card == Card::PowderMonkey);
}

pub fn hit(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, card: Card, figure: Figure) {
    if card == Card::PowderMonkey {
        play.emit(Event::CrewUsed { seat, card });
    }
    if damage::would_land(play.game, play.table(), figure) {
        prepare_shove(play, seat, figure);
    }
    damage::inflict(play, seat, figure, 1, Harm::Dealt);
}

/// AH-11.9
pub fn offer_broadsides(game: &Ahoy, table: &Table, seat: Seat, moves: &mut MoveSet) {
    let flagship = game.flagship(seat);
    let spaces = table.space(flagship).region().spaces();
    let has_foes = |space| !battle::foes(game, table, seat, flagship, space).is_empty();
    moves.offer(spaces.filter(has_foes), Move::Broadside);
    moves.offer_pass();
}

pub fn broadside(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, space: Space) {
    let flagship = play.game.flagship(seat);
    play.emit(Event::CrewUsed { seat, card: Card::GunnersMate });
    let foes = battle::foes(play.game, play.table(), seat, flagship, space);
    let voyage = Voyage::new(seat, flagship, Drive::Broadside, 0);
    play.push(Step::Voyage(Voyage { leg: Leg::Battles, foes, ..voyage }));
}

/// AH-11.20: `seat` has damaged the figure, or is about to.
pub fn prepare_shove(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, figure: Figure) {
    let is_enemy = play.game.board(seat).enemies.contains(figure);
    if is_enemy && play.table().player(seat).has(Card::BatteringBeakhead) {
        play.push(Step::Shove { seat, figure });
    }
}

pub fn offer_shoves(game: &Ahoy, table: &Table, figure: Figure, moves: &mut MoveSet) {
    if (table.figures.on_map() - Kind::Stronghold.figures()).contains(figure) {
        moves.offer(voyage::open_ways(game, table, table.space(figure)), Move::Shove);
        moves.offer_pass();
    }
}

pub fn shove(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, figure: Figure, heading: Direction) {
    play.emit(Event::CrewUsed { seat, card: Card::BatteringBeakhead });
    voyage::shove(play, figure, heading);
}
