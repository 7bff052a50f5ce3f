//! Where a ship could go next, and what its hold could pay for.

use crate::engine::{Finite, Seat, SubsetMaxima};
use crate::games::tricky_tides::agenda::{AfterDump, Step};
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::nouns::{
    Cards, EventCard, Heading, Headings, MAX_PLAYERS, Sighting, Space, Spaces,
};
use crate::games::tricky_tides::rules::{action, sailing, trick};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{State, TrickyTides};
use crate::network::{Memo, Watch, fingerprint};

/// Orders that lack more cubes than this are no prospect.
const LARGEST_SHORTFALL: usize = 3;
const LARGEST_WORTH: u8 = 31;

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
    /// Higher for a ship that sails sooner, and 0 before its card is played.
    pub pace: usize,
    /// Where the ship is, if it has still to act there.
    pub here: Spaces,
    /// Where its next sail could end, without the anchor.
    pub next: Spaces,
    /// The islands whose order lacks 0, 1, 2 or 3 cubes.
    pub lacking: [Spaces; LARGEST_SHORTFALL + 1],
    /// For each heading, the spaces reached from the ship.
    lines: [Spaces; Heading::COUNT],
    /// For each island: what its order would score for this seat, above the island's own bit.
    worths: SubsetMaxima<Space>,
    /// The fingerprint of what `worths` rests on.
    worths_key: Watch<u64>,
}

/// The parts of a seat's prospects, by the map and the ship, the hold or the sighting.
#[derive(Default)]
pub struct Memos {
    lines: Memo<[Spaces; Heading::COUNT]>,
    lacking: Memo<[Spaces; LARGEST_SHORTFALL + 1]>,
    worths: Memo<SubsetMaxima<Space>>,
}

impl Prospects {
    /// `map_key` is the fingerprint of the islands, their orders and the event.
    #[inline(always)]
    pub fn update(
        &mut self,
        game: &TrickyTides,
        state: &State,
        seat: Seat,
        map_key: u64,
        memos: &mut Memos,
    ) {
        let (table, player) = (state.table(), state.table().player(seat));
        let place = table.sailing_order.iter().position(|&other| other == seat);
        self.progress = progress(state, seat, place);
        let strength = player.card.map_or(0, |card| trick::strength(table, card));
        self.pace = place.map_or(strength, |place| MAX_PLAYERS - place);
        let Some(ship) = player.ship else {
            (self.here, self.next, self.lacking, self.lines) = Default::default();
            return;
        };
        self.lines = *memos.lines.get(
            fingerprint((map_key, ship as u8)),
            #[inline(always)]
            |lines| {
                let reach = sailing::reach(table);
                *lines = Heading::ALL
                    .map(|to| game.chart.reached(table.land, reach, ship, Headings::only(to)));
            },
        );
        let key = fingerprint((map_key, player.hold));
        self.lacking = *memos.lacking.get(
            key,
            #[inline(always)]
            |lacking| *lacking = find_lacking(game, table, player.hold),
        );
        let key = fingerprint((map_key, player.sighting.map_or(0, |card| card.index() as u8 + 1)));
        if self.worths_key.changed(key) {
            self.worths = *memos.worths.get(
                key,
                #[inline(always)]
                |worths| *worths = find_worths(game, table, player.sighting),
            );
        }
        self.next = Spaces::empty();
        self.here = Spaces::only_if(ship, self.progress == Progress::ToAct);
        let mut cards = cards_to_come(table, seat, self.progress);
        if let Some(escort) = table.led.filter(|_| table.is_under(EventCard::Convoy)) {
            cards |= Cards::only_if(escort, self.progress < Progress::ToAct);
        }
        for heading in Heading::ALL {
            let is_lit = cards.intersects(game.cards_with(heading));
            self.next |= Spaces::from_bits(self.lines[heading.index()].bits() * u64::from(is_lit));
        }
        let stays_free = self.next.is_empty() | table.is_under(EventCard::SlackWater);
        self.next |= Spaces::only_if(ship, stays_free);
    }

    /// The worth of the dearest order among these islands, and its island.
    #[inline(always)]
    pub fn best(&self, islands: Spaces) -> (u8, Spaces) {
        let best = self.worths.over(islands);
        ((best >> Space::COUNT) as u8, Spaces::from_bits(best.into()) & Spaces::full())
    }

    /// The cards that sail the ship to one of these spaces.
    #[inline(always)]
    pub fn cards_toward(&self, game: &TrickyTides, spaces: Spaces) -> Cards {
        Heading::all().fold(Cards::empty(), |cards, heading| {
            let leads_there = self.lines[heading.index()].intersects(spaces);
            cards | Cards::from_bits(game.cards_with(heading).bits() * u64::from(leads_there))
        })
    }
}

#[inline(always)]
fn find_lacking(game: &TrickyTides, table: &Table, hold: Cubes) -> [Spaces; LARGEST_SHORTFALL + 1] {
    let (bundles, mut lacking) = (action::bundles(game, table), [Spaces::empty(); _]);
    for space in table.land {
        let Some(order) = table.order_on(space) else { continue };
        let shortfall = usize::from(bundles.shortfall(hold, game.order(order).needs));
        lacking[shortfall.min(LARGEST_SHORTFALL)] |=
            Spaces::only_if(space, shortfall <= LARGEST_SHORTFALL);
    }
    lacking
}

#[inline(always)]
fn find_worths(
    game: &TrickyTides,
    table: &Table,
    sighting: Option<Sighting>,
) -> SubsetMaxima<Space> {
    let bonuses = sighting.map(|card| game.bonuses(card)).unwrap_or_default();
    SubsetMaxima::new(
        #[inline(always)]
        |space| {
            let order = table.order_on(space).map(|order| game.order(order));
            let worth = order.map_or(0, |order| order.value.saturating_add(bonuses[order.monster]));
            u32::from(worth.min(LARGEST_WORTH)) << Space::COUNT | Spaces::only(space).bits() as u32
        },
    )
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
