//! The legal moves of each step: listed, or sampled without a list.

use super::picking::{pick, pick_card};
use super::powers::Grasp;
use super::sailing::Courses;
use super::{action, monsters, powers, round, sailing, setup, trick};
use crate::engine::{MoveList, Rng, Seat};
use crate::games::tricky_tides::agenda::Step;
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::moves::Move;
use crate::games::tricky_tides::nouns::{Card, Good, Pair};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{State, TrickyTides, decider};

pub fn list(game: &TrickyTides, state: &State, moves: &mut MoveList<Move>) {
    let (table, seat) = (state.table(), decider(state));
    match state.agenda().step {
        Step::Port => moves.extend(setup::ports(game, table, seat).iter().map(Move::Port)),
        Step::Card => moves.extend(trick::playable(table, seat).iter().map(Move::Play)),
        Step::Monster => {
            let steps = monsters::first_steps(game, table);
            moves.extend(steps.iter().map(|step| monsters::first_move(table, step)));
        }
        Step::Shark { .. } => {
            moves.extend(powers::plain_goods(table, table.lair()).iter().map(Move::Take));
        }
        Step::Octopus { .. } => {
            let Grasp { push, pull } = Grasp::of(game, table);
            moves.extend(push.iter().map(Move::Push));
            moves.extend(pull.iter().map(Move::Pull));
        }
        Step::Carry { source, .. } => {
            moves.extend(powers::plain_goods(table, source).iter().map(Move::Carry));
        }
        Step::Dragon { .. } => {
            let pairs = powers::transformations(table, table.lair());
            moves.extend(pairs.iter().map(|Pair(old, new)| Move::Turn(old, new)));
        }
        Step::WhaleDrop { .. } | Step::WhaleSpout { .. } => {
            moves.extend(table.spout.goods().iter().map(Move::Drop));
        }
        Step::WhaleHeading { .. } => {
            moves.extend(powers::spout_headings(table, table.lair()).iter().map(Move::Spout));
        }
        Step::MonsterMove => {
            moves.extend(monsters::free_islands(game, table).iter().map(Move::Swim));
        }
        Step::Sail => {
            let courses = Courses::of(game, table, seat);
            moves.extend(courses.ends.iter().map(|end| courses.move_to(end)));
        }
        Step::Privateers => {
            let plunder = sailing::plunder(table, seat);
            moves.extend(plunder.iter().map(|Pair(victim, good)| Move::Rob(victim, good)));
            moves.push(Move::Decline);
        }
        Step::Swap => {
            let swaps = sailing::swaps(table, seat);
            moves.extend(swaps.iter().map(|Pair(given, taken)| Move::Swap(given, taken)));
            moves.push(Move::Decline);
        }
        Step::Action => {
            moves.extend(action::actions(game, table, seat).iter().map(action::as_move));
        }
        Step::Payment => {
            moves.extend(action::bill(game, table, seat).payments().iter().copied().map(Move::Pay));
        }
        Step::Squall | Step::Dump { .. } => {
            moves.extend(table.hold(seat).goods().iter().map(Move::Dump));
        }
        Step::Sighting { .. }
        | Step::StartingCube { .. }
        | Step::Island
        | Step::Event
        | Step::FirstOrder { .. }
        | Step::Fill { .. }
        | Step::Harvest { .. }
        | Step::Deal { .. }
        | Step::WhaleDraw { .. }
        | Step::Flotsam
        | Step::NextOrder
        | Step::Over => {}
    }
}

#[inline(always)]
pub fn sample(
    game: &TrickyTides,
    state: &State,
    scratch: &mut MoveList<Move>,
    rng: &mut Rng,
) -> Move {
    let (table, seat) = (state.table(), decider(state));
    match state.agenda().step {
        Step::Card => Move::Play(sample_card(table, seat, rng)),
        Step::Sail => sample_course(game, table, seat, rng),
        Step::Action => sample_action(game, table, seat, rng),
        Step::Dump { .. } => Move::Dump(sample_dump(table, seat, rng)),
        Step::Monster => {
            monsters::first_move(table, pick(monsters::first_steps(game, table).bits(), rng))
        }
        Step::MonsterMove => Move::Swim(pick(monsters::free_islands(game, table).bits(), rng)),
        _ => {
            state.list_moves(game, scratch);
            rng.choose(scratch)
        }
    }
}

#[inline(always)]
pub fn sample_card(table: &Table, seat: Seat, rng: &mut Rng) -> Card {
    pick_card(trick::playable(table, seat), rng)
}

#[inline(always)]
pub fn sample_course(game: &TrickyTides, table: &Table, seat: Seat, rng: &mut Rng) -> Move {
    let courses = Courses::of(game, table, seat);
    courses.move_to(pick(courses.ends.bits(), rng))
}

#[inline(always)]
pub fn sample_action(game: &TrickyTides, table: &Table, seat: Seat, rng: &mut Rng) -> Move {
    action::as_move(pick(action::actions(game, table, seat).bits(), rng))
}

#[inline(always)]
pub fn sample_dump(table: &Table, seat: Seat, rng: &mut Rng) -> Good {
    pick(table.hold(seat).goods().bits(), rng)
}

#[inline(always)]
pub fn sample_deal(table: &Table, rng: &mut Rng) -> Card {
    pick_card(table.undealt(), rng)
}

/// What chance draws from.
#[derive(Clone, Copy)]
pub enum Source {
    Sightings,
    Islands,
    Events,
    Orders,
    Navigation,
    Bag,
}

impl Source {
    /// The source of the pending draw.
    #[inline]
    pub fn of(state: &State) -> Self {
        match state.agenda().step {
            Step::Sighting { .. } => Self::Sightings,
            Step::Island => Self::Islands,
            Step::Event => Self::Events,
            Step::FirstOrder { .. } | Step::NextOrder => Self::Orders,
            Step::Deal { .. } => Self::Navigation,
            _ => Self::Bag,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sightings => "sighting deck",
            Self::Islands => "island deck",
            Self::Events => "event deck",
            Self::Orders => "order deck",
            Self::Navigation => "navigation deck",
            Self::Bag => "bag",
        }
    }
}

/// TT-7.9: passing over gold is the same as drawing from the plain cubes alone.
#[inline]
fn drawable(state: &State) -> Cubes {
    let bag = state.table().bag;
    if matches!(state.agenda().step, Step::WhaleDraw { .. }) { bag.plain() } else { bag }
}

pub fn outcomes(game: &TrickyTides, state: &State) -> Vec<(Move, u32)> {
    fn evenly(cards: impl Iterator<Item = Move>) -> Vec<(Move, u32)> {
        cards.map(|card| (card, 1)).collect()
    }
    let table = state.table();
    match Source::of(state) {
        Source::Sightings => evenly(table.spare_sightings().iter().map(Move::DealSighting)),
        Source::Islands => evenly(table.unlaid_islands().iter().map(Move::Lay)),
        Source::Events => evenly(round::event_deck(game, table).iter().map(Move::Reveal)),
        Source::Orders => evenly(table.order_deck.iter().map(Move::Post)),
        Source::Navigation => evenly(table.undealt().iter().map(Move::Deal)),
        Source::Bag => {
            drawable(state).iter().map(|(good, n)| (Move::Draw(good), n.into())).collect()
        }
    }
}

#[inline(always)]
pub fn sample_outcome(game: &TrickyTides, state: &State, rng: &mut Rng) -> Move {
    let table = state.table();
    match Source::of(state) {
        Source::Sightings => Move::DealSighting(table.spare_sightings().draw(rng)),
        Source::Islands => Move::Lay(table.unlaid_islands().draw(rng)),
        Source::Events => Move::Reveal(round::event_deck(game, table).draw(rng)),
        Source::Orders => Move::Post(table.order_deck.draw(rng)),
        Source::Navigation => Move::Deal(sample_deal(table, rng)),
        Source::Bag => Move::Draw(drawable(state).draw(rng)),
    }
}
