//! TT-11.1: the secrets are the hands, the cards set aside and the sighting cards.

use super::agenda::Step;
use super::events::Event;
use super::moves::Move;
use super::table::Table;
use super::view::View;
use super::worlds::Worlds;
use super::{State, TrickyTides, guesses};
use crate::engine::{Refusal, Rng, Seat, Secrets};

impl Secrets for TrickyTides {
    type Worlds = Worlds;

    fn worlds(&self, view: &View, _seat: Seat) -> Worlds {
        Worlds::new(self, view)
    }

    fn guess(&self, view: &View, rng: &mut Rng) -> Result<State, Refusal> {
        Worlds::checked(self, view).map(|worlds| worlds.sample(rng))
    }

    #[inline]
    fn resample(&self, worlds: &Worlds, rng: &mut Rng) -> State {
        worlds.sample(rng)
    }

    #[inline]
    fn imagine(&self, worlds: &Worlds, rng: &mut Rng) -> State {
        worlds.imagine(rng)
    }

    #[inline]
    fn sees(&self, state: &State, _chosen: Move, observer: Seat) -> bool {
        match state.agenda().step {
            Step::Sighting { seat } | Step::Deal { seat, .. } => seat == observer,
            _ => true,
        }
    }

    #[inline]
    fn hides_moves(&self, state: &State, seat: Seat) -> bool {
        state.agenda().step == Step::Card && state.actor().seat() != Some(seat)
    }

    fn fit(&self, table: &mut Table, seen: Event, seat: Seat) -> Result<Event, Refusal> {
        guesses::fit(self, table, seen, seat)
    }

    fn supposing(&self, state: &State, tried: Move, seat: Seat) -> Result<Option<State>, Refusal> {
        guesses::supposing(self, state, tried, seat)
    }

    fn redact(&self, event: Event, seat: Seat) -> Event {
        event.as_seen_by(seat)
    }
}
