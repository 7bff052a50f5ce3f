//! Names and amounts as messages say them.

use super::nouns::{Good, Ship, Site, Stock, Token};
use crate::engine::{Finite, Seat};

pub fn name(seat: Seat) -> &'static str {
    ["Red", "Blue", "Green", "Yellow"][seat.index()]
}

pub fn title(site: Site) -> String {
    if site == Site::SeamensBethel {
        return "Seamen's Bethel".to_owned();
    }
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    site.id().split('_').map(capitalised).collect::<Vec<_>>().join(" ")
}

pub fn letter(ship: Ship) -> String {
    ship.id().to_uppercase()
}

pub fn token(token: impl Into<Token>) -> &'static str {
    ["Right Whale", "Bowhead Whale", "Sperm Whale", "Empty Sea"][token.into().index()]
}

/// "1 point", "2 points".
pub fn counted(count: impl Into<i64>, thing: &str) -> String {
    let count = count.into();
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// "2 food, 1 brick and $3".
pub fn amounts(stock: Stock) -> String {
    let goods = Good::all().filter(|&good| stock[good] > 0);
    let mut parts: Vec<String> = goods.map(|good| format!("{} {good}", stock[good])).collect();
    parts.extend((stock.money > 0).then(|| format!("${}", stock.money)));
    match parts.pop() {
        None => "nothing".to_owned(),
        Some(only) if parts.is_empty() => only,
        Some(last) => format!("{} and {last}", parts.join(", ")),
    }
}

/// "4 brick, less 1 good".
pub fn discounted(cost: Stock, discount: u8) -> String {
    match discount {
        0 => amounts(cost),
        goods => format!("{}, less {}", amounts(cost), counted(goods, "good")),
    }
}
