//! New Bedford's table of moves (NB-D.1 to NB-D.13, NB-C.1).

use super::nouns::{Good, Ship, Site, Space, Token, Whale};
use crate::engine::{Below, move_table};

/// How many of one good a starting mix has.
pub type Share = Below<6>;
/// NB-I.3: with the printed components nobody holds more of one good than one sale can take.
pub const LARGEST_SALE: u8 = 209;

move_table! {
    pub enum Move {
        Start(food: Share, wood: Share, brick: Share) = "start {food} food {wood} wood {brick} brick",
        Place(site: Site) = "place {site}",
        Purchase(good: Good) = "buy {good}",
        Bonus(good: Good) = "bonus {good}",
        Build(building: Site) = "build {building}",
        SaveOne(good: Good) = "save {good}",
        SaveTwo(first: Good, second: Good) = "save {first} and {second}",
        Launch(space: Space) = "launch {space}",
        SellTens(good: Good, tens: Below<21>) = "sell {tens} tens of {good}",
        Sell(good: Good, count: Below<210>) = "sell {count} {good}",
        Guide(ship: Ship) = "guide ship {ship}",
        RemoveOne = "remove 1 empty sea",
        RemoveTwo = "remove 2 empty sea",
        TryOut(ship: Ship, count: Below<7>) = "try out {count} from ship {ship}",
        Keep(whale: Whale, count: Below<21>) = "keep {count} {whale}",
        BuyWhale(whale: Whale) = "buy {whale}",
        Pass = "pass",
        Take(whale: Whale) = "take {whale}",
        Decline = "decline",
        Draw(token: Token) = "draw {token}",
    }
}
