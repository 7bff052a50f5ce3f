#![cfg(feature = "connect-four")]

mod suite;

use serde_json::json;
use springtide::games::connect_four::ConnectFour;

const COMPONENTS: &str = include_str!("../../python/springtide/games/connect_four/components.toml");

/// The standard board, the smallest and the largest.
fn boards() -> impl Iterator<Item = ConnectFour> {
    let others = ["board = { columns = 4, rows = 4 }", "board = { columns = 7, rows = 7 }"];
    [COMPONENTS].into_iter().chain(others).map(|parts| suite::load(json!({ "players": 2 }), parts))
}

#[test]
fn passes_the_shared_suite() {
    boards().for_each(|game| suite::passes(&game, 1000, 32));
}

#[test]
fn forged_input_never_panics() {
    boards().for_each(|game| suite::forged_input_never_panics(&game, 200));
}
