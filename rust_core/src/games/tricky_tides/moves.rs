//! Tricky Tides' table of moves.

use super::nouns::{Card, Colour, EventCard, Good, Heading, Island, Order, Sighting, Space};
use super::rules::payment::Payment;
use crate::engine::move_table;

move_table! {
    pub enum Move {
        Port(space: Space) = "port {space}",
        Play(card: Card) = "play {card}",

        /// The monster uses its power before it moves.
        Power = "power",
        Swim(space: Space) = "move {space}",
        Take(good: Good) = "take {good}",
        Push(space: Space) = "push to {space}",
        Pull(space: Space) = "pull from {space}",
        Carry(good: Good) = "carry {good}",
        Turn(old: Good, new: Good) = "turn {old} to {new}",
        Drop(good: Good) = "drop {good}",
        Spout(heading: Heading) = "spout {heading}",

        Sail(space: Space) = "sail {space}",
        Stay = "stay",
        Anchor = "anchor",
        Rob(victim: Colour, good: Good) = "rob {victim} of {good}",
        Swap(given: Good, taken: Good) = "swap {given} for {taken}",
        Decline = "decline",

        PickUp(good: Good) = "pick up {good}",
        Deliver = "deliver",
        Pass = "pass",
        Pay(payment: Payment) = "pay {payment}",
        Dump(good: Good) = "dump {good}",

        DealSighting(sighting: Sighting) = "sighting {sighting}",
        Draw(good: Good) = "draw {good}",
        Lay(island: Island) = "island {island}",
        Reveal(event: EventCard) = "event {event}",
        Post(order: Order) = "order {order}",
        Deal(card: Card) = "deal {card}",
    }
}
