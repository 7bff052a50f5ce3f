//! Hidden information: what a seat sees, and the states that it cannot tell apart.

use super::{Game, Refusal, Rng, Seat, State, Validation};

/// A game in which a seat can know something that another does not. Any other game implements
/// [`PerfectInformation`] instead.
pub trait Secrets: Game {
    const HAS_SECRETS: bool = true;

    /// A seat's information set, prepared for drawing many states (determinizations) from.
    type Worlds: Send + Sync;

    /// Prepares to resample. It is given the seat's view alone, so it cannot leak.
    fn worlds(&self, view: &Self::View, seat: Seat) -> Self::Worlds;

    /// Some state that an untrusted view could be of, whatever it leaves out. The caller runs
    /// [`Validation::check`] on it.
    fn guess(&self, view: &Self::View, rng: &mut Rng) -> Result<State<Self>, Refusal>;

    /// A state that the seat cannot tell from the true one.
    fn resample(&self, worlds: &Self::Worlds, rng: &mut Rng) -> State<Self>;

    /// As [`Secrets::resample`], but a state is the likelier the better it explains how the other
    /// seats have played. These are the worlds that `expert` plans for.
    #[inline]
    fn imagine(&self, worlds: &Self::Worlds, rng: &mut Rng) -> State<Self> {
        self.resample(worlds, rng)
    }

    /// Whether `seat` learns which move is made here. It does exactly when [`Secrets::redact`]
    /// leaves all of the move's events as they are.
    fn sees(&self, state: &State<Self>, chosen: Self::Move, seat: Seat) -> bool;

    /// Whether the legal moves of the seat that is to act may depend on a secret that `seat` does not
    /// know. Where they cannot, a search lists them only once.
    fn hides_moves(&self, state: &State<Self>, seat: Seat) -> bool {
        state.actor().seat() != Some(seat)
    }

    /// Whether the returns of a finished game could depend on a secret that was kept from `seat`
    /// until then. Only where they cannot does a search take a result as proven.
    fn hides_result(&self, _seat: Seat) -> bool {
        true
    }

    /// For [`State::fold_seen`]: changes what `seat` cannot see of the table so that the event can
    /// happen, and gives the event with a guess for each secret field.
    fn fit(
        &self,
        table: &mut Self::Table,
        seen: Self::Event,
        seat: Seat,
    ) -> Result<Self::Event, Refusal>;

    /// A state that `seat` cannot tell from this one, whose secrets do not stand in the way of the
    /// move; `None` if no secret can. It refuses a move that the seat knows to be impossible.
    fn supposing(
        &self,
        state: &State<Self>,
        tried: Self::Move,
        seat: Seat,
    ) -> Result<Option<State<Self>>, Refusal>;

    /// The event as `seat` sees it, with secret fields set to `None`.
    fn redact(&self, event: Self::Event, seat: Seat) -> Self::Event;
}

/// Marks a game in which every seat sees everything. It may still have chance.
pub trait PerfectInformation: Validation {}

impl<G: PerfectInformation> Secrets for G {
    const HAS_SECRETS: bool = false;

    type Worlds = State<G>;

    fn worlds(&self, view: &G::View, _seat: Seat) -> State<G> {
        self.state_from(view).expect("a view of a state shows a state")
    }

    fn guess(&self, view: &G::View, _rng: &mut Rng) -> Result<State<G>, Refusal> {
        self.state_from(view)
    }

    #[inline]
    fn resample(&self, world: &State<G>, _rng: &mut Rng) -> State<G> {
        *world
    }

    #[inline]
    fn sees(&self, _state: &State<G>, _chosen: G::Move, _seat: Seat) -> bool {
        true
    }

    #[inline]
    fn hides_moves(&self, _state: &State<G>, _seat: Seat) -> bool {
        false
    }

    #[inline]
    fn hides_result(&self, _seat: Seat) -> bool {
        false
    }

    fn fit(&self, _table: &mut G::Table, seen: G::Event, _seat: Seat) -> Result<G::Event, Refusal> {
        Ok(seen)
    }

    fn supposing(&self, _: &State<G>, _: G::Move, _: Seat) -> Result<Option<State<G>>, Refusal> {
        Ok(None)
    }

    fn redact(&self, event: G::Event, _seat: Seat) -> G::Event {
        event
    }
}

impl<G: Secrets> State<G> {
    /// Prepares to draw states that `seat` cannot tell from this one.
    pub fn worlds(&self, game: &G, seat: Seat) -> G::Worlds {
        game.worlds(&game.view(self, Some(seat)), seat)
    }

    /// One state that `seat` cannot tell from this one.
    pub fn resample(&self, game: &G, seat: Seat, rng: &mut Rng) -> Self {
        if G::HAS_SECRETS { game.resample(&self.worlds(game, seat), rng) } else { *self }
    }

    /// One such state, drawn as [`Secrets::imagine`] does.
    pub fn imagine(&self, game: &G, seat: Seat, rng: &mut Rng) -> Self {
        if G::HAS_SECRETS { game.imagine(&self.worlds(game, seat), rng) } else { *self }
    }
}
