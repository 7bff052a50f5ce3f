//! A state, and the only ways to change its table: emitting an event, or folding one.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use super::{Actor, Finite, Game, MoveList, Rng};

/// A position: a small `Copy` value with no heap.
pub struct State<G: Game> {
    pub(super) table: G::Table,
    pub(super) agenda: G::Agenda,
}

impl<G: Game> State<G> {
    pub fn new(table: G::Table, agenda: G::Agenda) -> Self {
        Self { table, agenda }
    }

    #[inline]
    pub fn table(&self) -> &G::Table {
        &self.table
    }

    #[inline]
    pub fn agenda(&self) -> &G::Agenda {
        &self.agenda
    }

    #[inline]
    pub fn actor(&self) -> Actor {
        G::actor(&self.agenda)
    }

    /// A 64-bit hash that stands for the whole position, secrets included.
    pub fn key(&self) -> u64 {
        FixedState::default().hash_one(self)
    }

    /// Fills `moves` with the legal moves of the seat that is to act.
    #[inline]
    pub fn list_moves(&self, game: &G, moves: &mut MoveList<G::Move>) {
        moves.clear();
        game.list_moves(self, moves);
    }

    /// The legal moves of whoever is to act, chance included, in ascending order.
    pub fn legal_moves(&self, game: &G, moves: &mut MoveList<G::Move>) {
        self.legal_moves_in_any_order(game, moves);
        moves.sort_unstable_by_key(|legal| legal.index());
    }

    pub fn legal_moves_in_any_order(&self, game: &G, moves: &mut MoveList<G::Move>) {
        moves.clear();
        match self.actor() {
            Actor::Seat(_) => game.list_moves(self, moves),
            Actor::Chance => moves.extend(game.outcomes(self).into_iter().map(|(drawn, _)| drawn)),
            Actor::Nobody => {}
        }
    }

    /// Makes a move that is known to be legal, and hands its events to `sink`.
    #[inline(always)]
    pub fn play(&mut self, game: &G, legal: G::Move, sink: &mut impl Sink<G>) {
        G::play(&mut Play { game, state: self, sink }, legal);
    }

    /// Makes a move that is known to be legal, without recording.
    pub fn step(&mut self, game: &G, legal: G::Move) {
        self.play(game, legal, &mut Discard);
    }

    /// Makes one or more random moves from a live state, without recording, and gives how many.
    #[inline(always)]
    pub(super) fn play_at_random(
        &mut self,
        game: &G,
        scratch: &mut MoveList<G::Move>,
        rng: &mut Rng,
    ) -> u64 {
        G::play_at_random(&mut Play { game, state: self, sink: &mut Discard }, scratch, rng)
    }
}

/// Where the events of a move go.
pub trait Sink<G: Game> {
    fn record(&mut self, event: G::Event);
}

/// The sink of playouts and search: the compiler removes the recording.
pub struct Discard;

impl<G: Game> Sink<G> for Discard {
    #[inline(always)]
    fn record(&mut self, _event: G::Event) {}
}

impl<G: Game> Sink<G> for Vec<G::Event> {
    fn record(&mut self, event: G::Event) {
        self.push(event);
    }
}

/// A move in progress: what a rule is given. It can read the table, but change it only by
/// [`Play::emit`].
pub struct Play<'a, G: Game, S> {
    pub game: &'a G,
    state: &'a mut State<G>,
    sink: &'a mut S,
}

impl<G: Game, S: Sink<G>> Play<'_, G, S> {
    #[inline(always)]
    pub fn state(&self) -> &State<G> {
        self.state
    }

    #[inline(always)]
    pub fn table(&self) -> &G::Table {
        &self.state.table
    }

    #[inline(always)]
    pub fn agenda(&self) -> &G::Agenda {
        &self.state.agenda
    }

    #[inline(always)]
    pub fn agenda_mut(&mut self) -> &mut G::Agenda {
        &mut self.state.agenda
    }

    #[inline(always)]
    pub fn emit(&mut self, event: G::Event) {
        G::evolve(&mut self.state.table, event);
        self.sink.record(event);
    }
}

// Deriving these would demand them of the game too.

impl<G: Game> Copy for State<G> {}

impl<G: Game> Clone for State<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Eq for State<G> {}

impl<G: Game> PartialEq for State<G> {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table && self.agenda == other.agenda
    }
}

impl<G: Game> Hash for State<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.table, &self.agenda).hash(hasher);
    }
}

impl<G: Game> fmt::Debug for State<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State").field("table", &self.table).field("agenda", &self.agenda).finish()
    }
}
