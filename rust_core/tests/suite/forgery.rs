//! A seeded fuzzer for positions and events: each is refused, or play can go on from it.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::{Value, json};
use springtide::Playable;
use springtide::engine::{Finite, MoveList, Rng, Seat, State, play_out, random_move};

/// Forges a view and a move's events at about one move in four of `games` random games.
pub fn forged_input_never_panics<G: Playable>(game: &G, games: u64) {
    let (mut scratch, mut rng) = (MoveList::default(), Rng::new(3));
    let mut forger = Forger::default();
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..games {
        let mut state = game.start();
        while let Some(chosen) = random_move(game, &state, &mut scratch, &mut rng) {
            let (before, mut events) = (state, Vec::new());
            state.play(game, chosen, &mut events);
            if rng.below(4) > 0 {
                continue;
            }
            let view = forger.alter(json!(game.view(&state, None)), &mut rng);
            let record = forger.alter(json!((events, state.agenda())), &mut rng);
            let mut survives = |forged: &Value, read: &dyn Fn() -> Option<State<G>>| {
                let trial = || read().map(|state| carry_on(game, state, &mut rng));
                match catch_unwind(AssertUnwindSafe(trial)) {
                    Ok(Some(())) => accepted += 1,
                    Ok(None) => refused += 1,
                    Err(_) => panic!("a panic after {chosen} was forged into {forged}"),
                }
            };
            survives(&view, &|| {
                State::from_view(game, &serde_json::from_value(view.clone()).ok()?).ok()
            });
            survives(&record, &|| {
                let (events, agenda): (Vec<G::Event>, _) =
                    serde_json::from_value(record.clone()).ok()?;
                let mut folded = before;
                folded.fold(game, &events, agenda).ok()?;
                folded.ensure_playable(game).ok().map(|()| folded)
            });
        }
    }
    assert!(accepted > 0 && refused > 0, "{accepted} accepted, {refused} refused");
}

fn carry_on<G: Playable>(game: &G, mut state: State<G>, rng: &mut Rng) {
    game.scores(&state);
    let seat = Seat::from_index(rng.below(game.players()));
    state.resample(game, seat, rng);
    let mut moves = MoveList::default();
    state.legal_moves(game, &mut moves);
    for &legal in moves.iter() {
        game.describe(&state, legal);
    }
    play_out(game, &mut state, &mut moves, rng);
    game.returns(&state);
}

/// Changes one part of a JSON value, often into something seen under the same key elsewhere.
#[derive(Default)]
struct Forger {
    seen: HashMap<String, Vec<Value>>,
}

impl Forger {
    fn alter(&mut self, mut whole: Value, rng: &mut Rng) -> Value {
        let mut places = Vec::new();
        collect_places(&whole, String::new(), String::new(), &mut places);
        for _ in 0..8 {
            let (pointer, key) = &places[rng.below(places.len())];
            let sample = whole.pointer(pointer).unwrap().clone();
            self.seen.entry(key.clone()).or_default().push(sample);
        }
        let (pointer, key) = &places[rng.below(places.len())];
        let part = whole.pointer_mut(pointer).unwrap();
        match (self.seen.get(key), part) {
            (Some(samples), part) if rng.below(2) == 0 => {
                *part = samples[rng.below(samples.len())].clone();
            }
            (_, Value::Array(items)) if !items.is_empty() => {
                let position = rng.below(items.len());
                match rng.below(3) {
                    0 => drop(items.remove(position)),
                    1 => items.push(items[position].clone()),
                    _ => items.swap(0, position),
                }
            }
            (_, Value::Bool(flag)) => *flag = !*flag,
            (_, part) => {
                let number = part.as_i64().unwrap_or_default();
                let others = [number - 1, number + 1, 0, 1, 3, 4, 7, 127, 255, 65_535];
                *part = if rng.below(12) == 0 { Value::Null } else { json!(rng.choose(&others)) };
            }
        }
        whole
    }
}

/// Lists the JSON pointer of every part, with the key that it lies under.
fn collect_places(value: &Value, pointer: String, key: String, places: &mut Vec<(String, String)>) {
    match value {
        Value::Object(fields) => {
            for (name, field) in fields {
                let step = name.replace('~', "~0").replace('/', "~1");
                collect_places(field, format!("{pointer}/{step}"), name.clone(), places);
            }
        }
        Value::Array(items) => {
            for (position, item) in items.iter().enumerate() {
                collect_places(item, format!("{pointer}/{position}"), format!("{key}[]"), places);
            }
        }
        _ => {}
    }
    places.push((pointer, key));
}
