"""Going through a log, a position at a time."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import fsum
from typing import NamedTuple

from springtide._util.arguments import checked_seed, shown, whole_number
from springtide._util.files import FilePath, as_path
from springtide._util.seeds import derive
from springtide.ai.exact import Solver
from springtide.ai.review import judging, luck
from springtide.ai.review.analyst import Analyst, mean_of
from springtide.ai.review.explaining import judgement
from springtide.ai.review.results import VERDICTS, Judgement, Luck, Review, Summary, rounded
from springtide.ai.seating import people
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import Event
from springtide.errors import UsageError
from springtide.log import Header, Log, Record
from springtide.log.records import HIDDEN

MAX_JOBS = 256
MAX_SIMS = 1_000_000

# By default the first searches of all decisions come to no more than about this many simulations.
# With secrets each one costs more, since it must imagine a world.
_SIMULATIONS_IN_ALL, _SIMULATIONS_WITH_SECRETS = 1_200_000, 500_000
_SEARCH_SIZES = (32_000, 16_000, 8_000, 4_000, 2_000, 1_000)


def review(
    log: Log,
    *,
    seed: int = 0,
    seat: int | None = None,
    sims: int | None = None,
    weights: FilePath | None = None,
    jobs: int | None = None,
    on_progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Each side's winning chance through a game, the decisions that cost some, and the luck.

    With `seat`, only that seat's decisions, and all from what it knew. `sims` is the size of each
    search; by default, the longer the game the smaller. `jobs` is the number of threads, by default
    one for each core, and changes no result. `on_progress(done, total)` is called in the caller's
    thread, and may raise to stop the review.
    """
    if not isinstance(log, Log):
        raise UsageError(f"a review is of a Log, not of {shown(log)}: open one with read_log")
    if on_progress is not None and not callable(on_progress):
        raise UsageError(f"on_progress must be a function, not {shown(on_progress)}")
    seed = checked_seed(seed)
    seat = log.viewer(seat)
    sims = _usual_size(log) if sims is None else whole_number("sims", sims, 1, MAX_SIMS)
    jobs = (os.cpu_count() or 1) if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
    # This verifies the log: moves can be weighed only by the rules that they were played under.
    states = [*(state.copy() for state in log.replay()), log.state]
    analyst = Analyst(
        log.game, sims, None if weights is None else str(as_path(weights, UsageError))
    )
    reviewer = _Reviewer(analyst, log.header, seat, seed)

    notes = []
    pool = ThreadPoolExecutor(jobs, thread_name_prefix="review")
    try:
        for note in pool.map(reviewer.look_at, states, [*log.records, None]):
            notes.append(note)
            if on_progress is not None:
                on_progress(len(notes), len(states))
    finally:
        pool.shutdown(cancel_futures=True)
    found = [note.judgement for note in notes if note.judgement]
    return Review(
        sides=analyst.sides,
        chances=tuple(note.chances for note in notes),
        judgements=tuple(one for one in found if one.verdict != "slip"),
        luck=tuple(note.luck for note in notes if note.luck),
        summaries=tuple(_summary(one, analyst.side_of(one), notes) for one in reviewer.seats),
        thresholds=judging.thresholds(len(analyst.sides)),
        sims=sims,
        seat=seat,
        slips=tuple(one for one in found if one.verdict == "slip"),
    )


class _Note(NamedTuple):
    """On one position, and the move that was made in it."""

    chances: tuple[float, ...]
    decider: int | None = None
    judgement: Judgement | None = None
    luck: Luck | None = None


class _Reviewer:
    def __init__(self, analyst: Analyst, header: Header, viewer: int | None, seed: int) -> None:
        self._analyst = analyst
        self._header = header
        self._viewer = viewer
        self._seed = seed
        self.seats = range(len(header.players)) if viewer is None else [viewer]

    def look_at(self, state: State, record: Record[Event] | None) -> _Note:
        solver = self._analyst.solver(state)
        exact = self._analyst.exact_chances(solver)
        chances = self._chances(state) if exact is None else rounded(exact)
        if record is not None and record.actor == CHANCE:
            return _Note(chances, luck=self._luck(state, record))
        if record is not None and self._is_judged(state, record):
            return _Note(chances, record.actor, self._judgement(state, record, solver))
        return _Note(chances)

    def _chances(self, state: State) -> tuple[float, ...]:
        """The mean of what the seats would say. One seed for all positions steadies the curve."""
        viewers = self.seats if state.game.has_secrets else [0]
        seed = derive(self._seed, "chances")
        return rounded(mean_of(self._analyst.chances(state, one, seed) for one in viewers))

    def _is_judged(self, state: State, record: Record[Event]) -> bool:
        if record.actor not in self.seats or len(state.legal_moves()) == 1:
            return False
        # A person is not asked at an optional decision, so cannot be blamed for letting it go.
        is_person = record.actor in people(self._header.players_at(record.n))
        return not (is_person and state.game.title.auto_pass(state) == state.game.move(record.move))

    def _judgement(self, state: State, record: Record[Event], solver: Solver) -> Judgement | None:
        seed = derive(self._seed, "review", record.n)
        played = state.game.move(record.move)
        return judgement(self._analyst, state, played, record.n, seed, self._viewer, solver)

    def _luck(self, state: State, record: Record[Event]) -> Luck | None:
        if record.move == HIDDEN:
            return None
        seed, state = (
            derive(self._seed, "luck", record.n),
            state.supposing(record.move, self._viewer),
        )
        gains = luck.gains(self._analyst, state, state.game.move(record.move), seed, self._viewer)
        return None if gains is None else Luck(record.n, record.move, rounded(gains))


def _summary(seat: int, side: int, notes: Sequence[_Note]) -> Summary:
    decisions = [note.judgement for note in notes if note.decider == seat]
    judgements = [one for one in decisions if one and one.verdict != "slip"]
    counts = Counter(one.verdict for one in judgements)
    inaccuracies, mistakes, blunders = (counts[verdict] for verdict in VERDICTS)
    loss = fsum(one.loss for one in judgements)
    gain = fsum(note.luck.gains[side] for note in notes if note.luck)
    loss, gain = rounded([loss, gain])
    return Summary(seat, len(decisions), inaccuracies, mistakes, blunders, loss, gain)


def _usual_size(log: Log) -> int:
    decisions = sum(record.actor != CHANCE for record in log.records)
    budget = _SIMULATIONS_WITH_SECRETS if log.game.has_secrets else _SIMULATIONS_IN_ALL
    affordable = (size for size in _SEARCH_SIZES if size * decisions <= budget)
    return next(affordable, _SEARCH_SIZES[-1])
