//! One game's playouts or searches with no Python around them, to run under a profiler.
//!
//! `cargo run --release --example profile -- GAME playouts|search BATCHES`
//!
//! The moves that it counts depend on nothing but behaviour, so tuning must leave them alone.

use std::time::Instant;

use serde_json::{Value, json};
use springtide::engine::{self, Actor, Game, MoveList, Rng, State};
use springtide::games;
use springtide::search::{Search, Searchable, Settings, Uct};

const PLAYOUTS: u64 = 50;
const SIMULATIONS: u64 = 1000;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [game, work, batches] = &arguments[..] else {
        return eprintln!("usage: profile GAME playouts|search BATCHES");
    };
    let batches = batches.parse().expect("BATCHES is a whole number");
    match game.as_str() {
        #[cfg(feature = "new-bedford")]
        "new-bedford" => {
            let options = json!({ "players": 4, "edition": "book" });
            profile::<games::new_bedford::NewBedford>(options, work, batches);
        }
        #[cfg(feature = "tricky-tides")]
        "tricky-tides" => {
            let options = json!({"players": 4, "events": false, "monsters": false});
            profile::<games::tricky_tides::TrickyTides>(options, work, batches);
        }
        #[cfg(feature = "rising-tide")]
        "rising-tide" => {
            let options = json!({"players": 4, "storms": 6, "objectives": false, "roles": [], "objective_cards": []});
            profile::<games::rising_tide::RisingTide>(options, work, batches);
        }
        #[cfg(feature = "ahoy")]
        "ahoy" => {
            let options = json!({"players": 4, "factions": ["blackfish", "smuggler", "shellfire", "smuggler"]});
            profile::<games::ahoy::Ahoy>(options, work, batches);
        }
        #[cfg(feature = "connect-four")]
        "connect-four" => profile::<games::connect_four::ConnectFour>(json!({}), work, batches),
        _ => eprintln!("this build has no game called {game}"),
    }
}

fn profile<G: Searchable>(options: Value, work: &str, batches: u64) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../python/springtide/games");
    let path = format!("{folder}/{}/components.toml", G::ID.replace('-', "_"));
    let components: Value = toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let config = json!({ "options": options, "components": components });
    let game = G::new(serde_json::from_value(config).unwrap()).unwrap();
    let (mut rng, began) = (Rng::new(0), Instant::now());
    let batch = if work == "search" { search } else { playouts };
    let moves: u64 =
        (0..batches).map(|_| batch(&game, &after_the_deal(&game, &mut rng), &mut rng)).sum();
    println!("{moves} moves in {:.3} s", began.elapsed().as_secs_f64());
}

/// The first choice after the longest run of draws in the opening, as in `springtide bench`.
fn after_the_deal<G: Game>(game: &G, rng: &mut Rng) -> State<G> {
    let (mut state, mut moves) = (game.start(), MoveList::default());
    let (mut choices, mut draws) = (Vec::new(), 0);
    while choices.len() <= game.players() {
        state.legal_moves(game, &mut moves);
        if state.actor() == Actor::Chance {
            draws += 1;
        } else if moves.len() > 1 {
            choices.push((std::mem::take(&mut draws), state));
        }
        state.step(game, engine::random_move(game, &state, &mut moves, rng).unwrap());
    }
    choices.into_iter().rev().max_by_key(|&(draws, _)| draws).unwrap().1
}

fn playouts<G: Game>(game: &G, from: &State<G>, rng: &mut Rng) -> u64 {
    engine::playouts(game, from, PLAYOUTS, rng).moves
}

fn search<G: Searchable>(game: &G, from: &State<G>, rng: &mut Rng) -> u64 {
    let settings = Settings { exploration: G::EXPLORATION, max_bytes: usize::MAX };
    let (seat, rng) = (from.actor().seat().unwrap(), Rng::new(rng.bits().into()));
    let mut tree = Uct::new(game, from, seat, settings, rng);
    for _ in 0..SIMULATIONS {
        tree.simulate(game, 1);
    }
    tree.moves()
}
