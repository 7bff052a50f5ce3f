//! The native searches: [`Uct`] for `mcts`, and [`GuidedTree`] or [`GuidedPlanner`] for `expert`.
//! [`Puct`] serves other people's networks. [`exact`] and [`PlayOut`] tell what a move is worth.

pub mod exact;
mod guided;
mod nodes;
mod planner;
mod play_out;
mod proof;
mod puct;
mod rollout;
mod uct;

pub use guided::{CAUTION, GuidedTree};
pub use planner::{
    DecisionKind, Evaluator, GuidedPlanner, Planner, PlannerLimits, Planning, Worth,
};
pub use play_out::PlayOut;
pub use puct::{Puct, Questions};
pub use rollout::rollout;
pub use uct::{Backup, Uct};

use crate::engine::{Game, Returns, Rng, Seat, Secrets, State};
use crate::network::{Features, Inference};

/// How the searches treat a game.
pub trait Searchable: Secrets + Features {
    /// UCT's exploration constant, for values from 0 to 1.
    const EXPLORATION: f64 = 0.7;
    /// The exploration constant of the search that a network guides.
    const PUCT_EXPLORATION: f64 = 0.04;
    /// How UCT passes values up the tree.
    const BACKUP: Backup = Backup::Mean;

    /// The search that the game's network guides.
    type Expert: GuidedSearch<Self>;

    /// A hand-written evaluation of a live state, which UCT then uses in place of a random
    /// playout. Only a game in which random play says nothing needs one.
    fn estimate(&self, _state: &State<Self>) -> Option<Returns> {
        None
    }

    /// A key for all that `seat` knows of a position. With it, the search of `expert` merges the
    /// orders of moves that lead there.
    fn transposition_key(&self, _state: &State<Self>, _seat: Seat) -> Option<u64> {
        None
    }

    /// With it, `expert` avoids a move that spends more than another way to the same position.
    fn thrift(&self, _state: &State<Self>, _seat: Seat) -> Option<Thrift> {
        None
    }

    /// A solver for this position and those after it, if it may get to the end from here. It
    /// will be given so many `nodes` in all.
    fn solver(&self, _state: &State<Self>, _nodes: u64) -> Option<Box<dyn exact::Solver<Self>>> {
        None
    }

    /// How much utility `expert` may give up here for the sake of variety. Only a game whose set-up
    /// has no luck needs any, and only in its opening.
    fn latitude(&self, _state: &State<Self>) -> f64 {
        0.0
    }

    /// The utility by which this legal move must beat the others before `expert` makes it.
    fn restraint(&self, _state: &State<Self>, _legal: Self::Move) -> f64 {
        0.0
    }
}

/// A position, taken apart into what a seat has left to spend and all the rest.
#[derive(Clone, Copy)]
pub struct Thrift {
    /// A key for the rest.
    pub key: u64,
    /// Amounts of which more is never worse.
    pub reserves: Reserves,
}

pub type Reserves = [u8; 3];

/// One search from one position, which is grown a little at a time.
pub trait Search<G: Game>: Send + Sync + 'static {
    /// Evaluates a few leaves, as far as it can at most `allowed`, and gives how many: 0 once there
    /// is nothing more to find.
    fn simulate(&mut self, game: &G, allowed: u64) -> u64;

    fn root(&self) -> Vec<MoveStatistics>;

    /// The ids of the moves that it expects if the move `first` is made, from that one on.
    fn line(&self, game: &G, first: usize) -> Vec<usize>;

    /// Moves played in all simulations so far, in the tree and beyond it.
    fn moves(&self) -> u64;

    fn bytes(&self) -> usize;
}

/// A search whose leaves a network evaluates.
pub trait GuidedSearch<G: Game>: Search<G> {
    /// Whether threads divide the work by their [`Share`]. Otherwise each samples all of it.
    const DIVIDES_WORK: bool = false;

    /// A search for `searcher`, who is to act. It keeps only what that seat knows of `state`.
    fn new(
        game: &G,
        state: &State<G>,
        searcher: Seat,
        inference: Inference,
        settings: Settings,
        rng: Rng,
    ) -> Self;
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub exploration: f64,
    /// Once the tree is this large it stops growing; simulations go on improving what it has.
    pub max_bytes: usize,
    pub share: Share,
}

impl Settings {
    /// For one thread, with no bound on its memory.
    pub fn unbounded(exploration: f64) -> Self {
        Self { exploration, max_bytes: usize::MAX, share: Share::WHOLE }
    }
}

/// Which of a search's threads this is. The planner divides its plans by it; trees differ by seed.
#[derive(Clone, Copy)]
pub struct Share {
    pub number: u64,
    pub count: u64,
}

impl Share {
    pub const WHOLE: Self = Self { number: 0, count: 1 };

    /// Whether the position with this key falls to this thread.
    fn includes(self, key: u64) -> bool {
        key % self.count == self.number
    }
}

/// What the search found out about one move at the root.
#[derive(Clone, Copy, Debug)]
pub struct MoveStatistics {
    pub id: usize,
    pub visits: u32,
    /// The mean value to the searcher (with [`Backup::Max`], the best), or 0 without visits.
    pub value: f64,
    /// What the search maximises: the value, and for `expert` also a little of the margin.
    pub utility: f64,
    /// The searcher's expected final lead over the mean of its rivals, in points; with no rivals,
    /// what the team expects to have in hand.
    pub margin: Option<f64>,
    /// If the value is proven, the moves to the end of the game.
    pub plies: Option<u16>,
}

/// A margin is over the mean of all seats, and a lead over that of the rivals. This is their ratio.
fn lead_per_margin(game: &impl Game, seat: Seat) -> Option<f64> {
    let rivals =
        Seat::each(game.players()).filter(|&other| game.side(other) != game.side(seat)).count();
    (rivals > 0).then(|| game.players() as f64 / rivals as f64)
}
