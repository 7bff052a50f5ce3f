//! What a legal move does, in words. Nothing here reads a secret of another seat.

use super::words::{self, amounts, counted, listed, name, place};
use crate::engine::{Finite, Seat};
use crate::games::tricky_tides::agenda::Step;
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::moves::Move;
use crate::games::tricky_tides::nouns::{Card, EventCard, Good, Heading, Monster, Space, Spaces};
use crate::games::tricky_tides::rules::{action, powers, sailing, trick};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{State, TrickyTides, decider};

pub fn describe(game: &TrickyTides, state: &State, legal: Move) -> String {
    let (table, seat, step) = (state.table(), decider(state), state.agenda().step);
    let (here, lair, monster) = (table.ship(seat), table.lair(), table.active_monster());
    let at = |space| place(game, table, space);
    let ashore = |space| amounts(table.cubes_on(space));
    match legal {
        Move::Port(space) => {
            let stock = game.island(table.map[space.index()]).stock;
            format!("Start at {}, which stocks {}", at(space), counted(stock, "cube"))
        }
        Move::Play(card) => card_play(game, table, seat, card),

        Move::Power => format!("On {lair} the {monster} {}, and then moves", power(monster)),
        Move::Swim(space) => {
            let is_usable = !powers::usable_on(game, table, Spaces::only(space)).is_empty();
            let words = format!("Move the {monster} to {}, which has {}", at(space), ashore(space));
            match step {
                Step::Monster if is_usable => format!("{words}; there it {}", power(monster)),
                _ => words,
            }
        }
        Move::Take(good) => {
            format!("Take 1 {good} from {lair} into the hold{}", overflow(game, table, seat, 1))
        }
        Move::Push(space) => format!("Move {} from {lair} to {}", one_of(table, lair), at(space)),
        Move::Pull(space) => format!("Move {} from {} to {lair}", one_of(table, space), at(space)),
        Move::Carry(good) => match step {
            Step::Carry { source, target, .. } => {
                format!("Move 1 {good} from {source} to {target}")
            }
            _ => format!("Move 1 {good}"),
        },
        Move::Turn(old, new) => {
            let count = powers::transformed(table, old, new);
            format!("Turn {count} {old} on {lair} into {count} {new}")
        }
        Move::Drop(good) => match step {
            Step::WhaleSpout { heading, .. } => spout(table, heading, good),
            _ => format!("Put 1 {good} on the whale's island, {}", at(lair)),
        },
        Move::Spout(heading) => {
            let landings = powers::landings(table, lair, heading).map(landing);
            let falls = landings[..usize::from(table.spout.total())].join(", then one ");
            format!("Spout {} to the {heading}: one falls {falls}", amounts(table.spout))
        }

        Move::Sail(space) => format!("Sail to {}", berth(game, table, seat, space)),
        Move::Stay => format!("Stay for free at {}", berth(game, table, seat, here)),
        Move::Anchor => format!("Spend an anchor to stay at {}", berth(game, table, seat, here)),
        Move::Rob(victim, good) => {
            format!("Take 1 {good} from {}{}", name(victim.seat()), overflow(game, table, seat, 1))
        }
        Move::Swap(given, taken) => format!("Leave 1 {given} on {here} and take 1 {taken}"),
        Move::Decline if step == Step::Swap => "Swap nothing".to_owned(),
        Move::Decline => "Rob nobody".to_owned(),

        Move::PickUp(good) => {
            let count = table.cubes_on(here).count(good);
            format!("Load {count} {good}{}", overflow(game, table, seat, count))
        }
        Move::Deliver => match action::bill(game, table, seat).sole_payment() {
            Some(payment) => delivery(game, table, seat, payment),
            None => {
                format!("Deliver {}; the payment is chosen next", local_order(game, table, seat))
            }
        },
        Move::Pass => "Neither pick up nor deliver".to_owned(),
        Move::Pay(payment) => delivery(game, table, seat, payment.cubes()),
        Move::Dump(good) => match table.ashore(here) {
            Some(island) => format!("Leave 1 {good} on {}", at(island)),
            None => format!("Return 1 {good} to the bag"),
        },

        Move::DealSighting(sighting) => {
            let bonuses = game.bonuses(sighting);
            let pays = Monster::all().map(|monster| format!("{} for {monster}", bonuses[monster]));
            format!("Deal sighting card {sighting}, which pays {}", listed(pays, "and"))
        }
        Move::Draw(good) => format!("Draw 1 {good} for {}", drawn_for(game, state)),
        Move::Lay(island) => {
            let space = Space::from_index(table.map.len());
            let sunk = if game.islands_in_play.contains(island) { "" } else { ", as open sea" };
            format!("Lay {} on {space}{sunk}", game.island(island).name)
        }
        Move::Reveal(event) => {
            let face = &game.event_faces[&event];
            format!("{}: {}", face.name, face.text)
        }
        Move::Post(order) => format!("Turn up {}", words::order(game, order)),
        Move::Deal(card) => {
            format!("Deal {} {} to {}", card.suit(), card.rank(), drawn_for(game, state))
        }
    }
}

/// Who or what gets the pending cube or card.
fn drawn_for(game: &TrickyTides, state: &State) -> String {
    match state.agenda().step {
        Step::StartingCube { seat } | Step::Deal { seat, .. } => name(seat).to_owned(),
        Step::Fill { space } | Step::Harvest { space } => place(game, state.table(), space),
        Step::Flotsam => name(sailing::sailor(state)).to_owned(),
        _ => "the whale".to_owned(),
    }
}

fn card_play(game: &TrickyTides, table: &Table, seat: Seat, card: Card) -> String {
    let down = table.players.iter().filter_map(|player| player.card);
    let standing = match down.max_by_key(|&other| trick::strength(table, other)) {
        None => format!("Lead {} {}", card.suit(), card.rank()),
        Some(best) if best.suit() != card.suit() => "Off suit".to_owned(),
        Some(best) if trick::strength(table, card) > trick::strength(table, best) => {
            format!("Beats {} {}", best.suit(), best.rank())
        }
        Some(best) => format!("Loses to {} {}", best.suit(), best.rank()),
    };
    let ends = sailing::destinations(game, table, seat, card);
    if ends.is_empty() {
        return format!("{standing}; the ship stays on {}", table.ship(seat));
    }
    let marked =
        |end| if table.land.contains(end) { format!("{end}") } else { format!("{end} (sea)") };
    format!("{standing}; sails to {}", listed(ends.iter().map(marked), "or"))
}

fn power(monster: Monster) -> &'static str {
    match monster {
        Monster::Shark => "takes a cube for your hold",
        Monster::Octopus => "moves a cube to or from an adjacent island",
        Monster::Dragon => "turns one good into another",
        Monster::Whale => "spouts three cubes from the bag",
    }
}

/// "1 sugar or silk".
fn one_of(table: &Table, space: Space) -> String {
    format!("1 {}", listed(powers::plain_goods(table, space), "or"))
}

fn landing(island: Option<Space>) -> String {
    island.map_or_else(|| "back into the bag".to_owned(), |island| format!("on {island}"))
}

fn spout(table: &Table, heading: Heading, good: Good) -> String {
    let [near, far] = powers::landings(table, table.lair(), heading).map(landing);
    match table.spout.beyond(Cubes::one(good)).goods().first() {
        Some(last) => format!("The {good} falls {near}, and the {last} {far}"),
        None => format!("The {good} falls {near}"),
    }
}

/// A space, and what a ship could do there.
fn berth(game: &TrickyTides, table: &Table, seat: Seat, space: Space) -> String {
    let mut words = place(game, table, space);
    if !table.land.contains(space) {
        return words + ": no action";
    }
    words += &format!(": {} to pick up", amounts(table.cubes_on(space)));
    if let Some(order) = table.order_on(space)
        && action::can_deliver(game, table, seat, space)
    {
        words += &format!("; can deliver for {}", counted(game.order(order).value, "point"));
    }
    if table.is_under(EventCard::Squall) && table.hold(seat).total() >= game.squall_load {
        words += "; the squall takes a cube first";
    }
    words
}

/// What gaining `count` cubes forces (TT-6.3).
fn overflow(game: &TrickyTides, table: &Table, seat: Seat, count: u8) -> String {
    match (table.hold(seat).total() + count).saturating_sub(game.basics.hold_limit) {
        0 => String::new(),
        excess => format!(", then dump {}", counted(excess, "cube")),
    }
}

fn local_order(game: &TrickyTides, table: &Table, seat: Seat) -> String {
    table.order_on(table.ship(seat)).map(|order| words::order(game, order)).unwrap_or_default()
}

fn delivery(game: &TrickyTides, table: &Table, seat: Seat, payment: Cubes) -> String {
    let (order, kept) = (local_order(game, table, seat), table.hold(seat).beyond(payment));
    format!("Pay {} for {order}, keeping {}", amounts(payment), amounts(kept))
}
