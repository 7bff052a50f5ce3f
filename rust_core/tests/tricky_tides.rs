#![cfg(feature = "tricky-tides")]

mod suite;

use serde_json::json;
use springtide::games::tricky_tides::TrickyTides;

const COMPONENTS: &str = include_str!("../../python/springtide/games/tricky_tides/components.toml");

fn load(players: usize, events: bool, monsters: bool) -> TrickyTides {
    suite::load(json!({ "players": players, "events": events, "monsters": monsters }), COMPONENTS)
}

fn line_ups() -> impl Iterator<Item = TrickyTides> {
    let options = [(false, false), (true, false), (false, true), (true, true)];
    (2..=4)
        .flat_map(move |players| options.map(|(events, monsters)| load(players, events, monsters)))
}

#[test]
fn passes_the_shared_suite() {
    line_ups().for_each(|game| suite::passes(&game, 100, 384));
}

#[test]
fn forged_input_never_panics() {
    line_ups().for_each(|game| suite::forged_input_never_panics(&game, 15));
}
