//! Untrusted input: the events of a log, set positions and pickles.

use super::{Actor, Finite, Game, MoveList, Refusal, State, ensure};

/// What a game refuses, so that its rules never meet a position that they cannot handle.
pub trait Validation: Game {
    /// Refuses an event that would make [`Game::evolve`] overflow or index out of bounds.
    fn admit(&self, table: &Self::Table, event: &Self::Event) -> Result<(), Refusal>;

    /// Checks the structural invariants, and that the agenda fits the table well enough for the
    /// rules to carry on from here without a panic. It must not panic itself, whatever the state.
    fn check(&self, state: &State<Self>) -> Result<(), Refusal>;

    /// The state that a view of everything shows. The caller runs [`Validation::check`] on it.
    fn state_from(&self, view: &Self::View) -> Result<State<Self>, Refusal>;
}

impl<G: Validation> State<G> {
    /// Folds the events of one move, which may be forged, and the agenda that it ended with.
    /// After a refusal the state is not fit for use.
    pub fn fold(&mut self, game: &G, events: &[G::Event], next: G::Agenda) -> Result<(), Refusal> {
        self.ensure_live()?;
        for event in events {
            game.admit(&self.table, event)?;
            G::evolve(&mut self.table, *event);
        }
        self.agenda = next;
        self.check(game)
    }

    /// The position that an untrusted view shows, if play can go on from it.
    pub fn from_view(game: &G, view: &G::View) -> Result<Self, Refusal> {
        game.state_from(view)?.checked(game)
    }

    pub(super) fn checked(self, game: &G) -> Result<Self, Refusal> {
        self.check(game)?;
        self.ensure_playable(game)?;
        Ok(self)
    }

    /// Refuses a dead end. Unlike folding this asks today's rules, so it is run only on a state
    /// that is handed out, and not on each one that an old log passes through.
    pub fn ensure_playable(&self, game: &G) -> Result<(), Refusal> {
        let mut moves = MoveList::default();
        self.legal_moves_in_any_order(game, &mut moves);
        let over = self.actor() == Actor::Nobody;
        ensure(over || !moves.is_empty(), "the pending decision has no legal move")
    }

    pub(super) fn ensure_live(&self) -> Result<(), Refusal> {
        ensure(self.actor() != Actor::Nobody, "the game is already over")
    }

    pub(super) fn check(&self, game: &G) -> Result<(), Refusal> {
        let seated = self.actor().seat().is_none_or(|seat| seat.index() < game.players());
        ensure(seated, "the seat to act is not in this game")?;
        game.check(self)
    }
}
