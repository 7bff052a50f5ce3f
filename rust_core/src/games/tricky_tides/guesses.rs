//! Putting right one seat's guess at the hidden cards, as the game shows some of them.

use super::agenda::Step;
use super::events::Event;
use super::moves::Move;
use super::nouns::{Card, Sighting, Suits};
use super::table::Table;
use super::view::View;
use super::worlds::Worlds;
use super::{State, TrickyTides};
use crate::engine::{Finite, Refusal, Rng, Seat, Words, ensure};

pub fn fit(
    game: &TrickyTides,
    table: &mut Table,
    seen: Event,
    own: Seat,
) -> Result<Event, Refusal> {
    let is_other = |seat: Seat| seat != own && seat.index() < game.players;
    match seen {
        Event::SightingDealt { seat, sighting: None } => {
            return Ok(Event::SightingDealt { seat, sighting: table.spare_sightings().first() });
        }
        Event::CardDealt { seat, card: None } => {
            return Ok(Event::CardDealt { seat, card: table.undealt().first() });
        }
        Event::SightingDealt { sighting: Some(sighting), .. } => {
            free_sighting(table, sighting, own)
        }
        Event::CardDealt { card: Some(card), .. } => {
            if let Some(spare) = table.undealt().first() {
                exchange(table, card, spare, own);
            }
        }
        Event::CardPlayed { seat, card, .. } if is_other(seat) => {
            ensure_unseen(table, card, own)?;
            let held = table.player(seat).hand.first().ok_or("a player has no card to play")?;
            exchange(table, card, held, own);
        }
        Event::PlayerScored { seat, sighting, .. } if is_other(seat) => {
            table.players[seat.index()].sighting = Some(sighting);
        }
        _ => {}
    }
    Ok(seen)
}

pub fn supposing(
    game: &TrickyTides,
    state: &State,
    tried: Move,
    own: Seat,
) -> Result<Option<State>, Refusal> {
    let (mut table, agenda) = (*state.table(), *state.agenda());
    let seen = match (tried, agenda.step, state.actor().seat()) {
        (Move::Play(card), Step::Card, Some(seat)) if seat != own => {
            return holding(game, state, seat, card, own).map(Some);
        }
        (Move::Deal(card), Step::Deal { seat, .. }, _) if seat == own => {
            ensure_unseen(&table, card, own)?;
            Event::CardDealt { seat, card: Some(card) }
        }
        (Move::DealSighting(sighting), Step::Sighting { seat }, _) if seat == own => {
            Event::SightingDealt { seat, sighting: Some(sighting) }
        }
        _ => return Ok(None),
    };
    fit(game, &mut table, seen, own)?;
    Ok(Some(State::new(table, agenda)))
}

/// A deal in which another seat may play this card. It is that of the hands after the play.
fn holding(
    game: &TrickyTides,
    state: &State,
    seat: Seat,
    card: Card,
    own: Seat,
) -> Result<State, Refusal> {
    let (known, name) = (state.table(), game.seat_name(seat));
    ensure_unseen(known, card, own)?;
    let (voids, suit) = (known.player(seat).voids, card.suit());
    if voids.contains(suit) {
        return Err(format!("{name} did not follow a lead of {suit}, so has none (TT-4.2)"));
    }
    let mut after = View::of(game, state, Some(own));
    after.played.insert(card);
    let player = &mut after.players[seat.index()];
    player.hand_size -= 1;
    if let Some(led) = known.led.filter(|led| led.suit() != suit) {
        player.voids |= Suits::only(led.suit());
    }
    let worlds = Worlds::checked(game, &after).map_err(|_| {
        format!("the unseen cards cannot lie so that {name} holds it and may play it (TT-4.2)")
    })?;
    let mut table = *worlds.sample(&mut Rng::new(0)).table();
    table.played.remove(card);
    table.players[seat.index()].hand.insert(card);
    table.players[seat.index()].voids = voids;
    Ok(State::new(table, *state.agenda()))
}

fn ensure_unseen(table: &Table, card: Card, own: Seat) -> Result<(), Refusal> {
    ensure(!table.played.contains(card), "that card has been played this round (TT-12.3)")?;
    ensure(!table.player(own).hand.contains(card), "that card is in your own hand (TT-12.3)")
}

/// Two cards change places, wherever they are in the other seats' hands.
fn exchange(table: &mut Table, one: Card, other: Card, own: Seat) {
    for (_, player) in table.players.iter_mut().enumerate().filter(|(seat, _)| *seat != own.index())
    {
        let hand = &mut player.hand;
        if hand.contains(one) != hand.contains(other) {
            let (lost, gained) = if hand.contains(one) { (one, other) } else { (other, one) };
            hand.remove(lost);
            hand.insert(gained);
        }
    }
}

fn free_sighting(table: &mut Table, sighting: Sighting, own: Seat) {
    let spare = table.spare_sightings().first();
    for (seat, player) in table.players.iter_mut().enumerate() {
        if seat != own.index() && player.sighting == Some(sighting) {
            player.sighting = spare;
        }
    }
}
