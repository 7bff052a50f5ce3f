"""Information-set Monte Carlo tree search, written to be read.

Each simulation imagines a world that fits what the searcher knows, follows the tree in that world
to a move not tried before, evaluates the position reached, and credits every decision on the way.
With nothing hidden there is only one world, and this is plain MCTS with sampled chance.

Where the tree reaches the end of the game with no draw or secret on the way, results are proven, as
in MCTS-Solver: a node is solved once its mover has a proven win, or all its moves are proven.

A game declares its backup rule. With "mean", a move is worth the mean of the simulations through
it. With "max", which is for players who share one estimate and have no secrets, a move is worth its
best continuation, and the tree stops at the next draw. A mean would count blunders that nobody has
to make, and a few sampled draws would drown the small differences between plans.

`rust_core/src/search/uct.rs` is the same algorithm, tuned. This file uses only documented names, so
a copy of it is a good start for a search of your own.
"""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from springtide import CHANCE, Move, SpringtideError, State

Evaluator = Callable[[State, int], Sequence[float]]
"""Given a state and a seed, each seat's value from 0 to 1. The game is not over, but any seat or
chance may be to act."""

Observation = Move | None
"""What the searcher learns of one move: which it was, or only that there was one."""

# What CPython spends on each, roughly.
_NODE_BYTES, _EDGE_BYTES = 600, 150


class Proof(NamedTuple):
    """How the game ends after a move, with best play."""

    returns: list[float]
    plies: int

    def merit(self, mover: int) -> tuple[float, int]:
        """A mover hurries to a win, and puts off anything else."""
        return self.returns[mover], -self.plies if self.returns[mover] == 1 else self.plies


class Edge:
    """The record of one move at one node."""

    __slots__ = ("available", "is_certain", "proof", "total", "visits")

    def __init__(self) -> None:
        self.visits = 0
        self.total = 0.0  # of the values to the seat that makes the move
        self.available = 0  # how often the move was legal when its node was passed
        self.is_certain = False  # whether a decision or the end follows, and not a draw
        self.proof: Proof | None = None

    @property
    def value(self) -> float:
        return self.total / max(self.visits, 1)

    def prove(self, proof: Proof, mover: int) -> None:
        self.proof, self.total = proof, proof.returns[mover] * self.visits


class Node:
    """A decision, shared by all the worlds in which the searcher has seen the same things."""

    __slots__ = ("children", "edges")

    def __init__(self) -> None:
        self.edges: dict[Move, Edge] = {}
        # Keyed by all that is seen up to the next decision: this move, then any draws.
        self.children: dict[tuple[Observation, ...], Node] = {}


Path = list[tuple[Node, Edge, int]]
"""The decisions of one simulation, each with the seat that made it."""


def _solve(node: Node, mover: int) -> Proof | None:
    """The proof of a move that leads to this node, if the node is solved."""
    proofs = [edge.proof for edge in node.edges.values() if edge.proof]
    best = max(proofs, key=lambda proof: proof.merit(mover))
    # With three sides, a mover who cannot help itself may still choose who wins.
    settled = [
        p for p in proofs if p.returns[mover] < best.returns[mover] or p.returns == best.returns
    ]
    is_solved = best.returns[mover] == 1 or len(settled) == len(node.edges)
    return Proof(best.returns, best.plies + 1) if is_solved else None


def _prove(path: Path, proof: Proof | None) -> None:
    """Give the last move its proof, and prove those before it as far as that goes."""
    for node, edge, mover in reversed(path):
        if proof is None or not edge.is_certain:
            return
        edge.prove(proof, mover)
        proof = _solve(node, mover)


def _back_up_mean(path: Path, values: Sequence[float]) -> None:
    for _, edge, mover in reversed(path):
        values = edge.proof.returns if edge.proof else values
        edge.visits += 1
        edge.total += values[mover]


def _back_up_max(path: Path, value: float) -> None:
    """Give each move the value of the best move after it.

    Until all of those have been tried, it keeps its own value if that is higher.
    """
    is_settled = True
    for node, edge, mover in reversed(path):
        if edge.proof:
            value = edge.proof.returns[mover]
        elif not is_settled:
            value = max(value, edge.value)
        edge.visits += 1
        edge.total = value * edge.visits
        is_settled = all(sibling.visits for sibling in node.edges.values())
        value = max(sibling.value for sibling in node.edges.values())


class PythonTree:
    def __init__(
        self,
        state: State,
        seed: int,
        exploration: float,
        max_bytes: int,
        evaluator: Evaluator | None,
    ) -> None:
        if state.actor is None or state.actor == CHANCE:
            raise SpringtideError("no seat is to act")
        self._state = state
        self._searcher = state.actor
        self._random = random.Random(seed)
        self._exploration = exploration
        self._max_bytes = max_bytes
        self._evaluator = evaluator
        self._backs_up_max = evaluator is None and state.game.backup == "max"
        self._root = Node()
        self.descents = 0
        self.moves = 0
        self.bytes = _NODE_BYTES

    def grow(self, simulations: int, seconds: float) -> int:
        deadline = time.perf_counter() + seconds
        for done in range(1, simulations + 1):
            if self._root.edges and all(edge.proof for edge in self._root.edges.values()):
                return done - 1
            self._simulate()
            self.descents += 1
            if time.perf_counter() >= deadline:
                return done
        return simulations

    def root(self) -> Iterator[tuple[int, int, float, float, None, int | None]]:
        """Each move's id, visits, value, utility, margin, and plies if it is proven."""
        for move, edge in self._root.edges.items():
            plies = edge.proof.plies if edge.proof else None
            yield move, edge.visits, edge.value, edge.value, None, plies

    def line(self, first: int) -> list[int]:
        """The most visited moves after this one, for as long as they are sure to be legal."""
        line, node = [first], self._root.children.get((self._state.game.moves[first],))
        while node and node.edges and not self._state.game.has_secrets:
            edges = node.edges
            move = max(edges, key=lambda m: (edges[m].value == 1, edges[m].visits))
            line.append(move)
            node = node.children.get((move,))
        return line

    def _simulate(self) -> None:
        # 1. Determinize: imagine a world that fits what the searcher knows.
        world = self._state.resample(self._searcher, self._seed())
        # 2. Select and expand: follow the tree until a move is tried for the first time.
        path = self._descend(world)
        # 3. Evaluate the position reached.
        if path and world.is_over and not world.game.has_secrets:
            _prove(path, Proof(world.returns(), 1))
        proof = path[-1][1].proof if path else None
        values = proof.returns if proof else self._evaluate(world)
        # 4. Back up: credit each decision with the value to the seat that made it.
        if self._backs_up_max:
            _back_up_max(path, values[self._searcher])
        else:
            _back_up_mean(path, values)

    def _descend(self, world: State) -> Path:
        path: Path = []
        node: Node | None = self._root
        while node is not None and (mover := world.actor) is not None:
            move = self._select(node, world.legal_moves())
            if move is None:
                break
            edge = node.edges[move]
            path.append((node, edge, mover))
            if edge.proof:
                break
            seen = [self._play(world, move)]
            edge.is_certain = world.actor != CHANCE
            if edge.visits == 0 or (self._backs_up_max and world.actor == CHANCE):
                break
            while world.actor == CHANCE:
                seen.append(self._play(world, world.random_move(self._seed())))
            node = self._child(node, tuple(seen))
        return path

    def _select(self, node: Node, legal: list[Move]) -> Move | None:
        """An untried move at random, else the one with the best upper confidence bound.

        A move that is legal in few worlds has had few chances to be chosen. So its bonus for
        exploring grows with the times that it was available, not with the visits of the node.
        """
        may_grow = not node.edges or not self._is_full()
        best, best_bound = None, -math.inf
        untried = []
        for move in legal:
            edge = node.edges.get(move)
            if edge is None:
                if not may_grow:
                    continue
                edge = node.edges[move] = Edge()
                self.bytes += _EDGE_BYTES
            # A proven loss is never worth a look. At the root, no proven move is.
            if edge.proof and (node is self._root or edge.total == 0):
                continue
            edge.available += 1
            if edge.visits == 0:
                untried.append(move)
                continue
            exploration_bonus = math.sqrt(math.log(edge.available) / edge.visits)
            bound = edge.total / edge.visits + self._exploration * exploration_bonus
            if bound > best_bound:
                best, best_bound = move, bound
        return self._random.choice(untried) if untried else best

    def _play(self, world: State, move: Move) -> Observation:
        is_seen = not world.game.has_secrets or world.sees(move, self._searcher)
        world.step(move)
        self.moves += 1
        return move if is_seen else None

    def _child(self, node: Node, seen: tuple[Observation, ...]) -> Node | None:
        """The next node, which is added unless the tree is full."""
        if seen not in node.children and not self._is_full():
            node.children[seen] = Node()
            self.bytes += _NODE_BYTES + 8 * len(seen)
        return node.children.get(seen)

    def _evaluate(self, world: State) -> Sequence[float]:
        if self._evaluator is None or world.is_over:
            values, moves = world.rollout(self._seed())
            self.moves += moves
            return values
        given = self._evaluator(world, self._seed())
        try:
            values = [float(value) for value in given]
        except (TypeError, ValueError):
            values = []
        if len(values) != world.game.players or not all(map(math.isfinite, values)):
            raise SpringtideError(f"an evaluator must give a number for each seat, not {given!r}")
        return values

    def _is_full(self) -> bool:
        return self.bytes >= self._max_bytes

    def _seed(self) -> int:
        return self._random.getrandbits(64)
