"""The native core. Moves are ids; events, views and components are JSON."""

from typing import Any, Literal, Self, final

from typing_extensions import disjoint_base

from springtide.engine.move import Move

__all__ = [
    "CAUTION",
    "Batch",
    "Block",
    "Game",
    "Handle",
    "Network",
    "Puct",
    "Solver",
    "State",
    "Trainer",
    "Tree",
]

CAUTION: float
"""`expert` ranks a move by its utility, less this over the square root of its visits."""

@final
class Game:
    def __new__(cls, id: str, config: bytes) -> Self: ...
    @property
    def revision(self) -> int: ...
    @property
    def inputs_revision(self) -> int: ...
    @property
    def seat_names(self) -> list[str]: ...
    @property
    def has_secrets(self) -> bool: ...
    @property
    def sides(self) -> int:
        """How many seats or teams compete; 1 if all win together."""
    @property
    def state_bytes(self) -> int: ...
    @property
    def exploration(self) -> float: ...
    @property
    def puct_exploration(self) -> float: ...
    @property
    def expert_divides_work(self) -> bool:
        """Whether `expert`'s threads each search a share, where otherwise each samples all."""
    @property
    def backup(self) -> Literal["mean", "max"]: ...
    @property
    def microbenchmarks(self) -> list[str]:
        """The names of the game's own hot steps."""
    def repeat(self, name: str, states: list[State], iterations: int) -> int:
        """Run `listing`, `draw`, `copy` or a game's own step on the states that it suits."""
    def notations(self) -> list[str]: ...
    def observation_layout(self) -> list[tuple[str, int]]:
        """Each entry's name, and the most that it can be."""
    def start(self) -> State: ...
    def state_from(self, view: bytes) -> State: ...
    def world_from(self, view: bytes, seed: int) -> State:
        """From one seat's view, with all that it leaves out drawn."""
    def facts(self, view: bytes) -> bytes:
        """What the rules make of a view, for the pictures."""
    def redact(self, events: bytes, viewer: int) -> bytes: ...

@final
class State:
    def copy(self) -> State: ...
    def equals(self, other: State) -> bool: ...
    def key(self) -> int: ...
    def chance_source(self) -> str:
        """The name of the bag, deck or die of the pending draw."""
    def random_move(self, seed: int) -> int: ...
    def question(self) -> str: ...
    def describe(self, id: int) -> str: ...
    def sees(self, id: int, viewer: int) -> bool:
        """Whether the seat would learn that this move was made."""
    def latitude(self) -> float:
        """The utility that `expert` may give up here for the sake of variety."""
    def restraint(self, id: int) -> float:
        """The utility by which this move must beat the others before `expert` makes it."""
    def step(self, id: int) -> None: ...
    def apply(self, id: int) -> bytes:
        """Make a move, and give the pair of its events and its `awaiting` event."""
    def fold(self, moves: bytes, viewer: int | None) -> tuple[int, str] | None:
        """Fold a list of such pairs, or else give the index and the fault of a bad one.

        With a viewer they are as it saw them, and all that it cannot know is left as a guess.
        """
    def supposing(self, id: int, viewer: int) -> State:
        """A state that the seat cannot tell from this one, in which the move is legal."""
    def possible_moves(self, viewer: int) -> list[int]:
        """Those for which there is such a state."""
    def viewer_of(self, view: bytes) -> int | None:
        """The seat that has this view of the state; None if it shows everything."""
    def scores(self) -> list[int]: ...
    def returns(self) -> list[float]: ...
    def view(self, viewer: int | None) -> bytes: ...
    def observe(self, viewer: int) -> bytearray: ...
    def resample(self, viewer: int, seed: int) -> State: ...
    def imagine(self, viewer: int, seed: int) -> State: ...
    def playouts(self, games: int, seed: int) -> tuple[int, list[float]]:
        """The moves made and each seat's total return."""
    def play_outs(
        self, id: int, seeds: list[int], network: Network, simulations: int, decisions: int
    ) -> list[float]:
        """For each seed, the mover's value in an imagined world, once `expert` has played on."""
    def rollout(self, seed: int) -> tuple[list[float], int]:
        """The values from one playout, or the game's own estimate, and the moves made."""
    def inputs(self) -> tuple[list[int], list[list[int]], int, list[float], bytes]:
        """The network's shared inputs that are on, each seat's, the stage, points and sides."""
    def perft(self, depth: int) -> int: ...
    def tree_size(self, simulations: int) -> tuple[int, int]:
        """The nodes and the bytes of an `mcts` tree."""
    def microbenchmark(self, name: str, iterations: int) -> int:
        """Repeat one of the game's hot steps, for timing."""

@disjoint_base
class Handle:
    """The base of `springtide.State`. `step` passes all but a legal id on to `_step_any`."""

    def __new__(cls, game: Any, native: State) -> Self: ...
    @property
    def game(self) -> Any: ...
    @property
    def native(self) -> State: ...
    @property
    def actor(self) -> int | None:
        """A seat from 0, `CHANCE`, or None once the game is over."""
    @property
    def is_over(self) -> bool: ...
    def legal_moves(self) -> list[Move]:
        """In ascending order, at chance too. Empty once the game is over."""
    def chance_outcomes(self) -> list[tuple[Move, float]]:
        """Each outcome of the pending draw or roll, with its probability."""
    def step(self, move: int | str) -> None:
        """As `apply`, and as checked, without building events."""

@final
class Block:
    """Bytes that `numpy.asarray` takes over without a copy."""

    @property
    def __array_interface__(self) -> dict[str, object]: ...

@final
class Batch:
    """Its rows are the observations, masks, actors, returns and ends of its games."""

    @staticmethod
    def begin(
        game: Game, games: int, seed: int, threads: int | None = None
    ) -> tuple[Batch, tuple[Block, ...]]: ...
    def step(self, ids: bytes) -> tuple[Block, ...] | int:
        """Make a move, an int64, in each game, or else give the first in which it is illegal."""
    def set(self, states: list[tuple[int, State]]) -> tuple[Block, ...]: ...
    def luck(self) -> bytes:
        """The state of each row's generator."""
    def set_luck(self, luck: bytes) -> None: ...
    def random_moves(self, seed: int) -> bytearray: ...
    def state(self, number: int) -> State: ...

@final
class Tree:
    def __new__(
        cls,
        state: State,
        seed: int,
        exploration: float,
        max_bytes: int,
        network: Network | None = None,
        share: tuple[int, int] = ...,
    ) -> Self: ...
    def grow(self, simulations: int, seconds: float) -> int:
        """Simulate, without the GIL, until either limit is reached. Gives the number done."""
    def root(self) -> list[tuple[int, int, float, float, float | None, int | None]]:
        """The fields of a `RootEdge` for each move that has been tried."""
    def line(self, first: int) -> list[int]:
        """The moves that it expects if this one is made, from this one on."""
    @property
    def descents(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def bytes(self) -> int: ...

@final
class Puct:
    def __new__(cls, state: State, seed: int, exploration: float, max_bytes: int) -> Self: ...
    def gather(self, walks: int) -> tuple[int, list[Block]]:
        """The simulations made; the leaves' observations, masks, actors, and places of the 1s."""
    def absorb(self, values: bytes, priors: bytes) -> None:
        """As float32: each seat's value for each leaf, and a prior for each of those places."""
    def root(self) -> list[tuple[int, int, float, float, float | None, int | None]]: ...
    def line(self, first: int) -> list[int]: ...
    @property
    def moves(self) -> int: ...
    @property
    def bytes(self) -> int: ...

@final
class Solver:
    @staticmethod
    def of(state: State, nodes: int) -> Solver | None:
        """For this position and those after it, if the game has one that may reach the end."""
    def value(self, state: State, seat: int) -> float | None:
        """The seat's exact value, or None once the nodes are spent."""

@final
class Network:
    def __new__(cls, file: bytes) -> Self: ...
    @property
    def stamp(self) -> str: ...
    def units(self, players: int) -> int:
        """The hidden units that judge a game of so many players."""
    def widened(self, game: Game) -> Network:
        """With zero weights for the inputs that the game has gained since."""
    def without_margins(self) -> Network:
        """With zero weights for the margins."""
    def to_file(self, stamp: str) -> bytes: ...
    def predict(
        self, states: list[State], portable: bool = False
    ) -> list[tuple[list[float], list[float]]]:
        """For states of one game: each seat's winning chance, and its margin."""

@final
class Trainer:
    def __new__(
        cls, line_ups: list[Game], seed: int, start: bytes | Network | tuple[int, list[list[int]]]
    ) -> Self:
        """From a checkpoint, a network, or fresh weights.

        Those are given as the hidden units of a network, and each network's numbers of players.
        """
    @property
    def stamp(self) -> str:
        """That of the checkpoint it was made from."""
    def clear_margins(self) -> None: ...
    def checkpoint(self, stamp: str) -> bytes: ...
    def network(self, stamp: str) -> Network: ...
    def train(self, batch: object, hyperparameters: object) -> None:
        """Play a `Batch`, while learning from the one before."""
    def catch_up(self) -> list[float]:
        """Learn from the last batch too. Gives each batch's error since the last call."""
    def self_play(self, batch: object, hyperparameters: object) -> bytes:
        """Play a `Batch` as `train` would, and give its samples."""
    def receive(self, batch: object, hyperparameters: object, parts: list[bytes]) -> None:
        """Stand where `train` would, given `self_play` of each part of the batch in turn."""
    def contest(
        self, batch: object, challenger: Network, holder: Network, simulations: int
    ) -> list[tuple[float, float]]:
        """For each game of a `Batch`, the challenger's return and the holder's."""
