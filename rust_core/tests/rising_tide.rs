#![cfg(feature = "rising-tide")]

mod suite;

use serde_json::json;
use springtide::engine::{Actor, Game, MoveList, Rng, State, random_move};
use springtide::games::rising_tide::RisingTide;

const COMPONENTS: &str = include_str!("../../python/springtide/games/rising_tide/components.toml");

fn load(players: usize, storms: usize, objectives: bool, components: &str) -> RisingTide {
    let options = json!({
        "players": players, "storms": storms, "objectives": objectives,
        "roles": [], "objective_cards": [],
    });
    suite::load(options, components)
}

fn line_ups(components: &str) -> impl Iterator<Item = RisingTide> {
    let both =
        move |players| [false, true].map(|on| load(players, 6 + players % 3, on, components));
    (2..=5).flat_map(both)
}

/// Components with which even random players last long, build, and run short of pieces.
fn generous() -> String {
    let changes = [
        ("water_cubes = 36", "water_cubes = 90"),
        ("cards_per_structure = 5", "cards_per_structure = 1"),
        ("events_in_deck = [4, 5, 6, 8]", "events_in_deck = [14, 14, 14, 14]"),
        ("setup_degrades = [3, 3, 3, 2, 2, 2, 1, 1, 1]", "setup_degrades = [1]"),
        ("ports = 5", "ports = 2"),
        ("stations = 5", "stations = 2"),
    ];
    changes.into_iter().fold(COMPONENTS.to_owned(), |text, (printed, changed)| {
        assert!(text.contains(printed), "{printed}");
        text.replace(printed, changed)
    })
}

#[test]
fn passes_the_shared_suite() {
    line_ups(COMPONENTS).for_each(|game| suite::passes(&game, 150, 512));
    line_ups(&generous()).for_each(|game| suite::passes(&game, 40, 512));
}

#[test]
fn forged_input_never_panics() {
    line_ups(COMPONENTS).for_each(|game| suite::forged_input_never_panics(&game, 15));
    line_ups(&generous()).for_each(|game| suite::forged_input_never_panics(&game, 6));
}

#[test]
fn a_seat_is_asked_only_when_it_has_a_choice_and_every_estimate_is_a_chance() {
    let (mut options, mut rng) = (MoveList::default(), Rng::new(4));
    for game in line_ups(&generous()) {
        for _ in 0..60 {
            let mut state: State<RisingTide> = game.start();
            while let Some(chosen) = random_move(&game, &state, &mut options, &mut rng) {
                assert!((0.0..=1.0).contains(&game.estimate(&state).unwrap()[0]), "{state:?}");
                if state.actor() != Actor::Chance {
                    state.options(&game, &mut options);
                    assert!(options.len() > 1, "{chosen} is forced in {state:?}");
                }
                state.step(&game, chosen);
            }
        }
    }
}
