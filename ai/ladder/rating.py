"""Rating a bot against the rungs of a game's ladder, whose own ratings are fixed."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from springtide._util.arguments import whole_number
from springtide._util.seeds import derive, seed_or_random
from springtide.ai.arena.intervals import Z_95
from springtide.ai.arena.outcomes import Outcome
from springtide.ai.arena.run import MOST_GAMES, run_arena
from springtide.ai.players import Player
from springtide.ai.rungs import ladder_of
from springtide.engine.game import Game
from springtide.games.registry import configure, title_of

GAMES = 200

_LEAST_DEALS, _MOST_DEALS = 2, 20
_REACH = 2000
"""How far beyond the rungs a rating is looked for."""


class RungResult(Struct, frozen=True):
    rung: int
    rating: int
    contests: int
    """Games or, where a game is co-operative, deals that both teams played."""
    wins: float


class LadderRating(Struct, frozen=True):
    game: str
    options: dict[str, Any]
    version: int
    """Of the ladder. Ratings can be compared on one version."""
    seed: str
    player: str
    games: int
    rating: float
    """In Elo points above random play."""
    interval: tuple[float | None, float | None]
    """At 95%. An end is None if it won every game, or none."""
    rungs: list[RungResult]
    forfeits: dict[str, int]
    """How often each cause came up. A forfeit counts as a loss."""


class Duel(NamedTuple):
    name: str
    shares: list[float]
    """The first player's, in each contest."""
    causes: list[str]


def ladder_game(game_id: str) -> Game:
    return configure(game_id, ladder_of(title_of(game_id).id).options, None)


def rate(
    game: str,
    player: str | Player,
    games: int = GAMES,
    seed: int | None = None,
    jobs: int = 1,
    on_game: Callable[[], None] = lambda: None,
    *,
    time_limit: float | None = None,
) -> LadderRating:
    """Play short matches against the two rungs that are nearest to the rating so far."""
    loaded, seed = ladder_game(game), seed_or_random(seed)
    ladder, deals = ladder_of(game), whole_number("the number of games", games, 2, MOST_GAMES) // 2
    met: dict[int, RungResult] = {}
    forfeits, played, round_number = Counter[str](), 0, 0
    while played < deals:
        guess = _estimate(list(met.values())) if met else ladder.ratings[-1] / 2
        nearest = sorted(enumerate(ladder.ratings), key=lambda rung: abs(rung[1] - guess))
        rung, rating = nearest[round_number % 2]
        size = min(max(played // 3, _LEAST_DEALS), _MOST_DEALS, deals - played)
        own_seed = derive(seed, "ladder", round_number)
        found = duel(loaded, player, rung, size, own_seed, jobs, on_game, time_limit)
        before = met.get(rung, RungResult(rung, rating, 0, 0))
        contests, wins = before.contests + len(found.shares), before.wins + sum(found.shares)
        met[rung] = RungResult(rung, rating, contests, wins)
        forfeits.update(found.causes)
        played, round_number = played + size, round_number + 1
    rungs = [met[rung] for rung in sorted(met)]
    return LadderRating(
        game=game,
        options=ladder.options,
        version=ladder.version,
        seed=str(seed),
        player=found.name,
        games=2 * deals,
        rating=_estimate(rungs),
        interval=interval_of(rungs),
        rungs=rungs,
        forfeits=dict(forfeits.most_common()),
    )


def duel(
    game: Game,
    player: str | Player,
    rung: int,
    deals: int,
    seed: int,
    jobs: int = 1,
    on_game: Callable[[], None] = lambda: None,
    time_limit: float | None = None,
) -> Duel:
    outcomes: list[Outcome] = []
    result = run_arena(
        game,
        [player, f"ladder:rung={rung}"],
        2 * deals,
        seed,
        jobs,
        on_game,
        teams=True,
        opening=ladder_of(game.id).opening,
        is_opening_random=True,
        time_limit=time_limit,
        on_outcome=outcomes.append,
    )
    if game.sides == 1:
        pairs = zip(map(_progress, outcomes[::2]), map(_progress, outcomes[1::2]), strict=True)
        shares = [0.5 if own == other else float(own > other) for own, other in pairs]
    else:
        shares = [outcome.returns[number % 2] for number, outcome in enumerate(outcomes)]
    causes = [forfeit.cause for forfeit in result.forfeits if forfeit.player == 0]
    return Duel(result.results[0].player, shares, causes)


def _progress(outcome: Outcome) -> tuple[float, ...]:
    """Of a team: a win; or else its score, and then how long it lasted."""
    if outcome.scores is None:
        return (-1,)
    return (1,) if outcome.returns[0] else (0, outcome.scores[0], outcome.draws)


def interval_of(rungs: Sequence[RungResult]) -> tuple[float | None, float | None]:
    """The ratings that a score test does not reject. For one rung this is Wilson's interval."""
    wins, contests = sum(one.wins for one in rungs), sum(one.contests for one in rungs)
    low = _rating_with(rungs, Z_95) if wins > 0 else None
    return low, _rating_with(rungs, -Z_95) if wins < contests else None


def _estimate(rungs: Sequence[RungResult]) -> float:
    """By maximum likelihood. A record that is all wins, or has none, is given one tie."""
    if all(one.wins == one.contests for one in rungs):
        rungs = [*rungs, RungResult(0, max(one.rating for one in rungs), 1, 0.5)]
    elif all(one.wins == 0 for one in rungs):
        rungs = [*rungs, RungResult(0, min(one.rating for one in rungs), 1, 0.5)]
    return _rating_with(rungs, 0)


def _rating_with(rungs: Sequence[RungResult], errors: float) -> float:
    """The rating at which the wins are so many standard errors more than expected."""
    ratings = [one.rating for one in rungs]
    low, high = min(ratings) - float(_REACH), max(ratings) + float(_REACH)
    while high - low > 0.01:
        middle, surplus, variance = (low + high) / 2, 0.0, 0.0
        for one in rungs:
            chance = 1 / (1 + 10 ** ((one.rating - middle) / 400))
            surplus += one.wins - one.contests * chance
            variance += one.contests * chance * (1 - chance)
        low, high = (middle, high) if surplus > errors * math.sqrt(variance) else (low, middle)
    return round(low, 1)
