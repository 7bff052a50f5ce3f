//! RT-4, RT-11 and RT-15.4: the action menu, and the actions that build nothing.

use super::{event_cards, goals, structures, turn, works};
use crate::engine::{Finite, MoveList, Rng, Seat, Set, Sink, noun};
use crate::games::rising_tide::agenda::{Phase, Step, Work};
use crate::games::rising_tide::board::{Region, Regions};
use crate::games::rising_tide::events::Event;
use crate::games::rising_tide::moves::Move;
use crate::games::rising_tide::nouns::{Card, Name, Piece, Role, Travel};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{Going, Play, RisingTide, State};

type Seats = Set<Seat, u8>;

noun! {
    /// The actions that come in large numbers, one for each region of a set.
    enum Family {
        Drive = "drive",
        Sail = "sail",
        Charter = "charter",
        Return = "return",
        Ferry = "ferry",
        Dike = "dike",
    }
}

impl Family {
    #[inline]
    fn member(self, here: Region, region: Region) -> Move {
        match self {
            Self::Drive => Move::Drive(region),
            Self::Sail => Move::Sail(region),
            Self::Charter => Move::Charter(region),
            Self::Return => Move::Return(region),
            Self::Ferry => Move::Ferry(region),
            Self::Dike => Move::Dike(here.border_with(region)),
        }
    }
}

#[inline]
pub fn left(state: &State) -> u8 {
    match state.agenda().phase {
        Phase::Actions { left } => left,
        _ => 0,
    }
}

/// RT-16.1 to RT-16.5
#[inline]
pub fn list(game: &RisingTide, state: &State, moves: &mut MoveList<Move>) {
    let here = state.table().pawn(state.table().active);
    let families = menu(game, state, moves);
    for region in send_targets(state) {
        for pawn in Seat::each(game.players) {
            moves.push_if(state.table().pawn(pawn) != region, Move::Send(Name::of(pawn), region));
        }
    }
    for (family, regions) in Family::all().zip(families) {
        moves.extend(regions.iter().map(|region| family.member(here, region)));
    }
}

/// One move of the menu, uniformly, without listing the families or the Director's sends.
#[inline]
pub fn sample(
    game: &RisingTide,
    state: &State,
    others: &mut MoveList<Move>,
    rng: &mut Rng,
) -> Move {
    others.clear();
    let families = menu(game, state, others);
    let mut total = 0;
    let running_totals = families.map(|regions| {
        total += regions.len();
        total
    });
    let pick = rng.below(total + others.len() + count_sends(game, state));
    if let Some(rank) = pick.checked_sub(total) {
        let send = || nth_send(game, state, rank - others.len());
        return others.get(rank).copied().unwrap_or_else(send);
    }
    let family = running_totals.iter().filter(|&&passed| passed <= pick).count();
    let here = state.table().pawn(state.table().active);
    Family::from_index(family).member(here, families[family].draw(rng))
}

/// RT-11.2: the regions to which the active player can send any pawn that is elsewhere.
#[inline]
fn send_targets(state: &State) -> Regions {
    let table = state.table();
    let may_send = table.plays(table.active, Role::Director) && left(state) > 0;
    if may_send { table.wet() } else { Regions::empty() }
}

#[inline]
fn count_sends(game: &RisingTide, state: &State) -> usize {
    let targets = send_targets(state);
    if targets.is_empty() {
        return 0;
    }
    let pawns = &state.table().pawns[..game.players];
    targets.len() * pawns.len() - pawns.iter().filter(|&&pawn| targets.contains(pawn)).count()
}

/// Sends are ranked by region, and then by pawn.
fn nth_send(game: &RisingTide, state: &State, mut rank: usize) -> Move {
    let seats: Seats = Seat::each(game.players).collect();
    for region in send_targets(state) {
        let elsewhere = seats - pawns_on(game, state.table(), region);
        if rank < elsewhere.len() {
            let pawn = elsewhere.iter().nth(rank).expect("the rank is below the count");
            return Move::Send(Name::of(pawn), region);
        }
        rank -= elsewhere.len();
    }
    unreachable!("the rank is below the count of sends")
}

#[inline]
fn pawns_on(game: &RisingTide, table: &Table, region: Region) -> Seats {
    let is_there = |seat| Seats::only_if(seat, table.pawn(seat) == region);
    Seat::each(game.players).fold(Seats::empty(), |seats, seat| seats | is_there(seat))
}

/// The regions of each family. Every other move, but for the sends, is added to `others`.
#[inline(always)]
fn menu(game: &RisingTide, state: &State, others: &mut MoveList<Move>) -> [Regions; Family::COUNT] {
    let table = state.table();
    let seat = table.active;
    others.push(Move::End);
    others.extend(event_cards::playable(game, state, seat).iter().map(Move::Play));
    if left(state) == 0 {
        return Default::default();
    }
    list_local_actions(game, table, others);
    list_role_actions(game, table, others);

    let (here, cards) = (table.pawn(seat), table.hand(seat).regions);
    let elsewhere = table.land() - Regions::only(here);
    let when = |condition: bool, regions| if condition { regions } else { Regions::empty() };
    let may_dike = !table.wet().contains(here) | table.plays(seat, Role::Carpenter);
    let mut shores = when(may_dike, here.shores());
    if table.supply.dikes == 0 {
        shores = shores
            .filter(|shore| works::has_dike_for(table, Work::Action, here.border_with(shore)));
    }
    [
        game.neighbours(here) & elsewhere,
        cards.regions() & elsewhere,
        when(cards.contains(here), elsewhere),
        table.ports & elsewhere,
        when(table.plays(seat, Role::PortMaster) & table.ports.contains(here), elsewhere),
        shores,
    ]
}

/// RT-4.6, RT-4.8 to RT-4.11, RT-15.4
#[inline(always)]
fn list_local_actions(game: &RisingTide, table: &Table, moves: &mut MoveList<Move>) {
    let seat = table.active;
    let here = table.pawn(seat);
    let has_card = table.hand(seat).regions.contains(here);
    moves.push_if(table.wet().contains(here), Move::Pump(here));
    for piece in Piece::ALL {
        let can_pay = has_card | builds_free(table, piece);
        moves.push_if(can_pay & !table.pieces(piece).contains(here), Move::Place(piece));
    }
    let may_give = has_card & !ships_cards(table);
    for other in pawns_on(game, table, here) - Seats::only(seat) {
        let name = Name::of(other);
        moves.push_if(may_give, Move::Give(here, name));
        moves.push_if(table.hand(other).regions.contains(here), Move::Take(here, name));
    }
    for structure in game.structures_at(here) - table.structures {
        let cards = structures::payment(game, table, structure).len();
        moves.push_if(cards >= game.basics.cards_per_structure.into(), Move::Build(structure));
    }
    if game.variant {
        moves.extend(population_cards(game, table).iter().map(Move::Populate));
    }
}

/// RT-11.5 to RT-11.7
#[inline(always)]
fn list_role_actions(game: &RisingTide, table: &Table, moves: &mut MoveList<Move>) {
    let seat = table.active;
    let here = table.pawn(seat);
    match table.roles[seat.index()] {
        Some(Role::PumpOperator) => {
            for neighbour in game.neighbours(here) & table.wet() {
                moves.push(Move::Pump(neighbour));
                moves.push_if(table.wet().contains(here), Move::PumpBoth(neighbour));
            }
        }
        Some(Role::SanitationEngineer) => {
            moves.push_if(table.discard.regions.contains(here), Move::Reclaim(here));
        }
        _ if ships_cards(table) => {
            for receiver in Seat::each(game.players).filter(|&other| other != seat) {
                let cards = table.hand(seat).regions.regions();
                moves.extend(cards.iter().map(|card| Move::Give(card, Name::of(receiver))));
            }
        }
        _ => {}
    }
}

/// RT-11.1, RT-11.4, RT-11.8
#[inline]
pub fn builds_free(table: &Table, piece: Piece) -> bool {
    let role = match piece {
        Piece::Port => Role::PortMaster,
        Piece::Station => Role::Carpenter,
    };
    table.plays(table.active, role)
}

/// RT-11.7: whether the active player can give any card to anyone.
#[inline]
pub fn ships_cards(table: &Table) -> bool {
    table.plays(table.active, Role::WarehouseManager)
        & table.ports.contains(table.pawn(table.active))
}

/// RT-15.4: the cards with which the active player can add a population cube.
pub fn population_cards(game: &RisingTide, table: &Table) -> Regions {
    let here = table.pawn(table.active);
    match game.colour_of(here) {
        Some(colour) if table.supply.population > 0 && table.with_room().contains(here) => {
            table.hand(table.active).regions.regions() & game.regions_of(colour)
        }
        _ => Regions::empty(),
    }
}

/// Carries out a choice from the action menu.
#[inline(always)]
pub fn take(play: &mut Play<impl Sink<RisingTide>>, chosen: Move) -> Going {
    let (seat, left) = (play.table().active, left(play.state()));
    let here = play.table().pawn(seat);
    match chosen {
        Move::End => return turn::end_actions(play, left),
        Move::Play(card) => return event_cards::play(play, seat, card),
        _ => play.enter(Phase::Actions { left: left - 1 }),
    }
    match chosen {
        Move::Drive(to) => move_pawn(play, seat, to, Travel::Drive),
        Move::Sail(to) => {
            discard(play, seat, to);
            move_pawn(play, seat, to, Travel::Sail);
        }
        Move::Charter(to) => {
            discard(play, seat, here);
            move_pawn(play, seat, to, Travel::Charter);
        }
        Move::Return(port) => move_pawn(play, seat, port, Travel::ReturnToPort),
        Move::Ferry(to) => move_pawn(play, seat, to, Travel::PortMaster),
        Move::Send(pawn, to) => move_pawn(play, pawn.seat(), to, Travel::Director),
        Move::Pump(region) => pump(play, seat, region)?,
        Move::PumpBoth(neighbour) => {
            pump(play, seat, neighbour)?;
            pump(play, seat, here)?;
        }
        Move::Dike(border) => return works::place_dike(play, seat, Work::Action, border),
        Move::Place(piece) => {
            if !builds_free(play.table(), piece) {
                discard(play, seat, here);
            }
            return works::place_piece(play, seat, piece, here, false);
        }
        Move::Build(structure) => {
            return structures::pay(play, structure, play.game.basics.cards_per_structure);
        }
        Move::Give(card, receiver) => {
            return gain(play, Event::CardGiven { seat, receiver: receiver.seat(), card });
        }
        Move::Take(card, giver) => {
            return gain(play, Event::CardGiven { seat: giver.seat(), receiver: seat, card });
        }
        Move::Reclaim(card) => return gain(play, Event::CardReclaimed { seat, card }),
        Move::Populate(card) => return populate(play, card),
        _ => unreachable!("only a legal move is played"),
    }
    turn::open_window(play)
}

#[inline]
pub fn move_pawn(play: &mut Play<impl Sink<RisingTide>>, seat: Seat, region: Region, by: Travel) {
    play.emit(Event::PawnMoved { seat, origin: play.table().pawn(seat), region, by });
}

#[inline]
pub fn discard(play: &mut Play<impl Sink<RisingTide>>, seat: Seat, card: Region) {
    play.emit(Event::CardDiscarded { seat, card: Card::Region(card) });
}

#[inline]
fn pump(play: &mut Play<impl Sink<RisingTide>>, seat: Seat, region: Region) -> Going {
    play.emit(Event::WaterPumped { seat, region });
    goals::check(play)
}

#[inline(always)]
fn gain(play: &mut Play<impl Sink<RisingTide>>, event: Event) -> Going {
    play.emit(event);
    turn::resume(play)
}

/// RT-15.4, a card at a time. A region has room for no more than three.
pub fn populate(play: &mut Play<impl Sink<RisingTide>>, card: Region) -> Going {
    let seat = play.table().active;
    discard(play, seat, card);
    play.emit(Event::PopulationAdded { seat, region: play.table().pawn(seat) });
    goals::check(play)?;
    play.offer(seat, Step::Populate)
}
