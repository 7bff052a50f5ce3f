//! AH-5.8: anchoring in a Harbor.

use super::move_set::MoveSet;
use super::{damage, dice};
use crate::engine::{Finite, Seat, Sink};
use crate::games::ahoy::agenda::Step;
use crate::games::ahoy::cards::{Action, Card, Cards, Slot, Slots};
use crate::games::ahoy::events::Event;
use crate::games::ahoy::moves::{Move, Turned};
use crate::games::ahoy::nouns::{Pip, Pips};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play};

pub fn offer(game: &Ahoy, table: &Table, seat: Seat, moves: &mut MoveSet) {
    damage::offer_repairs(game, table, seat, moves);
    let (board, player) = (game.board(seat), table.player(seat));
    let wanted = dice::values_for(game, table, seat, Action::Cannons);
    let usable = dice::within(wanted, dice::reach(player));
    let placed = player.placed.iter().filter(|die| usable.contains(die.value));
    let slots = placed.map(|die| die.slot).collect::<Slots>() - Action::Cannons.slots();
    let repeats_a_twin = |slot: Slot| {
        let twins = board.twins[slot.index()] & slots;
        twins.iter().any(|twin| player.die_in(twin) == player.die_in(slot))
    };
    moves.offer(slots - slots.filter(repeats_a_twin), Move::Load);
    let spent = player.spent.iter().filter(|die| usable.contains(die.value));
    moves.offer(spent.map(|die| die.card).collect::<Cards>(), Move::LoadCost);
}

pub fn choose(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, chosen: Move) {
    match chosen {
        Move::Load(slot) => play.push(Step::Reload { seat, slot: Some(slot), card: None }),
        Move::LoadCost(card) => play.push(Step::Reload { seat, slot: None, card: Some(card) }),
        _ => damage::choose_repair(play, seat, 0, chosen),
    }
}

/// The die that is being moved: the one on the slot, or else the one that paid for the card.
pub fn die_to_move(
    table: &Table,
    seat: Seat,
    slot: Option<Slot>,
    card: Option<Card>,
) -> Option<Pip> {
    match slot {
        Some(slot) => table.player(seat).die_in(slot),
        None => table.player(seat).die_spent_on(card?),
    }
}

pub fn offer_values(
    game: &Ahoy,
    table: &Table,
    seat: Seat,
    slot: Option<Slot>,
    card: Option<Card>,
    moves: &mut MoveSet,
) {
    let die = die_to_move(table, seat, slot, card).map_or(Pips::empty(), Pips::only);
    let wanted = dice::values_for(game, table, seat, Action::Cannons);
    dice::offer_turned(table.player(seat), die, wanted, moves);
}

pub fn reload(
    play: &mut Play<impl Sink<Ahoy>>,
    seat: Seat,
    slot: Option<Slot>,
    card: Option<Card>,
    die: Turned,
) {
    let Turned { rolled, value } = die;
    match (slot, card) {
        (Some(slot), _) => play.emit(Event::DieLifted { seat, slot, value: rolled }),
        (None, Some(card)) => play.emit(Event::CostDieLifted { seat, card, value: rolled }),
        (None, None) => unreachable!("a listed die lies somewhere"),
    }
    let slot = dice::slot_for(play.game, play.table(), seat, Action::Cannons, value);
    let gold = dice::charge(play, seat, die);
    play.emit(Event::CannonsLoaded { seat, slot, rolled, value, gold });
    dice::begin_action(play, seat, Action::Cannons, value);
    dice::feed_pod(play, seat, slot);
}
