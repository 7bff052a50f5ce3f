//! Exact values: the expected return with best play by everyone, to the end of the game.

use rustc_hash::FxHashMap;

use crate::engine::{Actor, Game, MoveList, PerfectInformation, Seat, State};

/// It keeps what it has found, so a question that it gave up on can be asked again.
pub trait Solver<G: Game>: Send + Sync {
    /// `None` once it has used up the `nodes`, of which ten million take about a second.
    fn value(&mut self, game: &G, state: &State<G>, seat: Seat, nodes: &mut u64) -> Option<f64>;
}

/// One of its nodes takes as long as this many of a solver on bit boards, in which budgets count.
const NODE_COST: u64 = 16;

/// Expectimax with alpha-beta at decisions, Ballard's Star1 at draws, and a transposition table.
pub struct Expectimax {
    /// The least and the most that a position is worth to the first seat, by its key.
    known: FxHashMap<u64, (f64, f64)>,
    nodes_left: u64,
}

impl Expectimax {
    /// `None` with more than two sides, where a seat that cannot win may choose who does.
    pub fn boxed<G: PerfectInformation>(game: &G) -> Option<Box<dyn Solver<G>>> {
        let solver = Self { known: FxHashMap::default(), nodes_left: 0 };
        let has_one_value = Seat::each(game.players()).all(|seat| game.side(seat) < 2);
        has_one_value.then(|| Box::new(solver) as _)
    }

    /// The first seat's value if that lies between `low` and `high`, and else a bound on it.
    fn search<G: Game>(&mut self, game: &G, state: &State<G>, low: f64, high: f64) -> Option<f64> {
        self.nodes_left = self.nodes_left.checked_sub(NODE_COST)?;
        if state.actor() == Actor::Nobody {
            return Some(game.returns(state)[0]);
        }
        let key = state.key();
        let (least, most) = self.known.get(&key).copied().unwrap_or((0.0, 1.0));
        if least >= high || least == most {
            return Some(least);
        } else if most <= low {
            return Some(most);
        }
        let (low, high) = (low.max(least), high.min(most));
        let value = match state.actor().seat() {
            Some(mover) => self.decide(game, state, is_first_side(game, mover), low, high)?,
            None => self.draw(game, state, low, high)?,
        };
        let least = if value > low { value } else { least };
        self.known.insert(key, (least, if value < high { value } else { most }));
        Some(value)
    }

    fn decide<G: Game>(
        &mut self,
        game: &G,
        state: &State<G>,
        maximizes: bool,
        mut low: f64,
        mut high: f64,
    ) -> Option<f64> {
        let mut moves = MoveList::default();
        state.list_moves(game, &mut moves);
        let mut best = if maximizes { 0.0 } else { 1.0 };
        for &candidate in moves.iter() {
            let value = self.search(game, &after(game, state, candidate), low, high)?;
            if maximizes {
                best = value.max(best);
                low = low.max(best);
            } else {
                best = value.min(best);
                high = high.min(best);
            }
            if low >= high {
                break;
            }
        }
        Some(best)
    }

    /// It stops once the outcomes that are left could not bring the mean back into the window.
    fn draw<G: Game>(&mut self, game: &G, state: &State<G>, low: f64, high: f64) -> Option<f64> {
        let outcomes = game.outcomes(state);
        let total: f64 = outcomes.iter().map(|&(_, weight)| f64::from(weight)).sum();
        let (mut sum, mut left) = (0.0, total);
        for (drawn, weight) in outcomes {
            let weight = f64::from(weight);
            left -= weight;
            let (least, most) =
                ((low * total - sum - left) / weight, (high * total - sum) / weight);
            let value = self.search(game, &after(game, state, drawn), least, most)?;
            sum += weight * value;
            if value <= least {
                return Some(((sum + left) / total).min(low));
            } else if value >= most {
                return Some((sum / total).max(high));
            }
        }
        Some(sum / total)
    }
}

impl<G: Game> Solver<G> for Expectimax {
    fn value(&mut self, game: &G, state: &State<G>, seat: Seat, nodes: &mut u64) -> Option<f64> {
        self.nodes_left = *nodes;
        let value = self.search(game, state, 0.0, 1.0);
        *nodes = self.nodes_left;
        value.map(|value| if is_first_side(game, seat) { value } else { 1.0 - value })
    }
}

fn is_first_side(game: &impl Game, seat: Seat) -> bool {
    game.side(seat) == game.side(Seat::FIRST)
}

fn after<G: Game>(game: &G, state: &State<G>, legal: G::Move) -> State<G> {
    let mut next = *state;
    next.step(game, legal);
    next
}
