//! One game's playouts or searches with no Python around them, to run under a profiler.
//!
//! `cargo run --release --example profile -- GAME playouts|mcts|expert|train BATCHES [PLAYERS]`
//!
//! The check that it prints depends on nothing but behaviour, so tuning must leave it alone.

use std::sync::Arc;
use std::time::Instant;

use serde_json::{Value, json};
use springtide::engine::{self, Actor, Finite, MoveList, Rng, State};
use springtide::games;
use springtide::network::{Inference, Network, Shape, Tensors};
use springtide::search::{GuidedSearch, Search, Searchable, Settings, Uct};
use springtide::training::{self, Descent, SelfPlay, Trainable, TrainingWeights};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const PLAYOUTS: u64 = 50;
const GAMES: usize = 48;
const SIMULATIONS: u64 = 2000;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [game, work, batches, players @ ..] = &arguments[..] else {
        return eprintln!("usage: profile GAME playouts|mcts|expert|train BATCHES [PLAYERS]");
    };
    let batches = batches.parse().expect("BATCHES is a whole number");
    #[allow(unused_variables)]
    let players: usize = players.first().map_or(4, |text| text.parse().expect("PLAYERS is too"));
    match game.as_str() {
        #[cfg(feature = "new-bedford")]
        "new-bedford" => {
            let options = json!({ "players": players, "edition": "book" });
            profile::<games::new_bedford::NewBedford>(options, work, batches);
        }
        #[cfg(feature = "tricky-tides")]
        "tricky-tides" => {
            let options = json!({ "players": players, "events": false, "monsters": false });
            profile::<games::tricky_tides::TrickyTides>(options, work, batches);
        }
        #[cfg(feature = "rising-tide")]
        "rising-tide" => {
            let options = json!({
                "players": players, "storms": 6, "objectives": false,
                "roles": [], "objective_cards": [],
            });
            profile::<games::rising_tide::RisingTide>(options, work, batches);
        }
        #[cfg(feature = "ahoy")]
        "ahoy" => {
            let factions = match players {
                2 => &["bluefin", "mollusk"][..],
                _ => &["bluefin", "smuggler", "mollusk", "smuggler"][..players],
            };
            let options = json!({ "players": players, "factions": factions });
            profile::<games::ahoy::Ahoy>(options, work, batches);
        }
        #[cfg(feature = "connect-four")]
        "connect-four" => profile::<games::connect_four::ConnectFour>(json!({}), work, batches),
        _ => eprintln!("this build has no game called {game}"),
    }
}

fn profile<G: Searchable<Expert: Trainable<G>>>(options: Value, work: &str, batches: usize) {
    let path =
        format!("{ROOT}/python/springtide/games/{}/components.toml", G::ID.replace('-', "_"));
    let components: Value = toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let config = json!({ "options": options, "components": components });
    let game = &G::new(serde_json::from_value(config).unwrap()).unwrap();
    let file = std::fs::read(format!("{ROOT}/ai/weights/{}.safetensors", G::ID));
    let network = file.ok().map(|file| Arc::new(Network::from_file(&file).unwrap().0));
    let rng = &mut Rng::new(0);
    let roots = decisions(game, network.as_ref().filter(|_| work == "expert"), rng);
    let mut roots = roots.iter().cycle();
    let mut weights = network.as_ref().map(|network| TrainingWeights::new(network.dequantised()));

    let (began, mut count, mut check) = (Instant::now(), 0, 0.0);
    for _ in 0..batches {
        let (more, result) = match (work, &network) {
            ("playouts", _) => {
                let totals = engine::playouts(game, &game.start(), PLAYOUTS, rng);
                (totals.moves, totals.returns[0])
            }
            ("train", Some(network)) => {
                let games =
                    [(); GAMES].map(|()| G::Expert::self_play(game, network, SELF_PLAY, rng));
                let weights = weights.as_mut().expect("they are the network's");
                (
                    GAMES as u64,
                    training::learn(weights, Shape::of_general(game), &games, DESCENT, rng),
                )
            }
            _ => {
                let network = network.as_ref().filter(|_| work == "expert");
                let (done, tree) = search(game, roots.next().unwrap(), network, SIMULATIONS, rng);
                (done, tree.root().iter().map(|one| f64::from(one.visits) * one.utility).sum())
            }
        };
        (count, check) = (count + more, check + result);
    }
    let nanoseconds = began.elapsed().as_nanos() as f64 / count as f64;
    println!("{count} at {nanoseconds:.1} ns each, check {check:.6}");
}

const SELF_PLAY: SelfPlay = SelfPlay {
    lambda: 0.8,
    exploring: 0.1,
    noise: 0.3,
    wandering: 0.1,
    whims: 0.0,
    simulations: 0,
    taught: false,
};
const DESCENT: Descent = Descent { rate: 0.001, margin_weight: 1.0, smoothing: 1.5, decay: 0.01 };

/// The real choices of a few games, shuffled. With a network, a quick `expert` plays the games.
fn decisions<G: Searchable>(
    game: &G,
    network: Option<&Arc<Network>>,
    rng: &mut Rng,
) -> Vec<State<G>> {
    let (mut found, mut moves) = (Vec::new(), MoveList::default());
    for _ in 0..3 {
        let mut state = game.start();
        while let Some(mut chosen) = engine::random_move(game, &state, &mut moves, rng) {
            state.legal_moves(game, &mut moves);
            if state.actor() != Actor::Chance && moves.len() > 1 {
                found.push(state);
                if network.is_some() {
                    let root = search(game, &state, network, 30, rng).1.root().into_iter();
                    let best = root.max_by(|one, other| one.utility.total_cmp(&other.utility));
                    chosen = G::Move::from_index(best.unwrap().id);
                }
            }
            state.step(game, chosen);
        }
    }
    rng.shuffle(&mut found);
    found
}

/// The simulations made, and the search.
fn search<G: Searchable>(
    game: &G,
    root: &State<G>,
    network: Option<&Arc<Network>>,
    simulations: u64,
    rng: &mut Rng,
) -> (u64, Box<dyn Search<G>>) {
    let exploration = if network.is_some() { G::PUCT_EXPLORATION } else { G::EXPLORATION };
    let settings = Settings::unbounded(exploration);
    let (seat, rng) = (root.actor().seat().unwrap(), Rng::new(rng.bits().into()));
    let mut tree: Box<dyn Search<G>> = match network {
        Some(network) => {
            Box::new(G::Expert::new(game, root, seat, Inference::new(game, network), settings, rng))
        }
        None => Box::new(Uct::new(game, root, seat, settings, rng)),
    };
    let mut done = 0;
    while done < simulations
        && let more @ 1.. = tree.simulate(game, simulations - done)
    {
        done += more;
    }
    (done, tree)
}
