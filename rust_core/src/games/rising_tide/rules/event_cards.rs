//! RT-12 and RT-13: when an event can be played, and what it does.

use super::{actions, goals, turn, works};
use crate::engine::{Seat, Sink};
use crate::games::rising_tide::agenda::{Phase, Step, Work};
use crate::games::rising_tide::board::{Region, Regions};
use crate::games::rising_tide::events::Event;
use crate::games::rising_tide::moves::Move;
use crate::games::rising_tide::nouns::{Card, EventCard, EventCards, Name, Piece, Travel};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{Going, Play, RisingTide, State};

/// The events that `seat` could play in the present window.
#[inline(always)]
pub fn playable(game: &RisingTide, state: &State, seat: Seat) -> EventCards {
    let (table, phase) = (state.table(), state.agenda().phase);
    let timely = table.hand(seat).events & timely(phase);
    if timely.intersects(conditional()) { finishable(game, table, seat, timely) } else { timely }
}

/// The events that [`can_finish`] may rule out.
#[inline]
fn conditional() -> EventCards {
    use EventCard::*;
    let cards = [
        EmergencyMeeting,
        Hoogheemraadschappen,
        MailExchange,
        Stormvloedseindienst,
        CalmBeforeTheStorm,
        TweeGebroeders,
        WaterManagement,
    ];
    cards.into_iter().collect()
}

fn finishable(game: &RisingTide, table: &Table, holder: Seat, cards: EventCards) -> EventCards {
    cards - (cards & conditional()).filter(|card| !can_finish(game, table, holder, card))
}

/// RT-12.4, RT-13.3
#[inline]
pub fn timely(phase: Phase) -> EventCards {
    use EventCard::*;
    let only = EventCards::only;
    let after_actions = EventCards::full()
        - only(EngineeringCorps)
        - only(CalmBeforeTheStorm)
        - only(LittleDutchBoy);
    match phase {
        Phase::Actions { .. } => EventCards::full(),
        Phase::BeforeDraw | Phase::Storms | Phase::DikesFail { drawn: 0 } => after_actions,
        Phase::DikesFail { .. } | Phase::BeforeFlow => after_actions - only(EmergencySandbags),
        Phase::Setup { .. } | Phase::Pumps | Phase::Draw => EventCards::empty(),
    }
}

/// RT-12.2
#[inline]
fn can_finish(game: &RisingTide, table: &Table, holder: Seat, card: EventCard) -> bool {
    let mut seats = Seat::each(game.players);
    match card {
        EventCard::EmergencyMeeting => occupied(game, table).sole().is_none(),
        EventCard::Hoogheemraadschappen => !table.wet().is_empty(),
        EventCard::MailExchange => {
            // The event itself is discarded first, and cannot be swapped.
            seats
                .filter(|&seat| table.hand(seat).len() > usize::from(seat == holder))
                .nth(1)
                .is_some()
        }
        EventCard::Stormvloedseindienst => seats.any(|seat| !table.hand(seat).regions.is_empty()),
        EventCard::CalmBeforeTheStorm => table.deck.len() > 0,
        EventCard::TweeGebroeders => !targets(game, table, card).is_empty(),
        EventCard::WaterManagement => !shiftable(table).is_empty(),
        _ => true,
    }
}

#[inline]
fn occupied(game: &RisingTide, table: &Table) -> Regions {
    table.pawns[..game.players].iter().copied().collect()
}

/// RT-13.7, RT-13.8
pub fn piece_of(card: EventCard) -> Option<Piece> {
    match card {
        EventCard::NewPort => Some(Piece::Port),
        EventCard::Stoomgemaal => Some(Piece::Station),
        _ => None,
    }
}

/// The regions that an event may pick.
#[inline]
pub fn targets(game: &RisingTide, table: &Table, card: EventCard) -> Regions {
    match card {
        EventCard::EmergencyMeeting => occupied(game, table),
        EventCard::NewPort => table.land() - (table.ports & Region::high()),
        EventCard::Stoomgemaal => table.land() - (table.stations & Region::high()),
        EventCard::LittleDutchBoy => table.low_regions(),
        EventCard::TweeGebroeders => {
            occupied(game, table).filter(|region| !table.dikes.open_shores(region).is_empty())
        }
        EventCard::Zuiderzeevereeniging => {
            (Region::Noordzee.shores() | Region::Zuiderzee.shores() | Region::seas()) & table.land()
        }
        _ => Regions::empty(),
    }
}

/// RT-13.13: the regions with a cube that some other region has room for.
#[inline]
pub fn shiftable(table: &Table) -> Regions {
    let room = table.with_room();
    match room.sole() {
        Some(_) => table.wet() - room,
        None if room.is_empty() => room,
        None => table.wet(),
    }
}

/// RT-16.14, RT-16.15: the first choice of an event.
pub fn list_targets(
    game: &RisingTide,
    table: &Table,
    card: EventCard,
    moves: &mut impl Extend<Move>,
) {
    let seats = Seat::each(game.players);
    match card {
        EventCard::EmergencyMeeting | EventCard::Zuiderzeevereeniging => {
            targets(game, table, card).iter().for_each(|to| list_pawns(game, table, to, moves));
        }
        EventCard::MailExchange => {
            let holders = seats.filter(|&seat| table.hand(seat).len() > 0).map(Name::of);
            for one in holders.clone() {
                let later = holders.clone().filter(|&other| other > one);
                moves.extend(later.map(|other| Move::Swap(one, other)));
            }
        }
        EventCard::Stormvloedseindienst => {
            for giver in seats.clone().filter(|&seat| !table.hand(seat).regions.is_empty()) {
                let others = seats.clone().filter(|&other| other != giver);
                moves.extend(others.map(|other| Move::Pair(Name::of(giver), Name::of(other))));
            }
        }
        _ => moves.extend(targets(game, table, card).iter().map(Move::Choose)),
    }
}

pub fn list_pawns(game: &RisingTide, table: &Table, to: Region, moves: &mut impl Extend<Move>) {
    let away = Seat::each(game.players).filter(|&seat| table.pawn(seat) != to);
    moves.extend(away.map(|seat| Move::Send(Name::of(seat), to)));
}

/// RT-12.1
pub fn play(play: &mut Play<impl Sink<RisingTide>>, seat: Seat, card: EventCard) -> Going {
    play.emit(Event::CardPlayed { seat, card });
    let amount = play.game.amount(card);
    let first_choice = match card {
        EventCard::EmergencySandbags => {
            play.emit(Event::SandbagsLaid);
            return turn::resume(play);
        }
        EventCard::EngineeringCorps => {
            play.emit(Event::ActionsGranted { seat: play.table().active, count: amount });
            play.enter(Phase::Actions { left: actions::left(play.state()) + amount });
            return turn::resume(play);
        }
        EventCard::CalmBeforeTheStorm => {
            let shown = play.table().deck.len().min(amount.into());
            return next_reveal(play, shown as u8);
        }
        EventCard::DeltaPlan => Step::Dike { work: Work::DeltaPlan { left: amount } },
        EventCard::Hoogheemraadschappen => Step::Drain { by_event: true, left: amount },
        EventCard::WaterManagement => Step::ShiftFrom { left: amount },
        EventCard::EmergencyMeeting
        | EventCard::MailExchange
        | EventCard::NewPort
        | EventCard::Stoomgemaal
        | EventCard::Stormvloedseindienst
        | EventCard::LittleDutchBoy
        | EventCard::TweeGebroeders
        | EventCard::Zuiderzeevereeniging => Step::Target { card },
    };
    play.offer(seat, first_choice)
}

/// RT-13.7, RT-13.8, RT-13.11, RT-13.12
pub fn choose(
    play: &mut Play<impl Sink<RisingTide>>,
    seat: Seat,
    card: EventCard,
    region: Region,
) -> Going {
    match piece_of(card) {
        Some(piece) if play.table().pieces(piece).contains(region) => {
            works::after_piece(play, seat, region, true)
        }
        Some(piece) => works::place_piece(play, seat, piece, region, true),
        None if card == EventCard::TweeGebroeders => works::plug(play, seat, region),
        None => {
            play.emit(Event::RegionShielded { region });
            turn::resume(play)
        }
    }
}

/// RT-13.2, RT-13.14
pub fn gather(
    play: &mut Play<impl Sink<RisingTide>>,
    seat: Seat,
    pawn: Seat,
    region: Region,
) -> Going {
    actions::move_pawn(play, pawn, region, Travel::Event);
    play.offer(seat, Step::Gather { region })
}

/// RT-13.5, and RT-10.5 likewise.
pub fn drain(
    play: &mut Play<impl Sink<RisingTide>>,
    seat: Seat,
    region: Region,
    by_event: bool,
    left: u8,
) -> Going {
    play.emit(Event::WaterDrained { region });
    goals::check(play)?;
    repeat(play, seat, left, |left| Step::Drain { by_event, left })
}

/// RT-13.6: the two pick their cards in seat order.
pub fn begin_swap(play: &mut Play<impl Sink<RisingTide>>, one: Seat, other: Seat) -> Going {
    let order = play.table().active.round_the_table(play.game.players);
    let first = order.into_iter().find(|&seat| seat == one || seat == other).unwrap_or(one);
    play.offer(
        first,
        Step::Offer { partner: if first == one { other } else { one }, offered: None },
    )
}

/// RT-13.6
pub fn offer_card(
    play: &mut Play<impl Sink<RisingTide>>,
    seat: Seat,
    card: Card,
    partner: Seat,
    offered: Option<Card>,
) -> Going {
    let Some(partner_card) = offered else {
        return play.offer(partner, Step::Offer { partner: seat, offered: Some(card) });
    };
    play.emit(Event::CardsSwapped { seat, card, partner, partner_card });
    turn::resume(play)
}

/// RT-13.9
pub fn give(
    play: &mut Play<impl Sink<RisingTide>>,
    seat: Seat,
    card: Region,
    receiver: Seat,
    left: u8,
) -> Going {
    play.emit(Event::CardGiven { seat, receiver, card });
    repeat(play, seat, left, |left| Step::Gift { receiver, left })
}

/// RT-13.10
pub fn reveal(play: &mut Play<impl Sink<RisingTide>>, card: Card, left: u8) -> Going {
    play.emit(Event::CardRevealed { card });
    next_reveal(play, left - 1)
}

fn next_reveal(play: &mut Play<impl Sink<RisingTide>>, left: u8) -> Going {
    if left > 0 {
        return play.await_draw(Step::Reveal { left });
    }
    let storms = play.table().deck.known.iter().filter(|&&card| card == Card::Storm).count();
    if storms > 0 {
        play.emit(Event::StormsDelayed { count: storms as u8 });
    }
    turn::resume(play)
}

/// RT-13.13
pub fn shift(
    play: &mut Play<impl Sink<RisingTide>>,
    seat: Seat,
    source: Region,
    region: Region,
    left: u8,
) -> Going {
    play.emit(Event::WaterShifted { source, region });
    goals::check(play)?;
    repeat(play, seat, left, |left| Step::ShiftFrom { left })
}

/// Offers the next step of an "up to" effect, unless the one just taken was the last.
fn repeat(
    play: &mut Play<impl Sink<RisingTide>>,
    seat: Seat,
    left: u8,
    step: impl Fn(u8) -> Step,
) -> Going {
    if left > 1 { play.offer(seat, step(left - 1)) } else { turn::resume(play) }
}
