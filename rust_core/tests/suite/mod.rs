//! The native half of the suite that every game passes: many more games than Python can play,
//! with overflow checks on. The other half is `tests/suite/`.

mod allocations;
mod forgery;

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};
use springtide::Playable;
use springtide::engine::{Actor, Finite, MoveList, Rng, Seat, State, play_out, random_move};
use springtide::network::Inputs;

pub use self::forgery::forged_input_never_panics;

/// The game with these options (JSON, every key given) and components (TOML).
pub fn load<G: Playable>(options: Value, components: &str) -> G {
    let components: Value = toml::from_str(components).unwrap();
    let config = json!({ "options": options, "components": components });
    G::new(serde_json::from_value(config).unwrap()).unwrap()
}

/// Runs every check on `games` random games from the start.
pub fn passes<G: Playable>(game: &G, games: u64, max_state_bytes: usize) {
    assert!(size_of::<State<G>>() <= max_state_bytes, "{} bytes", size_of::<State<G>>());
    let mut rng = Rng::new(1);
    for _ in 0..games {
        play_checked(game, game.start(), &mut rng);
    }
    playouts_allocate_nothing(game, game.start());
    cached_inputs_equal_fresh_ones(game, &mut rng);
    playouts_make_the_moves_of_single_steps(game, games);
}

/// It meets positions as a search does: the children of a node in turn, in one world after another.
fn cached_inputs_equal_fresh_ones<G: Playable>(game: &G, rng: &mut Rng) {
    let (mut running, mut legal) = (Inputs::new(game), MoveList::default());
    let described = |inputs: &Inputs| {
        let groups = inputs.seats[..game.players()].iter().chain([&inputs.shared]);
        let words: Vec<_> = groups.map(|group| (group.size(), group.words().to_vec())).collect();
        (words, inputs.standing.points, inputs.standing.stage)
    };
    for _ in 0..2 {
        let mut state = game.start();
        while let Some(chosen) = random_move(game, &state, &mut legal, rng) {
            let world = state.actor().seat().map_or(state, |seat| state.resample(game, seat, rng));
            world.legal_moves(game, &mut legal);
            rng.shuffle(&mut legal);
            for &tried in legal.iter().take(4) {
                let (mut child, mut fresh) = (world, Inputs::new(game));
                child.step(game, tried);
                game.inputs(&child, &mut fresh);
                game.inputs(&child, &mut running);
                assert_eq!(described(&running), described(&fresh), "after {tried}: {child:?}");
            }
            state.step(game, chosen);
        }
    }
}

fn playouts_make_the_moves_of_single_steps<G: Playable>(game: &G, games: u64) {
    let mut scratch = MoveList::default();
    for seed in 0..games.into() {
        // A search starts its playouts anywhere.
        let (mut start, mut rng) = (game.start(), Rng::new(!seed));
        for _ in 0..rng.below(400) * usize::from(seed % 4 > 0) {
            let Some(chosen) = random_move(game, &start, &mut scratch, &mut rng) else { break };
            start.step(game, chosen);
        }
        let (mut stepped, mut steps, mut rng) = (start, 0, Rng::new(seed));
        while let Some(chosen) = random_move(game, &stepped, &mut scratch, &mut rng) {
            stepped.step(game, chosen);
            steps += 1;
        }
        let mut played = start;
        let moves = play_out(game, &mut played, &mut scratch, &mut Rng::new(seed));
        assert_eq!((played, moves), (stepped, steps));
    }
}

/// Plays one random game from `state`, checking each move, and gives the events.
pub fn play_checked<G: Playable>(game: &G, mut state: State<G>, rng: &mut Rng) -> Vec<G::Event> {
    let (mut scratch, mut legal) = (MoveList::default(), MoveList::default());
    let mut story = Vec::new();
    while let Some(chosen) = random_move(game, &state, &mut scratch, rng) {
        state.legal_moves(game, &mut legal);
        assert!(legal.contains(&chosen), "{chosen} was sampled but not listed in {state:?}");
        assert!(legal.windows(2).all(|pair| pair[0] != pair[1]), "a move is listed twice");
        if rng.below(16) == 0 {
            words_and_views_hold(game, &state, &legal, rng);
        }
        if rng.below(400) == 0 {
            sampler_matches_odds(game, &state, &legal, rng);
        }
        let (before, mut events) = (state, Vec::new());
        state.play(game, chosen, &mut events);
        let mut folded = before;
        if let Err(problem) = folded.fold(game, &events, *state.agenda()) {
            panic!("{problem}: after {chosen}, with {events:?}, from {before:?}");
        }
        assert_eq!(folded, state);
        for seat in Seat::each(game.players()) {
            let is_plain = events.iter().all(|&event| game.redact(event, seat) == event);
            assert_eq!(
                game.sees(&before, chosen, seat),
                is_plain,
                "{chosen} as seat {seat} sees it"
            );
        }
        story.append(&mut events);
    }
    assert!(game.returns(&state).iter().all(|result| (0.0..=1.0).contains(result)));
    story
}

fn words_and_views_hold<G: Playable>(game: &G, state: &State<G>, legal: &[G::Move], rng: &mut Rng) {
    assert!(!game.describe(state, rng.choose(legal)).is_empty());
    let any = G::Move::from_index(rng.below(G::Move::COUNT));
    if !legal.contains(&any) {
        assert!(game.explain(state, any).ends_with(')'), "the refusal of {any} names no rule");
    }
    assert_eq!(State::from_view(game, &game.view(state, None)), Ok(*state));
    let seat = Seat::from_index(rng.below(game.players()));
    let world = game.resample(&state.worlds(game, seat), rng);
    assert_eq!(game.view(&world, Some(seat)), game.view(state, Some(seat)));
    assert_eq!(game.check(&world), Ok(()));
    if state.actor().seat().is_some() && !game.hides_moves(state, seat) {
        let [mut here, mut there] = [(); 2].map(|()| MoveList::default());
        state.list_moves(game, &mut here);
        world.list_moves(game, &mut there);
        assert_eq!(*here, *there, "the moves depend on a secret");
    }
    assert_eq!(game.scores(&world), game.scores(state), "the running score tells a secret");
    let imagined = state.imagine(game, seat, rng);
    assert_eq!(game.view(&imagined, Some(seat)), game.view(state, Some(seat)));
    assert_eq!(game.check(&imagined), Ok(()));
}

/// Each move's share of the samples is within five standard deviations of its odds.
fn sampler_matches_odds<G: Playable>(game: &G, state: &State<G>, legal: &[G::Move], rng: &mut Rng) {
    const SAMPLES: u32 = 3000;
    let weights = match state.actor() {
        Actor::Chance => game.outcomes(state),
        _ => legal.iter().map(|&option| (option, 1)).collect(),
    };
    let mut scratch = MoveList::default();
    let mut drawn: HashMap<usize, f64> = HashMap::new();
    for _ in 0..SAMPLES {
        let sampled = random_move(game, state, &mut scratch, rng).unwrap();
        *drawn.entry(sampled.index()).or_default() += 1.0;
    }
    let listed: HashSet<usize> = legal.iter().map(|option| option.index()).collect();
    assert!(drawn.keys().all(|id| listed.contains(id)));
    let total: u32 = weights.iter().map(|&(_, weight)| weight).sum();
    for (option, weight) in weights {
        assert!(weight > 0, "{option} is listed but impossible");
        let expected = f64::from(SAMPLES) * f64::from(weight) / f64::from(total);
        let found = drawn.get(&option.index()).copied().unwrap_or_default();
        let is_near = (found - expected).abs() <= 5.0 * expected.sqrt() + 3.0;
        assert!(is_near, "{option}: {found} samples where {expected} were expected");
    }
}

pub fn playouts_allocate_nothing<G: Playable>(game: &G, from: State<G>) {
    let (mut scratch, mut rng) = (MoveList::default(), Rng::new(2));
    assert_eq!(allocations::during(|| drop(std::hint::black_box(vec![1]))), 1);
    let allocated = allocations::during(|| {
        for _ in 0..200 {
            let mut state = from;
            play_out(game, &mut state, &mut scratch, &mut rng);
            std::hint::black_box(game.returns(&state));
        }
    });
    assert_eq!(allocated, 0);
}
