//! Checks on untrusted events and positions: the invariants of TT-12, and a fitting agenda.

use super::agenda::{AfterDump, Step};
use super::cubes::Cubes;
use super::events::Event;
use super::nouns::{Cards, EventCard, Good, Islands, Monster, Order, Sighting, Space, Spaces};
use super::rules::powers;
use super::table::{Player, Table};
use super::view::View;
use super::{State, TrickyTides};
use crate::engine::{Actor, Finite, Refusal, Seat, Set, Validation, ensure};

impl Validation for TrickyTides {
    fn admit(&self, table: &Table, event: &Event) -> Result<(), Refusal> {
        admit(self, table, event)
    }

    fn check(&self, state: &State) -> Result<(), Refusal> {
        check(self, state)
    }

    fn state_from(&self, view: &View) -> Result<State, Refusal> {
        view.to_state(self)
    }
}

/// Whether the table has all that the event takes, and room for what it adds.
pub fn admit(game: &TrickyTides, table: &Table, event: &Event) -> Result<(), Refusal> {
    let player = |seat: Seat| {
        let seated = table.players[..game.players].get(seat.index());
        seated.ok_or_else(|| format!("seat {seat} is not in this game"))
    };
    let has = |enough| ensure(enough, "an event takes something that is not there");
    let holds = |heap: Cubes, good, count| has(heap.count(good) >= count);
    let is_whole =
        |shown| ensure(shown, "an event hides its card, as in one seat's copy of a game");
    match *event {
        Event::MonsterPlaced { .. }
        | Event::MonsterMoved { .. }
        | Event::RoundBegan { .. }
        | Event::TrickBegan { .. }
        | Event::WhaleAimed { .. }
        | Event::RoundEnded { .. } => Ok(()),
        Event::PortChosen { seat, .. }
        | Event::TrickWon { seat, .. }
        | Event::MonsterActivated { seat, .. }
        | Event::ShipSailed { seat, .. }
        | Event::ShipStayed { seat }
        | Event::OfferDeclined { seat, .. }
        | Event::ActionPassed { seat } => player(seat).map(drop),
        Event::SightingDealt { seat, sighting } => {
            is_whole(sighting.is_some())?;
            ensure(player(seat)?.sighting.is_none(), "a player is dealt a second sighting card")
        }
        Event::StartingCubeDrawn { seat, good } | Event::FlotsamFound { seat, good } => {
            player(seat).and(holds(table.bag, good, 1))
        }
        Event::IslandLaid { space, .. } => {
            ensure(space.index() == table.map.len(), "an island is laid out of map order")
        }
        Event::EventRevealed { event } => has(!table.events_revealed.contains(event)),
        Event::OrderPosted { space, order } => {
            has(table.order_deck.contains(order))?;
            ensure(table.order_on(space).is_none(), "an island is given a second order")
        }
        Event::IslandStocked { good, .. } | Event::WhaleDrew { good } => holds(table.bag, good, 1),
        Event::CardDealt { seat, card } => {
            player(seat).and(is_whole(card.is_some()))?;
            has(card.is_some_and(|card| table.undealt().contains(card)))
        }
        Event::CardPlayed { seat, card, .. } => has(player(seat)?.hand.contains(card)),
        Event::SharkStole { seat, space, good } => {
            player(seat).and(holds(table.cubes_on(space), good, 1))
        }
        Event::OctopusCarried { source, good, .. } => holds(table.cubes_on(source), good, 1),
        Event::DragonTransformed { space, old, new, count } => {
            holds(table.cubes_on(space), old, count).and(holds(table.bag, new, count))
        }
        Event::WhaleSpouted { good, .. } => holds(table.spout, good, 1),
        Event::AnchorSpent { seat } => has(player(seat)?.anchors > 0),
        Event::ShipRobbed { seat, victim, good } => {
            player(seat).and(holds(player(victim)?.hold, good, 1))
        }
        Event::CubeSwapped { seat, space, given, taken } => {
            holds(player(seat)?.hold, given, 1).and(holds(table.cubes_on(space), taken, 1))
        }
        Event::GoodsLoaded { seat, space, good, count } => {
            player(seat).and(holds(table.cubes_on(space), good, count))
        }
        Event::CubeDumped { seat, good, .. } => holds(player(seat)?.hold, good, 1),
        Event::OrderDelivered { seat, space, order, payment, .. } => {
            has(player(seat)?.hold.includes(payment) && table.order_on(space) == Some(order))
        }
        Event::PlayerScored { seat, sighting, .. } => has(player(seat)?.sighting == Some(sighting)),
    }
}

/// The parts of a game, in the order in which they first come.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    BeforeTheMap,
    Map,
    Ports,
    BeforeARound,
    Deal,
    Cards,
    Monster,
    Ships,
    Over,
}

impl Stage {
    fn of(step: Step) -> Self {
        match step {
            Step::Sighting { .. } | Step::StartingCube { .. } => Self::BeforeTheMap,
            Step::Island => Self::Map,
            Step::Port => Self::Ports,
            Step::Event | Step::FirstOrder { .. } | Step::Fill { .. } | Step::Harvest { .. } => {
                Self::BeforeARound
            }
            Step::Deal { .. } => Self::Deal,
            Step::Card => Self::Cards,
            Step::Monster
            | Step::Shark { .. }
            | Step::Octopus { .. }
            | Step::Carry { .. }
            | Step::Dragon { .. }
            | Step::WhaleDraw { .. }
            | Step::WhaleDrop { .. }
            | Step::WhaleHeading { .. }
            | Step::WhaleSpout { .. }
            | Step::MonsterMove
            | Step::Dump { then: AfterDump::MonsterMove | AfterDump::FirstShip } => Self::Monster,
            Step::Sail
            | Step::Flotsam
            | Step::Privateers
            | Step::Squall
            | Step::Swap
            | Step::Action
            | Step::Payment
            | Step::NextOrder
            | Step::Dump { then: AfterDump::Action | AfterDump::NextShip } => Self::Ships,
            Step::Over => Self::Over,
        }
    }
}

pub fn check(game: &TrickyTides, state: &State) -> Result<(), Refusal> {
    let (table, agenda) = (state.table(), state.agenda());
    let audit = Audit {
        game,
        table,
        players: &table.players[..game.players],
        actor: agenda.actor,
        turn: agenda.turn.into(),
        step: agenda.step,
        stage: Stage::of(agenda.step),
    };
    // Each check may rely on those before it.
    audit.calendar()?;
    audit.map()?;
    audit.pieces()?;
    audit.trick()?;
    audit.hands()?;
    audit.cubes()?;
    audit.orders()?;
    ensure(audit.actor_fits(), "the pending step belongs to someone else")?;
    ensure(audit.step_fits(), "the pending step does not fit the table")
}

struct Audit<'a> {
    game: &'a TrickyTides,
    table: &'a Table,
    players: &'a [Player],
    actor: Actor,
    turn: usize,
    step: Step,
    stage: Stage,
}

fn are_distinct<K: Finite>(things: impl Iterator<Item = K> + Clone) -> bool {
    things.clone().collect::<Set<K>>().len() == things.count()
}

impl Audit<'_> {
    fn seats(&self) -> impl Iterator<Item = (Seat, &Player)> {
        Seat::each(self.game.players).zip(self.players)
    }

    fn is_seated(&self, seat: Seat) -> bool {
        seat.index() < self.game.players
    }

    /// The seat whose ship is taking its turn, if one is.
    fn sailor(&self) -> Option<Seat> {
        self.table.sailing_order.get(self.turn).copied().filter(|_| self.stage == Stage::Ships)
    }

    fn calendar(&self) -> Result<(), Refusal> {
        let (Table { round, trick, .. }, basics) = (*self.table, self.game.basics);
        let is_in_a_round = (1..=basics.rounds).contains(&round);
        let fits = match self.stage {
            Stage::BeforeTheMap | Stage::Map | Stage::Ports => round == 0 && trick == 0,
            Stage::BeforeARound => round < basics.rounds && trick == 0,
            Stage::Deal => is_in_a_round && trick == 0,
            Stage::Cards | Stage::Monster | Stage::Ships => {
                is_in_a_round && (1..=basics.tricks_per_round).contains(&trick)
            }
            Stage::Over => round == basics.rounds && trick == 0,
        };
        ensure(fits, "the round and trick do not fit the pending step (TT-3.1, TT-3.2)")?;
        let revealed = self.table.events_revealed;
        ensure((revealed - self.game.event_deck).is_empty(), "an event is not in this game")?;
        let is_revealed = self.table.event.is_none_or(|event| revealed.contains(event));
        ensure(is_revealed, "the round's event is not among those revealed (TT-8.1)")
    }

    fn map(&self) -> Result<(), Refusal> {
        let (table, in_play) = (self.table, self.game.islands_in_play);
        let is_laid = match self.stage {
            Stage::BeforeTheMap => table.map.is_empty(),
            Stage::Map => !table.map.is_full(),
            _ => table.map.is_full(),
        };
        let laid: Islands = table.map.iter().copied().collect();
        ensure(is_laid && laid.len() == table.map.len(), "each island is laid once (TT-2.3)")?;
        let spaces = Space::all().zip(table.map.iter());
        let land: Spaces = spaces.filter(|(_, i)| in_play.contains(**i)).map(|(s, _)| s).collect();
        ensure(land == table.land, "open sea is the islands of unused colours (TT-2.3)")?;
        let is_bare = |sea| table.cubes_on(sea).is_empty() && table.order_on(sea).is_none();
        ensure((Spaces::full() - land).iter().all(is_bare), "something lies on open sea (TT-12.5)")
    }

    fn pieces(&self) -> Result<(), Refusal> {
        for (seat, player) in self.seats() {
            let has_sighting = !matches!(self.step, Step::Sighting { seat: next } if seat >= next);
            ensure(player.sighting.is_some() == has_sighting, "a sighting card is amiss (TT-2.1)")?;
            let has_chosen = self.stage == Stage::Ports && Some(seat) > self.actor.seat();
            let is_afloat = self.stage > Stage::Ports || has_chosen;
            ensure(player.ship.is_some() == is_afloat, "a ship is amiss (TT-2.4)")?;
            ensure(player.anchors <= self.game.basics.anchors, "too many anchors (TT-2.1)")?;
        }
        let sightings = self.players.iter().filter_map(|player| player.sighting);
        ensure(are_distinct::<Sighting>(sightings), "a sighting card is held twice (TT-12.7)")?;
        let lairs = self.table.lairs();
        if self.game.has_monsters && self.stage > Stage::Ports {
            let is_spread = (lairs & self.table.land).len() == Monster::COUNT;
            ensure(is_spread, "the monsters are not on four different islands (TT-12.6)")
        } else {
            ensure(lairs.is_empty(), "a monster is on the map when none should be (TT-2.5)")
        }
    }

    fn trick(&self) -> Result<(), Refusal> {
        let (table, players) = (self.table, self.game.players);
        ensure(self.is_seated(table.leader), "the leader is not in this game")?;
        let is_won = matches!(self.stage, Stage::Monster | Stage::Ships);
        let mut is_down = is_won || self.stage == Stage::Cards;
        for seat in table.leader.round_the_table(players) {
            is_down &= is_won || self.actor != Actor::Seat(seat);
            let fits = table.player(seat).card.is_some() == is_down;
            ensure(fits, "the cards of the trick do not fit the pending step (TT-4.1)")?;
        }
        let cards = self.players.iter().filter_map(|player| player.card);
        let is_led = match is_won {
            true => cards.clone().any(|card| Some(card) == table.led),
            false => table.led == table.player(table.leader).card,
        };
        ensure(is_led, "the led card is not the first of the trick (TT-4.1)")?;
        let are_played = cards.clone().all(|card| table.played.contains(card));
        let due = usize::from(table.trick.saturating_sub(1)) * players + cards.clone().count();
        let is_counted = are_played && are_distinct(cards) && table.played.len() == due;
        ensure(is_counted, "the played cards are not those of the tricks so far (TT-12.3)")?;

        let order = table.sailing_order;
        let is_whole = order.len() == if is_won { players } else { 0 }
            && order.iter().all(|&seat| self.is_seated(seat))
            && are_distinct(order.iter().copied());
        ensure(is_whole, "the sailing order must list each ship once the trick is won (TT-4.4)")?;
        let is_steered = table.activator.is_some() == (is_won && self.game.has_monsters)
            && table.activator.is_none_or(|seat| self.is_seated(seat));
        ensure(is_steered, "the monster's activator is amiss (TT-7.1)")?;
        let turns = if self.stage == Stage::Ships { players } else { 1 };
        ensure(self.turn < turns, "the count of ships that have sailed is amiss (TT-3.3)")
    }

    /// TT-12.3
    fn hands(&self) -> Result<(), Refusal> {
        let (table, dealt) = (self.table, self.game.basics.cards_dealt);
        let mut seen = table.played;
        for (seat, player) in self.seats() {
            let due = match self.step {
                Step::Deal { seat: next, left } if seat == next => dealt.saturating_sub(left),
                Step::Deal { seat: next, .. } if seat < next => dealt,
                _ if table.trick == 0 => 0,
                _ => dealt + 1 - table.trick - u8::from(player.card.is_some()),
            };
            ensure(player.hand.len() == usize::from(due), "a hand is of the wrong size (TT-12.3)")?;
            ensure(!player.hand.intersects(seen), "a card is in two places (TT-12.3)")?;
            seen |= player.hand;

            let barred = player.voids.iter().fold(Cards::empty(), |all, suit| all | suit.cards());
            ensure(!player.hand.intersects(barred), "a hand holds a void suit (TT-12.3)")?;
            let is_flagged = match player.card.zip(table.led) {
                Some((card, led)) => card.suit() == led.suit() || player.voids.contains(led.suit()),
                None => table.trick > 0 || player.voids.is_empty(),
            };
            ensure(is_flagged, "the voids do not fit the cards played (TT-11.2)")?;
        }
        Ok(())
    }

    fn cubes(&self) -> Result<(), Refusal> {
        let table = self.table;
        let holds = self.players.iter().map(|player| player.hold);
        let heaps = holds.chain(table.cubes).chain([table.bag, table.spout]);
        for good in Good::all() {
            let found: usize = heaps.clone().map(|heap| usize::from(heap.count(good))).sum();
            let all = self.game.all_cubes.count(good);
            if found != usize::from(all) {
                return Err(format!("there are {found} cubes of {good}, not {all} (TT-12.1)"));
            }
        }
        for (seat, player) in self.seats() {
            let is_dumping =
                matches!(self.step, Step::Dump { .. }) && self.actor == Actor::Seat(seat);
            let is_over = player.hold.total() > self.game.basics.hold_limit;
            ensure(is_over == is_dumping, "a hold is over its limit only in a dump (TT-12.2)")?;
        }
        let spouted = match self.step {
            Step::WhaleDraw { .. } => 0..=powers::SPOUT_CUBES - 1,
            Step::WhaleDrop { .. } => 1..=powers::SPOUT_CUBES,
            Step::WhaleHeading { .. } | Step::WhaleSpout { .. } => 1..=powers::SPOUT_CUBES - 1,
            _ => 0..=0,
        };
        let fits = spouted.contains(&table.spout.total()) && table.spout == table.spout.plain();
        ensure(fits, "the whale's cubes do not fit the pending step (TT-7.9)")
    }

    /// TT-12.4
    fn orders(&self) -> Result<(), Refusal> {
        let table = self.table;
        let posted = Spaces::full().filter(|space| table.order_on(space).is_some());
        let delivered: usize = self.players.iter().map(|player| player.orders.len()).sum();
        let is_whole = posted.len() + delivered + table.order_deck.len() == Order::COUNT;
        ensure(is_whole, "an order is in two places (TT-12.4)")?;
        ensure(table.round > 0 || delivered == 0, "an order is delivered during setup (TT-2.6)")?;
        let waiting = match (self.step, self.sailor()) {
            _ if self.stage <= Stage::Ports => table.land,
            (Step::Event, _) if table.round == 0 => table.land,
            (Step::FirstOrder { space }, _) => table.land & space.later() | Spaces::only(space),
            (Step::NextOrder, Some(seat)) => Spaces::only(table.ship(seat)),
            _ => Spaces::empty(),
        };
        let fits = table.order_deck.is_empty() || table.land - posted == waiting;
        ensure(fits, "each island has an order while the deck lasts (TT-12.4)")
    }

    fn actor_fits(&self) -> bool {
        let is = |seat: Option<Seat>| seat.is_some() && self.actor.seat() == seat;
        match (self.step, self.stage) {
            (Step::WhaleDraw { .. } | Step::Flotsam | Step::NextOrder, _) => {
                self.actor == Actor::Chance
            }
            (_, Stage::BeforeTheMap | Stage::Map | Stage::BeforeARound | Stage::Deal) => {
                self.actor == Actor::Chance
            }
            (_, Stage::Ports | Stage::Cards) => self.actor.seat().is_some(),
            (_, Stage::Monster) => is(self.table.activator),
            (_, Stage::Ships) => is(self.sailor()),
            (_, Stage::Over) => self.actor == Actor::Nobody,
        }
    }

    fn step_fits(&self) -> bool {
        let (table, land) = (self.table, self.table.land);
        let is_active = |monster| self.game.has_monsters && table.active_monster() == monster;
        match self.step {
            Step::Sighting { seat } => {
                self.is_seated(seat) && self.players.iter().all(|player| player.hold.is_empty())
            }
            Step::StartingCube { seat } => {
                let has_room =
                    |(later, player): (_, &Player)| later < seat || player.hold.is_empty();
                self.is_seated(seat) && seat != Seat::FIRST && self.seats().all(has_room)
            }
            Step::Event => table.event.is_none(),
            Step::FirstOrder { .. } => table.round == 0,
            Step::Fill { space } => {
                land.contains(space) && (table.round == 0 || table.event.is_none())
            }
            Step::Harvest { space } => {
                land.contains(space) && table.is_under(EventCard::RichHarvest)
            }
            Step::Deal { seat, left } => {
                self.is_seated(seat) && (1..=self.game.basics.cards_dealt).contains(&left)
            }
            Step::Shark { .. } => is_active(Monster::Shark),
            Step::Octopus { .. } => is_active(Monster::Octopus),
            Step::Carry { target, .. } => is_active(Monster::Octopus) && land.contains(target),
            Step::Dragon { .. } => is_active(Monster::Dragon),
            Step::WhaleDraw { .. }
            | Step::WhaleDrop { .. }
            | Step::WhaleHeading { .. }
            | Step::WhaleSpout { .. } => {
                is_active(Monster::Whale) && !powers::spout_headings(table, table.lair()).is_empty()
            }
            Step::Flotsam => table.is_under(EventCard::Flotsam),
            Step::Privateers => table.is_under(EventCard::Privateers),
            Step::Squall => table.is_under(EventCard::Squall),
            Step::Swap => table.is_under(EventCard::DocksideSwap),
            Step::Action => self.sailor().is_some_and(|seat| land.contains(table.ship(seat))),
            Step::Payment => {
                self.sailor().and_then(|seat| table.order_on(table.ship(seat))).is_some()
            }
            Step::Island
            | Step::Port
            | Step::Card
            | Step::Monster
            | Step::MonsterMove
            | Step::Sail
            | Step::NextOrder
            | Step::Dump { .. }
            | Step::Over => true,
        }
    }
}
