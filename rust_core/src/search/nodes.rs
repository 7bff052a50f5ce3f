//! The nodes of a search tree, found by what the searcher has seen, and held to a size.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use crate::engine::Finite;

/// A hash of all that the searcher has seen since the root. Two lines of play that it cannot
/// tell apart have the same history, and so share a node.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct History(u64);

impl History {
    /// The history after a move, which the searcher may have failed to see.
    #[inline]
    pub fn then(self, seen: Option<impl Finite>) -> Self {
        let observed = seen.map_or(1, |chosen| chosen.index() as u64 + 2);
        let mixed = (self.0 ^ observed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ (mixed >> 29))
    }
}

/// A node's cost apart from its edges, with room for the index and the node list to double.
const NODE_BYTES: usize = 3 * (size_of::<(History, usize)>() + size_of::<Vec<u8>>());

/// Each node is its list of edges. Node 0 is the root.
pub struct Nodes<Edge> {
    index: FxHashMap<History, usize>,
    edges: Vec<Vec<Edge>>,
    bytes: usize,
    max_bytes: usize,
}

impl<Edge> Nodes<Edge> {
    pub fn new(max_bytes: usize) -> Self {
        let index = FxHashMap::from_iter([(History::default(), 0)]);
        Self { index, edges: vec![Vec::new()], bytes: NODE_BYTES, max_bytes }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn count(&self) -> usize {
        self.edges.len()
    }

    pub fn is_full(&self) -> bool {
        self.bytes >= self.max_bytes
    }

    /// The node with this history, which is added unless the tree is full.
    #[inline]
    pub fn find(&mut self, history: History) -> Option<usize> {
        if let Some(&node) = self.index.get(&history) {
            return Some(node);
        }
        if self.is_full() {
            return None;
        }
        self.bytes += NODE_BYTES;
        self.index.insert(history, self.edges.len());
        self.edges.push(Vec::new());
        Some(self.edges.len() - 1)
    }

    /// Adds an edge to a node that has `moves` moves here, and gives its position.
    #[inline]
    pub fn add_edge(&mut self, node: usize, moves: usize, edge: Edge) -> usize {
        let edges = &mut self.edges[node];
        let room_before = edges.capacity();
        if edges.is_empty() {
            edges.reserve_exact(moves);
        }
        edges.push(edge);
        self.bytes += (edges.capacity() - room_before) * size_of::<Edge>();
        edges.len() - 1
    }
}

impl<Edge> Index<usize> for Nodes<Edge> {
    type Output = [Edge];

    #[inline]
    fn index(&self, node: usize) -> &[Edge] {
        &self.edges[node]
    }
}

impl<Edge> IndexMut<usize> for Nodes<Edge> {
    #[inline]
    fn index_mut(&mut self, node: usize) -> &mut [Edge] {
        &mut self.edges[node]
    }
}
