#![cfg(feature = "new-bedford")]

mod suite;

use serde_json::json;
use springtide::games::new_bedford::NewBedford;

const COMPONENTS: &str = include_str!("../../python/springtide/games/new_bedford/components.toml");

fn line_ups() -> impl Iterator<Item = NewBedford> {
    let options = |players| ["book", "retail"].map(|e| json!({ "players": players, "edition": e }));
    (2..=4).flat_map(options).map(|options| suite::load(options, COMPONENTS))
}

#[test]
fn passes_the_shared_suite() {
    line_ups().for_each(|game| suite::passes(&game, 300, 256));
}

#[test]
fn forged_input_never_panics() {
    line_ups().for_each(|game| suite::forged_input_never_panics(&game, 20));
}
