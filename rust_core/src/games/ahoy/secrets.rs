//! The secrets are the plans in hand, and the sides to which cargo is pledged.

use super::agenda::Step;
use super::events::Event;
use super::moves::Move;
use super::nouns::Side;
use super::view::View;
use super::worlds::Worlds;
use super::{Ahoy, State};
use crate::engine::{Refusal, Rng, Seat, Secrets};

impl Secrets for Ahoy {
    type Worlds = Worlds;

    fn worlds(&self, view: &View, _seat: Seat) -> Worlds {
        view.to_worlds(self).expect("a view of a state shows a state").weighed(self)
    }

    fn guess(&self, view: &View, rng: &mut Rng) -> Result<State, Refusal> {
        Ok(view.to_worlds(self)?.draw(rng))
    }

    #[inline]
    fn resample(&self, worlds: &Worlds, rng: &mut Rng) -> State {
        worlds.draw(rng)
    }

    #[inline]
    fn imagine(&self, worlds: &Worlds, rng: &mut Rng) -> State {
        worlds.imagine(rng)
    }

    #[inline]
    fn sees(&self, state: &State, chosen: Move, seat: Seat) -> bool {
        match (chosen, *state.agenda().top()) {
            (Move::Draw(_), Step::PlanDraw { seat: holder, .. }) => seat == holder,
            (Move::Pledge(_), _) => seat == state.table().turn.seat,
            _ => true,
        }
    }

    /// Only a Yellow faction holds plans.
    #[inline]
    fn hides_moves(&self, state: &State, seat: Seat) -> bool {
        let has_plans = |actor| self.faction(actor).side() == Some(Side::Yellow);
        state.actor().seat().is_some_and(|actor| actor != seat && has_plans(actor))
    }

    /// A Smuggler's pledges score at the end.
    fn hides_result(&self, seat: Seat) -> bool {
        Seat::each(self.players).any(|other| other != seat && self.faction(other).side().is_none())
    }

    fn redact(&self, event: Event, viewer: Seat) -> Event {
        match event {
            Event::PlanDrawn { seat, .. } if seat != viewer => {
                Event::PlanDrawn { seat, plan: None }
            }
            Event::CargoPledged { seat, card, .. } if seat != viewer => {
                Event::CargoPledged { seat, card, side: None }
            }
            public => public,
        }
    }
}
