//! Why a move is refused, in the player's words.

use super::words::{self, between, name, region};
use crate::engine::words::awaited;
use crate::engine::{Finite, Seat};
use crate::games::rising_tide::agenda::{Step, Work};
use crate::games::rising_tide::board::{Border, Region};
use crate::games::rising_tide::moves::Move;
use crate::games::rising_tide::nouns::{Card, EventCard, Name, Role};
use crate::games::rising_tide::rules::{actions, event_cards, structures, works};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{RisingTide, State, decider};

pub fn explain(game: &RisingTide, state: &State, illegal: Move) -> String {
    let (seat, step) = (decider(state), state.agenda().step);
    let cause = match (step, illegal) {
        (Step::Action | Step::Window | Step::HandLimit, Move::Play(card)) => {
            Some(bad_event(state, seat, card))
        }
        (Step::Action, _) => bad_action(game, state, illegal),
        _ if state.actor().seat().is_none() => bad_draw(step, illegal),
        _ => bad_choice(game, state, illegal),
    };
    cause.unwrap_or_else(|| awaited(game, state))
}

/// The cause, if `condition` holds. Chains of these give the first cause that does.
fn because(condition: bool, cause: impl Into<String>) -> Option<String> {
    condition.then(|| cause.into())
}

fn absent(game: &RisingTide, who: Name) -> Option<String> {
    because(
        who.index() >= game.players,
        format!("{} is not in this game (RT-2.1)", name(who.seat())),
    )
}

fn lacks(table: &Table, seat: Seat, card: Card, rule: &str) -> Option<String> {
    let cause = match card {
        Card::Storm => format!("a storm is never held ({rule})"),
        _ => format!("{} does not hold the card {} ({rule})", name(seat), words::card(card)),
    };
    because(!table.hand(seat).contains(card), cause)
}

fn needs_role(table: &Table, role: Role) -> Option<String> {
    let cause = format!("only the {} can do that (RT-11.{})", words::role(role), role.index() + 1);
    because(!table.plays(table.active, role), cause)
}

fn is_sea(table: &Table, at: Region) -> Option<String> {
    because(table.seas().contains(at), format!("the {} is a sea (RT-1.5)", region(at)))
}

fn is_dry(table: &Table, at: Region, rule: &str) -> Option<String> {
    is_sea(table, at)
        .or(because(!table.wet().contains(at), format!("{} has no water ({rule})", region(at))))
}

fn bad_destination(table: &Table, pawn: Seat, to: Region) -> Option<String> {
    let stays = format!("{} is already in {} (RT-4.1)", name(pawn), region(to));
    is_sea(table, to).or(because(table.pawn(pawn) == to, stays))
}

fn bad_action(game: &RisingTide, state: &State, illegal: Move) -> Option<String> {
    let table = state.table();
    let (seat, here) = (table.active, table.pawn(table.active));
    let (who, place) = (name(seat), region(here));
    let needs = |card, rule| lacks(table, seat, Card::Region(card), rule);
    let no_port = |at, rule| {
        because(!table.ports.contains(at), format!("{} has no port ({rule})", region(at)))
    };
    let apart = |at, rule| {
        because(
            !game.neighbours(here).contains(at),
            format!("{} is not adjacent to {place} ({rule})", region(at)),
        )
    };
    let not_here = |card, rule| {
        because(card != here, format!("only the card of {place}, where {who} is, will do ({rule})"))
    };
    let bad_partner = |other: Name| {
        absent(game, other).or(because(other.seat() == seat, "a card must change hands (RT-4.10)"))
    };
    let away = |other: Name| {
        because(
            table.pawn(other.seat()) != here,
            format!("{} is not in {place} (RT-4.10)", name(other.seat())),
        )
    };
    let cause = match illegal {
        Move::Drive(to) => bad_destination(table, seat, to).or(apart(to, "RT-4.2")),
        Move::Sail(to) => bad_destination(table, seat, to).or(needs(to, "RT-4.3")),
        Move::Charter(to) => bad_destination(table, seat, to).or(needs(here, "RT-4.4")),
        Move::Return(to) => bad_destination(table, seat, to).or(no_port(to, "RT-4.5")),
        Move::Ferry(to) => needs_role(table, Role::PortMaster)
            .or(bad_destination(table, seat, to))
            .or(no_port(here, "RT-11.4")),
        Move::Send(pawn, to) => needs_role(table, Role::Director)
            .or(absent(game, pawn))
            .or(bad_destination(table, pawn.seat(), to))
            .or(is_dry(table, to, "RT-11.2")),
        Move::Pump(at) if at == here => is_dry(table, at, "RT-4.6"),
        Move::Pump(at) | Move::PumpBoth(at) => needs_role(table, Role::PumpOperator)
            .or(because(at == here, "one action cannot take two cubes from one region (RT-11.5)"))
            .or(apart(at, "RT-11.5"))
            .or(is_dry(table, at, "RT-11.5"))
            .or(is_dry(table, here, "RT-11.5")),
        Move::Dike(border) => {
            let is_hindered = table.wet().contains(here) && !table.plays(seat, Role::Carpenter);
            because(is_hindered, format!("{place} must be pumped dry first (RT-4.7)"))
                .or(Some(bad_dike(game, table, Work::Action, border)))
        }
        Move::Place(piece) => {
            let rule = ["RT-4.9", "RT-4.8"][piece.index()];
            let has_one = format!("{place} already has a {} ({rule})", words::piece(piece));
            because(table.pieces(piece).contains(here), has_one).or(needs(here, rule))
        }
        Move::Build(structure) => {
            let sites: Vec<String> = game.blueprint(structure).sites.iter().map(region).collect();
            let too_few = format!(
                "it takes {} {} cards, and {who} holds {} (RT-10.1)",
                game.basics.cards_per_structure,
                structure.colour(),
                structures::payment(game, table, structure).len(),
            );
            let elsewhere = format!("it is built in {} (RT-10.1)", sites.join(" or "));
            because(table.structures.contains(structure), "it is already built (RT-10.1)")
                .or(because(!game.structures_at(here).contains(structure), elsewhere))
                .or(Some(too_few))
        }
        Move::Give(card, receiver) => {
            let is_manager = table.plays(seat, Role::WarehouseManager);
            bad_partner(receiver)
                .or(needs(card, "RT-4.10"))
                .or(no_port(here, "RT-11.7").filter(|_| is_manager))
                .or(away(receiver))
                .or(not_here(card, "RT-4.10"))
        }
        Move::Take(card, giver) => bad_partner(giver)
            .or(away(giver))
            .or(not_here(card, "RT-4.10"))
            .or(lacks(table, giver.seat(), Card::Region(card), "RT-4.10")),
        Move::Reclaim(card) => needs_role(table, Role::SanitationEngineer)
            .or(not_here(card, "RT-11.6"))
            .or(Some(format!("the discard pile has no card of {place} (RT-11.6)"))),
        Move::Populate(card) => bad_population(game, table, card),
        _ => return None,
    };
    because(actions::left(state) == 0, format!("{who} has no action left (RT-4.1)")).or(cause)
}

fn bad_population(game: &RisingTide, table: &Table, card: Region) -> Option<String> {
    let here = table.pawn(table.active);
    let (place, colour) = (region(here), game.colour_of(here));
    because(!game.variant, "population is played only with objectives (RT-15.4)")
        .or(because(colour.is_none(), format!("{place} has no colour (RT-15.4)")))
        .or(lacks(table, table.active, Card::Region(card), "RT-15.4"))
        .or(because(
            colour != game.colour_of(card),
            format!("that card is not of the colour of {place} (RT-15.4)"),
        ))
        .or(because(table.supply.population == 0, "no population cube is left (RT-15.4)"))
        .or(Some(format!("{place} already holds 3 cubes (RT-15.4)")))
}

fn bad_dike(game: &RisingTide, table: &Table, work: Work, border: Border) -> String {
    match work {
        _ if works::may_dike(game, table, work, border) => {
            "there is no dike to move there (RT-4.12)".to_owned()
        }
        Work::Action => {
            format!("that is not a border of {} (RT-4.7)", region(table.pawn(table.active)))
        }
        Work::Second { border } => {
            format!("the second dike also goes {} (RT-11.3)", between(border))
        }
        Work::Deltawerken { .. } => {
            "each Noordzee border of the delta gets one dike, and no other does (RT-10.3)"
                .to_owned()
        }
        Work::Normaliseringswerken { .. } => "neither side of it is yellow (RT-10.4)".to_owned(),
        Work::DeltaPlan { .. } => unreachable!("the Delta Plan may put a dike anywhere"),
        Work::Beside { region: at } => format!("that is not a border of {} (RT-13.7)", region(at)),
        Work::Plug { region: at } => {
            format!("that is not an open border of {} (RT-13.12)", region(at))
        }
    }
}

fn bad_event(state: &State, seat: Seat, card: EventCard) -> String {
    if let Some(cause) = lacks(state.table(), seat, Card::Event(card), "RT-12.1") {
        return cause;
    }
    let is_timely = event_cards::timely(state.agenda().phase).contains(card);
    let cause = match card {
        EventCard::EmergencySandbags => {
            "it is too late to prevent this turn's Dikes Fail step (RT-13.3)"
        }
        _ if !is_timely => "it can be played only during the Actions step (RT-12.4)",
        EventCard::EmergencyMeeting => "all pawns already stand together (RT-12.2)",
        EventCard::Hoogheemraadschappen => "no region has water (RT-12.2)",
        EventCard::MailExchange => "it needs two players with a card to swap (RT-12.2)",
        EventCard::Stormvloedseindienst => "nobody holds a region card (RT-12.2)",
        EventCard::CalmBeforeTheStorm => "the player deck is empty (RT-13.10)",
        EventCard::TweeGebroeders => "no pawn is in a region with an open border (RT-13.12)",
        _ => "no cube can be moved (RT-13.13)",
    };
    cause.to_owned()
}

fn bad_draw(step: Step, illegal: Move) -> Option<String> {
    let cause = match (step, illegal) {
        (Step::Role, Move::Role(_)) => "another player has that role (RT-2.1)",
        (Step::Objective, Move::Objective(_)) => {
            "an objective of another colour is being drawn (RT-15.1)"
        }
        (Step::Deal { .. } | Step::Draw { .. } | Step::Reveal { .. }, Move::Draw(_)) => {
            "that card cannot be on top of the player deck (RT-17.3)"
        }
        (Step::Failure, Move::Failure(_)) => {
            "that card cannot be on top of the failure deck (RT-17.5)"
        }
        (Step::Breach, Move::Failure(_)) => {
            "that card cannot be at the bottom of the failure deck (RT-17.5)"
        }
        _ => return None,
    };
    Some(cause.to_owned())
}

fn bad_choice(game: &RisingTide, state: &State, illegal: Move) -> Option<String> {
    let (table, seat) = (state.table(), decider(state));
    let no_dike = |border, rule| {
        because(table.dikes.on(border) == 0, format!("there is no dike there ({rule})"))
    };
    let not_low = |at, rule| {
        because(
            !table.low_regions().contains(at),
            format!("{} is not a low region ({rule})", region(at)),
        )
    };
    match (state.agenda().step, illegal) {
        (Step::HandLimit, Move::Discard(card)) => lacks(table, seat, card, "RT-6.3"),
        (Step::Pay { structure, .. }, Move::Discard(card)) => lacks(table, seat, card, "RT-10.1")
            .or(Some(format!("it takes {} region cards (RT-10.1)", structure.colour()))),
        (Step::WeakDike { region: at, .. }, Move::Break(border)) => no_dike(border, "RT-8.1")
            .or(Some(format!("that is not a border of {} (RT-8.1)", region(at)))),
        (Step::Stations { used }, Move::Station(station, at)) => {
            let place = region(station);
            because(
                !table.stations.contains(station),
                format!("{place} has no pumping station (RT-5.1)"),
            )
            .or(because(used.get().contains(station), "that station has worked this turn (RT-5.1)"))
            .or(is_dry(table, station, "RT-5.2"))
            .or(is_dry(table, at, "RT-5.2"))
            .or(Some(format!(
                "no chain of open borders and wet regions leads there from {place} (RT-5.2)"
            )))
        }
        (Step::Populate, Move::Populate(card)) => bad_population(game, table, card),
        (Step::Dike { work }, Move::Dike(border)) => Some(bad_dike(game, table, work, border)),
        (Step::Dike { work: Work::Beside { .. } | Work::Plug { .. } }, Move::Stop) => {
            Some("a dike can be forgone only when the supply is empty (RT-4.12)".to_owned())
        }
        (
            Step::Dike { .. } | Step::Drain { .. } | Step::Gift { .. } | Step::ShiftFrom { .. },
            Move::Stop,
        ) => Some("an event must do at least one step (RT-12.2)".to_owned()),
        (Step::DikeSource { border, .. }, Move::DikeFrom(source)) => no_dike(source, "RT-4.12")
            .or(because(source == border, "the dike must come from another location (RT-4.12)"))
            .or(Some("the dike cannot come from the region being closed (RT-13.12)".to_owned())),
        (Step::PieceSource { piece, .. }, Move::PieceFrom(named, at)) if named == piece => {
            Some(format!("{} has no {} (RT-4.13)", region(at), words::piece(piece)))
        }
        (Step::Drain { by_event, .. }, Move::Drain(at)) => {
            is_dry(table, at, if by_event { "RT-13.5" } else { "RT-10.5" })
                .or(Some(format!("{} is not green (RT-10.5)", region(at))))
        }
        (Step::Target { card }, _) => bad_target(game, table, card, illegal),
        (Step::Gather { region: at }, Move::Send(pawn, to)) => absent(game, pawn)
            .or(because(to != at, format!("the pawns all go to {} (RT-13.2)", region(at))))
            .or(bad_destination(table, pawn.seat(), to)),
        (Step::Offer { .. }, Move::Offer(card)) => lacks(table, seat, card, "RT-13.6"),
        (Step::Gift { receiver, .. }, Move::Give(card, _)) => {
            lacks(table, seat, Card::Region(card), "RT-13.9")
                .or(Some(format!("the cards go to {} (RT-13.9)", name(receiver))))
        }
        (Step::ShiftFrom { .. }, Move::ShiftFrom(at)) => is_dry(table, at, "RT-13.13")
            .or(Some("no other region has room for the cube (RT-13.13)".to_owned())),
        (Step::ShiftTo { source, .. }, Move::ShiftTo(at)) => not_low(at, "RT-13.13")
            .or(because(at == source, "the cube must go to another region (RT-13.13)"))
            .or(Some(format!("{} already holds 3 cubes (RT-13.13)", region(at)))),
        _ => None,
    }
}

fn bad_target(game: &RisingTide, table: &Table, card: EventCard, illegal: Move) -> Option<String> {
    let bad_pair = |one: Name, other: Name, rule| {
        absent(game, one)
            .or(absent(game, other))
            .or(because(one == other, format!("it takes two players ({rule})")))
    };
    match (card, illegal) {
        (EventCard::EmergencyMeeting | EventCard::Zuiderzeevereeniging, Move::Send(pawn, to)) => {
            let unfit = match card {
                EventCard::EmergencyMeeting => format!("no pawn is in {} (RT-13.2)", region(to)),
                _ => format!("{} lies by neither sea (RT-13.14)", region(to)),
            };
            absent(game, pawn).or(bad_destination(table, pawn.seat(), to)).or(Some(unfit))
        }
        (EventCard::MailExchange, Move::Swap(one, other)) => bad_pair(one, other, "RT-13.6")
            .or(because(one > other, format!("that is written 'swap {other} and {one}' (RT-13.6)")))
            .or(Some("both players must hold a card (RT-13.6)".to_owned())),
        (EventCard::Stormvloedseindienst, Move::Pair(giver, receiver)) => {
            bad_pair(giver, receiver, "RT-13.9")
                .or(Some(format!("{} holds no region card (RT-12.2)", name(giver.seat()))))
        }
        (EventCard::NewPort | EventCard::Stoomgemaal, Move::Choose(at)) => is_sea(table, at)
            .or(Some(format!("{} already has one, and no dike location (RT-13.7)", region(at)))),
        (EventCard::LittleDutchBoy, Move::Choose(at)) => {
            Some(format!("{} is not a low region (RT-13.11)", region(at)))
        }
        (EventCard::TweeGebroeders, Move::Choose(_)) => {
            Some("the region must have a pawn and an open dike location (RT-13.12)".to_owned())
        }
        _ => None,
    }
}
