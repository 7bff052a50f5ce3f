//! Each pending step in words.

use super::words::{title, token};
use crate::engine::Prompt;
use crate::games::new_bedford::agenda::Step;
use crate::games::new_bedford::rules::round;
use crate::games::new_bedford::{NewBedford, State};

pub fn prompt(game: &NewBedford, state: &State) -> Prompt {
    let must = |task: &str, rule: &str| Prompt::new(task, rule);
    match state.agenda().step {
        Step::StartingMix => must("take a starting mix", "NB-2.4"),
        Step::Placement { .. } if round::is_inn_step(game, state) => {
            must("place a worker", "NB-3.4").noting("again, for the Inn")
        }
        Step::Placement { .. } => must("place a worker", "NB-3.4"),
        Step::WarehouseBonus => must("choose the Warehouse's bonus good", "NB-4.3"),
        Step::Building { .. } => {
            must("choose what to build", "NB-5.1").noting("every building scores at the end")
        }
        Step::Discount { building, .. } => must("choose which goods the discount saves", "NB-5.2")
            .noting(format!("on the {}", title(building))),
        Step::Launch { .. } => must("choose a space to launch to", "NB-6.2")
            .noting("the farthest ship picks its whale first"),
        Step::Sale(sale) => must(&format!("say how much {} to sell", sale.good), "NB-D.7"),
        Step::Lighthouse => must("choose the ship to move out", "NB-7.3"),
        Step::Tavern => must("choose how many Empty Seas to remove", "NB-7.6"),
        Step::Tryworks => must("choose the Right Whales to keep now", "NB-12.2"),
        Step::Keep { whale, .. } => {
            must(&format!("say how many {}s to keep", token(whale)), "NB-8.3")
                .noting("rivals may buy the rest")
        }
        Step::Lot { .. } => must("buy a whale from the lot or pass", "NB-8.5"),
        Step::Pick { .. } => must("take a whale from the display or decline", "NB-9.4"),
        Step::Draw { .. } => must("draw a token from the bag", "NB-9.2"),
        Step::Over => must("wait", "NB-11.1").noting("the game is over"),
    }
}
