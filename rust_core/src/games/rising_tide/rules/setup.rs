//! RT-2 and RT-15.3: setup.

use super::{turn, water};
use crate::engine::{Finite, Seat, Set, Sink};
use crate::games::rising_tide::agenda::{Phase, Step};
use crate::games::rising_tide::board::Region;
use crate::games::rising_tide::cards::{Pile, Piles};
use crate::games::rising_tide::events::Event;
use crate::games::rising_tide::nouns::{Card, Colour, Objective, Objectives, Role};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{Going, Play, RisingTide};

/// The first seat that has no role yet.
pub fn roleless(game: &RisingTide, table: &Table) -> Option<Seat> {
    Seat::each(game.players).find(|seat| table.roles[seat.index()].is_none())
}

pub fn free_roles(table: &Table) -> Set<Role, u8> {
    Set::full() - table.roles.iter().flatten().copied().collect()
}

/// RT-15.1: the three objectives of the first colour that has none yet.
pub fn next_objectives(game: &RisingTide, table: &Table) -> Objectives {
    let mut colours = Colour::all().map(Objective::of_colour);
    colours.find(|&three| game.variant && !table.objectives.intersects(three)).unwrap_or_default()
}

/// RT-2.1 to RT-2.3: what is drawn next, while no card has been dealt.
pub fn opening_step(game: &RisingTide, table: &Table) -> Step {
    if roleless(game, table).is_some() {
        Step::Role
    } else if next_objectives(game, table).is_empty() {
        Step::Deal { dealt: 0 }
    } else {
        Step::Objective
    }
}

pub fn deal_role(play: &mut Play<impl Sink<RisingTide>>, role: Role) -> Going {
    let seat = roleless(play.game, play.table()).expect("a role is drawn only for a seat");
    play.emit(Event::RoleDealt { seat, role });
    play.await_draw(opening_step(play.game, play.table()))
}

pub fn draw_objective(play: &mut Play<impl Sink<RisingTide>>, objective: Objective) -> Going {
    play.emit(Event::ObjectiveDrawn { objective });
    play.await_draw(opening_step(play.game, play.table()))
}

/// Who gets the next card: each seat is dealt its whole hand in turn.
#[inline]
pub fn dealt_to(game: &RisingTide, dealt: u8) -> Seat {
    Seat::new(dealt / game.starting_hand)
}

/// RT-2.3
#[inline]
pub fn deal(play: &mut Play<impl Sink<RisingTide>>, card: Card, dealt: u8) -> Going {
    let game = play.game;
    play.emit(Event::CardDealt { seat: dealt_to(game, dealt), card });
    if dealt + 1 < game.starting_hand * game.players as u8 {
        return play.await_draw(Step::Deal { dealt: dealt + 1 });
    }
    play.emit(Event::DeckStacked { piles: piles(play.table().deck.unseen() as u8, game.storms) });
    play.emit(Event::FirstPlayerChosen { seat: first_player(game, play.table()) });
    next_failure(play, 0)
}

/// RT-2.4
fn piles(cards: u8, storms: u8) -> Piles {
    let (each, larger) = (cards / storms, cards % storms);
    let pile = |from_top| Pile { cards: each + u8::from(from_top < larger) + 1, storm: true };
    (0..storms).rev().map(pile).collect()
}

/// RT-2.5
fn first_player(game: &RisingTide, table: &Table) -> Seat {
    let lowest = |&seat: &Seat| {
        let cards = table.hand(seat).regions.regions();
        cards.iter().fold(u16::MAX, |lowest, card| lowest.min(game.defense_km(card)))
    };
    Seat::each(game.players).min_by_key(lowest).unwrap_or_default()
}

/// RT-2.7
#[inline]
pub fn fail(play: &mut Play<impl Sink<RisingTide>>, region: Region, drawn: u8) -> Going {
    play.emit(Event::FailureDrawn { region });
    play.enter(Phase::Setup { drawn: drawn + 1 });
    water::degrade(play, region, play.game.basics.setup_degrades[usize::from(drawn)])
}

/// RT-2.7, RT-2.8
#[inline]
pub fn next_failure(play: &mut Play<impl Sink<RisingTide>>, drawn: u8) -> Going {
    if usize::from(drawn) < play.game.basics.setup_degrades.len() {
        return play.await_draw(Step::Failure);
    }
    water::flow(play)?;
    if play.table().objectives.contains(Objective::Watersnood) {
        breach_coast(play)?;
    }
    turn::begin(play, play.table().active)
}

/// RT-15.3
fn breach_coast(play: &mut Play<impl Sink<RisingTide>>) -> Going {
    let card = play.game.objective(Objective::Watersnood);
    play.emit(Event::CoastBreached);
    for border in card.coast.iter().map(|region| region.border_with(Region::Noordzee)) {
        for _ in 0..play.table().dikes.on(border) {
            play.emit(Event::DikeBroke { border });
        }
    }
    for region in card.coast - play.table().water.at_least(card.water) {
        let source = Region::Noordzee;
        water::fill(play, region, card.water, |cubes| Event::WaterFlowed {
            source,
            region,
            cubes,
        })?;
    }
    Ok(())
}
