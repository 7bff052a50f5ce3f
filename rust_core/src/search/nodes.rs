//! The nodes of a search tree, found by what the searcher has seen, and held to a size.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::proof::Proof;
use crate::engine::{Finite, Seat};
use crate::network::key_of;

/// The record of one move at one node. Its values are those to the seat that makes the move.
pub trait Edge: Copy {
    fn id(&self) -> usize;
    fn visits(&self) -> u32;
    /// The expected return.
    fn value(&self) -> f64;
    /// What the search maximises.
    fn utility(&self) -> f64;
    /// What the move to play is chosen by, among those that are not proven.
    fn merit(&self) -> (f64, f64) {
        (self.visits().into(), self.utility())
    }
    fn is_proven(&self) -> bool;
    /// Replaces its estimates by what is now known.
    fn set_proven(&mut self, proof: &Proof, mover: Seat);
}

/// A hash of all that the searcher has seen since the root. Two lines of play that it cannot
/// tell apart have the same history, and so share a node.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct History(u64);

impl History {
    /// In place of a history, a position's transposition key.
    #[inline]
    pub fn of(key: u64) -> Self {
        Self(key)
    }

    /// This history, and then a position with that transposition key.
    #[inline]
    pub fn with(self, key: u64) -> Self {
        Self(key_of([self.0, key]))
    }

    /// The history after a move, which the searcher may have failed to see.
    #[inline]
    pub fn then(self, seen_id: Option<usize>) -> Self {
        let observed = seen_id.map_or(1, |id| id as u64 + 2);
        let mixed = (self.0 ^ observed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ (mixed >> 29))
    }
}

/// Where a node's edges lie in the arena.
#[derive(Clone, Copy, Default)]
struct Node {
    start: u32,
    len: u16,
    capacity: u16,
    /// How many moves it has in all, once that is known to be the same in every world.
    moves: u16,
}

/// A node's cost apart from its edges, with room for the index and the node list to double.
const NODE_BYTES: usize = 2 * (size_of::<(History, u32)>() + 1 + size_of::<Node>());

const PROOF_BYTES: usize = 2 * (size_of::<((u32, u16), Proof)>() + 1);

/// Each node is its list of edges, and all the lists share one arena. Node 0 is the root.
pub struct Nodes<E> {
    index: FxHashMap<History, u32>,
    nodes: Vec<Node>,
    edges: Vec<E>,
    /// By node and edge. Few edges have one.
    proofs: FxHashMap<(u32, u16), Proof>,
    /// What the search keeps beside them.
    other_bytes: usize,
    max_bytes: usize,
}

impl<E: Edge> Nodes<E> {
    pub fn new(max_bytes: usize) -> Self {
        // Places in the arena are 32 bits.
        let max_bytes = max_bytes.min((u32::MAX as usize / 2).saturating_mul(size_of::<E>()));
        let index = FxHashMap::from_iter([(History::default(), 0)]);
        Self {
            index,
            nodes: vec![Node::default()],
            edges: Vec::new(),
            proofs: FxHashMap::default(),
            other_bytes: 0,
            max_bytes,
        }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.nodes.len() * NODE_BYTES
            + self.edges.len() * size_of::<E>()
            + self.proofs.len() * PROOF_BYTES
            + self.other_bytes
    }

    #[inline]
    pub fn set_other_bytes(&mut self, bytes: usize) {
        self.other_bytes = bytes;
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.bytes() >= self.max_bytes
    }

    /// Leaves only the root, and keeps the room.
    pub fn clear(&mut self) {
        self.index.retain(|_, node| *node == 0);
        self.nodes.clear();
        self.nodes.push(Node::default());
        self.edges.clear();
        self.proofs.clear();
        self.other_bytes = 0;
    }

    pub fn get(&self, history: History) -> Option<usize> {
        self.index.get(&history).map(|&node| node as usize)
    }

    #[inline]
    pub fn proof(&self, node: usize, edge: usize) -> Option<Proof> {
        self[node][edge].is_proven().then(|| self.proofs[&(node as u32, edge as u16)])
    }

    pub fn set_proof(&mut self, node: usize, edge: usize, mover: Seat, proof: Proof) {
        self[node][edge].set_proven(&proof, mover);
        self.proofs.insert((node as u32, edge as u16), proof);
    }

    /// Whether the node has the same moves in every world.
    pub fn has_fixed_moves(&self, node: usize) -> bool {
        self.nodes[node].moves > 0
    }

    /// The node with this history, which is added unless the tree is full.
    #[inline]
    pub fn find(&mut self, history: History) -> Option<usize> {
        if self.is_full() {
            return self.get(history);
        }
        let node = self.index.entry(history).or_insert_with(|| {
            self.nodes.push(Node::default());
            self.nodes.len() as u32 - 1
        });
        Some(*node as usize)
    }

    /// Whether the node has an edge for every move that it can have.
    #[inline]
    pub fn is_expanded(&self, node: usize) -> bool {
        let Node { len, moves, .. } = self.nodes[node];
        len > 0 && len == moves
    }

    /// Notes that the node has this many moves in every world.
    #[inline]
    pub fn set_moves(&mut self, node: usize, moves: usize) {
        self.nodes[node].moves = moves as u16;
    }

    /// Adds an edge, and gives its position. A node without room moves to the end of the arena,
    /// where it gets room for `capacity` edges, or at least one more than it has.
    #[inline]
    pub fn add_edge(&mut self, node: usize, capacity: usize, edge: E) -> usize {
        let node = &mut self.nodes[node];
        let (start, len) = (node.start as usize, usize::from(node.len));
        if node.len == node.capacity {
            let (end, capacity) = (self.edges.len(), capacity.max(len + 1));
            self.edges.extend_from_within(start..start + len);
            self.edges.resize(end + capacity, edge);
            (node.start, node.capacity) = (end as u32, capacity as u16);
        }
        self.edges[node.start as usize + len] = edge;
        node.len += 1;
        len
    }
}

impl<E> Index<usize> for Nodes<E> {
    type Output = [E];

    #[inline]
    fn index(&self, node: usize) -> &[E] {
        let Node { start, len, .. } = self.nodes[node];
        &self.edges[start as usize..][..len.into()]
    }
}

impl<E> IndexMut<usize> for Nodes<E> {
    #[inline]
    fn index_mut(&mut self, node: usize) -> &mut [E] {
        let Node { start, len, .. } = self.nodes[node];
        &mut self.edges[start as usize..][..len.into()]
    }
}

/// Finds a node's edges by the ids of their moves, without comparing moves one by one.
pub struct EdgeFinder {
    /// For each move, one more than its position in the node in hand; else 0.
    positions: Vec<u16>,
}

impl EdgeFinder {
    pub fn new(moves: usize) -> Self {
        Self { positions: vec![0; moves] }
    }

    /// Fills `found` with the position of each of `moves` among `edges`, if it is there.
    #[inline]
    pub fn find(
        &mut self,
        edges: impl Iterator<Item = u16> + Clone,
        moves: &[impl Finite],
        found: &mut Vec<Option<usize>>,
    ) {
        edges
            .clone()
            .zip(1..)
            .for_each(|(id, position)| self.positions[usize::from(id)] = position);
        found.clear();
        found.extend(
            moves.iter().map(|one| usize::from(self.positions[one.index()]).checked_sub(1)),
        );
        edges.for_each(|id| self.positions[usize::from(id)] = 0);
    }
}
