//! A game as one seat knows it: a state that stands for all those which the seat cannot tell apart.
//!
//! Its hidden parts are a guess, which is put right whenever the game shows it to be wrong.

use super::{Finite, MoveList, Refusal, Rng, Seat, Secrets, State, Validation, ensure};

impl<G: Secrets + Validation> State<G> {
    /// A position that fits an untrusted view, of one seat or of everything.
    pub fn from_seats_view(game: &G, view: &G::View, rng: &mut Rng) -> Result<Self, Refusal> {
        let state = game.guess(view, rng)?.checked(game)?;
        ensure(state.viewer_of(game, view).is_some(), "it is not all that one seat knows")?;
        Ok(state)
    }

    /// Who has this view of the state: `Some(None)` if it shows everything.
    pub fn viewer_of(&self, game: &G, view: &G::View) -> Option<Option<Seat>> {
        let mut viewers = [None].into_iter().chain(Seat::each(game.players()).map(Some));
        viewers.find(|&viewer| !G::HAS_SECRETS || game.view(self, viewer) == *view)
    }

    /// As [`State::fold`], with only what `seat` sees of the events. The guess that it leaves
    /// depends on the seat's view alone.
    pub fn fold_seen(
        &mut self,
        game: &G,
        seat: Seat,
        events: &[G::Event],
        next: G::Agenda,
    ) -> Result<(), Refusal> {
        self.ensure_live()?;
        for &event in events {
            let event = game.fit(&mut self.table, game.redact(event, seat), seat)?;
            game.admit(&self.table, &event)?;
            G::evolve(&mut self.table, event);
        }
        self.agenda = next;
        *self = game.guess(&game.view(self, Some(seat)), &mut Rng::new(0))?;
        self.check(game)
    }

    /// The moves that are legal in some state that `seat` cannot tell from this one.
    pub fn possible_moves(&self, game: &G, seat: Seat) -> Vec<G::Move> {
        let (mut legal, mut supposed) = (MoveList::default(), MoveList::default());
        self.legal_moves_in_any_order(game, &mut legal);
        let is_possible = |tried: &G::Move| match game.supposing(self, *tried, seat) {
            Ok(Some(world)) => {
                world.legal_moves_in_any_order(game, &mut supposed);
                supposed.contains(tried)
            }
            Ok(None) => legal.contains(tried),
            Err(_) => false,
        };
        G::Move::all().filter(is_possible).collect()
    }
}
