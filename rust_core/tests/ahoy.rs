#![cfg(feature = "ahoy")]

mod suite;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use springtide::engine::{Game, MoveList, Rng, State, random_move};
use springtide::games::ahoy::Ahoy;

const COMPONENTS: &str = include_str!("../../python/springtide/games/ahoy/components.toml");

/// AH-3.1 and AH-18.1: all sixteen.
fn line_ups() -> Vec<Ahoy> {
    let mut line_ups = Vec::new();
    for [blue, other_blue] in [["bluefin", "blackfish"], ["blackfish", "bluefin"]] {
        for [yellow, other_yellow] in [["mollusk", "shellfire"], ["shellfire", "mollusk"]] {
            line_ups.push(vec![blue, yellow]);
            line_ups.push(vec![blue, "smuggler", yellow]);
            line_ups.push(vec![blue, "smuggler", yellow, "smuggler"]);
            line_ups.push(vec![blue, yellow, other_blue, other_yellow]);
        }
    }
    line_ups
        .iter()
        .map(|factions| suite::load(json!({ "factions": factions }), COMPONENTS))
        .collect()
}

#[test]
fn passes_the_shared_suite() {
    line_ups().iter().for_each(|game| suite::passes(game, 20, 1024));
}

#[test]
fn forged_input_never_panics() {
    line_ups().iter().step_by(3).for_each(|game| suite::forged_input_never_panics(game, 1));
}

/// The first turn of a game, with all the Crew dealt out at random.
fn crowded(game: &Ahoy, rng: &mut Rng) -> State<Ahoy> {
    let (mut state, mut scratch) = (game.start(), MoveList::default());
    while json!(state.agenda())["steps"] != json!([{ "type": "turn" }]) {
        state.step(game, random_move(game, &state, &mut scratch, rng).unwrap());
    }
    let mut view = json!(game.view(&state, None));
    let components: Value = toml::from_str(COMPONENTS).unwrap();
    view["market"] = json!([]);
    for card in components["cards"].as_object().unwrap().keys() {
        let crew = &mut view["players"][rng.below(game.players())]["crew"];
        crew.as_array_mut().unwrap().push(json!(card));
    }
    State::from_view(game, &serde_json::from_value(view).unwrap()).unwrap()
}

/// Every state that the suite passes through is checked for the order of its layers, which is
/// what bounds the stack. These games have the Crew and the Smugglers that make it deep.
#[test]
fn crowded_games_use_every_crew_and_keep_the_stack_within_its_bound() {
    let (mut rng, mut used) = (Rng::new(4), BTreeSet::new());
    for game in line_ups().iter().filter(|game| game.players() == 4) {
        for _ in 0..12 {
            let story = suite::play_checked(game, crowded(game, &mut rng), &mut rng);
            let events = story.iter().map(|event| json!(event));
            let powers = events.filter(|event| event["type"] == "crew_used");
            used.extend(powers.map(|event| event["card"].to_string()));
        }
    }
    assert_eq!(used.len(), 30);
}
