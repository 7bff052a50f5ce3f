//! The secrets are the plans in hand, and the sides to which cargo is pledged.

use super::agenda::Step;
use super::cards::{Plan, Plans};
use super::events::Event;
use super::moves::Move;
use super::nouns::Side;
use super::table::Table;
use super::view::View;
use super::worlds::Worlds;
use super::{Ahoy, State};
use crate::engine::{Finite, Refusal, Rng, Seat, Secrets};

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

    fn fit(&self, table: &mut Table, seen: Event, own: Seat) -> Result<Event, Refusal> {
        let is_other = |seat: Seat| seat != own && seat.index() < self.players;
        match seen {
            Event::PlanDrawn { seat, plan: None } if is_other(seat) => {
                let deck: Plans = table.rebels(seat).deck.kinds();
                return Ok(Event::PlanDrawn { seat, plan: deck.first() });
            }
            Event::CargoPledged { seat, card, side: None } => {
                return Ok(Event::CargoPledged { seat, card, side: Some(Side::Yellow) });
            }
            Event::PlanPlayed { seat, plan } if is_other(seat) => slip(table, seat, plan),
            Event::PledgesScored { seat, blue, .. } if is_other(seat) => {
                table.players[seat.index()].pledged_to_blue = blue;
            }
            _ => {}
        }
        Ok(seen)
    }

    fn supposing(&self, state: &State, tried: Move, own: Seat) -> Result<Option<State>, Refusal> {
        let holder = state.actor().seat().filter(|_| self.hides_moves(state, own));
        let (Move::Plan(plan), Some(seat)) = (tried, holder) else { return Ok(None) };
        let mut table = *state.table();
        slip(&mut table, seat, plan);
        Ok(Some(State::new(table, *state.agenda())))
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

/// Puts a plan of the deck into a hand that is only guessed at, in place of another.
fn slip(table: &mut Table, seat: Seat, plan: Plan) {
    let rebels = &mut table.rebels[table.player(seat).faction.camp().index()];
    if let Some(other) = rebels.held.first()
        && rebels.hand[plan] == 0
        && rebels.deck[plan] > 0
    {
        rebels.hand[other] -= 1;
        rebels.deck[other] += 1;
        rebels.held = rebels.hand.kinds();
        rebels.draw(plan);
    }
}
