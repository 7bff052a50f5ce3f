//! Names and amounts as messages say them.

pub use crate::engine::words::{counted, listed, titled as title};
use crate::engine::{Finite, Seat};
use crate::games::ahoy::Ahoy;
use crate::games::ahoy::cards::{Card, Plan, Reward};
use crate::games::ahoy::game::Face;
use crate::games::ahoy::nouns::{Figure, Kind, Region, Space, Terrain};
use crate::games::ahoy::table::Table;

pub fn name(game: &Ahoy, seat: Seat) -> &'static str {
    let names = ["Bluefin", "Blackfish", "Mollusk", "Shellfire", "Red Smuggler", "White Smuggler"];
    names[game.flagship(seat).index()]
}

pub fn card(card: Card) -> String {
    if card == Card::GunnersMate { "Gunner's Mate".to_owned() } else { title(card) }
}

pub fn plan_rule(plan: Plan) -> &'static str {
    [
        "14.1", "14.2", "14.3", "14.4", "14.8", "14.8", "14.5", "14.6", "14.7", "17.9", "17.11",
        "17.12", "17.13", "17.14", "17.15", "17.16", "17.17",
    ][plan.index()]
}

/// "the Bluefin Flagship", "Patrol 3".
pub fn figure(figure: Figure) -> String {
    let article = if figure.is(Kind::Flagship) || figure.is_ship() { "the " } else { "" };
    format!("{article}{}", title(figure))
}

/// "Launcher 2 on c1, with 3 Comrades".
pub fn located(table: &Table, piece: Figure) -> String {
    let place = format!("{} on {}", figure(piece), table.space(piece));
    if piece.is(Kind::Launcher) {
        format!("{place}, with {}", counted(table.load(piece), "Comrade"))
    } else {
        place
    }
}

/// "Wreckage, 2 gold".
pub fn terrain(face: &Face) -> String {
    let mut parts = vec![match (face.terrain, face.arrow.first()) {
        (Terrain::Open, _) => "open sea".to_owned(),
        (_, Some(arrow)) => format!("current to the {arrow}"),
        (terrain, None) => title(terrain),
    }];
    parts.extend((face.treasure > 0).then(|| format!("{} gold", face.treasure)));
    parts.extend(face.tailwind.map(|value| format!("tailwind {value}")));
    parts.join(", ")
}

/// "c4 (fish Island)".
pub fn space(game: &Ahoy, table: &Table, space: Space) -> String {
    match table.map.island_at(space) {
        Some(region) => format!("{space} ({} Island)", table.suit(region)),
        None => format!("{space} ({})", terrain(game.face(&table.map, space))),
    }
}

/// "the fish Island c4 (wealth 2, 3 Comrades)".
pub fn island(table: &Table, region: Region) -> String {
    let (wealth, comrades) =
        (table.map.region(region).wealth, counted(table.comrades_on(region), "Comrade"));
    format!(
        "the {} Island {} (wealth {wealth}, {comrades})",
        table.suit(region),
        table.map.island(region)
    )
}

/// AH-15.7
pub fn reward(reward: Reward) -> &'static str {
    match reward {
        Reward::Nothing => "nothing",
        Reward::Fame1 => "1 Fame",
        Reward::Fame2 => "2 Fame",
        Reward::Fame3 => "3 Fame",
        Reward::Gold1 => "1 gold",
        Reward::Gold2 => "2 gold",
        Reward::Fame4Wealth => "4 Fame, and 1 more wealth in your region",
        Reward::BuyFame => "up to 5 Fame, for 1 gold each",
        Reward::Recruit => "any Market card as Crew, free",
        Reward::Move2 => "a move of 1 or 2 steps",
        Reward::Move2NoBattle => "a move of 1 or 2 steps, with no battles",
        Reward::FreeTailwind => "a jump to any tailwind space",
        Reward::AddTile => "a new tile, laid anywhere",
        Reward::RepairAll => "all your damage repaired",
        Reward::RepairAllFame => "all your damage repaired, and 1 Fame for each token",
    }
}
