"""Many games between the same players, with seats rotated."""

import math
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial

import msgspec

from springtide.ai.match import play
from springtide.ai.specs import player
from springtide.errors import SpringtideError
from springtide.games.game import Game
from springtide.seeds import derive

_Z_95 = 1.959964


class Outcome(msgspec.Struct, frozen=True):
    """One game's results, in the order of the players and not of the seats."""

    returns: list[float]
    scores: list[int]


class PlayerResult(msgspec.Struct, frozen=True):
    player: str
    wins: float
    """A shared win counts as its share."""
    win_rate: float
    interval: tuple[float, float]
    """Wilson's 95% interval for the win rate."""
    mean_score: float


class ArenaResult(msgspec.Struct, frozen=True):
    game: str
    games: int
    seed: str
    results: list[PlayerResult]


def run_arena(
    game: Game,
    specs: Sequence[str],
    games: int,
    seed: int,
    jobs: int = 1,
    on_game: Callable[[], None] = lambda: None,
) -> ArenaResult:
    """Each deal is played once with each rotation of the seats."""
    wins, points = [0.0] * len(specs), [0] * len(specs)
    for outcome in _outcomes(partial(play_one, game, specs, seed), games, jobs):
        for entrant in range(len(specs)):
            wins[entrant] += outcome.returns[entrant]
            points[entrant] += outcome.scores[entrant]
        on_game()
    results = [
        PlayerResult(spec, won, won / games, wilson_interval(won, games), scored / games)
        for spec, won, scored in zip(specs, wins, points, strict=True)
    ]
    return ArenaResult(game.id, games, str(seed), results)


def play_one(game: Game, specs: Sequence[str], seed: int, number: int) -> Outcome:
    deal, rotation = divmod(number, len(specs))
    seats = [(entrant + rotation) % len(specs) for entrant in range(len(specs))]
    players = [player(specs[seats.index(seat)]) for seat in range(len(specs))]
    log = play(game, players, derive(seed, "arena", deal))
    end = log.state_at(len(log))
    returns, scores = end.returns(), end.scores()
    return Outcome([returns[seat] for seat in seats], [scores[seat] for seat in seats])


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    rate, spread = wins / games, _Z_95**2 / games
    centre = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(max(rate * (1 - rate), 0) * spread + spread**2 / 4) / (1 + spread)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def _outcomes(play_game: Callable[[int], Outcome], games: int, jobs: int) -> Iterator[Outcome]:
    if jobs == 1:
        yield from map(play_game, range(games))
        return
    # Ctrl-C reaches the workers too, and should end them at once and without a traceback.
    on_interrupt = (signal.SIGINT, signal.SIG_DFL)
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=on_interrupt)
    try:
        yield from pool.map(play_game, range(games))
    except BrokenExecutor:
        raise SpringtideError("a worker process died; --jobs 1 may show why") from None
    finally:
        pool.shutdown(cancel_futures=True)
