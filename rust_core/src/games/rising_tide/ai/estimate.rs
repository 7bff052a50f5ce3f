//! A hand-written evaluation, since random play never wins.
//!
//! The log-odds of winning are a weighted sum of the terms in `weights.rs`. Each weight slides
//! from an early value to a late one as the player deck runs down.

use super::forecast::{self, Pending};
pub use super::weights::{Term, WEIGHTS};
use crate::engine::{Finite, Seat};
use crate::games::rising_tide::agenda::{Phase, Step, Work};
use crate::games::rising_tide::board::{Region, Regions};
use crate::games::rising_tide::cards::Cards;
use crate::games::rising_tide::nouns::{EventCard, Objective, Role, Structure};
use crate::games::rising_tide::pieces::{Cubes, DEEPEST};
use crate::games::rising_tide::rules::goals::{self, Task};
use crate::games::rising_tide::rules::{actions, water};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{RisingTide, State};

/// The amount of each [`Term`] in a position.
pub struct Terms {
    pub amounts: [f32; Term::COUNT],
    /// From 0 with a full player deck to 1 with an empty one.
    pub lateness: f32,
}

/// The cards in a full player deck, near enough.
const DECK: f32 = 60.0;

#[inline]
pub fn winning_chance(game: &RisingTide, state: &State) -> f64 {
    f64::from(Terms::of(game, state).winning_chance(&WEIGHTS))
}

impl Terms {
    pub fn of(game: &RisingTide, state: &State) -> Self {
        let (table, pending) = (state.table(), forecast::pending(state));
        let deck = table.deck.len();
        let mut terms = Self { amounts: [0.0; Term::COUNT], lateness: 1.0 - deck as f32 / DECK };
        terms.add(Term::Base, true);
        terms.add(Term::Players, game.players - 2);
        terms.add(Term::StormsToCome, game.storms - table.storms_begun);
        let water = forecast::water_after_flow(table);
        let danger = terms.weigh_water(game, table, &water, &pending);
        terms.weigh_failures(table, &water, &pending, danger);
        terms.weigh_pumps(game, table, &water, &pending);
        terms.weigh_goals(game, state, deck, danger);
        terms.weigh_hands(game, state);
        terms
    }

    pub fn winning_chance(&self, [early, late]: &[[f32; Term::COUNT]; 2]) -> f32 {
        // Four running sums, which the compiler can keep in one vector.
        let mut sums = [0.0; 4];
        for (term, amount) in self.amounts.iter().enumerate() {
            sums[term % 4] += amount * (early[term] + self.lateness * (late[term] - early[term]));
        }
        1.0 / (1.0 + libm::expf(-sums.iter().sum::<f32>()))
    }

    #[inline]
    fn add(&mut self, term: Term, count: impl Into<usize>) {
        self.add_share(term, count.into() as u32 as f32);
    }

    #[inline]
    fn add_share(&mut self, term: Term, amount: f32) {
        self.amounts[term.index()] += amount;
    }

    /// Gives the danger of running out of cubes, from 0 to 1.
    #[inline]
    fn weigh_water(
        &mut self,
        game: &RisingTide,
        table: &Table,
        water: &Cubes,
        pending: &Pending,
    ) -> f32 {
        let danger_of = |supply: i32| 1.0 / (1.0 + supply.max(0).pow(2) as f32 / 36.0);
        let supply = forecast::supply_with(game, water);
        let danger = danger_of(supply);
        self.add_share(Term::Supply, supply as f32);
        self.add(Term::SupplyInHand, table.supply.water);
        self.add_share(Term::Danger, danger);
        self.add(Term::Overdrawn, supply + (pending.stations.len() as i32) < 0);
        self.add(Term::Deep, (water.at_least(2) & table.low_regions()).len());
        self.add(Term::Full, (water.at_least(3) & table.low_regions()).len());
        self.add(Term::SeaLevel, table.sea_level);

        let storm_soon =
            forecast::storms_within(&table.deck, usize::from(pending.player_cards) + 2);
        let storm_now = forecast::storms_within(&table.deck, pending.player_cards.into());
        self.add_share(Term::StormThisTurn, storm_now + f32::from(pending.breaches));
        self.add_share(Term::StormInDanger, danger * (storm_soon + f32::from(pending.breaches)));
        if let Some((level, storms)) = forecast::next_rise(game, table) {
            let risen = forecast::water_at_level(table, level);
            let later = forecast::supply_with(game, &risen);
            self.add(Term::StationsWetAfterRise, (table.stations & risen.at_least(1)).len());
            let storms = storms.saturating_sub(table.storms_waiting.into());
            let nearness = match storms {
                0 => 1.0,
                1 => 0.5 + 0.5 * storm_soon.min(1.0),
                _ => (0.6 + 0.4 * storm_soon) / storms as f32,
            };
            self.add_share(Term::Rise, nearness * (supply - later) as f32);
            self.add_share(Term::DangerAfterRise, nearness * (danger_of(later) - danger));
        }
        self.add(Term::SeaWaterAtWorst, forecast::sea_water(table, DEEPEST).total());
        self.add(Term::DikesInSupply, table.supply.dikes.min(6));
        if game.variant {
            self.add(Term::PopulationLost, table.population_lost);
            self.add(Term::PopulationAtRisk, forecast::population_at_risk(table, water));
        }
        danger
    }

    #[inline]
    fn weigh_failures(&mut self, table: &Table, water: &Cubes, pending: &Pending, danger: f32) {
        const NEXT: [Term; 5] =
            [Term::NextLeak, Term::NextSeep, Term::NextSpread, Term::NextBrim, Term::NextFlood];
        const LATER: [Term; 5] = [
            Term::LaterLeak,
            Term::LaterSeep,
            Term::LaterSpread,
            Term::LaterBrim,
            Term::LaterFlood,
        ];
        let (top, bottom) = (table.failures.top(), table.failures.bottom());
        let share = |cards: Cards, regions| cards.of(regions).len() as f32;
        // The top layer comes up in the next two turns, or as much of it as fits.
        let draws = f32::from(pending.failure_cards + table.sea_level);
        let drawn_soon = (draws / top.len().max(1) as f32).min(1.0);
        let [one_spare, two_spare, three_spare] = forecast::with_spare_dikes(table, water);
        // Cards that have come up before return after every storm.
        let seen_cards = |regions: Regions| 2 * regions.len() - bottom.of(regions).len();
        self.add_share(Term::NextThin, drawn_soon * share(top, one_spare - two_spare));
        self.add(Term::LaterThin, seen_cards(one_spare - two_spare));
        self.add(Term::LaterStout, seen_cards(three_spare));
        self.add(Term::ThinRegions, (Region::coloured() - two_spare).len());
        self.add(Term::StoutRegions, three_spare.len());
        let coast = table
            .seas()
            .iter()
            .fold(Regions::empty(), |all, sea| all | table.dikes.closed_shores(sea));
        self.add(Term::DikedCoast, coast.len());
        self.add(Term::CoastAtRisk, seen_cards((coast & Region::coloured()) - one_spare));
        self.add(Term::ThinCoast, (coast - two_spare).len());
        let risks = forecast::risks(table, water, one_spare);
        for (risk, regions) in risks.into_iter().enumerate() {
            self.add_share(NEXT[risk], drawn_soon * share(top, regions));
            self.add(LATER[risk], seen_cards(regions));
        }
        let at_risk = risks.into_iter().fold(Regions::empty(), |all, regions| all | regions);
        self.add(Term::RegionsAtRisk, at_risk.len());
        self.add_share(Term::RiskInDanger, danger * drawn_soon * share(top, at_risk));
        let seen = Region::coloured() - bottom.pairs();
        let [leaking, ..] = risks;
        let more_than_now = |stressed: Cubes| stressed.total() - water.total();
        let seeped = forecast::water_after_seeping(table, water, (at_risk - leaking) & seen);
        self.add(Term::SeepingWater, more_than_now(seeped));
        self.add(
            Term::LeakingWater,
            more_than_now(forecast::water_after_leaking(table, water, leaking & seen)),
        );
        self.add(
            Term::Frontier,
            (table.dikes.open_to(water.at_least(1)) - water.at_least(1)).len(),
        );
        self.add(Term::FailuresPending, pending.failure_cards);
    }

    #[inline]
    fn weigh_pumps(&mut self, game: &RisingTide, table: &Table, water: &Cubes, pending: &Pending) {
        let from_sea = forecast::sea_water(table, table.sea_level);
        let wet = water.at_least(1) & table.low_regions();
        let lasting = |depth| water.at_least(depth) - from_sea.at_least(depth);
        let worth_pumping = lasting(1) | lasting(2) | lasting(3);
        self.add(Term::SeaWater, from_sea.total());
        self.add(Term::Stations, table.stations.len());
        self.add(Term::StationsPending, pending.stations.len());
        self.add(
            Term::StationsAtRisk,
            table.failures.bottom().of(table.stations & Region::coloured()).len(),
        );
        let mut unseen = table.stations & wet;
        while let Some(station) = unseen.first() {
            let reach = water::reach(&table.dikes, wet, station);
            let (stations, cubes) = (
                (unseen & reach).len(),
                water.total_on(reach).saturating_sub(from_sea.total_on(reach)),
            );
            self.add(Term::WetStations, stations);
            self.add(Term::BusyStations, stations.min(cubes));
            self.add(Term::CubesInReach, cubes.min(5 * stations));
            self.add(Term::RegionsInReach, reach.len());
            self.add(Term::DeepInReach, (reach & (lasting(2) | lasting(3))).len());
            unseen -= reach;
        }
        self.add(Term::DeepStations, (table.stations & water.at_least(2)).len());
        self.add(Term::SeaFedStations, (table.stations & from_sea.at_least(1)).len());
        self.add(Term::DeepBeyondTheSea, lasting(2).len() + lasting(3).len());
        self.add(Term::Ports, table.ports.len().min(3));
        self.add(Term::FirstPort, !table.ports.is_empty());
        for seat in Seat::each(game.players) {
            let here = table.pawn(seat);
            self.add(Term::PawnsInWater, worth_pumping.contains(here));
            self.add(Term::PawnsByWater, (game.neighbours(here) & worth_pumping).len().min(3));
        }
    }

    #[inline]
    fn weigh_goals(&mut self, game: &RisingTide, state: &State, deck: usize, danger: f32) {
        let table = state.table();
        let (mut met, mut missing) = (0, 0);
        for objective in goals::in_play(game, table) {
            let lacking = match goals::task(objective) {
                Task::Build(structure) => self.weigh_structure(game, state, structure),
                task => self.weigh_objective(game, table, objective, task),
            };
            met += usize::from(lacking == 0);
            missing += lacking;
        }
        self.add(Term::GoalsMet, met);
        self.add(Term::OneGoalLeft, met >= 3);
        self.add_share(Term::NearlyDone, 1.0 / (1.0 + missing as f32));
        self.add_share(Term::MissingInDanger, danger * missing as f32);
        self.add_share(Term::Haste, missing as f32 / (deck as f32 + 2.0));
    }

    /// Gives the cards still missing, and one more for the building itself.
    #[inline]
    fn weigh_structure(&mut self, game: &RisingTide, state: &State, structure: Structure) -> usize {
        const SHORT: [Term; 4] = [Term::Ready, Term::OneShort, Term::TwoShort, Term::ThreeShort];
        let table = state.table();
        let is_paying =
            matches!(state.agenda().step, Step::Pay { structure: paid, .. } if paid == structure);
        if table.structures.contains(structure) || is_paying {
            return 0;
        }
        let (colour, cost) = (structure.colour(), usize::from(game.basics.cards_per_structure));
        let cards = forecast::collection(game, table, colour);
        let short = cost.saturating_sub(cards.held);
        self.add(Term::CardsShort, short);
        if let Some(&term) = SHORT.get(short) {
            self.add(term, true);
        }
        let can_reclaim = table.roles.contains(&Some(Role::SanitationEngineer));
        match (cards.elsewhere + cards.in_deck).checked_sub(short) {
            Some(_) if short == 0 => {}
            Some(spare) => self.add_share(Term::Scarcity, 1.0 / (1.0 + spare as f32)),
            None if can_reclaim => self.add_share(Term::Scarcity, 1.5),
            None => self.add(Term::Hopeless, true),
        }
        // Each player draws only a share of what the deck still has.
        self.add_share(
            Term::BeyondTheDeck,
            (short as f32 - cards.in_deck as f32 / game.players as f32).max(0.0),
        );
        if short <= 1 {
            let sites = game.blueprint(structure).sites;
            let distance = forecast::travel_to_any(game, table, cards.collector, sites);
            self.add(if short == 0 { Term::WayToSite } else { Term::WayToSiteSoon }, distance);
            let in_reach = cards.collector == table.active && distance < actions::left(state);
            self.add(Term::BuildsThisTurn, short == 0 && in_reach);
        }
        if short > 0 && cards.elsewhere > 0 {
            let distance = forecast::travel_to_trade(game, table, cards.collector, colour);
            let nearness = 3.0 / (3.0 + f32::from(distance));
            self.add(Term::Tradable, cards.elsewhere.min(short));
            self.add(Term::CompleteByTrade, cards.elsewhere >= short);
            self.add_share(if short <= 2 { Term::KeyTradeNear } else { Term::TradeNear }, nearness);
        }
        short + 1
    }

    /// Gives the pieces still to be placed or removed.
    fn weigh_objective(
        &mut self,
        game: &RisingTide,
        table: &Table,
        objective: Objective,
        task: Task,
    ) -> usize {
        let (card, short) = (game.objective(objective), goals::shortfall(game, table, objective));
        let of_colour = game.regions_of(objective.colour());
        if short == 0 {
            return 0;
        }
        let (term, sites, cards) = match task {
            Task::Populate => {
                self.add(Term::WaterInTheWay, table.water.total_on(card.regions));
                let colours = card.regions.iter().filter_map(|region| game.colour_of(region));
                let cards =
                    colours.fold(Regions::empty(), |all, colour| all | game.regions_of(colour));
                (Term::PopulationShort, card.regions & table.with_room(), cards)
            }
            Task::Place(piece) => {
                let free = of_colour - table.pieces(piece);
                (Term::PiecesShort, free, free)
            }
            Task::Dry { .. } | Task::Build(_) => {
                (Term::DryingShort, card.regions, Regions::empty())
            }
        };
        self.add(term, short);
        let (mut held, mut nearest) = (0, forecast::FAR);
        for seat in Seat::each(game.players) {
            let useful = table.hand(seat).regions.of(cards);
            held += useful.len();
            if cards.is_empty() || !useful.is_empty() {
                let sites = if matches!(task, Task::Place(_)) { useful.regions() } else { sites };
                nearest = nearest.min(forecast::travel_to_any(game, table, seat, sites));
            }
        }
        self.add(Term::ObjectiveCards, held.min(short));
        self.add_share(Term::ObjectiveNear, 3.0 / (3.0 + f32::from(nearest)));
        short
    }

    #[inline]
    fn weigh_hands(&mut self, game: &RisingTide, state: &State) {
        use EventCard::*;
        let (table, step) = (state.table(), state.agenda().step);
        for seat in Seat::each(game.players) {
            let hand = table.hand(seat);
            self.add(Term::RegionCards, hand.regions.len());
            self.add(Term::Crowding, (hand.len() + 2).saturating_sub(game.basics.hand_limit));
            self.add(Term::OverTheLimit, hand.len().saturating_sub(game.basics.hand_limit));
        }
        for card in table.held_events() {
            self.add(event_term(card), true);
        }
        // An event counts as held for the part of it that is still to come, or search would
        // never begin one.
        let part = |card, left: u8| Some((card, f32::from(left) / f32::from(game.amount(card))));
        let under_way = match step {
            Step::Target { card } => Some((card, 1.0)),
            Step::Offer { .. } => Some((MailExchange, 1.0)),
            Step::Gift { left, .. } => part(Stormvloedseindienst, left),
            Step::Drain { left, .. } => part(Hoogheemraadschappen, left),
            Step::ShiftFrom { left } | Step::ShiftTo { left, .. } => part(WaterManagement, left),
            Step::Dike { work: Work::DeltaPlan { left } } => part(DeltaPlan, left),
            _ => None,
        };
        if let Some((card, share)) = under_way {
            self.add_share(event_term(card), share);
        }
        match step {
            Step::Dike { work } | Step::DikeSource { work, .. } => {
                self.add(Term::DikesPending, dikes_left(table, work))
            }
            Step::WeakDike { left, .. } => self.add(Term::DegradesPending, left),
            _ => {}
        }
        self.add(Term::ActionsLeft, actions::left(state));
        self.add(
            Term::BeforeDraw,
            matches!(
                state.agenda().phase,
                Phase::Actions { .. } | Phase::Pumps | Phase::BeforeDraw | Phase::Draw
            ),
        );
    }
}

#[inline]
fn event_term(card: EventCard) -> Term {
    Term::from_index(Term::DeltaPlan.index() + card.index())
}

fn dikes_left(table: &Table, work: Work) -> usize {
    match work {
        Work::Action | Work::Second { .. } | Work::Beside { .. } => 1,
        Work::Normaliseringswerken { left } => left.into(),
        Work::DeltaPlan { .. } => 0,
        Work::Deltawerken { coast } => coast.get().len(),
        Work::Plug { region } => table.dikes.open_shores(region).len(),
    }
}
