//! Checks on untrusted events and positions: the invariants of RT-18, and a fitting agenda.

use super::agenda::{Phase, Step, Work};
use super::board::{Region, Regions};
use super::cards::{Cards, Hand, MOST_KNOWN};
use super::events::Event;
use super::nouns::{
    Card, Colour, Ending, EventCard, EventCards, Objective, Piece, Role, Structure,
};
use super::pieces::{CAPACITY, DEEPEST};
use super::rules::{actions, goals, setup, structures, turn, works};
use super::table::Table;
use super::view::View;
use super::{RisingTide, State, decider};
use crate::engine::{Actor, Finite, Refusal, Seat, Validation, ensure};

impl Validation for RisingTide {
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
pub fn admit(game: &RisingTide, table: &Table, event: &Event) -> Result<(), Refusal> {
    let seated = |seat: Seat| seat.index() < game.players;
    let holds = |seat, card| seated(seat) && table.hand(seat).contains(card);
    let has_water = |region| table.water.on(region) > 0;
    let has_room = |region, cubes: u8| {
        !Region::high().contains(region) && cubes <= DEEPEST - table.water.on(region)
    };
    let takes_water = |region, cubes| has_room(region, cubes) && cubes <= table.supply.water;
    let fits = match *event {
        Event::ObjectiveDrawn { .. }
        | Event::DeckStacked { .. }
        | Event::CoastBreached
        | Event::RegionFlooded { .. }
        | Event::SandbagsLaid
        | Event::StormsDelayed { .. }
        | Event::RegionShielded { .. }
        | Event::GameEnded { .. } => true,
        Event::RoleDealt { seat, .. }
        | Event::FirstPlayerChosen { seat }
        | Event::TurnBegan { seat, .. }
        | Event::StructureBuilt { seat, .. }
        | Event::ActionsForgone { seat, .. }
        | Event::ActionsGranted { seat, .. } => seated(seat),
        Event::CardDealt { seat, card } | Event::CardDrawn { seat, card } => {
            let is_next =
                table.deck.known.first().map_or(table.deck.may_hide(card), |&next| next == card);
            seated(seat) && is_next && table.storms_waiting < turn::CARDS_PER_TURN
        }
        Event::CardRevealed { card } => table.deck.may_hide(card) && !table.deck.known.is_full(),
        Event::PawnMoved { seat, origin, .. } => seated(seat) && table.pawn(seat) == origin,
        Event::WaterPumped { seat, region } => seated(seat) && has_water(region),
        Event::StationPumped { region, .. } | Event::WaterDrained { region } => has_water(region),
        Event::ZuiderzeeClosed { cubes } => cubes <= table.water.on(Region::Zuiderzee),
        Event::DikeBuilt { seat, taken_from, .. } => {
            seated(seat)
                && taken_from.map_or(table.supply.dikes, |source| table.dikes.on(source)) > 0
        }
        Event::PieceBuilt { seat, piece, taken_from, .. } => {
            seated(seat) && taken_from.is_none_or(|source| table.pieces(piece).contains(source))
        }
        Event::PopulationAdded { seat, region } => {
            seated(seat) && table.supply.population > 0 && table.with_room().contains(region)
        }
        Event::CardDiscarded { seat, card } => holds(seat, card),
        Event::CardPlayed { seat, card } => holds(seat, Card::Event(card)),
        Event::CardGiven { seat, receiver, card } => {
            seated(receiver) && holds(seat, Card::Region(card))
        }
        Event::CardReclaimed { seat, card } => seated(seat) && table.discard.regions.contains(card),
        Event::CardsSwapped { seat, card, partner, partner_card } => {
            seat != partner && holds(seat, card) && holds(partner, partner_card)
        }
        Event::StormBegan { .. } => table.storms_waiting > 0,
        Event::SeaRose { sea: region, cubes } | Event::WaterFlowed { region, cubes, .. } => {
            takes_water(region, cubes)
        }
        Event::WaterSeeped { region } | Event::FloodSpilled { region, .. } => {
            takes_water(region, 1)
        }
        Event::WaterShifted { source, region } => has_water(source) && has_room(region, 1),
        Event::BreachDrawn { region } => table.failures.bottom().contains(region),
        Event::FailureDrawn { region } => table.failures.top().contains(region),
        Event::FailuresReshuffled => !table.failures.layers.is_full(),
        Event::DikeBroke { border } => table.dikes.on(border) > 0,
        Event::PopulationLost { region, count } => count <= table.population.on(region),
    };
    ensure(fits, "an event takes something that is not there, or puts it where there is no room")
}

pub fn check(game: &RisingTide, state: &State) -> Result<(), Refusal> {
    let table = state.table();
    ensure(table.active.index() < game.players, "the active seat is not in this game")?;
    check_pieces(game, table)?;
    check_seas(game, table)?;
    check_player_cards(game, table)?;
    check_failure_cards(state)?;
    check_goals(game, table)?;
    check_setup(game, state)?;
    check_phase(game, state)?;
    check_step(game, state)
}

fn check_pieces(game: &RisingTide, table: &Table) -> Result<(), Refusal> {
    let (supply, pieces) = (table.supply, game.pieces);
    let adds_up = |out: usize, spare: u8, all: u8| out + usize::from(spare) == usize::from(all);
    let water = adds_up(table.water.total(), supply.water, pieces.water_cubes);
    ensure(water, "the water cubes do not add up (RT-18.1)")?;
    ensure(
        adds_up(table.dikes.total(), supply.dikes, pieces.dikes),
        "the dikes do not add up (RT-18.1)",
    )?;
    let people = table.population.total() + usize::from(table.population_lost);
    let people_add_up = adds_up(people, supply.population, pieces.population_cubes);
    ensure(people_add_up, "the population cubes do not add up (RT-18.1)")?;
    ensure(game.variant || people == 0, "only the variant has population (RT-15.4)")?;
    let is_settled = (table.population.at_least(1) - Region::coloured()).is_empty();
    ensure(is_settled, "population lies outside the coloured regions (RT-18.2)")?;
    let fits = |region| table.water.on(region) + table.population.on(region) <= CAPACITY;
    ensure(table.low_regions().iter().all(fits), "a region holds more than 3 cubes (RT-18.2)")?;
    let too_many = |piece| table.pieces(piece).len() > pieces.count(piece);
    ensure(!Piece::all().any(too_many), "there are too many ports or stations (RT-18.1)")?;
    let pawns: Regions = table.pawns[..game.players].iter().copied().collect();
    let on_land = !(pawns | table.ports | table.stations).intersects(table.seas());
    ensure(on_land, "a pawn, port or station is in a sea (RT-1.5)")?;
    let shield_fits = table.shielded.is_none_or(|region| table.low_regions().contains(region));
    ensure(shield_fits, "The Little Dutch Boy protects a low region (RT-13.11)")
}

fn check_seas(game: &RisingTide, table: &Table) -> Result<(), Refusal> {
    let track = &game.basics.sea_level_track[..=game.storms.into()];
    let on_track = track.get(usize::from(table.storms_begun)) == Some(&table.sea_level);
    ensure(on_track, "the sea level does not fit the number of storms (RT-18.3)")?;
    let ran_dry = table.ending == Some(Ending::OutOfWater);
    let is_level = |sea| {
        let cubes = table.water.on(sea);
        cubes == table.sea_level || (ran_dry && cubes < table.sea_level)
    };
    ensure(table.seas().iter().all(is_level), "a sea is not at the sea level (RT-18.3)")?;
    let is_built = table.structures.contains(Structure::Afsluitdijk);
    let effect_skipped = is_built && table.ending.is_some_and(Ending::is_win);
    let agrees = table.zuiderzee_closed == is_built || effect_skipped;
    ensure(agrees, "the Afsluitdijk, and nothing else, closes the Zuiderzee (RT-10.2)")
}

fn two_of_each(places: impl Iterator<Item = Cards> + Clone) -> bool {
    let all = |region| places.clone().map(|cards| cards.count(region)).sum::<u8>();
    Region::coloured().iter().all(|region| all(region) == 2)
}

fn check_player_cards(game: &RisingTide, table: &Table) -> Result<(), Refusal> {
    let deck = &table.deck;
    let mut known = Hand::default();
    let mut storms = usize::from(table.storms_begun) + usize::from(table.storms_waiting);
    for &card in deck.known.iter() {
        let exists = !matches!(card, Card::Region(region) if !Region::coloured().contains(region));
        ensure(exists, "only coloured regions have cards (RT-1.8)")?;
        known.add(card);
    }
    let known_storms = deck.known.iter().filter(|&&card| card == Card::Storm).count();
    let seen = table.hands.into_iter().chain([table.discard, known]);
    let regions = two_of_each(seen.clone().map(|hand| hand.regions).chain([deck.regions]));
    let known_once = known.len() + known_storms == deck.known.len();
    ensure(regions && known_once, "the region cards do not add up (RT-18.4)")?;

    let seen_count: usize = seen.clone().map(|hand| hand.events.len()).sum();
    let seen_events = seen.fold(EventCards::empty(), |all, hand| all | hand.events);
    let in_game = seen_count + usize::from(deck.event_slots);
    let events = seen_events.len() == seen_count
        && seen_events == EventCards::full() - deck.unseen_events
        && in_game == usize::from(game.first_table.deck.event_slots);
    ensure(events, "the events do not add up (RT-18.4)")?;
    let was_calm = table.discard.events.contains(EventCard::CalmBeforeTheStorm);
    ensure(
        was_calm || deck.known.is_empty(),
        "only The Calm Before the Storm shows cards (RT-17.4)",
    )?;
    let held = table.hands.iter().all(|hand| hand.len() <= game.basics.hand_limit + 8);
    ensure(held, "a hand is far over the limit (RT-18.5)")?;

    ensure(deck.piles.iter().all(|pile| pile.cards > 0), "a pile of the player deck is empty")?;
    storms += known_storms + deck.piles.iter().filter(|pile| pile.storm).count();
    let piled: usize = deck.piles.iter().map(|pile| usize::from(pile.cards)).sum();
    let is_stacked = storms == usize::from(game.storms) && piled + deck.known.len() == deck.len();
    let is_unstacked = table.turn == 0 && storms == 0 && deck.piles.is_empty();
    ensure(is_stacked || is_unstacked, "the piles of the player deck do not add up (RT-18.4)")
}

fn check_failure_cards(state: &State) -> Result<(), Refusal> {
    let (table, agenda) = (state.table(), state.agenda());
    let layers = &table.failures.layers;
    let all = two_of_each(layers.iter().copied().chain([table.failures.discard]));
    ensure(all, "the failure cards do not add up (RT-18.4)")?;
    let in_breach = agenda.phase == Phase::Storms
        && matches!(agenda.step, Step::Breach | Step::WeakDike { .. });
    let fits = layers.len() + usize::from(in_breach) <= usize::from(table.storms_begun) + 1;
    let is_sound = fits && layers.iter().all(|layer| !layer.is_empty());
    ensure(is_sound, "the layers of the failure deck do not fit the storms so far (RT-17.5)")?;
    let is_resolving = matches!(agenda.step, Step::WeakDike { .. });
    ensure(!is_resolving || !table.failures.discard.is_empty(), "no failure card has been drawn")
}

fn check_goals(game: &RisingTide, table: &Table) -> Result<(), Refusal> {
    let of_colour = |colour| (table.objectives & Objective::of_colour(colour)).len();
    let fits = Colour::all().all(|colour| of_colour(colour) <= usize::from(game.variant));
    ensure(fits, "the variant, alone, has one objective of each colour (RT-15.1)")?;
    let roles = table.roles.iter().flatten().count();
    let differ = setup::free_roles(table).len() + roles == Role::COUNT;
    ensure(differ, "two players have the same role (RT-2.1)")?;
    let limit = game.basics.population_loss_limit;
    let win = if game.variant { Ending::ObjectivesMet } else { Ending::StructuresBuilt };
    let is_won = goals::all_met(game, table);
    let ending_fits = table.population_lost <= limit
        && (table.population_lost == limit) == (table.ending == Some(Ending::PopulationLost))
        && match table.ending {
            None | Some(Ending::PopulationLost) => !is_won,
            Some(Ending::OutOfWater) => !is_won && table.supply.water == 0,
            Some(Ending::OutOfCards) => !is_won && table.deck.len() < turn::CARDS_PER_TURN.into(),
            Some(ending) => is_won && ending == win,
        };
    ensure(ending_fits, "the ending does not fit the table (RT-14)")
}

/// RT-2: setup has come just as far as the pending step says.
fn check_setup(game: &RisingTide, state: &State) -> Result<(), Refusal> {
    let (table, step) = (state.table(), state.agenda().step);
    let opening = setup::opening_step(game, table);
    let is_opened = matches!(opening, Step::Deal { .. });
    let Phase::Setup { drawn } = state.agenda().phase else {
        return ensure(table.turn > 0 && is_opened, "setup is not finished (RT-2)");
    };
    let (is_stacked, cards) = (!table.deck.piles.is_empty(), game.basics.setup_degrades.len());
    let dealt_so_far = |dealt: u8| {
        let due = |seat: Seat| {
            dealt.saturating_sub(seat.index() as u8 * game.starting_hand).min(game.starting_hand)
        };
        Seat::each(game.players).all(|seat| table.hand(seat).len() == usize::from(due(seat)))
    };
    let hands = game.starting_hand * game.players as u8;
    let is_dealt = is_opened && is_stacked && dealt_so_far(hands);
    let step_fits = match step {
        Step::Role | Step::Objective => {
            step == opening && !is_stacked && drawn == 0 && dealt_so_far(0)
        }
        Step::Deal { dealt } => {
            is_opened && !is_stacked && drawn == 0 && dealt < hands && dealt_so_far(dealt)
        }
        Step::Failure => is_dealt && usize::from(drawn) < cards,
        Step::WeakDike { .. } => is_dealt && usize::from(drawn) <= cards,
        _ => false,
    };
    let is_fresh = table.turn == 0
        && table.storms_begun == 0
        && table.discard.len() == 0
        && table.population.total() == 0
        && table.failures.discard.len() == usize::from(drawn);
    ensure(step_fits && is_fresh, "the table does not fit this point of setup (RT-2)")
}

/// The pending step belongs to the phase, and to the actor.
fn check_phase(game: &RisingTide, state: &State) -> Result<(), Refusal> {
    let (table, phase, step) = (state.table(), state.agenda().phase, state.agenda().step);
    ensure(
        table.ending.is_some() == (step == Step::Over),
        "the game is over just when it has an ending",
    )?;
    let in_actions = matches!(phase, Phase::Actions { .. });
    let has_window = !matches!(phase, Phase::Setup { .. } | Phase::Pumps | Phase::Draw);
    let (chance, active) =
        (state.actor() == Actor::Chance, state.actor() == Actor::Seat(table.active));
    let fits = match step {
        Step::Over => {
            return ensure(state.actor() == Actor::Nobody, "nobody acts once the game is over");
        }
        Step::Role | Step::Objective | Step::Deal { .. } => chance && table.turn == 0,
        Step::Draw { .. } => chance && phase == Phase::Draw,
        Step::Reveal { .. } => chance && in_actions,
        Step::Failure => chance && matches!(phase, Phase::Setup { .. } | Phase::DikesFail { .. }),
        Step::Breach => chance && phase == Phase::Storms,
        Step::WeakDike { .. } => {
            active && matches!(phase, Phase::Setup { .. } | Phase::Storms | Phase::DikesFail { .. })
        }
        Step::Stations { .. } => active && phase == Phase::Pumps,
        _ if follows_action(step) => active && in_actions,
        Step::Window if in_actions => !active && state.actor().seat().is_some(),
        _ => has_window && state.actor().seat().is_some(),
    };
    ensure(fits, "the pending step does not fit the phase or the actor (RT-3)")?;

    let most_actions = game.basics.actions_per_turn + game.amount(EventCard::EngineeringCorps);
    let storms = table.storms_waiting;
    let counts_fit = match (phase, step) {
        (Phase::Draw, Step::Draw { left }) => {
            left <= turn::CARDS_PER_TURN && storms <= turn::CARDS_PER_TURN - left
        }
        (Phase::Storms, Step::Breach | Step::WeakDike { .. }) => storms <= 1,
        (Phase::Storms, _) => storms == 1,
        (Phase::Actions { left }, _) => storms == 0 && left <= most_actions,
        (Phase::DikesFail { drawn }, _) => {
            let before_card = matches!(step, Step::Failure | Step::Window);
            storms == 0 && drawn <= table.sea_level - u8::from(before_card)
        }
        _ => storms == 0,
    };
    ensure(counts_fit, "the storms, actions or failure cards left do not fit the phase (RT-3.1)")?;

    let over = turn::over_the_limit(game, table);
    let limit_fits = match step {
        Step::HandLimit => over == state.actor().seat(),
        Step::Window | Step::Stations { .. } | Step::Failure => over.is_none(),
        Step::Draw { .. } => Seat::each(game.players)
            .all(|seat| seat == table.active || table.hand(seat).len() <= game.basics.hand_limit),
        _ => over.is_none() || !follows_action(step),
    };
    ensure(limit_fits, "the hand limit does not fit the pending step (RT-18.5)")
}

/// Whether the step is the action menu, or part of an action.
fn follows_action(step: Step) -> bool {
    match step {
        Step::Action | Step::Pay { .. } | Step::Populate => true,
        Step::PieceSource { by_event, .. } | Step::Drain { by_event, .. } => !by_event,
        Step::Dike { work } | Step::DikeSource { work, .. } => {
            !matches!(work, Work::DeltaPlan { .. } | Work::Beside { .. } | Work::Plug { .. })
        }
        _ => false,
    }
}

/// The pending step can be carried out.
fn check_step(game: &RisingTide, state: &State) -> Result<(), Refusal> {
    let (table, seat) = (state.table(), decider(state));
    let is_other = |other: Seat| other != seat && other.index() < game.players;
    let fits = match state.agenda().step {
        Step::Role | Step::Objective | Step::Deal { .. } | Step::Failure | Step::Breach => true,
        Step::Window | Step::HandLimit | Step::Stations { .. } | Step::Over => true,
        Step::Drain { .. } | Step::ShiftFrom { .. } => true,
        Step::Action => actions::left(state) > 0 || !table.hand(seat).events.is_empty(),
        Step::Draw { left } => (1..=table.deck.len()).contains(&left.into()),
        Step::Reveal { left } => {
            let room = table.deck.len().min(MOST_KNOWN) - table.deck.known.len();
            table.discard.events.contains(EventCard::CalmBeforeTheStorm)
                && (1..=room).contains(&left.into())
        }
        Step::WeakDike { region, left } => Region::coloured().contains(region) && left > 0,
        Step::Pay { structure, left } => {
            let cards = structures::payment(game, table, structure).len();
            !table.structures.contains(structure) && (1..=cards).contains(&left.into())
        }
        Step::Populate => game.variant,
        Step::Dike { work } => work != Work::Action,
        Step::DikeSource { work, border } => {
            table.supply.dikes == 0 && works::may_dike(game, table, work, border)
        }
        Step::PieceSource { piece, region, .. } => {
            (table.land() - table.pieces(piece)).contains(region)
        }
        Step::Target { card } => table.discard.events.contains(card),
        Step::Gather { region } => table.land().contains(region),
        Step::Offer { partner, offered } => {
            is_other(partner) && offered.is_none_or(|card| table.hand(partner).contains(card))
        }
        Step::Gift { receiver, left } => {
            is_other(receiver) && left <= game.amount(EventCard::Stormvloedseindienst)
        }
        Step::ShiftTo { source, .. } => table.wet().contains(source),
    };
    ensure(fits, "the pending step does not fit the table")
}
