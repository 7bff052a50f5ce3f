//! A state, and the only ways to change its table: emitting an event, or folding one.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Actor, Finite, Game, MoveList, Refusal, Rng, Seat, ensure};

/// A position: a small `Copy` value with no heap.
pub struct State<G: Game> {
    table: G::Table,
    agenda: G::Agenda,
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

    /// Fills `options` with the choices of the seat that is to act.
    #[inline]
    pub fn options(&self, game: &G, options: &mut MoveList<G::Move>) {
        options.clear();
        game.list_options(self, options);
    }

    /// The legal moves of whoever is to act, chance included, in ascending order.
    pub fn legal_moves(&self, game: &G, moves: &mut MoveList<G::Move>) {
        self.legal_moves_in_any_order(game, moves);
        moves.sort_unstable_by_key(|legal| legal.index());
    }

    pub fn legal_moves_in_any_order(&self, game: &G, moves: &mut MoveList<G::Move>) {
        moves.clear();
        match self.actor() {
            Actor::Seat(_) => game.list_options(self, moves),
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

    /// Folds the events of one move, which may be forged, and the agenda that it ended with.
    /// After a refusal the state is not fit for use.
    pub fn fold(&mut self, game: &G, events: &[G::Event], next: G::Agenda) -> Result<(), Refusal> {
        ensure(self.actor() != Actor::Nobody, "the game is already over")?;
        for event in events {
            game.admit(&self.table, event)?;
            G::evolve(&mut self.table, *event);
        }
        self.agenda = next;
        self.check(game)
    }

    /// The position that an untrusted view shows, if play can go on from it.
    pub fn from_view(game: &G, view: &G::View) -> Result<Self, Refusal> {
        let state = game.state_from(view)?;
        state.check(game)?;
        state.ensure_playable(game)?;
        Ok(state)
    }

    /// Refuses a dead end. Unlike folding this asks today's rules, so it is run only on a state
    /// that is handed out, and not on each one that an old log passes through.
    pub fn ensure_playable(&self, game: &G) -> Result<(), Refusal> {
        let mut moves = MoveList::default();
        self.legal_moves_in_any_order(game, &mut moves);
        let over = self.actor() == Actor::Nobody;
        ensure(over || !moves.is_empty(), "the pending decision has no legal move")
    }

    /// Prepares to draw states that `seat` cannot tell from this one.
    pub fn worlds(&self, game: &G, seat: Seat) -> G::Worlds {
        game.worlds(&game.view(self, Some(seat)), seat)
    }

    /// One state that `seat` cannot tell from this one.
    pub fn resample(&self, game: &G, seat: Seat, rng: &mut Rng) -> Self {
        if game.has_secrets() { game.resample(&self.worlds(game, seat), rng) } else { *self }
    }

    fn check(&self, game: &G) -> Result<(), Refusal> {
        let seated = self.actor().seat().is_none_or(|seat| seat.index() < game.players());
        ensure(seated, "the seat to act is not in this game")?;
        game.check(self)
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
