//! Play-outs by the expert, which estimate what a move is worth where no solver reaches.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{CAUTION, GuidedSearch, MoveStatistics, Search, Searchable, Settings};
use crate::engine::{Actor, Finite, MoveList, Rng, Seat, State};
use crate::network::{Inference, Network};

/// The first decisions follow up the move that is being valued, so they get a larger search.
const FIRST_DECISIONS: u64 = 4;
const FIRST_EFFORT: u64 = 4;
/// Each utility is misjudged by up to this, or a game without luck would have only one play-out.
const NOISE: f64 = 0.015;

#[derive(Clone, Copy)]
pub struct PlayOut {
    /// For each decision.
    pub simulations: u64,
    /// After this many decisions with a choice, the next search by the seat's side is believed.
    pub decisions: u64,
}

impl PlayOut {
    /// The value to `seat` of a world, in which each seat plays on from what it knows. The seed
    /// fixes each bag, deck and die, so that two moves can meet the same luck.
    pub fn value<G: Searchable>(
        self,
        game: &G,
        network: &Arc<Network>,
        mut world: State<G>,
        seat: Seat,
        seed: u64,
    ) -> f64 {
        let stream = |name: &str| Rng::new(u128::from(seed) << 64 | hash_of(name));
        let (mut sources, mut rng) = (FxHashMap::default(), stream("decisions"));
        let (mut moves, mut decisions) = (MoveList::default(), 0);
        loop {
            let chosen = match world.actor() {
                Actor::Nobody => return game.returns(&world)[seat.index()],
                Actor::Chance => {
                    let source = sources.entry(game.chance_source(&world));
                    let draws = source.or_insert_with_key(|name| stream(name));
                    game.sample_outcome(&world, &mut Rng::new(draws.bits().into()))
                }
                Actor::Seat(mover) => {
                    world.list_moves(game, &mut moves);
                    if let [forced] = moves[..] {
                        forced
                    } else {
                        decisions += 1;
                        let effort = if decisions <= FIRST_DECISIONS { FIRST_EFFORT } else { 1 };
                        let simulations = effort * self.simulations;
                        let best = best_move(game, network, &world, mover, simulations, &mut rng);
                        if decisions > self.decisions && game.side(mover) == game.side(seat) {
                            return best.value;
                        }
                        G::Move::from_index(best.id)
                    }
                }
            };
            world.step(game, chosen);
        }
    }
}

fn hash_of(name: &str) -> u128 {
    FxBuildHasher.hash_one(name).into()
}

fn best_move<G: Searchable>(
    game: &G,
    network: &Arc<Network>,
    world: &State<G>,
    mover: Seat,
    simulations: u64,
    rng: &mut Rng,
) -> MoveStatistics {
    let (inference, settings) =
        (Inference::new(game, network), Settings::unbounded(G::PUCT_EXPLORATION));
    let mut own_rng = Rng::new(rng.bits().into());
    let mut search = G::Expert::new(game, world, mover, inference, settings, own_rng.clone());
    let mut done = 0;
    while done < simulations {
        match search.simulate(game, simulations - done) {
            0 => break,
            more => done += more,
        }
    }
    let judged = search.root().into_iter().map(|report| {
        let is_won = report.plies.filter(|_| report.value == 1.0).map(|plies| !plies);
        let merit = report.utility - CAUTION / f64::from(report.visits).sqrt()
            + NOISE * own_rng.fraction()
            - game.restraint(world, G::Move::from_index(report.id));
        (is_won, merit, report)
    });
    let best = judged.max_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
    best.expect("a search judges every move of its root").2
}
