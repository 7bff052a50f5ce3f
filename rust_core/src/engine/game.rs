//! The one interface that every game implements.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::playout::play_one_at_random;
use super::{
    Actor, Choice, Finite, Inputs, MAX_SEATS, MoveList, Observer, Play, Rng, Seat, Sink, State,
};

/// Why something was refused, in words for the user.
pub type Refusal = String;
/// For each seat, its share of the win, from 0 to 1. Unused seats hold 0.
pub type Returns = [f64; MAX_SEATS];
/// For each seat, its points. Unused seats hold 0.
pub type Scores = [i32; MAX_SEATS];

/// What a game is made from. Python has checked every range in both parts.
#[derive(Deserialize)]
pub struct Config<Options, Components> {
    pub options: Options,
    pub components: Components,
}

/// A game's rules, with the options and components of one way to play it.
pub trait Game: Sized + Send + Sync + 'static {
    const ID: &'static str;
    /// Goes up whenever the same moves could give other events, or move ids change.
    const REVISION: u32;
    /// The weight of exploration in tree search, for values from 0 to 1.
    const EXPLORATION: f64 = 0.7;
    /// The names that [`Game::kernel`] knows, which `springtide bench` then times.
    const KERNELS: &'static [&'static str] = &[];

    /// Goes up whenever [`Game::inputs`] changes meaning. 0 if the game has none.
    const INPUTS_REVISION: u32 = 0;

    /// Whether `expert` plans up to the next draw. All must be on one side, with no secrets.
    const IS_PLANNED: bool = false;

    type Config: DeserializeOwned;
    /// Everything a player could point at.
    type Table: Copy + Eq + Hash + Debug + Send + Sync;
    /// Who decides what next, and the steps pending under it. It holds no secret.
    /// It is stored as a struct with an `actor` field: the body of the `awaiting` event.
    type Agenda: Copy + Eq + Hash + Debug + Send + Sync + Serialize + DeserializeOwned;
    /// A change to the table, stored as an object with a `type` tag.
    type Event: Copy + PartialEq + Debug + Serialize + DeserializeOwned;
    /// A decision or a chance outcome. It displays as its notation.
    type Move: Finite + Eq + Debug + Display + Send + Sync;
    /// All that a seat knows, or with no seat the whole state.
    type View: PartialEq + Debug + Serialize + DeserializeOwned;
    /// A seat's view, prepared for drawing many states from.
    type Worlds: Send + Sync;

    // Setting up.

    fn new(config: Self::Config) -> Result<Self, Refusal>;

    fn players(&self) -> usize;

    /// What messages call a seat.
    fn seat_name(&self, seat: Seat) -> String;

    /// Seats that win or lose together have the same side.
    fn side(&self, seat: Seat) -> u8 {
        seat.index() as u8
    }

    /// The state before any move, setup draws included.
    fn start(&self) -> State<Self>;

    // Playing.

    fn actor(agenda: &Self::Agenda) -> Actor;

    /// Adds the options of the seat that is to act: at least one, each once, in any order.
    fn list_options(&self, state: &State<Self>, options: &mut MoveList<Self::Move>);

    /// One of the seat's options, uniformly. A game may override this to skip the listing.
    #[inline]
    fn sample_option(
        &self,
        state: &State<Self>,
        scratch: &mut MoveList<Self::Move>,
        rng: &mut Rng,
    ) -> Self::Move {
        state.options(self, scratch);
        rng.choose(scratch)
    }

    /// Each outcome of the pending draw or roll, once, with a weight above 0.
    fn outcomes(&self, state: &State<Self>) -> Vec<(Self::Move, u32)>;

    /// One outcome, as likely as [`Game::outcomes`] says, without allocating.
    fn sample_outcome(&self, state: &State<Self>, rng: &mut Rng) -> Self::Move;

    /// Names the bag, deck or die of the pending draw. Each name has its own random stream.
    fn chance_source(&self, state: &State<Self>) -> String;

    /// Carries out a legal move, and all that follows until someone must decide or draw.
    fn play(play: &mut Play<Self, impl Sink<Self>>, chosen: Self::Move);

    /// In a playout: makes one or more random moves from a live state, and gives how many.
    ///
    /// A game may override this to go from a choice straight to its rule. The moves, and the
    /// random numbers that they use, must be those of [`play_one_at_random`].
    #[inline(always)]
    fn play_at_random(
        play: &mut Play<Self, impl Sink<Self>>,
        scratch: &mut MoveList<Self::Move>,
        rng: &mut Rng,
    ) -> u64 {
        play_one_at_random(play, scratch, rng);
        1
    }

    /// Folds one event into the table. It judges nothing and looks up no cost.
    fn evolve(table: &mut Self::Table, event: Self::Event);

    // Results.

    /// Public points so far. Secret points count only once the game is over.
    fn scores(&self, state: &State<Self>) -> Scores;

    /// The result of a finished game.
    fn returns(&self, state: &State<Self>) -> Returns;

    /// A hand-written guess at the returns of a live state, which search then uses in place of a
    /// random playout. Only a game in which random play says nothing needs one.
    fn estimate(&self, _state: &State<Self>) -> Option<Returns> {
        None
    }

    /// Describes any state, secrets included, to a value network.
    fn inputs(&self, _state: &State<Self>, _inputs: &mut Inputs) {}

    /// For the planner: what kind of decision a seat is facing.
    fn choice(&self, _state: &State<Self>) -> Choice<Self::Move> {
        Choice::Main
    }

    /// For the planner: puts the options that are worth judging first, and gives their number,
    /// which is at least 1. The options of the decision in hand are all judged regardless.
    fn shortlist(&self, _state: &State<Self>, options: &mut [Self::Move]) -> usize {
        options.len()
    }

    /// For the planner: whether a legal move spends something that could be kept for later.
    fn spends_reserve(&self, _state: &State<Self>, _legal: Self::Move) -> bool {
        false
    }

    /// For benchmarks: runs the hot step called `name` on `state`, `repeats` times over, and
    /// gives a figure that depends on the results. `None` if the game has no such step.
    fn kernel(&self, _name: &str, _state: &State<Self>, _repeats: u64) -> Option<u64> {
        None
    }

    // Words. These are cold paths, and may tell only what the actor knows.

    /// What a legal move does here.
    fn describe(&self, state: &State<Self>, legal: Self::Move) -> String;

    /// Why a move is not legal in this live state, ending with the rule's id in brackets.
    /// It completes the sentence "Red cannot play 'place bank': ...".
    fn explain(&self, state: &State<Self>, illegal: Self::Move) -> Refusal;

    // Untrusted input: logs, positions and pickles.

    /// Refuses an event that would make [`Game::evolve`] overflow or index out of bounds.
    fn admit(&self, table: &Self::Table, event: &Self::Event) -> Result<(), Refusal>;

    /// Checks the structural invariants, and that the agenda fits the table well enough for the
    /// rules to carry on from here without a panic. It must not panic itself, whatever the state.
    fn check(&self, state: &State<Self>) -> Result<(), Refusal>;

    /// The state that a view of everything shows. The caller runs [`Game::check`] on it.
    fn state_from(&self, view: &Self::View) -> Result<State<Self>, Refusal>;

    // Secrets.

    /// Whether any seat can know something that another does not.
    fn has_secrets(&self) -> bool;

    fn view(&self, state: &State<Self>, seat: Option<Seat>) -> Self::View;

    /// Writes a seat's view as numbers, for the adapters. It is given the view alone, so it
    /// cannot leak.
    fn observe(&self, view: &Self::View, out: &mut Observer);

    /// Prepares to resample. It is given the seat's view alone, so it cannot leak.
    fn worlds(&self, view: &Self::View, seat: Seat) -> Self::Worlds;

    /// A state that the seat cannot tell from the true one.
    fn resample(&self, worlds: &Self::Worlds, rng: &mut Rng) -> State<Self>;

    /// Whether `seat` learns which move is made here. It does exactly when [`Game::redact`]
    /// leaves all of the move's events as they are.
    fn sees(&self, state: &State<Self>, chosen: Self::Move, seat: Seat) -> bool;

    /// The event as `seat` sees it, with secret fields set to `None`.
    fn redact(&self, event: Self::Event, seat: Seat) -> Self::Event;
}

/// Refuses with `problem` unless `condition` holds.
#[inline]
pub fn ensure(condition: bool, problem: &str) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(problem.to_owned()) }
}

/// The returns when the sides with the best `standing` share the win. Teammates must stand equal.
pub fn share_win<K: Ord + Copy>(game: &impl Game, standing: impl Fn(Seat) -> K) -> Returns {
    let standings: [Option<K>; MAX_SEATS] = std::array::from_fn(|seat| {
        (seat < game.players()).then(|| standing(Seat::from_index(seat)))
    });
    let best = standings.into_iter().max().flatten();
    let winners = Seat::each(game.players()).filter(|seat| standings[seat.index()] == best);
    let sides = winners.fold(0u32, |sides, seat| sides | 1 << game.side(seat)).count_ones();
    standings.map(|standing| if standing == best { 1.0 / f64::from(sides) } else { 0.0 })
}
