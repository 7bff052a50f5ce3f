//! Rising Tide's table of moves (RT-16, RT-17).

use super::board::{Border, Region};
use super::nouns::{Card, EventCard, Name, Objective, Piece, Role, Structure};
use crate::engine::move_table;

move_table! {
    pub enum Move {
        Drive(to: Region) = "drive {to}",
        Sail(to: Region) = "sail {to}",
        Charter(to: Region) = "charter {to}",
        Return(port: Region) = "return {port}",
        /// RT-11.4
        Ferry(to: Region) = "ferry {to}",
        /// RT-11.2, RT-13.2, RT-13.14
        Send(pawn: Name, to: Region) = "send {pawn} to {to}",
        Pump(region: Region) = "pump {region}",
        /// RT-11.5
        PumpBoth(neighbour: Region) = "pump {neighbour} and here",
        Dike(border: Border) = "dike {border}",
        Place(piece: Piece) = "build {piece}",
        Build(structure: Structure) = "build {structure}",
        Give(card: Region, receiver: Name) = "give {card} to {receiver}",
        Take(card: Region, giver: Name) = "take {card} from {giver}",
        /// RT-11.6
        Reclaim(card: Region) = "reclaim {card}",
        Populate(card: Region) = "populate with {card}",
        Play(card: EventCard) = "play {card}",
        Discard(card: Card) = "discard {card}",
        Station(station: Region, region: Region) = "station {station} pumps {region}",
        Break(border: Border) = "break {border}",
        DikeFrom(border: Border) = "move dike from {border}",
        PieceFrom(piece: Piece, region: Region) = "move {piece} from {region}",
        Drain(region: Region) = "drain {region}",
        Choose(region: Region) = "choose {region}",
        Swap(one: Name, other: Name) = "swap {one} and {other}",
        Offer(card: Card) = "offer {card}",
        Pair(giver: Name, receiver: Name) = "from {giver} to {receiver}",
        ShiftFrom(region: Region) = "shift from {region}",
        ShiftTo(region: Region) = "shift to {region}",
        End = "end actions",
        Stop = "stop",
        Pass = "pass",
        Role(role: Role) = "role {role}",
        Objective(objective: Objective) = "objective {objective}",
        Draw(card: Card) = "draw {card}",
        Failure(region: Region) = "failure {region}",
    }
}
