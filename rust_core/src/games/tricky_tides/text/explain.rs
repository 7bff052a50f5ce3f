//! Why a move is refused, in the player's words. Nothing here reads a secret of another seat.

use super::words::{self, amounts, listed, name};
use crate::engine::Seat;
use crate::engine::words::awaited;
use crate::games::tricky_tides::agenda::Step;
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::moves::Move;
use crate::games::tricky_tides::nouns::{Card, Good, Heading, Space};
use crate::games::tricky_tides::rules::sailing::Courses;
use crate::games::tricky_tides::rules::{action, monsters, sailing, setup, trick};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{State, TrickyTides, decider};

const NO_GOLD: &str = "no monster's power touches gold (TT-7.5)";

pub fn explain(game: &TrickyTides, state: &State, illegal: Move) -> String {
    let (table, seat, step) = (state.table(), decider(state), state.agenda().step);
    let reason = monster_refusal(game, table, illegal, step)
        .or_else(|| ship_refusal(game, table, seat, illegal, step))
        .or_else(|| chance_refusal(game, illegal, step));
    reason.unwrap_or_else(|| match (illegal, step) {
        (Move::Port(_), Step::Port) => {
            let ports = listed(setup::ports(game, table, seat), "or");
            format!("{} starts on an island of its own colour, {ports} (TT-2.4)", name(seat))
        }
        (Move::Play(card), Step::Card) => bad_card(table, seat, card),
        _ => awaited(game, state),
    })
}

/// The answer is the same wherever an unseen card really is.
fn bad_card(table: &Table, seat: Seat, card: Card) -> String {
    let who = name(seat);
    if table.played.contains(card) {
        format!("{card} has already been played this round (TT-4.1)")
    } else if table.player(seat).hand.contains(card) {
        let (led, cards) = (table.active_monster(), listed(trick::playable(table, seat), "or"));
        format!("{led} was led, so {who} must follow suit with {cards} (TT-4.2)")
    } else {
        format!("{who} does not hold {card} (TT-4.1)")
    }
}

fn monster_refusal(game: &TrickyTides, table: &Table, illegal: Move, step: Step) -> Option<String> {
    let (lair, monster) = (table.lair(), table.active_monster());
    let is_adjacent = |space| monsters::adjacent(game, table, lair).contains(space);
    let too_far = |space, rule| format!("{space} is not an island adjacent to {lair} ({rule})");
    Some(match (illegal, step) {
        (Move::Power, Step::Monster) => {
            format!("the {monster} cannot use its power on {lair}, so it must move first (TT-7.4)")
        }
        (Move::Power, Step::MonsterMove) => format!("the {monster} has used its power (TT-7.2)"),
        (Move::Swim(space), Step::Monster | Step::MonsterMove) => {
            if !is_adjacent(space) {
                too_far(space, "TT-7.3")
            } else if table.lairs().contains(space) {
                format!("another monster is on {space} (TT-7.3)")
            } else {
                format!("the {monster} must use its power, and could not on {space} (TT-7.4)")
            }
        }
        (Move::Take(Good::Gold), Step::Shark { .. })
        | (Move::Carry(Good::Gold), Step::Carry { .. })
        | (Move::Turn(Good::Gold, _) | Move::Turn(_, Good::Gold), Step::Dragon { .. })
        | (Move::Draw(Good::Gold), Step::WhaleDraw { .. }) => NO_GOLD.to_owned(),
        (Move::Take(good), Step::Shark { .. }) => format!("{lair} has no {good} (TT-7.6)"),
        (Move::Push(space) | Move::Pull(space), Step::Octopus { .. }) if !is_adjacent(space) => {
            too_far(space, "TT-7.7")
        }
        (Move::Push(_), Step::Octopus { .. }) => format!("{lair} has no plain cube (TT-7.7)"),
        (Move::Pull(space), Step::Octopus { .. }) => format!("{space} has no plain cube (TT-7.7)"),
        (Move::Carry(good), Step::Carry { source, .. }) => {
            format!("{source} has no {good} (TT-7.7)")
        }
        (Move::Turn(old, new), Step::Dragon { .. }) => {
            if old == new {
                "the dragon turns a good into a different one (TT-7.8)".to_owned()
            } else if table.cubes_on(lair).count(old) == 0 {
                format!("{lair} has no {old} (TT-7.8)")
            } else {
                format!("the bag has no {new} (TT-7.8)")
            }
        }
        (Move::Drop(_), Step::WhaleDrop { .. } | Step::WhaleSpout { .. }) => {
            format!("the whale has only {} to place (TT-7.9)", amounts(table.spout))
        }
        (Move::Spout(heading), Step::WhaleHeading { .. }) if Heading::MAIN.contains(&heading) => {
            format!("neither of the next two spaces to the {heading} is an island (TT-7.10)")
        }
        (Move::Spout(_), Step::WhaleHeading { .. }) => {
            "the whale spouts only N, E, S or W (TT-7.9)".to_owned()
        }
        _ => return None,
    })
}

fn ship_refusal(
    game: &TrickyTides,
    table: &Table,
    seat: Seat,
    illegal: Move,
    step: Step,
) -> Option<String> {
    let (who, here, hold) = (name(seat), table.ship(seat), table.hold(seat));
    Some(match (illegal, step) {
        (Move::Sail(space), Step::Sail) => bad_course(game, table, seat, space),
        (Move::Stay, Step::Sail) if table.player(seat).anchors > 0 => {
            format!("{who} has a destination, so staying takes the anchor: play 'anchor' (TT-5.5)")
        }
        (Move::Stay, Step::Sail) => format!("{who} has a destination, so must sail (TT-5.3)"),
        (Move::Anchor, Step::Sail) if Courses::of(game, table, seat).stays_free => {
            "staying is free here, so no anchor is needed: play 'stay' (TT-5.5)".to_owned()
        }
        (Move::Anchor, Step::Sail) => format!("{who} has no anchor left (TT-5.5)"),
        (Move::Rob(_, Good::Gold), Step::Privateers) => "gold cannot be taken (TT-8.11)".to_owned(),
        (Move::Rob(colour, good), Step::Privateers) => {
            let victim = colour.seat();
            if victim == seat || table.player(victim).ship != Some(here) {
                format!("there is no {colour} ship alongside on {here} (TT-8.11)")
            } else {
                format!("{} has no {good} (TT-8.11)", name(victim))
            }
        }
        (Move::Swap(given, taken), Step::Swap) => {
            if given == taken || given == Good::Gold || taken == Good::Gold {
                "a swap is of two different goods, and never gold (TT-8.13)".to_owned()
            } else if hold.count(given) == 0 {
                format!("{who} has no {given} (TT-8.13)")
            } else {
                format!("{here} has no {taken} (TT-8.13)")
            }
        }
        (Move::PickUp(good), Step::Action) => format!("{here} has no {good} (TT-6.2)"),
        (Move::Deliver, Step::Action) => match table.order_on(here) {
            None => format!("{here} has no order, since the deck has run out (TT-6.7)"),
            Some(order) => format!(
                "the order needs {}, and {who} has {}, which is too little even with bundles (TT-6.5)",
                amounts(game.order(order).needs),
                amounts(hold),
            ),
        },
        (Move::Dump(_), Step::Action) => "only an overfull hold may dump (TT-6.3)".to_owned(),
        (Move::Pay(_), Step::Action) => {
            "play 'deliver' before choosing a payment (TT-6.4)".to_owned()
        }
        (Move::Pay(payment), Step::Payment) => bad_payment(game, table, seat, payment.cubes()),
        (Move::Dump(good), Step::Dump { .. } | Step::Squall) => {
            format!("{who} has no {good} (TT-6.3)")
        }
        _ => return None,
    })
}

fn bad_course(game: &TrickyTides, table: &Table, seat: Seat, space: Space) -> String {
    let (here, card) = (table.ship(seat), table.player(seat).card.unwrap_or_default());
    if space == here {
        return format!("the ship is already on {here}; staying is 'stay' or 'anchor' (TT-5.5)");
    }
    format!(
        "with {card} the ship heads {}, which from {here} reaches {} (TT-5.1)",
        listed(sailing::headings(game, table, card), "or"),
        listed(sailing::destinations(game, table, seat, card), "or"),
    )
}

fn bad_payment(game: &TrickyTides, table: &Table, seat: Seat, payment: Cubes) -> String {
    let order = table.order_on(table.ship(seat));
    let needs = order.map(|order| game.order(order).needs).unwrap_or_default();
    let bundles = action::bundles(game, table);
    let is_spare = |good| bundles.covers(payment.beyond(Cubes::one(good)), needs);
    if !table.hold(seat).includes(payment) {
        format!("{} has only {} (TT-6.6)", name(seat), amounts(table.hold(seat)))
    } else if let Some(good) = payment.goods().filter(is_spare).first() {
        format!("that overpays, since it would do with 1 {good} less (TT-6.6)")
    } else {
        let sizes = bundles.sizes.iter().map(|(good, size)| format!("{size} {good}"));
        let (needs, sizes) = (amounts(needs), listed(sizes, "or"));
        format!("the order needs {needs}, and each cube missing costs {sizes} (TT-6.5)")
    }
}

fn chance_refusal(game: &TrickyTides, illegal: Move, step: Step) -> Option<String> {
    Some(match (illegal, step) {
        (Move::DealSighting(_), Step::Sighting { .. }) => {
            "that sighting card has been dealt (TT-2.1)".to_owned()
        }
        (Move::Lay(_), Step::Island) => "that island has been laid (TT-2.3)".to_owned(),
        (Move::Reveal(event), Step::Event) => {
            format!("{} is not in the event deck (TT-8.1)", words::event(game, event))
        }
        (Move::Post(_), Step::FirstOrder { .. } | Step::NextOrder) => {
            "that order has left the deck (TT-12.4)".to_owned()
        }
        (Move::Deal(_), Step::Deal { .. }) => "that card has been dealt (TT-3.1)".to_owned(),
        (
            Move::Draw(good),
            Step::StartingCube { .. }
            | Step::Fill { .. }
            | Step::Harvest { .. }
            | Step::WhaleDraw { .. }
            | Step::Flotsam,
        ) => format!("the bag has no {good} (TT-12.1)"),
        _ => return None,
    })
}
