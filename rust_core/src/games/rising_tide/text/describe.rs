//! What a legal move does, in words.

use super::words::{self, between, counted, name, region};
use crate::games::rising_tide::agenda::{Phase, Step};
use crate::games::rising_tide::ai::forecast;
use crate::games::rising_tide::board::{Border, Region};
use crate::games::rising_tide::moves::Move;
use crate::games::rising_tide::nouns::{Card, EventCard, Role, Structure};
use crate::games::rising_tide::rules::{actions, setup};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{RisingTide, State, decider};

pub fn describe(game: &RisingTide, state: &State, legal: Move) -> String {
    let (table, step) = (state.table(), state.agenda().step);
    let here = table.pawn(decider(state));
    let wet = |at| format!("{} ({} water)", region(at), table.water.on(at));
    match legal {
        Move::Drive(to) => format!("Drive to {}", region(to)),
        Move::Sail(to) => format!("Sail to {}, discarding its card", region(to)),
        Move::Charter(to) => format!("Charter to {}, discarding {}", region(to), region(here)),
        Move::Return(to) => format!("Return to the port in {}", region(to)),
        Move::Ferry(to) => format!("Ferry from this port to {}", region(to)),
        Move::Send(pawn, to) => format!("Send {} to {}", name(pawn.seat()), region(to)),
        Move::Pump(at) => format!("Pump a cube from {}", wet(at)),
        Move::PumpBoth(at) => format!("Pump {} and here, a cube each", region(at)),
        Move::Dike(border) => {
            let moved = if table.supply.dikes == 0 { ", moving one" } else { "" };
            format!("Dike {} ({} there){moved}", sides(border), table.dikes.on(border))
        }
        Move::Place(piece) => {
            let cost = if actions::builds_free(table, piece) {
                "free"
            } else {
                "discarding this region's card"
            };
            format!("Build a {} here, {cost}", words::piece(piece))
        }
        Move::Build(structure) => format!(
            "Build {} for {} {} cards: {}",
            words::structure(structure),
            game.basics.cards_per_structure,
            structure.colour(),
            structure_effect(game, structure),
        ),
        Move::Give(card, receiver) => format!("Give {} to {}", region(card), name(receiver.seat())),
        Move::Take(card, giver) => format!("Take {} from {}", region(card), name(giver.seat())),
        Move::Reclaim(card) => format!("Reclaim {} from the discard pile", region(card)),
        Move::Populate(card) => format!("Populate with {}: 1 cube here", region(card)),
        Move::Play(card) => {
            format!("Play {} (no action): {}", words::event(card), event_effect(game, card))
        }
        Move::Discard(card) => format!("Discard {}", coloured(game, card)),
        Move::Station(station, at) => {
            format!("The station in {} pumps {}", region(station), wet(at))
        }
        Move::Break(border) => {
            format!("The dike {} breaks: {}", between(border), breach(table, border))
        }
        Move::DikeFrom(border) => {
            format!("Move dike from {}: {}", sides(border), breach(table, border))
        }
        Move::PieceFrom(piece, at) => {
            format!("Take the {} away from {}", words::piece(piece), region(at))
        }
        Move::Drain(at) => format!("Drain a cube from {}", wet(at)),
        Move::Choose(at) if Region::high().contains(at) => format!("Choose {} (high)", region(at)),
        Move::Choose(at) => format!("Choose {}", wet(at)),
        Move::Swap(one, other) => {
            format!("{} and {} swap a card", name(one.seat()), name(other.seat()))
        }
        Move::Offer(card) => format!("Offer {} for the swap", coloured(game, card)),
        Move::Pair(giver, receiver) => {
            format!("{} gives region cards to {}", name(giver.seat()), name(receiver.seat()))
        }
        Move::ShiftFrom(at) => format!("Shift from {}", wet(at)),
        Move::ShiftTo(at) => format!("Shift to {}", wet(at)),
        Move::End => match actions::left(state) {
            0 => "End actions".to_owned(),
            left => format!("End actions, leaving {left} unused"),
        },
        Move::Stop => match step {
            Step::Stations { .. } => "Leave the other stations idle".to_owned(),
            Step::PieceSource { piece, .. } => format!("Do without the {}", words::piece(piece)),
            Step::Dike { .. } => "Stop, placing no more dikes".to_owned(),
            Step::Populate => format!("Add no more population to {}", region(here)),
            _ => "Stop, doing no more of this".to_owned(),
        },
        Move::Pass => "Play no event now".to_owned(),
        Move::Role(role) => {
            let seat = setup::roleless(game, table).unwrap_or_default();
            format!("{} is the {}: {}", name(seat), words::role(role), power(role))
        }
        Move::Objective(objective) => {
            format!("The {} objective is {}", objective.colour(), words::title(objective.id()))
        }
        Move::Draw(card) => match step {
            Step::Deal { dealt } => {
                format!("{} is dealt {}", name(setup::dealt_to(game, dealt)), words::card(card))
            }
            Step::Reveal { .. } => format!("The next card revealed is {}", words::card(card)),
            _ => format!("{} draws {}", name(table.active), words::card(card)),
        },
        Move::Failure(at) => match state.agenda().phase {
            Phase::Storms => format!("The storm's major breach is in {}", region(at)),
            _ => format!("The top failure card is {}", region(at)),
        },
    }
}

fn sides(border: Border) -> String {
    border.sides().map(region).join(" / ")
}

fn coloured(game: &RisingTide, card: Card) -> String {
    let colour = match card {
        Card::Region(at) => game.colour_of(at),
        Card::Event(_) | Card::Storm => None,
    };
    format!("{} ({})", words::card(card), colour.map_or("event", |colour| colour.id()))
}

/// What losing one dike of `border` would let the next flow do.
fn breach(table: &Table, border: Border) -> String {
    let mut weakened = *table;
    weakened.dikes.remove(border);
    let cubes = |table| forecast::water_after_flow(table).total();
    match (weakened.dikes.on(border), cubes(&weakened) - cubes(table)) {
        (0, 0) => "no more flows yet".to_owned(),
        (0, more) => format!("{} would flow", counted(more, "more cube")),
        (left, _) => format!("{left} left there"),
    }
}

fn structure_effect(game: &RisingTide, structure: Structure) -> String {
    let amount = game.blueprint(structure).amount;
    match structure {
        Structure::Afsluitdijk => "the Zuiderzee becomes a low region".to_owned(),
        Structure::Deltawerken => "a dike on each Noordzee border of the delta".to_owned(),
        Structure::Normaliseringswerken => {
            format!("up to {} beside yellow regions", counted(amount, "dike"))
        }
        Structure::RuimteVoorDeRivier => {
            format!("drain up to {} from green regions", counted(amount, "cube"))
        }
    }
}

fn event_effect(game: &RisingTide, card: EventCard) -> String {
    let amount = |thing| counted(game.amount(card), thing);
    match card {
        EventCard::DeltaPlan => format!("place up to {} anywhere", amount("dike")),
        EventCard::EmergencyMeeting => "move pawns to another pawn".to_owned(),
        EventCard::EmergencySandbags => "no Dikes Fail step this turn".to_owned(),
        EventCard::EngineeringCorps => format!("{} this turn", amount("more action")),
        EventCard::Hoogheemraadschappen => format!("drain up to {} anywhere", amount("cube")),
        EventCard::MailExchange => "two players swap a card".to_owned(),
        EventCard::NewPort => "any region gains a port and a dike".to_owned(),
        EventCard::Stoomgemaal => "any region gains a pumping station and a dike".to_owned(),
        EventCard::Stormvloedseindienst => {
            format!("one player gives another up to {}", amount("region card"))
        }
        EventCard::CalmBeforeTheStorm => {
            format!("see the next {}; storms among them go last", amount("card"))
        }
        EventCard::LittleDutchBoy => "one region gains nothing from this turn's flow".to_owned(),
        EventCard::TweeGebroeders => "dike every open border of a region with a pawn".to_owned(),
        EventCard::WaterManagement => format!("shift up to {} between low regions", amount("cube")),
        EventCard::Zuiderzeevereeniging => "move pawns to a region by either sea".to_owned(),
    }
}

fn power(role: Role) -> &'static str {
    match role {
        Role::Carpenter => "builds stations free, and dikes in the wet",
        Role::Director => "sends any pawn to a region with water",
        Role::HydraulicEngineer => "builds two dikes at once",
        Role::PortMaster => "builds ports free, and goes anywhere from one",
        Role::PumpOperator => "pumps a neighbour and here in one action",
        Role::SanitationEngineer => "takes the own region's card from the discard pile",
        Role::WarehouseManager => "gives any card to anyone from a port",
    }
}
