//! The searches and solvers of a game of any type.

use std::any::Any;
use std::sync::Arc;

use super::{AnyState, Loaded, Position};
use crate::Playable;
use crate::engine::{Game, Seat};
use crate::search::exact::Solver;
use crate::search::{MoveStatistics, Puct, Questions, Search};

/// One of them, with the game that it is for.
pub struct Running<G: Game, T> {
    game: Arc<Loaded<G>>,
    work: T,
    descents: u64,
}

impl<G: Game, T> Running<G, T> {
    pub fn boxed(game: &Arc<Loaded<G>>, work: T) -> Box<Self> {
        Box::new(Self { game: Arc::clone(game), work, descents: 0 })
    }
}

pub trait AnyTree: Send + Sync {
    /// Runs a few simulations, as far as it can at most `allowed`, and gives how many:
    /// 0 once there is nothing more to find.
    fn simulate(&mut self, allowed: u64) -> u64;
    fn root(&self) -> Vec<MoveStatistics>;
    fn line(&self, first: usize) -> Vec<usize>;
    fn descents(&self) -> u64;
    fn moves(&self) -> u64;
    fn bytes(&self) -> usize;
}

impl<G: Game> AnyTree for Running<G, Box<dyn Search<G>>> {
    fn simulate(&mut self, allowed: u64) -> u64 {
        let leaves = self.work.simulate(&self.game.rules, allowed);
        self.descents += u64::from(leaves > 0);
        leaves
    }

    fn root(&self) -> Vec<MoveStatistics> {
        self.work.root()
    }

    fn line(&self, first: usize) -> Vec<usize> {
        self.work.line(&self.game.rules, first)
    }

    fn descents(&self) -> u64 {
        self.descents
    }

    fn moves(&self) -> u64 {
        self.work.moves()
    }

    fn bytes(&self) -> usize {
        self.work.bytes()
    }
}

pub trait AnyPuct: Send + Sync {
    fn gather(&mut self, walks: usize) -> (usize, Questions);
    fn absorb(&mut self, values: &[f32], priors: &[f32]);
    fn root(&self) -> Vec<MoveStatistics>;
    fn line(&self, first: usize) -> Vec<usize>;
    fn moves(&self) -> u64;
    fn bytes(&self) -> usize;
}

impl<G: Playable> AnyPuct for Running<G, Puct<G>> {
    fn gather(&mut self, walks: usize) -> (usize, Questions) {
        self.work.gather(&self.game.rules, walks)
    }

    fn absorb(&mut self, values: &[f32], priors: &[f32]) {
        self.work.absorb(&self.game.rules, values, priors);
    }

    fn root(&self) -> Vec<MoveStatistics> {
        self.work.root()
    }

    fn line(&self, first: usize) -> Vec<usize> {
        self.work.line(&self.game.rules, first)
    }

    fn moves(&self) -> u64 {
        self.work.moves_played
    }

    fn bytes(&self) -> usize {
        self.work.bytes()
    }
}

pub trait AnySolver: Send + Sync {
    fn value(&mut self, state: &dyn AnyState, seat: Seat, nodes: &mut u64) -> Option<f64>;
}

impl<G: Game> AnySolver for Running<G, Box<dyn Solver<G>>> {
    fn value(&mut self, state: &dyn AnyState, seat: Seat, nodes: &mut u64) -> Option<f64> {
        let position = (state as &dyn Any).downcast_ref::<Position<G>>()?;
        self.work.value(&self.game.rules, &position.state, seat, nodes)
    }
}
