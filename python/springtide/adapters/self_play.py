"""Searched games as training data, for a network of your own."""

import random
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from copy import deepcopy
from typing import Any, NamedTuple

from springtide._util.arguments import shown, whole_number
from springtide._util.extras import needs_extra
from springtide._util.files import FilePath, as_path, new_file
from springtide._util.seeds import derive, seed_or_random
from springtide.adapters.observations import observe
from springtide.ai.briefing import Briefing
from springtide.ai.match import Match
from springtide.ai.players import Player, Program, deciding_seat, name_of
from springtide.ai.search_results import SearchResult
from springtide.ai.specs import player as player_from
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import State
from springtide.errors import SpringtideError, UsageError

with needs_extra("vector", "training data"):
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Samples", "joined", "searched_games", "write_samples"]

SAMPLED_DECISIONS = 10


class Samples(NamedTuple):
    """A row for each decision with a choice, as the seat that made it saw things."""

    observation: NDArray[np.int8]
    mask: NDArray[np.int8]
    policy: NDArray[np.float32]
    """Each move's share of the search."""
    value: NDArray[np.float32]
    """The seat's expected return by the search."""
    outcome: NDArray[np.float32]
    """The return that the seat really got."""
    actor: NDArray[np.int8]
    returns: NDArray[np.float32]
    """Every seat's."""
    game: NDArray[np.int32]
    """Its number, from 0."""


_FIELDS = tuple(Samples.__annotations__)


def searched_games(
    game: Game,
    player: str | Player,
    games: int,
    seed: int | None = None,
    *,
    sampled: int = SAMPLED_DECISIONS,
) -> Iterator[Samples]:
    """The samples of one game after another, in which a player that can `search` has every seat.

    The first `sampled` decisions of a game are drawn from the policy, and the rest are the best.
    """
    if not isinstance(game, Game):
        raise UsageError(f"{shown(game)} is not a Game: make one with springtide.load")
    bot = player_from(player) if isinstance(player, str) else player
    if not callable(getattr(bot, "search", None)):
        raise UsageError(f"{name_of(bot)} has no search(state, seed); use one like expert or mcts")
    count, seed = whole_number("the number of games", games, 1, 10**7), seed_or_random(seed)
    sampled = whole_number("the number of sampled decisions", sampled, 0, 10**7)

    def played() -> Iterator[Samples]:
        for number in range(count):
            # A bot that remembers a game needs a copy for each seat, as it does in the arena.
            remembers = Briefing(bot, 0).is_wanted
            bots = [deepcopy(bot) if remembers else bot for _ in range(game.players)]
            rows: list[_Row] = []
            seats = [_Recorder(one, sampled, rows) for one in bots]
            try:
                log = Match.begin(game, seats, derive(seed, "self-play", number), None).run()
            finally:
                for one in bots:
                    if isinstance(one, Program):
                        one.close()
            yield _samples(rows, log.state, number)

    return played()


def joined(games: Iterable[Samples]) -> Samples:
    if not (columns := list(zip(*games, strict=True))):
        raise UsageError("there are no samples to join")
    return Samples(*map(np.concatenate, columns))


def write_samples(path: FilePath, games: Iterable[Samples]) -> int:
    """To a new `.npz` file, with an array for each field. Gives the number of rows.

    The rows wait on disk, so there may be more of them than memory holds.
    """
    rows = 0
    last: Sequence[NDArray[Any]] = ()
    with new_file(as_path(path, SpringtideError)) as file, ExitStack() as stack:
        spools = [stack.enter_context(tempfile.TemporaryFile()) for _ in _FIELDS]
        for samples in games:
            last = list(samples)
            rows += len(last[0])
            for spool, array in zip(spools, last, strict=True):
                array.tofile(spool)
        if not rows:
            raise UsageError("there are no samples to write")
        arrays: dict[str, Any] = {
            name: np.memmap(spool, array.dtype, "r", shape=(rows, *array.shape[1:]))
            for name, spool, array in zip(_FIELDS, spools, last, strict=True)
        }
        np.savez_compressed(file, **arrays)
    return rows


_Row = tuple[int, NDArray[np.int8], dict[Move, float], float]
"""A seat, its observation, its policy and its value."""


class _Recorder:
    def __init__(self, bot: Any, sampled: int, rows: list[_Row]) -> None:
        self.name = name_of(bot)
        self.begin_game, self.observe = (
            getattr(bot, "begin_game", None),
            getattr(bot, "observe", None),
        )
        self._bot, self._sampled, self._rows = bot, sampled, rows

    def choose(self, state: State, seed: int) -> Move:
        legal, seat = state.legal_moves(), deciding_seat(state)
        if len(legal) == 1:
            return legal[0]
        observation = observe(state, seat)
        result: SearchResult = self._bot.search(state, seed)
        policy, value = dict.fromkeys(legal, 0.0) | _policy(result), result.moves[0].value
        self._rows.append((seat, observation, policy, np.nan if value is None else value))
        if len(self._rows) > self._sampled:
            return result.move
        return random.Random(derive(seed, "sampled")).choices([*policy], [*policy.values()])[0]


def _samples(rows: list[_Row], end: State, number: int) -> Samples:
    seats, observations, policies, values = zip(*rows, strict=True)
    shape = len(seats), len(end.game.moves)
    masks, shares = np.zeros(shape, np.int8), np.zeros(shape, np.float32)
    for row, policy in enumerate(policies):
        masks[row, list(policy)] = 1
        shares[row, list(policy)] = list(policy.values())
    actors, returns = np.array(seats, np.int8), np.array(end.returns(), np.float32)
    return Samples(
        np.stack(observations),
        masks,
        shares,
        np.array(values, np.float32),
        returns[actors],
        actors,
        np.tile(returns, (len(seats), 1)),
        np.full(len(seats), number, np.int32),
    )


def _policy(result: SearchResult) -> dict[Move, float]:
    """By visits, but no move gets more than the best, and one that is proven worse gets none.

    A search leaves a proven move alone, and a planner visits each move once, so there the visits
    say nothing.
    """
    best = result.moves[0]
    if best.proven is not None:
        weights = {one.move: 1 for one in result.moves if one.proven == best.proven}
    elif best.visits <= 1:
        weights = {best.move: 1}
    else:
        weights = {
            one.move: min(one.visits, best.visits) for one in result.moves if one.proven != 0
        }
    total = sum(weights.values())
    return {move: weight / total for move, weight in weights.items()}
