//! Names and amounts as messages say them.

pub use crate::engine::words::counted;
use crate::engine::words::{listed, titled};
use crate::engine::{Finite, Seat};
use crate::games::new_bedford::nouns::{Good, Ship, Site, Stock, Token};

pub fn name(seat: Seat) -> &'static str {
    ["Red", "Blue", "Green", "Yellow"][seat.index()]
}

pub fn title(site: Site) -> String {
    if site == Site::SeamensBethel {
        return "Seamen's Bethel".to_owned();
    }
    titled(site)
}

pub fn letter(ship: Ship) -> String {
    ship.id().to_uppercase()
}

pub fn token(token: impl Into<Token>) -> &'static str {
    ["Right Whale", "Bowhead Whale", "Sperm Whale", "Empty Sea"][token.into().index()]
}

/// "2 food, 1 brick and $3".
pub fn amounts(stock: Stock) -> String {
    let goods = Good::all().filter(|&good| stock[good] > 0);
    let money = (stock.money > 0).then(|| format!("${}", stock.money));
    listed(goods.map(|good| format!("{} {good}", stock[good])).chain(money), "and")
}

/// "4 brick, less 1 good".
pub fn discounted(cost: Stock, discount: u8) -> String {
    match discount {
        0 => amounts(cost),
        goods => format!("{}, less {}", amounts(cost), counted(goods, "good")),
    }
}
