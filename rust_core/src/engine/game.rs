//! The rules of a game, as the engine sees them.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::playout::play_one_at_random;
use super::{Actor, Finite, MAX_SEATS, MoveList, Play, Rng, Seat, Sink, State};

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
    /// A position in the form that Python reads and writes, with secrets left out.
    type View: PartialEq + Debug + Serialize + DeserializeOwned;

    // Setting up.

    fn new(config: Self::Config) -> Result<Self, Refusal>;

    fn players(&self) -> usize;

    /// Seats that win or lose together have the same side.
    fn side(&self, seat: Seat) -> u8 {
        seat.index() as u8
    }

    /// The state before any move, setup draws included.
    fn start(&self) -> State<Self>;

    // Playing.

    fn actor(agenda: &Self::Agenda) -> Actor;

    /// Adds the legal moves of the seat that is to act: at least one, each once, in any order.
    fn list_moves(&self, state: &State<Self>, moves: &mut MoveList<Self::Move>);

    /// One of the seat's legal moves, uniformly. A game may override this to skip the listing.
    #[inline]
    fn sample_move(
        &self,
        state: &State<Self>,
        scratch: &mut MoveList<Self::Move>,
        rng: &mut Rng,
    ) -> Self::Move {
        state.list_moves(self, scratch);
        rng.choose(scratch)
    }

    /// Each outcome of the pending draw or roll, once, with a weight above 0.
    /// A game without chance leaves this method and the next two as they are.
    fn outcomes(&self, _state: &State<Self>) -> Vec<(Self::Move, u32)> {
        unreachable!("chance never acts")
    }

    /// One outcome, as likely as [`Game::outcomes`] says, without allocating.
    fn sample_outcome(&self, _state: &State<Self>, _rng: &mut Rng) -> Self::Move {
        unreachable!("chance never acts")
    }

    /// Names the bag, deck or die of the pending draw. Each name has its own random stream.
    fn chance_source(&self, _state: &State<Self>) -> String {
        unreachable!("chance never acts")
    }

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

    /// All that a seat knows, or with no seat the whole state.
    fn view(&self, state: &State<Self>, seat: Option<Seat>) -> Self::View;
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
