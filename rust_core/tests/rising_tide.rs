#![cfg(feature = "rising-tide")]

mod suite;

use std::collections::HashMap;

use serde_json::json;
use springtide::engine::{Actor, Finite, Game, MoveList, Rng, State, random_move};
use springtide::games::rising_tide::RisingTide;
use springtide::network::{Features, Inputs, Shape};
use springtide::search::{Planner, PlannerLimits, Planning, Searchable, Share, Worth};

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
    let (mut moves, mut rng) = (MoveList::default(), Rng::new(4));
    for game in line_ups(&generous()) {
        for _ in 0..60 {
            let mut state: State<RisingTide> = game.start();
            while let Some(chosen) = random_move(&game, &state, &mut moves, &mut rng) {
                assert!((0.0..=1.0).contains(&game.estimate(&state).unwrap()[0]), "{state:?}");
                if state.actor() != Actor::Chance {
                    state.list_moves(&game, &mut moves);
                    assert!(moves.len() > 1, "{chosen} is forced in {state:?}");
                }
                state.step(&game, chosen);
            }
        }
    }
}

/// Each position of a few random games, the last included.
fn positions(game: &RisingTide, games: usize) -> Vec<State<RisingTide>> {
    let (mut moves, mut rng, mut all) = (MoveList::default(), Rng::new(5), Vec::new());
    for _ in 0..games {
        let mut state = game.start();
        while let Some(chosen) = random_move(game, &state, &mut moves, &mut rng) {
            state.step(game, chosen);
            all.push(state);
        }
    }
    all
}

#[test]
fn the_inputs_keep_their_shape_and_do_not_depend_on_what_was_read_before() {
    let shape = Shape::of(&load(2, 6, false, COMPONENTS));
    for game in line_ups(COMPONENTS).chain(line_ups(&generous())) {
        let mut running = Inputs::new(&game);
        for state in positions(&game, 4) {
            let mut fresh = Inputs::new(&game);
            game.inputs(&state, &mut fresh);
            game.inputs(&state, &mut running);
            assert_eq!(running.shared.words(), fresh.shared.words(), "{state:?}");
            assert_eq!(fresh.shared.size(), shape.shared);
            for (running, fresh) in running.seats.iter().zip(&fresh.seats).take(game.players()) {
                assert_eq!((running.words(), running.size()), (fresh.words(), shape.seat));
            }
        }
    }
}

const WITHOUT_RESERVES: PlannerLimits = PlannerLimits {
    reserves_at_root: 0.0,
    reserves_later: 0.0,
    pruning_rounds: 0,
    goes_back: false,
};

fn by_estimate(game: &RisingTide) -> impl FnMut(&State<RisingTide>) -> Worth {
    |state| Worth { chance: game.estimate(state).unwrap()[0] as f32, margin: 0.0 }
}

#[test]
fn a_plan_is_legal_ends_at_a_draw_and_is_worth_what_the_planner_reports() {
    let mut moves = MoveList::default();
    for game in line_ups(&generous()) {
        let mut evaluator = by_estimate(&game);
        let decisions = positions(&game, 1).into_iter().filter(|at| at.actor().seat().is_some());
        for mut state in decisions.step_by(9) {
            let limits = PlannerLimits {
                reserves_at_root: 1.0,
                reserves_later: 0.1,
                pruning_rounds: 24,
                ..WITHOUT_RESERVES
            };
            let mut planner = Planner::new(&state, limits, Rng::new(1));
            while !planner.is_as_wide_as(2) && planner.expand_next(&game, &mut evaluator).is_some()
            {
            }
            state.list_moves(&game, &mut moves);
            let reports = planner.root();
            assert_eq!(reports.len(), moves.len());

            let mut plan = planner.best_plan().into_iter();
            let first = plan.as_slice()[0].index();
            while state.actor().seat().is_some() {
                let chosen = plan.next().or(game.decision_kind(&state).pass()).unwrap();
                state.list_moves(&game, &mut moves);
                assert!(moves.contains(&chosen), "{chosen} in {state:?}");
                state.step(&game, chosen);
            }
            let is_over = state.actor() == Actor::Nobody;
            let worth =
                if is_over { game.returns(&state)[0] } else { evaluator(&state).chance.into() };
            let reported = reports.iter().find(|report| report.id == first).unwrap().value;
            assert!((reported - worth).abs() < 1e-6, "{reported} against {worth}");
        }
    }
}

#[test]
fn a_pruning_planner_evaluates_fewer_positions_in_the_same_rounds() {
    let game = load(2, 6, false, COMPONENTS);
    let mut evaluator = by_estimate(&game);
    let [exhaustive, pruning] = [0, 24].map(|pruning_rounds| {
        let mut leaves_seen = 0;
        for state in positions(&game, 2).iter().filter(|at| at.actor().seat().is_some()) {
            let limits = PlannerLimits { pruning_rounds, ..WITHOUT_RESERVES };
            let mut planner = Planner::new(state, limits, Rng::new(1));
            while !planner.is_as_wide_as(6)
                && let Some(leaves) = planner.expand_next(&game, &mut evaluator)
            {
                leaves_seen += leaves;
            }
            assert!(planner.is_as_wide_as(0), "no whole plan from {state:?}");
        }
        leaves_seen
    });
    assert!(10 * pruning < 9 * exhaustive, "{pruning} against {exhaustive}");
}

#[test]
fn a_pruning_planner_that_runs_to_its_end_finds_what_an_exhaustive_one_does() {
    let (game, mut finished) = (load(2, 6, false, COMPONENTS), 0);
    let mut evaluator = by_estimate(&game);
    for state in positions(&game, 2).iter().filter(|at| at.actor().seat().is_some()) {
        let [exhaustive, pruning] = [0, 24].map(|pruning_rounds| {
            let limits = PlannerLimits { pruning_rounds, ..WITHOUT_RESERVES };
            let (mut planner, mut leaves_seen) = (Planner::new(state, limits, Rng::new(1)), 0);
            while let Some(leaves) = planner.expand_next(&game, &mut evaluator) {
                leaves_seen += leaves;
                if leaves_seen > 1500 {
                    return None;
                }
            }
            Some((
                leaves_seen,
                planner.root().iter().map(|report| report.value).collect::<Vec<_>>(),
            ))
        });
        assert_eq!(exhaustive, pruning, "{state:?}");
        finished += usize::from(exhaustive.is_some_and(|(leaves_seen, _)| leaves_seen > 200));
    }
    assert!(finished >= 3, "{finished}");
}

#[test]
fn positions_with_no_draw_between_them_have_one_key_only_if_they_are_equal() {
    let (mut moves, mut rng) = (MoveList::default(), Rng::new(6));
    for game in line_ups(&generous()) {
        for root in positions(&game, 2) {
            let mut known = HashMap::new();
            for _ in 0..20 {
                let mut state = root;
                while state.actor().seat().is_some() {
                    state.step(&game, random_move(&game, &state, &mut moves, &mut rng).unwrap());
                    assert_eq!(*known.entry(game.key(&state)).or_insert(state), state);
                }
            }
        }
    }
}

#[test]
fn two_planners_find_the_best_plan_of_one_with_little_more_than_half_its_work_each() {
    let (game, mut alone, mut busier) = (load(3, 6, false, COMPONENTS), 0, 0);
    let mut evaluator = by_estimate(&game);
    let limits = WITHOUT_RESERVES;
    for state in positions(&game, 2).iter().filter(|at| at.actor().seat().is_some()) {
        let mut search = |number, count| {
            let mut planner =
                Planner::new(state, limits, Rng::new(1)).taking(Share { number, count });
            let mut leaves_seen = 0;
            while let Some(leaves) = planner.expand_next(&game, &mut evaluator) {
                leaves_seen += leaves;
                if leaves_seen > 60_000 {
                    return None;
                }
            }
            Some((leaves_seen, planner.root().iter().map(|one| one.value).fold(0.0, f64::max)))
        };
        let Some(whole) = search(0, 1) else { continue };
        let (first, second) = (search(0, 2).unwrap(), search(1, 2).unwrap());
        assert_eq!(first.1.max(second.1), whole.1, "{state:?}");
        alone += whole.0;
        busier += first.0.max(second.0);
    }
    println!("{busier} against {alone}");
    assert!(100 * busier < 70 * alone, "{busier} against {alone}");
}
