//! Choosing a move at a node, and evaluating the moves that are new there.

use super::GuidedTree;
use super::best::Best;
use super::edge::Edge;
use crate::engine::{Actor, Finite, State};
use crate::network::{exponential, key_of};
use crate::search::proof::Proof;
use crate::search::{Searchable, Thrift};

/// In an even game, a move evaluated this much worse than the best has 1/e of its prior.
const PRIOR_TEMPERATURE: f32 = 0.04;
/// Added to every prior, so that the search can overrule the network.
const LEAST_PRIOR: f32 = 0.1;
/// At the root only the choice counts, and not the value, so it pays to explore more.
const ROOT_EXPLORATION: f32 = 3.0;
/// The stakes of a game that is decided.
const LEAST_STAKES: f32 = 0.15;

impl<G: Searchable> GuidedTree<G> {
    /// The edge with the best bound, unless that is proven or was just evaluated for the first time.
    #[inline]
    pub(super) fn select(
        &mut self,
        game: &G,
        state: &State<G>,
        node: usize,
        run: usize,
    ) -> Option<usize> {
        let (known, exploration) = (self.nodes[node].len(), self.settings.exploration as f32);
        let exploration = if node == 0 { exploration * ROOT_EXPLORATION } else { exploration };
        let exploration = exploration * self.stakes(state, node);
        let mut best = Best::default();
        if self.nodes.is_expanded(node) {
            let offers = (self.values[node].passes as f32).sqrt();
            for (position, edge) in self.nodes[node].iter().enumerate() {
                best.consider_next(position, edge.bound(exploration, offers));
            }
        } else {
            state.list_moves(game, &mut self.moves);
            if !game.hides_moves(state, self.searcher) {
                self.nodes.set_moves(node, self.moves.len());
            }
            let ids = self.nodes[node].iter().map(|edge| edge.id);
            self.finder.find(ids, &self.moves, &mut self.found);
            let is_in_budget = self.evaluator.leaves + (self.moves.len() as u64) < self.last_leaf;
            let has_room = known == 0 || !self.nodes.is_full();
            if (node == 0 || (is_in_budget && has_room)) && self.found.contains(&None) {
                self.add_edges(game, state, node, run);
            }
            let edges = &mut self.nodes[node];
            for &position in self.found.iter().flatten() {
                let edge = &mut edges[position];
                edge.available += 1;
                // A proven move must keep its share of the descents, in the worlds that allow it.
                let bound = edge.bound(exploration, (edge.available as f32).sqrt());
                best.consider(position, if edge.is_proven { edge.utility } else { bound });
            }
        }
        let position = best.position()?;
        let edge = &mut self.nodes[node][position];
        edge.descents += 1;
        (position < known && !edge.is_proven).then_some(position)
    }

    /// How far moves differ here, beside those of an even game. Once a game is all but decided, they
    /// differ only in their margins, and a search that did not scale with that would go nowhere.
    #[inline]
    fn stakes(&self, state: &State<G>, node: usize) -> f32 {
        let mover = state.actor().seat().expect("a node is a decision");
        let chance = self.values[node].first.chances[mover.index()].clamp(0.0, 1.0);
        LEAST_STAKES + (1.0 - LEAST_STAKES) * 4.0 * chance * (1.0 - chance)
    }

    /// Evaluates each listed move that the node lacks.
    fn add_edges(&mut self, game: &G, state: &State<G>, node: usize, run: usize) {
        let mover = state.actor().seat().expect("a node is a decision");
        let known = self.nodes[node].len();
        let capacity = self.moves.len().max(2 * known);
        self.thrifts.clear();
        for (&candidate, found) in self.moves.iter().zip(&mut self.found) {
            if found.is_some() {
                continue;
            }
            let mut next = *state;
            next.step(game, candidate);
            self.moves_played += 1;
            let prediction = self.evaluator.predict(game, &next);
            let value = self.evaluator.without_luck(&prediction);
            let edge = Edge::new(candidate, candidate.index(), mover, value);
            let position = self.nodes.add_edge(node, capacity, edge);
            *found = Some(position);
            self.thrifts.extend(game.thrift(&next, mover));
            if next.actor() == Actor::Nobody && !game.hides_result(self.searcher) {
                self.nodes.set_proof(node, position, mover, Proof::of_end(prediction));
            }
        }
        if !self.thrifts.is_empty() {
            self.thrifts.extend(game.thrift(state, mover));
            self.mark_waste(node, known, run);
        }
        let temperature = PRIOR_TEMPERATURE * self.stakes(state, node);
        let edges = &mut self.nodes[node];
        let top = edges[known..].iter().fold(f32::MIN, |top, edge| top.max(edge.utility));
        for edge in &mut edges[known..] {
            edge.prior = LEAST_PRIOR + exponential((edge.utility - top) / temperature);
        }
    }

    /// Finds the new edges that lead where the same run of moves can get with more reserves.
    fn mark_waste(&mut self, node: usize, first_new: usize, run: usize) {
        let key = |thrift: &Thrift| key_of([thrift.key, run as u64]);
        for thrift in &self.thrifts {
            let most = self.reserves.entry(key(thrift)).or_default();
            *most = thrift.reserves.max(*most);
        }
        for (edge, thrift) in self.nodes[node][first_new..].iter_mut().zip(&self.thrifts) {
            let most = self.reserves[&key(thrift)];
            if most != thrift.reserves
                && most.iter().zip(thrift.reserves).all(|(&most, left)| most >= left)
            {
                edge.set_wasteful();
            }
        }
    }
}
