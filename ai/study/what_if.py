"""What if another move had been made? Paired continuations, from what the seat knew."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from msgspec import Struct

from springtide._util.arguments import checked_seed, shown, whole_number
from springtide._util.seeds import derive
from springtide.ai.arena.intervals import Interval, wilson_interval
from springtide.ai.arena.openings import Start
from springtide.ai.arena.outcomes import Outcome
from springtide.ai.arena.results import ArenaResult
from springtide.ai.arena.run import run_arena
from springtide.ai.expert import Expert
from springtide.ai.levels import LEVELS
from springtide.ai.players import deciding_seat
from springtide.ai.study.adapting import adapt, needs_adapting, uses_shipped_network
from springtide.ai.study.differences import paired_means
from springtide.ai.study.sweep import MOST_GAMES, Progress
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State
from springtide.errors import UsageError
from springtide.log.log import Log

GAMES, PLAYER = 200, "elite"

_WITH_NOISE = (*LEVELS, "random", "mcts", "ladder")
_CANDIDATES, _CANDIDATE_SIMS = 4, 10_000


class Candidate(Struct, frozen=True):
    move: str
    words: str
    was_played: bool
    win_rate: float
    interval: Interval
    lead: float | None
    """The seat's mean final lead over its rivals, in points. None in a co-operative game."""
    gain: float
    """Its win rate less that of the first candidate."""
    gain_interval: Interval | None
    """Over the paired continuations. None for the first."""
    distinct_games: int


class WhatIf(Struct, frozen=True):
    game: str
    n: int
    """The number of the move in question."""
    seat: int
    player: str
    """Who plays on, in every seat."""
    games: int
    seed: str
    results: list[Candidate]
    """The move that was played comes first."""
    warnings: list[str]


def what_if(
    log: Log,
    n: int | None = None,
    moves: Sequence[int | str] = (),
    games: int = GAMES,
    seed: int = 1,
    jobs: int = 1,
    *,
    player: str = PLAYER,
    training: int | None = None,
    cluster: str | None = None,
    on_progress: Progress = lambda _what, _share: None,
) -> WhatIf:
    """Play on from each of the `moves` in place of move `n`, which by default is the one to come.

    Without `moves`, the expert's favourites are tried. Each continuation draws afresh all that the
    seat could not know, and every move meets the same worlds and the same luck.
    """
    n, state = questioned(log, n)
    seat, seed = deciding_seat(state), checked_seed(seed)
    games = whole_number("the number of games", games, 2, MOST_GAMES)
    played = [state.game.move(record.move) for record in log.records[n - 1 : n]]
    moves = [moves] if isinstance(moves, str) else moves
    for move in moves:
        state.copy().step(move)
    spec, weights = player, None
    if needs_adapting(log.game) and uses_shipped_network(player) and training != 0:
        tell = partial(on_progress, "Adapting the network to the components")
        network = adapt(log.game, training, cluster=cluster, on_progress=tell)
        spec, weights = network.seated(player), network.weights
    others = [state.game.move(move) for move in moves] or _favourites(state, weights, seed)
    candidates = list(dict.fromkeys([*played, *others]))

    runs: list[tuple[ArenaResult, list[Outcome]]] = []
    for move in candidates:
        outcomes: list[Outcome] = []

        def count(outcome: Outcome, outcomes: list[Outcome] = outcomes) -> None:
            outcomes.append(outcome)
            on_progress("Playing on", (len(runs) + len(outcomes) / games) / len(candidates))

        start = Start(state, seat, move)
        result = run_arena(
            log.game, [spec], games, seed, jobs, start=start, cluster=cluster, on_outcome=count
        )
        runs.append((result, outcomes))
    # The games of a player with noise are fair samples even where they repeat.
    is_sampled = player.partition(":")[0].strip() in _WITH_NOISE
    results = [
        _candidate(state, move, move in played, run, runs[0], is_sampled)
        for move, run in zip(candidates, runs, strict=True)
    ]
    warnings = [
        f"After {move}: {warning}"
        for move, (result, _) in zip(candidates, runs, strict=True)
        for warning in result.warnings
        if not (is_sampled and warning.startswith("Distinct games"))
    ]
    return WhatIf(log.game.id, n, seat, player, games, str(seed), results, warnings)


def questioned(log: Log, n: int | None) -> tuple[int, State]:
    """The number of a decision, and the position before it."""
    if not isinstance(log, Log):
        raise UsageError(f"the game is a Log, not {shown(log)}: open one with read_log")
    if n is None and log.is_finished:
        raise UsageError("the game is over, so give the number of the move in question")
    last = len(log) + (not log.is_finished)
    n = whole_number("the move's number", last if n is None else n, 1, last)
    state = log.state_at(n - 1)
    if state.actor == CHANCE:
        decisions = [record.n for record in log.records if record.actor != CHANCE]
        nearest = sorted(sorted(decisions, key=lambda number: abs(number - n))[:3])
        hint = f"; the nearest decisions are {', '.join(map(str, nearest))}" if nearest else ""
        raise UsageError(f"move {n} is a draw, which nobody chooses{hint}")
    log.viewer(state.actor)
    return n, state


def _favourites(state: State, weights: str | None, seed: int) -> list[Move]:
    expert = Expert(sims=_CANDIDATE_SIMS, weights=weights)
    world = state.resample(deciding_seat(state), derive(seed, "world"))
    return [report.move for report in expert.search(world, seed).moves[:_CANDIDATES]]


def _candidate(
    state: State,
    move: Move,
    was_played: bool,
    run: tuple[ArenaResult, list[Outcome]],
    first_run: tuple[ArenaResult, list[Outcome]],
    is_sampled: bool,
) -> Candidate:
    (result, outcomes), (_, first) = run, first_run
    seat, game = deciding_seat(state), state.game
    rivals = [other for other in range(game.players) if (other - seat) % game.sides]
    scores = [one.scores for one in outcomes if one.scores is not None]
    leads = [one[seat] - fmean(one[other] for other in rivals) for one in scores if rivals]
    won, gain, gain_interval = result.seats[seat], 0.0, None
    interval = wilson_interval(won.win_rate * won.count, won.count) if is_sampled else won.interval
    if run is not first_run:
        distinct = len({(one.key, other.key) for one, other in zip(first, outcomes, strict=True)})
        before, after = ([(one.returns[seat], 1) for one in run] for run in (first, outcomes))
        paired = paired_means(before, after, len(first) if is_sampled else distinct)
        assert paired is not None
        gain = paired[1] - paired[0]
        gain_interval = max(gain - paired[2], -1), min(gain + paired[2], 1)
    return Candidate(
        str(move),
        state.describe(move),
        was_played,
        won.win_rate,
        interval,
        fmean(leads) if leads else None,
        gain,
        gain_interval,
        result.distinct_games,
    )
