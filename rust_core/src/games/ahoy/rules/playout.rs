//! Random play, with the moves and the random numbers of [`flow`], in fewer steps.
//!
//! Here a step is looked at once, to find whether it is forced, to draw its move and to carry
//! that out. The commonest steps go straight to their rules.

use super::move_set::{Census, MoveSet};
use super::round::Rolling;
use super::{battle, bluefin, chance, damage, dice, flow, round, turn, voyage};
use crate::engine::{Actor, LONGEST_GAME, Rng, Seat, Sink};
use crate::games::ahoy::agenda::{Battle, Leg, Step, Voyage};
use crate::games::ahoy::cards::Action;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::{Ahoy, Play};
use crate::simd::simd;

simd! {
    /// Gives the number of moves, of which a forced one is none.
    pub fn play_to_the_end<S: Sink<Ahoy>>(play: &mut Play<'_, S>, rng: &mut Rng) -> u64 {
        run(play, rng)
    }
}

#[inline(always)]
fn run(play: &mut Play<impl Sink<Ahoy>>, rng: &mut Rng) -> u64 {
    let mut playout = Playout { rng, legal: &mut MoveSet::default(), moves: 0 };
    while playout.moves < LONGEST_GAME {
        // Most steps are these, and a test for each is predicted better than one jump for all.
        if let Step::Turn = play.agenda().top() {
            playout.turn(play);
        }
        while let Step::Voyage(voyage) = *play.agenda().top()
            && playout.moves < LONGEST_GAME
        {
            playout.voyage(play, voyage);
        }
        if let Step::Turn = play.agenda().top() {
            continue;
        }
        let (game, table) = (play.game, play.table());
        playout.legal.clear();
        match *play.agenda().top() {
            // Only at the start of a playout.
            Step::Placement { action } => {
                flow::take_top(play);
                playout.place(play, action);
            }
            Step::ActionRoll { seat } => playout.roll(play, seat),
            Step::TurnEnd => {
                flow::take_top(play);
                turn::finish(play);
            }
            Step::Jump(jump) => {
                voyage::offer_jumps(game, table, &jump, playout.legal);
                if let Some(Move::To(space)) = playout.decide(play) {
                    voyage::jump(play, jump.seat, jump.figure, jump.drive, space);
                }
            }
            Step::Deploy { rider } => {
                bluefin::offer_deployment(game, table, rider, playout.legal);
                if let Some(Move::Place(space)) = playout.decide(play) {
                    bluefin::deploy(play, space);
                }
            }
            Step::Fortify => {
                bluefin::offer_strongholds(game, table, playout.legal);
                if let Some(Move::Place(space)) = playout.decide(play) {
                    bluefin::fortify(play, space);
                }
            }
            Step::Repair { seat, repaired } => {
                damage::offer_repairs(game, table, seat, playout.legal);
                if let Some(chosen) = playout.decide(play) {
                    damage::choose_repair(play, seat, repaired, chosen);
                }
            }
            Step::Battle(battle) => playout.battle(play, battle),
            Step::Over => {
                play.agenda_mut().actor = Actor::Nobody;
                break;
            }
            _ => playout.any_other(play),
        }
    }
    playout.moves
}

struct Playout<'a> {
    rng: &'a mut Rng,
    legal: &'a mut MoveSet,
    moves: u64,
}

impl Playout<'_> {
    /// Counts a move, and lends the generator to draw it.
    #[inline(always)]
    fn draw(&mut self) -> &mut Rng {
        self.moves += 1;
        self.rng
    }

    #[inline(always)]
    fn draw_legal(&mut self, game: &Ahoy) -> Move {
        self.moves += 1;
        self.legal.draw(game, self.rng)
    }

    /// The only one of the legal moves, or a random one of several.
    #[inline(always)]
    fn choose(&mut self, game: &Ahoy) -> Option<Move> {
        match self.legal.census(game) {
            Census::None => None,
            Census::One(forced) => Some(forced),
            Census::Many => Some(self.draw_legal(game)),
        }
    }

    /// Chooses a move for the top step, and takes the step off the stack.
    #[inline(always)]
    fn decide(&mut self, play: &mut Play<impl Sink<Ahoy>>) -> Option<Move> {
        flow::take_top(play);
        self.choose(play.game)
    }

    #[inline(always)]
    fn roll(&mut self, play: &mut Play<impl Sink<Ahoy>>, seat: Seat) {
        let faces = &play.game.dice.action;
        while round::roll(play, seat, self.draw().choose(faces)) == Rolling::GoesOn {}
    }

    #[inline(always)]
    fn turn(&mut self, play: &mut Play<impl Sink<Ahoy>>) {
        let (game, table) = (play.game, play.table());
        let census = if turn::is_surely_open(game, table) {
            Census::Many
        } else {
            self.legal.clear();
            turn::offer(game, table, self.legal);
            self.legal.census(game)
        };
        let chosen = match census {
            Census::One(forced) => forced,
            _ => turn::sample(game, table, self.draw()),
        };
        let Move::Act(action) = chosen else { return turn::choose(play, chosen) };
        // The placement is made at once, and so never goes on the stack.
        self.place(play, action);
    }

    #[inline(always)]
    fn place(&mut self, play: &mut Play<impl Sink<Ahoy>>, action: Action) {
        let dice = dice::for_action(play.game, play.table(), action);
        let die = dice.sole().unwrap_or_else(
            #[inline(always)]
            || dice.draw(self.draw()),
        );
        dice::place(play, action, die);
    }

    #[inline(always)]
    fn voyage(&mut self, play: &mut Play<impl Sink<Ahoy>>, voyage: Voyage) {
        if !voyage::needs_a_choice(&voyage) {
            flow::take_top(play);
            return voyage::resume(play, voyage);
        }
        let (game, table) = (play.game, play.table());
        let census = if voyage::is_surely_open(game, table, &voyage) {
            Census::Many
        } else {
            self.legal.clear();
            voyage::offer(game, play.state(), &voyage, self.legal);
            self.legal.census(game)
        };
        let chosen = match census {
            Census::Many if voyage.leg == Leg::Helm => {
                Some(voyage::sample_helm(game, table, &voyage, self.draw()))
            }
            _ => self.choose(game),
        };
        flow::take_top(play);
        if let Some(chosen) = chosen {
            voyage::choose(play, voyage, chosen);
        }
    }

    #[inline(always)]
    fn battle(&mut self, play: &mut Play<impl Sink<Ahoy>>, battle: Battle) {
        let (game, table) = (play.game, play.table());
        let chosen = if battle::actor(game, table, &battle) == Actor::Chance {
            Move::Roll(self.draw().choose(&game.dice.battle))
        } else {
            battle::offer(game, table, &battle, self.legal);
            match self.legal.census(game) {
                Census::One(forced) if !battle::might_take_a_plan(game, table, &battle) => forced,
                _ => self.draw_legal(game),
            }
        };
        flow::take_top(play);
        battle::choose(play, battle, chosen);
    }

    /// Only a turn, a voyage or a battle is ever asked when it has one move.
    #[inline(always)]
    fn any_other(&mut self, play: &mut Play<impl Sink<Ahoy>>) {
        let (game, step) = (play.game, play.agenda().top());
        let chosen = match flow::actor_for(game, play.table(), step) {
            None => return flow::resume(play),
            Some(Actor::Chance) => Some(chance::sample(game, play.state(), self.draw())),
            Some(_) => {
                flow::offer(game, play.state(), self.legal);
                self.choose(game)
            }
        };
        let step = flow::take_top(play);
        if let Some(chosen) = chosen {
            flow::choose(play, &step, chosen);
        }
    }
}
