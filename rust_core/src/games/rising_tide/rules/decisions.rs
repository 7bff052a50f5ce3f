//! RT-16 and RT-17: the moves of each pending step, and the rule that each move goes to.

use super::{actions, event_cards, setup, structures, turn, water, works};
use crate::engine::{self, MoveList, Rng, Seat, Sink};
use crate::games::rising_tide::agenda::{Phase, Step};
use crate::games::rising_tide::board::{Border, Region, Regions};
use crate::games::rising_tide::cards::Cards;
use crate::games::rising_tide::events::Event;
use crate::games::rising_tide::moves::Move;
use crate::games::rising_tide::nouns::{Card, EventCard, Name};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{Going, Play, RisingTide, State, decider};

#[inline]
pub fn list(game: &RisingTide, state: &State, moves: &mut MoveList<Move>) {
    match state.agenda().step {
        Step::Action => actions::list(game, state, moves),
        _ => list_off_menu(game, state, moves),
    }
}

/// The moves of any decision but the action menu.
fn list_off_menu(game: &RisingTide, state: &State, moves: &mut impl Extend<Move>) {
    let (table, seat) = (state.table(), decider(state));
    let events = || event_cards::playable(game, state, seat).iter().map(Move::Play);
    // RT-12.2: an "up to" event must do at least one step.
    let stop_once_begun = |card, left| (left < game.amount(card)).then_some(Move::Stop);
    match state.agenda().step {
        Step::Window => moves.extend(events().chain([Move::Pass])),
        Step::HandLimit => {
            moves.extend(table.hand(seat).kinds().map(Move::Discard).chain(events()))
        }
        Step::WeakDike { region, .. } => {
            let shores = table.dikes.closed_shores(region).iter();
            moves.extend(shores.map(|shore| Move::Break(region.border_with(shore))));
        }
        Step::Stations { used } => turn::list_stations(table, used.get(), moves),
        Step::Pay { structure, .. } => {
            let cards = structures::payment(game, table, structure).regions();
            moves.extend(cards.iter().map(Card::Region).map(Move::Discard));
        }
        Step::Populate => {
            let cards = actions::population_cards(game, table);
            moves.extend(cards.iter().map(Move::Populate).chain([Move::Stop]));
        }
        Step::Dike { work } => works::list_dikes(game, table, work, moves),
        Step::DikeSource { work, border } => {
            moves.extend(works::dike_sources(table, work, border).map(Move::DikeFrom));
        }
        Step::PieceSource { piece, by_event, .. } => {
            moves.extend(table.pieces(piece).iter().map(|region| Move::PieceFrom(piece, region)));
            moves.extend(by_event.then_some(Move::Stop));
        }
        Step::Drain { by_event, left } => {
            moves.extend(structures::drainable(game, table, by_event).iter().map(Move::Drain));
            let stop = stop_once_begun(EventCard::Hoogheemraadschappen, left);
            moves.extend(if by_event { stop } else { Some(Move::Stop) });
        }
        Step::Target { card } => event_cards::list_targets(game, table, card, moves),
        Step::Gather { region } => {
            event_cards::list_pawns(game, table, region, moves);
            moves.extend([Move::Stop]);
        }
        Step::Offer { .. } => moves.extend(table.hand(seat).kinds().map(Move::Offer)),
        Step::Gift { receiver, left } => {
            let cards = table.hand(seat).regions.regions();
            moves.extend(cards.iter().map(|card| Move::Give(card, Name::of(receiver))));
            moves.extend(stop_once_begun(EventCard::Stormvloedseindienst, left));
        }
        Step::ShiftFrom { left } => {
            moves.extend(event_cards::shiftable(table).iter().map(Move::ShiftFrom));
            moves.extend(stop_once_begun(EventCard::WaterManagement, left));
        }
        Step::ShiftTo { source, .. } => {
            moves.extend((table.with_room() - Regions::only(source)).iter().map(Move::ShiftTo));
        }
        Step::Action | Step::Over => {}
        Step::Role | Step::Objective | Step::Failure | Step::Breach => {}
        Step::Deal { .. } | Step::Draw { .. } | Step::Reveal { .. } => {}
    }
}

#[inline]
pub fn sample(
    game: &RisingTide,
    state: &State,
    scratch: &mut MoveList<Move>,
    rng: &mut Rng,
) -> Move {
    match state.agenda().step {
        Step::Action => actions::sample(game, state, scratch, rng),
        Step::WeakDike { region, .. } => Move::Break(sample_weak_dike(state.table(), region, rng)),
        Step::Window => sample_window(game, state, rng).map_or(Move::Pass, Move::Play),
        _ => {
            scratch.clear();
            list_off_menu(game, state, scratch);
            rng.choose(scratch)
        }
    }
}

#[inline(always)]
fn sample_weak_dike(table: &Table, region: Region, rng: &mut Rng) -> Border {
    region.border_with(table.dikes.closed_shores(region).draw(rng))
}

/// `None` is a pass.
#[inline(always)]
fn sample_window(game: &RisingTide, state: &State, rng: &mut Rng) -> Option<EventCard> {
    let events = event_cards::playable(game, state, decider(state));
    events.iter().nth(rng.below(events.len() + 1))
}

pub fn outcomes(game: &RisingTide, state: &State) -> Vec<(Move, u32)> {
    let table = state.table();
    let failures = |layer: Cards| {
        layer.regions().iter().map(|card| (Move::Failure(card), layer.count(card).into())).collect()
    };
    match state.agenda().step {
        Step::Role => setup::free_roles(table).iter().map(|role| (Move::Role(role), 1)).collect(),
        Step::Objective => setup::next_objectives(game, table)
            .iter()
            .map(|one| (Move::Objective(one), 1))
            .collect(),
        Step::Failure => failures(table.failures.top()),
        Step::Breach => failures(table.failures.bottom()),
        Step::Draw { .. } if !table.deck.known.is_empty() => {
            vec![(Move::Draw(table.deck.known[0]), 1)]
        }
        _ => {
            table.deck.odds().into_iter().map(|(card, weight)| (Move::Draw(card), weight)).collect()
        }
    }
}

#[inline]
pub fn sample_outcome(game: &RisingTide, state: &State, rng: &mut Rng) -> Move {
    let table = state.table();
    match state.agenda().step {
        Step::Role => Move::Role(setup::free_roles(table).draw(rng)),
        Step::Objective => Move::Objective(setup::next_objectives(game, table).draw(rng)),
        Step::Failure => Move::Failure(table.failures.top().draw(rng)),
        Step::Breach => Move::Failure(table.failures.bottom().draw(rng)),
        Step::Draw { .. } if !table.deck.known.is_empty() => Move::Draw(table.deck.known[0]),
        _ => Move::Draw(table.deck.sample(rng)),
    }
}

/// Carries out a legal move. The commonest steps are here, so that they can be inlined.
#[inline]
pub fn carry_out(play: &mut Play<impl Sink<RisingTide>>, chosen: Move) -> Going {
    match (play.agenda().step, chosen) {
        (Step::Action, _) => actions::take(play, chosen),
        (Step::Deal { dealt }, Move::Draw(card)) => setup::deal(play, card, dealt),
        (Step::Draw { left }, Move::Draw(card)) => turn::draw(play, card, left),
        (Step::Failure, Move::Failure(region)) => match play.agenda().phase {
            Phase::Setup { drawn } => setup::fail(play, region, drawn),
            Phase::DikesFail { drawn } => turn::fail(play, region, drawn),
            _ => unreachable!("no failure card is drawn in this phase"),
        },
        (Step::WeakDike { region, left }, Move::Break(border)) => {
            water::break_dike(play, border, region, left)
        }
        _ => carry_out_rarer(play, chosen),
    }
}

/// A random move. The commonest steps go straight from their choice to their rule.
#[inline(always)]
pub fn carry_out_at_random(
    play: &mut Play<impl Sink<RisingTide>>,
    scratch: &mut MoveList<Move>,
    rng: &mut Rng,
) -> Going {
    let (game, state, table) = (play.game, play.state(), play.table());
    match (state.agenda().step, state.agenda().phase) {
        (Step::Action, _) => actions::take(play, actions::sample(game, state, scratch, rng)),
        (Step::Window, _) => match sample_window(game, state, rng) {
            Some(card) => event_cards::play(play, decider(state), card),
            None => turn::pass(play, decider(state)),
        },
        (Step::Draw { left }, _) if table.deck.known.is_empty() => {
            turn::draw(play, table.deck.sample(rng), left)
        }
        (Step::Failure, Phase::DikesFail { drawn }) => {
            turn::fail(play, table.failures.top().draw(rng), drawn)
        }
        (Step::WeakDike { region, left }, _) => {
            water::break_dike(play, sample_weak_dike(table, region, rng), region, left)
        }
        _ => {
            engine::play_rarer_at_random(play, scratch, rng);
            Ok(())
        }
    }
}

fn carry_out_rarer(play: &mut Play<impl Sink<RisingTide>>, chosen: Move) -> Going {
    let seat = decider(play.state());
    match (play.agenda().step, chosen) {
        (_, Move::Role(role)) => setup::deal_role(play, role),
        (_, Move::Objective(objective)) => setup::draw_objective(play, objective),
        (Step::Breach, Move::Failure(region)) => turn::breach(play, region),
        (Step::Reveal { left }, Move::Draw(card)) => event_cards::reveal(play, card, left),
        (_, Move::Play(card)) => event_cards::play(play, seat, card),
        (_, Move::Pass) => turn::pass(play, seat),
        (step, Move::Discard(card)) => {
            play.emit(Event::CardDiscarded { seat, card });
            match step {
                Step::Pay { structure, left } => structures::pay(play, structure, left - 1),
                _ => turn::resume(play),
            }
        }
        (Step::Stations { used }, Move::Station(station, region)) => {
            turn::run_station(play, station, region, used.get())
        }
        (Step::Stations { .. }, Move::Stop) => turn::end_pumps(play),
        (_, Move::Populate(card)) => actions::populate(play, card),
        (Step::Dike { work }, Move::Dike(border)) => works::place_dike(play, seat, work, border),
        (Step::DikeSource { work, border }, Move::DikeFrom(source)) => {
            works::build_dike(play, seat, work, border, Some(source))
        }
        (Step::PieceSource { region, by_event, .. }, Move::PieceFrom(piece, source)) => {
            play.emit(Event::PieceBuilt { seat, piece, region, taken_from: Some(source) });
            works::after_piece(play, seat, region, by_event)
        }
        (Step::PieceSource { region, by_event, .. }, Move::Stop) => {
            works::after_piece(play, seat, region, by_event)
        }
        (Step::Drain { by_event, left }, Move::Drain(region)) => {
            event_cards::drain(play, seat, region, by_event, left)
        }
        (Step::Target { card }, Move::Choose(region)) => {
            event_cards::choose(play, seat, card, region)
        }
        (_, Move::Send(pawn, region)) => event_cards::gather(play, seat, pawn.seat(), region),
        (_, Move::Swap(one, other)) => event_cards::begin_swap(play, one.seat(), other.seat()),
        (Step::Offer { partner, offered }, Move::Offer(card)) => {
            event_cards::offer_card(play, seat, card, partner, offered)
        }
        (Step::Target { card }, Move::Pair(giver, receiver)) => {
            let gift = Step::Gift { receiver: receiver.seat(), left: play.game.amount(card) };
            play.offer(giver.seat(), gift)
        }
        (Step::Gift { receiver, left }, Move::Give(card, _)) => {
            event_cards::give(play, seat, card, receiver, left)
        }
        (Step::ShiftFrom { left }, Move::ShiftFrom(source)) => {
            play.offer(seat, Step::ShiftTo { source, left })
        }
        (Step::ShiftTo { source, left }, Move::ShiftTo(region)) => {
            event_cards::shift(play, seat, source, region, left)
        }
        (_, Move::Stop) => turn::resume(play),
        _ => unreachable!("only a legal move is played"),
    }
}

impl<S: Sink<RisingTide>> Play<'_, S> {
    /// RT-16: asks `seat` only if the step leaves a choice. A sole move is taken at once, and an
    /// effect with nothing left to do is over.
    pub(in crate::games::rising_tide) fn offer(&mut self, seat: Seat, step: Step) -> Going {
        self.ask(seat, step)?;
        let mut found = FirstTwo::default();
        list_off_menu(self.game, self.state(), &mut found);
        match found.0 {
            [None, _] => turn::resume(self),
            [Some(sole), None] => carry_out_rarer(self, sole),
            [Some(_), Some(_)] => Ok(()),
        }
    }
}

/// As much of a list of moves as it takes to tell whether there is a choice.
#[derive(Default)]
struct FirstTwo([Option<Move>; 2]);

impl Extend<Move> for FirstTwo {
    #[inline]
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        let free = self.0.iter_mut().filter(|slot| slot.is_none());
        free.zip(moves).for_each(|(slot, candidate)| *slot = Some(candidate));
    }
}
