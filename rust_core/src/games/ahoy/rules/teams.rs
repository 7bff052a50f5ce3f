//! AH-18.8: exchanges between teammates.

use super::move_set::MoveSet;
use crate::engine::Sink;
use crate::games::ahoy::agenda::Step;
use crate::games::ahoy::cards::Cards;
use crate::games::ahoy::events::Event;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::table::{Player, Table};
use crate::games::ahoy::{Ahoy, Play};

#[inline]
fn team<'a>(game: &Ahoy, table: &'a Table) -> (&'a Player, &'a Player) {
    (table.player(table.turn.seat), table.player(game.teammate(table.turn.seat)))
}

#[inline]
pub fn are_together(game: &Ahoy, table: &Table) -> bool {
    let region = |seat| table.space(game.flagship(seat)).region();
    region(table.turn.seat) == region(game.teammate(table.turn.seat))
}

#[inline]
pub fn may_exchange(game: &Ahoy, table: &Table) -> bool {
    let (own, mate) = team(game, table);
    are_together(game, table)
        && table.turn.proposals < game.caps.exchanges
        && (own.gold + mate.gold > 0 || !(own.crew | mate.crew).is_empty())
}

/// Cards are named one at a time. Naming the gold, which passes one way only, ends the proposal.
pub fn offer_terms(game: &Ahoy, table: &Table, cards: Cards, moves: &mut MoveSet) {
    let (own, mate) = team(game, table);
    moves.offer((own.crew | mate.crew) - cards, Move::Trade);
    moves.offer_amounts(cards.is_empty().into(), own.gold, Move::Give);
    moves.offer_amounts(1, mate.gold, Move::Ask);
}

pub fn propose(play: &mut Play<impl Sink<Ahoy>>, cards: Cards, chosen: Move) {
    let (gives, asks) = match chosen {
        Move::Trade(card) => return play.push(Step::Offer { cards: cards | Cards::only(card) }),
        Move::Give(gold) => (gold.get(), 0),
        Move::Ask(gold) => (0, gold.get()),
        _ => unreachable!("only a legal move is played"),
    };
    play.emit(Event::ExchangeProposed { seat: play.active(), cards, gives, asks });
    play.push(Step::Answer { cards, gives, asks });
}

pub fn offer_answers(game: &Ahoy, table: &Table, gives: u8, asks: u8, moves: &mut MoveSet) {
    let (own, mate) = team(game, table);
    moves.offer_if(gives <= own.gold && asks <= mate.gold, Move::Accept);
    moves.offer_pass();
}

pub fn answer(play: &mut Play<impl Sink<Ahoy>>, cards: Cards, gives: u8, asks: u8, chosen: Move) {
    let (own, mate) = (play.active(), play.game.teammate(play.active()));
    let accepted = chosen == Move::Accept;
    play.emit(Event::ExchangeAnswered { seat: mate, accepted });
    if !accepted {
        return;
    }
    let parcel = |seat| cards & play.table().player(seat).crew;
    for (seat, to, cards, gold) in
        [(own, mate, parcel(own), gives), (mate, own, parcel(mate), asks)]
    {
        for card in cards {
            play.emit(Event::CrewPassed { seat, to, card });
        }
        if gold > 0 {
            play.emit(Event::GoldGiven { seat, to, gold });
        }
    }
}
