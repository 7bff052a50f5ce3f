//! A search resamples once for each simulation, so that must not allocate.
#![cfg(feature = "tricky-tides")]

#[path = "../suite/allocations.rs"]
mod allocations;

use std::hint::black_box;

use serde_json::{Value, json};
use springtide::engine::{Game, MoveList, Rng, Seat, Secrets, Validation, random_move};
use springtide::games::tricky_tides::TrickyTides;

const COMPONENTS: &str =
    include_str!("../../../python/springtide/games/tricky_tides/components.toml");

#[test]
fn a_resample_allocates_nothing_and_keeps_the_view_at_every_move() {
    let components: Value = toml::from_str(COMPONENTS).unwrap();
    let (mut scratch, mut rng) = (MoveList::default(), Rng::new(1));
    for players in [2, 3, 4].repeat(5) {
        let options = json!({ "players": players, "events": true, "monsters": true });
        let config = json!({ "options": options, "components": components });
        let game = TrickyTides::new(serde_json::from_value(config).unwrap()).unwrap();
        let mut state = game.start();
        while let Some(chosen) = random_move(&game, &state, &mut scratch, &mut rng) {
            state.step(&game, chosen);
            for seat in Seat::each(players) {
                let (worlds, mut world) = (state.worlds(&game, seat), state);
                let draw = || {
                    black_box(game.imagine(&worlds, &mut rng));
                    world = black_box(game.resample(&worlds, &mut rng));
                };
                assert_eq!(allocations::during(draw), 0);
                assert_eq!(game.check(&world), Ok(()));
                assert_eq!(game.view(&world, Some(seat)), game.view(&state, Some(seat)));
            }
        }
    }
}
