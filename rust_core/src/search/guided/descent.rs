//! One walk from the root to a leaf, and back.

use super::edge::{Edge, Link};
use super::values::{Draw, NodeValue};
use super::{GuidedTree, Visit};
use crate::engine::{Actor, Finite, State};
use crate::network::{Prediction, key_of};
use crate::search::Searchable;
use crate::search::nodes::{Edge as _, History};
use crate::search::proof::Proof;

/// Where a descent ends.
pub enum Leaf {
    Node(usize),
    /// At a position that has no node: the game is over, or the tree is full.
    Value(Prediction),
}

impl<G: Searchable> GuidedTree<G> {
    pub(super) fn descend(&mut self, game: &G, state: &mut State<G>) -> Leaf {
        // `run` is the node from which the mover has made every move, with no draw between.
        let (mut node, mut run, mut last_mover) = (0, 0, None);
        while let Actor::Seat(mover) = state.actor() {
            self.values[node].passes += 1;
            if node > 0 && self.values[node].is_solved {
                break;
            }
            if last_mover != Some(mover) {
                run = node;
            }
            let Some(edge) = self.select(game, state, node, run) else { break };
            self.path.push(Visit { node, edge });
            match self.follow(game, state, node, edge) {
                Leaf::Node(child) => {
                    last_mover =
                        matches!(self.nodes[node][edge].link, Link::Node(_)).then_some(mover);
                    node = child;
                }
                leaf => return leaf,
            }
        }
        Leaf::Node(node)
    }

    /// Makes the edge's move and any draws after it, and finds or adds the node that they lead to.
    #[inline]
    fn follow(&mut self, game: &G, state: &mut State<G>, node: usize, edge: usize) -> Leaf {
        let Edge { candidate, id, link, value, .. } = self.nodes[node][edge];
        let is_seen = game.sees(state, candidate, self.searcher);
        state.step(game, candidate);
        self.moves_played += 1;
        let history = History::of(key_of([node as u64, id.into()]));
        match (link, state.actor()) {
            (Link::Node(child), _) => Leaf::Node(child as usize),
            (_, Actor::Nobody) => Leaf::Value(self.evaluator.evaluate(game, state)),
            (_, Actor::Seat(_)) if is_seen => {
                let key = game.transposition_key(state, self.searcher);
                let Some(child) = self.nodes.find(key.map_or(history, History::of)) else {
                    return Leaf::Value(self.evaluator.evaluate(game, state));
                };
                if child == self.values.len() {
                    self.values.push(NodeValue::new(value));
                }
                self.nodes[node][edge].link = Link::Node(child as u32);
                Leaf::Node(child)
            }
            _ => self.follow_draw(game, state, node, edge, history),
        }
    }

    /// An outcome's node has no other parent, so its passes are all samples of this draw.
    fn follow_draw(
        &mut self,
        game: &G,
        state: &mut State<G>,
        node: usize,
        edge: usize,
        start: History,
    ) -> Leaf {
        let Edge { link, value, .. } = self.nodes[node][edge];
        match link {
            Link::Draw(draw) if G::HAS_SECRETS && self.evaluator.leaves + 2 < self.last_leaf => {
                self.draws[draw as usize].expect(&self.evaluator.evaluate(game, state));
            }
            Link::None if !self.nodes.is_full() => {
                self.nodes[node][edge].link = Link::Draw(self.draws.len() as u32);
                self.draws.push(Draw::new(value));
            }
            _ => {}
        }
        let mut history = start;
        while state.actor() == Actor::Chance {
            let drawn = game.sample_outcome(state, &mut self.rng);
            history = history.then(game.sees(state, drawn, self.searcher).then_some(drawn.index()));
            state.step(game, drawn);
            self.moves_played += 1;
        }
        // The order of the draws may not matter.
        let key = game.transposition_key(state, self.searcher);
        let history = key.map_or(history, |key| start.with(key));
        let child = state.actor().seat().and_then(|_| self.nodes.find(history));
        let Some(child) = child else { return Leaf::Value(self.evaluator.evaluate(game, state)) };
        if child == self.values.len() {
            self.values.push(NodeValue::new(self.evaluator.evaluate(game, state)));
        }
        Leaf::Node(child)
    }

    pub(super) fn back_up(&mut self, leaf: Leaf) {
        let (mut below, mut before, mut proof) = match leaf {
            Leaf::Value(value) => (NodeValue::new(value), value, None),
            Leaf::Node(node) => self.revalue(node),
        };
        while let Some(Visit { node, edge: position }) = self.path.pop() {
            let edge = &mut self.nodes[node][position];
            match (edge.link, proof) {
                (Link::Node(_), Some(proof)) => {
                    let mover = edge.mover;
                    self.nodes.set_proof(node, position, mover, proof);
                }
                (Link::Node(_), None) => edge.set_value(below.value),
                (Link::Draw(draw), _) => {
                    let draw = &mut self.draws[draw as usize];
                    draw.add(&below, &before);
                    edge.set_value(draw.value());
                }
                (Link::None, _) => {
                    edge.set_value(below.value.blend(1.0 / edge.visits() as f32, &edge.value));
                }
            }
            (below, before, proof) = self.revalue(node);
        }
    }

    /// Gives what is now known of a node, its value before, and its proof if it is solved.
    #[inline]
    fn revalue(&mut self, node: usize) -> (NodeValue, Prediction, Option<Proof>) {
        let (known, edges) = (&mut self.values[node], &self.nodes[node]);
        let before = known.value;
        let proven = edges.iter().find(|edge| edge.is_proven);
        let proof = proven.and_then(|edge| self.nodes.solve(node, edge.mover));
        match proof {
            Some(proof) => (known.value, known.is_solved) = (proof.result, true),
            None => known.update(edges, self.nodes.has_fixed_moves(node)),
        }
        (*known, before, proof)
    }
}
