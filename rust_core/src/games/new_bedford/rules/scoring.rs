//! NB-11.2 and NB-11.3: points and tie-breaks.

use crate::engine::Finite;
use crate::games::new_bedford::NewBedford;
use crate::games::new_bedford::components::Edition;
use crate::games::new_bedford::nouns::{Site, Whale};
use crate::games::new_bedford::table::Player;

#[inline(always)]
pub fn score(game: &NewBedford, player: &Player) -> i32 {
    let whales: i32 =
        Whale::all().map(|whale| i32::from(player.pile[whale]) * game.whale(whale).points).sum();
    let buildings = player.buildings.len() as i32 * game.scoring.points_per_building;
    let victory_buildings = player.buildings & Site::victory_buildings();
    let extra: i32 = victory_buildings.iter().map(|site| extra_points(game, player, site)).sum();
    whales + buildings + extra + i32::from(player.stock.money / game.scoring.money_per_point)
}

/// NB-7.17 to NB-7.20
fn extra_points(game: &NewBedford, player: &Player, building: Site) -> i32 {
    let tile = game.tile(building);
    match building {
        Site::CountingHouse => i32::from(player.pile[Whale::Right]) / tile.per,
        Site::MunicipalOffice => player.buildings.len() as i32 / tile.per,
        _ => tile.points,
    }
}

/// Points, then whale tokens, then money: all of it, or in retail what did not score (NB-12.3).
pub fn standing(game: &NewBedford, player: &Player) -> (i32, usize, u16) {
    let money = match game.edition {
        Edition::Book => player.stock.money,
        Edition::Retail => player.stock.money % game.scoring.money_per_point,
    };
    (score(game, player), player.pile.total(), money)
}
