//! MCTS-Solver (Winands, Björnsson and Saito, 2008): exact results, where a tree reaches the end.
//!
//! A move is proven if it ends the game, or leads to a solved node with no draw or secret on the
//! way. A node is solved once its mover has a proven win, or all of its moves are proven.

use std::cmp::Ordering;

use super::nodes::{Edge, Nodes};
use crate::engine::{Finite, Seat, Secrets, State};
use crate::network::Prediction;

/// How the game ends after a move, with best play.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    /// The returns are exact. The margins are those of the best line that was found.
    pub result: Prediction,
    /// The moves to the end, this one included.
    pub plies: u16,
}

impl Proof {
    /// Of a move that ends the game.
    pub fn of_end(result: Prediction) -> Self {
        Self { result, plies: 1 }
    }

    pub fn is_win(&self, mover: Seat) -> bool {
        self.result.chances[mover.index()] >= 1.0
    }

    /// The mover prefers a better return, then a win at once, then points. After that it hurries
    /// to a win, and puts off anything else.
    pub fn compare(&self, other: &Self, mover: Seat) -> Ordering {
        let merit = |proof: &Self| {
            let (is_win, plies) = (proof.is_win(mover), i32::from(proof.plies));
            let Prediction { chances, margins } = proof.result;
            let haste = if is_win { -plies } else { plies };
            (chances[mover.index()], is_win && plies == 1, margins[mover.index()], haste)
        };
        merit(self).partial_cmp(&merit(other)).unwrap_or(Ordering::Equal)
    }
}

/// One decision taken on the way down.
#[derive(Clone, Copy)]
pub struct Decision {
    pub node: usize,
    pub edge: usize,
    pub mover: Seat,
    /// Whether no draw and no unseen move came between it and the next decision or the end.
    pub is_certain: bool,
}

impl<E: Edge> Nodes<E> {
    /// The proven move that the mover likes best, and its proof.
    fn best_proven(&self, node: usize, mover: Seat) -> Option<(usize, Proof)> {
        let proofs = (0..self[node].len()).filter_map(|edge| Some((edge, self.proof(node, edge)?)));
        proofs.rev().max_by(|(_, one), (_, other)| one.compare(other, mover))
    }

    /// The proof of a move that leads to this node, if the node is solved.
    pub fn solve(&self, node: usize, mover: Seat) -> Option<Proof> {
        let (_, best) = self.best_proven(node, mover).filter(|_| self.has_fixed_moves(node))?;
        // With three sides, a mover who cannot help itself may still choose who wins.
        let is_settled = |edge| {
            self.proof(node, edge).is_some_and(|Proof { result, .. }| {
                let own = mover.index();
                result.chances[own] < best.result.chances[own]
                    || result.chances == best.result.chances
            })
        };
        let is_solved =
            best.is_win(mover) || (self.is_expanded(node) && (0..self[node].len()).all(is_settled));
        is_solved.then_some(Proof { plies: best.plies + 1, ..best })
    }

    /// Gives this proof to the last move of the path, and proves those before it as far as it can.
    pub fn prove(&mut self, path: &[Decision], mut proof: Proof) {
        for decision in path.iter().rev().take_while(|decision| decision.is_certain) {
            self.set_proof(decision.node, decision.edge, decision.mover, proof);
            let Some(solved) = self.solve(decision.node, decision.mover) else { return };
            proof = solved;
        }
    }

    /// The move to expect at a node: that of most merit, unless a proven one is at least as good.
    pub fn best_edge(&self, node: usize, mover: Seat) -> Option<usize> {
        let open = self[node]
            .iter()
            .enumerate()
            .filter(|(_, edge)| !edge.is_proven() && edge.visits() > 0);
        let favourite = open.rev().max_by(|(_, one), (_, other)| {
            one.merit().partial_cmp(&other.merit()).unwrap_or(Ordering::Equal)
        });
        match (self.best_proven(node, mover), favourite) {
            (Some((proven, proof)), Some((position, edge))) => {
                let exact = f64::from(proof.result.chances[mover.index()]);
                Some(if proof.is_win(mover) || (exact > 0.0 && exact >= edge.value()) {
                    proven
                } else {
                    position
                })
            }
            (proven, favourite) => proven.map(|(edge, _)| edge).or(favourite.map(|(edge, _)| edge)),
        }
    }

    /// The principal variation that starts with `first`, as far as it is sure to be legal: up to
    /// the next draw, or a move that could depend on a secret. `child` is asked, move after move,
    /// for the node that follows a node and the id of a move.
    pub fn line<G: Secrets>(
        &self,
        game: &G,
        mut state: State<G>,
        searcher: Seat,
        first: usize,
        mut child: impl FnMut(usize, usize) -> Option<usize>,
    ) -> Vec<usize> {
        let (mut line, mut node, mut next) = (Vec::new(), 0, Some(first));
        while let Some(id) = next
            && game.sees(&state, G::Move::from_index(id), searcher)
        {
            line.push(id);
            state.step(game, G::Move::from_index(id));
            let mover = state.actor().seat().filter(|_| !game.hides_moves(&state, searcher));
            next = mover.zip(child(node, id)).and_then(|(mover, child)| {
                node = child;
                self.best_edge(node, mover).map(|edge| self[node][edge].id())
            });
        }
        line
    }
}
