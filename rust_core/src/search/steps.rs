//! The planner's steps: a choice with its details settled, judged once its windows have passed.

use crate::engine::{Actor, Choice, Game, MoveList, State};

/// Gives the team's winning chance in a live position.
pub trait Judge<G: Game>: FnMut(&State<G>) -> f32 {}
impl<G: Game, F: FnMut(&State<G>) -> f32> Judge<G> for F {}

pub struct Stepper<G: Game> {
    /// The moves of every step, end to end.
    pub trail: Vec<G::Move>,
    pub moves: u64,
    /// Positions judged.
    pub leaves: u64,
}

impl<G: Game> Default for Stepper<G> {
    fn default() -> Self {
        Self { trail: Vec::new(), moves: 0, leaves: 0 }
    }
}

impl<G: Game> Stepper<G> {
    /// Makes the move, and if it `settles` then the best-looking move at each detail that follows.
    #[inline]
    pub fn step(
        &mut self,
        game: &G,
        state: &State<G>,
        mut chosen: G::Move,
        settles: bool,
        judge: &mut impl Judge<G>,
    ) -> State<G> {
        let mut next = *state;
        loop {
            next.step(game, chosen);
            self.trail.push(chosen);
            self.moves += 1;
            match choice_at(game, &next) {
                Choice::Blind => {}
                Choice::Detail if settles => {}
                _ => return next,
            }
            chosen = self.best_option(game, &next, judge).1;
        }
    }

    fn best_option(
        &mut self,
        game: &G,
        state: &State<G>,
        judge: &mut impl Judge<G>,
    ) -> (f32, G::Move) {
        let mut options = MoveList::default();
        state.options(game, &mut options);
        let count = game.shortlist(state, &mut options);
        let mut best = (f32::NEG_INFINITY, options[0]);
        for &option in &options[..count] {
            let mut next = *state;
            next.step(game, option);
            self.moves += 1;
            let chance = match choice_at(game, &next) {
                Choice::Blind => self.best_option(game, &next, judge).0,
                _ => self.judge_at_rest(game, &next, judge).0,
            };
            if chance > best.0 {
                best = (chance, option);
            }
        }
        best
    }

    /// The winning chance once every window has been passed, and whether nobody is then to decide.
    #[inline]
    pub fn judge_at_rest(
        &mut self,
        game: &G,
        state: &State<G>,
        judge: &mut impl Judge<G>,
    ) -> (f32, bool) {
        self.leaves += 1;
        let rested;
        let state = if choice_at(game, state).pass().is_some() {
            rested = self.at_rest(game, state);
            &rested
        } else {
            state
        };
        match state.actor() {
            Actor::Nobody => (game.returns(state)[0] as f32, true),
            actor => (judge(state), actor == Actor::Chance),
        }
    }

    pub fn loses_by_passing(&mut self, game: &G, state: &State<G>) -> bool {
        let rested = self.at_rest(game, state);
        rested.actor() == Actor::Nobody && game.returns(&rested)[0] == 0.0
    }

    fn at_rest(&mut self, game: &G, state: &State<G>) -> State<G> {
        let mut state = *state;
        while let Some(pass) = choice_at(game, &state).pass() {
            state.step(game, pass);
            self.moves += 1;
        }
        state
    }
}

#[inline]
fn choice_at<G: Game>(game: &G, state: &State<G>) -> Choice<G::Move> {
    if state.actor().seat().is_some() { game.choice(state) } else { Choice::Main }
}
