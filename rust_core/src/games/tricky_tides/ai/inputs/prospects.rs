//! When a ship sails, and where it could go next.

use super::outlook::{Outlook, Outlooks, number};
use crate::engine::Seat;
use crate::games::tricky_tides::agenda::{AfterDump, Step};
use crate::games::tricky_tides::nouns::{Cards, EventCard, MAX_PLAYERS, Spaces};
use crate::games::tricky_tides::rules::{sailing, trick};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{State, TrickyTides};
use crate::network::{Watch, key_of};

/// Where a ship is in the present trick.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Progress {
    #[default]
    ToPlay,
    ToSail,
    ToAct,
    Done,
}

/// One seat's prospects.
#[derive(Default)]
pub struct Prospects {
    pub progress: Progress,
    /// How strong its card is, or 0 before that is played.
    pub strength: usize,
    /// Higher for a ship that acts sooner, and 0 once it is done.
    pub pace: u8,
    /// Where the ship is, if it has still to act there.
    pub here: Spaces,
    /// Where its next sail could end, without the anchor.
    pub next: Spaces,
    /// Where it could act next.
    pub reached: Spaces,
    pub outlook: Outlook,
    /// Whether the map, the player or its progress differs from the last position's.
    pub has_changed: bool,
    facts: Watch<u64>,
}

impl Prospects {
    #[inline(always)]
    pub fn update(
        &mut self,
        game: &TrickyTides,
        state: &State,
        seat: Seat,
        map_key: u64,
        outlooks: &mut Outlooks,
    ) {
        let (table, player) = (state.table(), state.table().player(seat));
        let place = table.sailing_order.iter().position(|&other| other == seat);
        let progress = progress(state, seat, place);
        self.progress = progress;
        self.strength = player.card.map_or(0, |card| trick::strength(table, card));
        let pace = place.map_or(self.strength, |place| MAX_PLAYERS - place);
        self.pace = u8::from(progress != Progress::Done) * (pace as u8 + 1);
        let mut cards = cards_to_come(table, seat, progress);
        if table.is_under(EventCard::Convoy)
            && let Some(escort) = table.led
        {
            cards |= Cards::only_if(escort, progress < Progress::ToAct);
        }
        let aboard =
            player.hold.word() | u64::from(player.anchors) << 40 | number(player.sighting) << 48;
        let place = number(player.ship) << 2 | progress as u64;
        self.has_changed = self.facts.changed(key_of([
            map_key,
            aboard | place << 56,
            player.orders.bits(),
            player.hand.bits() << 32 | cards.bits(),
        ]));
        if !self.has_changed {
            return;
        }
        let (mut here, mut next) = (Spaces::empty(), Spaces::empty());
        if let Some(ship) = player.ship {
            here = Spaces::only_if(ship, progress == Progress::ToAct);
            next = game.chart.reached(
                table.land,
                sailing::reach(table),
                ship,
                game.headings_among(cards),
            );
            next |= Spaces::only_if(ship, next.is_empty() | table.is_under(EventCard::SlackWater));
        }
        (self.here, self.next) = (here, next);
        self.reached = if progress == Progress::ToAct { here } else { next };
        self.outlook = *outlooks.get(game, table, map_key, player, [here, next]);
    }
}

#[inline(always)]
fn progress(state: &State, seat: Seat, place: Option<usize>) -> Progress {
    let (table, agenda) = (state.table(), state.agenda());
    let Some(place) = place else {
        return if table.player(seat).card.is_some() { Progress::ToSail } else { Progress::ToPlay };
    };
    match agenda.step {
        _ if place < agenda.turn.into() => Progress::Done,
        _ if place > agenda.turn.into() => Progress::ToSail,
        Step::Flotsam | Step::Privateers | Step::Squall | Step::Swap => Progress::ToAct,
        Step::Action | Step::Payment | Step::Dump { then: AfterDump::Action } => Progress::ToAct,
        Step::NextOrder | Step::Dump { then: AfterDump::NextShip } => Progress::Done,
        _ => Progress::ToSail,
    }
}

/// The cards that the ship's next sail could be made with; any, before a deal.
#[inline(always)]
fn cards_to_come(table: &Table, seat: Seat, progress: Progress) -> Cards {
    let player = table.player(seat);
    match (progress, player.card) {
        (Progress::ToSail, Some(card)) => Cards::only(card),
        _ if player.hand.is_empty() => Cards::full(),
        (Progress::ToPlay, _) => trick::playable(table, seat),
        _ => player.hand,
    }
}
