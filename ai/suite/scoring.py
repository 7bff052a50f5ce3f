"""Putting a suite's positions to players, and adding up what their choices give away."""

import os
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from springtide._util.arguments import checked_seed, printable, shown
from springtide._util.seeds import derive
from springtide.ai import specs
from springtide.ai.arena.intervals import Interval, Mean
from springtide.ai.briefing import briefed_on
from springtide.ai.exact import TOLERANCE
from springtide.ai.players import Player, Program, deciding_seat, name_of
from springtide.ai.seating import recorded_name, require_player
from springtide.ai.suite.files import STAGES, Position, Suite, shipped_suite
from springtide.engine.game import Game
from springtide.engine.state import State
from springtide.errors import SpringtideError, UsageError
from springtide.log.log import Log
from springtide.log.records import header_for

_SURE_ERRORS = 2
# One of our own players that is slower than this is timed on a few positions, which lie all over
# the suite, and does the others on every core.
_SLOW_SECONDS, _TIMED_ALONE = 0.005, 20


class Part(Struct, frozen=True):
    """A player's figures on some of the positions. Intervals are at 95%."""

    positions: int
    regret: float
    """The mean share of a win that its move gives up, beside the best move."""
    regret_interval: Interval | None
    accuracy: float
    """How often its move is a best one or, among estimates, within two errors of the best."""
    accuracy_interval: Interval


class PlayerScore(Part, frozen=True):
    player: str
    simulations: int | None
    seconds: float
    """For a decision."""
    exact: Part | None
    estimated: Part | None
    stages: dict[str, Part]
    excess: Interval | None
    """The interval of its regret less the first player's, on the same positions."""


class SuiteResult(Struct, frozen=True):
    game: str
    version: int
    digest: str
    seed: str
    positions: int
    exact_positions: int
    estimates_rest_on: str | None
    """Whose play. None if every value is exact."""
    estimate_error: float | None
    """The mean standard error of an estimated gap between two moves."""
    results: list[PlayerScore]


class _Mark(NamedTuple):
    position: Position
    regret: float
    is_right: bool
    seconds: float


def run_suite(
    suite: str | Suite,
    players: Sequence[str | Player],
    seed: int = 0,
    on_position: Callable[[], None] = lambda: None,
) -> SuiteResult:
    """`suite` is the name of a game, for the one that ships, or a Suite of your own."""
    suite = suite if isinstance(suite, Suite) else shipped_suite(suite)
    if isinstance(players, str) or not isinstance(players, Sequence) or not players:
        raise UsageError(f"the players are a list of one or more, not {shown(players)}")
    bots = [require_player(specs.player(one) if isinstance(one, str) else one) for one in players]
    if "human" in map(name_of, bots):
        raise UsageError("a suite is for bots; a person plays with `springtide play`")
    examiner, scores, first = _Examiner(suite, checked_seed(seed), on_position), [], None
    for given, bot in zip(players, bots, strict=True):
        name = printable(given if isinstance(given, str) else recorded_name(bot))
        marks, seconds = examiner.examine(name, bot)
        scores.append(_score(name, specs.simulations_of(name, bot), seconds, marks, first))
        first = first or marks
    errors = [error for one in suite.positions for error in (one.errors or {}).values() if error]
    exact = sum(one.errors is None for one in suite.positions)
    return SuiteResult(
        game=suite.game,
        version=suite.version,
        digest=suite.digest(),
        seed=str(seed),
        positions=len(suite.positions),
        exact_positions=exact,
        estimates_rest_on=suite.play_outs if exact < len(suite.positions) else None,
        estimate_error=fmean(errors) if errors else None,
        results=scores,
    )


class _Examiner:
    def __init__(self, suite: Suite, seed: int, on_position: Callable[[], None]) -> None:
        self._game, self._positions = suite.load_game(), suite.positions
        if suite.revision != self._game.revision:
            raise SpringtideError(
                f"the suite's values are for revision {suite.revision} of the rules, and this is"
                f" revision {self._game.revision}; `springtide make-suite` builds a new one"
            )
        self._states = [_reached(self._game, *numbered) for numbered in enumerate(suite.positions)]
        self._seed, self._on_position = seed, on_position

    def examine(self, name: str, bot: Player) -> tuple[list[_Mark], float]:
        """A mark for each position, and the seconds for a decision."""

        def marked(number: int) -> tuple[int, _Mark]:
            mark = self._mark(name, bot, number)
            self._on_position()
            return number, mark

        numbers, pool = range(len(self._positions)), ThreadPoolExecutor(os.cpu_count())
        try:
            marks = dict(map(marked, numbers[:: max(len(numbers) // _TIMED_ALONE, 1)]))
            seconds = fmean(mark.seconds for mark in marks.values())
            rest = [number for number in numbers if number not in marks]
            if seconds > _SLOW_SECONDS and _leaves_cores_free(name):
                marks.update(pool.map(marked, rest))
            else:
                marks.update(map(marked, rest))
                seconds = fmean(mark.seconds for mark in marks.values())
        finally:
            pool.shutdown(cancel_futures=True)
            if isinstance(bot, Program):
                bot.close()
        return [marks[number] for number in numbers], seconds

    def _mark(self, name: str, bot: Player, number: int) -> _Mark:
        position, state = self._positions[number], self._states[number]
        seat = deciding_seat(state)
        world = state.resample(seat, derive(self._seed, "world", number))
        try:
            bot = briefed_on(bot, seat, lambda: self._log_of(position))
            began = time.perf_counter()
            chosen = bot.choose(world, derive(self._seed, "decision", number))
            seconds = time.perf_counter() - began
            state.copy().step(chosen)
        except (Exception, SystemExit) as failure:
            cause = failure if isinstance(failure, SpringtideError) else repr(failure)
            raise SpringtideError(f"{name} failed at position {number + 1}. {cause}") from failure
        move = str(self._game.move(chosen))
        regret = max(position.values.values()) - position.values[move]
        doubt = 0 if position.errors is None else _SURE_ERRORS * position.errors[move]
        return _Mark(position, regret * (regret > TOLERANCE), regret <= doubt + TOLERANCE, seconds)

    def _log_of(self, position: Position) -> Log:
        game = self._game
        start = None if position.start is None else game.state_from(position.start)
        log = Log(header_for(game, ("",) * game.players, 0, start=start), game, [])
        for move in position.moves:
            log.play(move)
        return log


def _leaves_cores_free(name: str) -> bool:
    """And whether its moves stay the same if they are not free after all."""
    return specs.is_built_in(name) and not re.search("threads=|time=|loop=python|evaluator", name)


def _reached(game: Game, number: int, position: Position) -> State:
    try:
        state = game.new_state() if position.start is None else game.state_from(position.start)
        for move in position.moves:
            state.step(move)
        deciding_seat(state)
    except SpringtideError as refusal:
        raise SpringtideError(f"position {number + 1} of the suite: {refusal}") from None
    legal = set(map(str, state.legal_moves()))
    if any(one is not None and one.keys() != legal for one in (position.values, position.errors)):
        raise SpringtideError(f"position {number + 1} of the suite does not value its legal moves")
    return state


def _score(
    name: str, sims: int | None, seconds: float, marks: list[_Mark], first: list[_Mark] | None
) -> PlayerScore:
    whole = _part(marks)
    assert whole is not None
    stages = {one: _part(mark for mark in marks if mark.position.stage == one) for one in STAGES}
    excess = None
    if first is not None:
        pairs = zip(marks, first, strict=True)
        excess = _interval([own._replace(regret=own.regret - other.regret) for own, other in pairs])
    return PlayerScore(
        **asdict(whole),
        player=name,
        simulations=sims,
        seconds=seconds,
        exact=_part(mark for mark in marks if mark.position.errors is None),
        estimated=_part(mark for mark in marks if mark.position.errors is not None),
        stages={stage: part for stage, part in stages.items() if part is not None},
        excess=excess,
    )


def _part(some: Iterable[_Mark]) -> Part | None:
    if not (marks := list(some)):
        return None
    interval, accuracy = _interval(marks), _mean(marks, lambda mark: mark.is_right)
    return Part(
        len(marks),
        fmean(mark.regret for mark in marks),
        interval and (max(interval[0], 0.0), min(interval[1], 1.0)),
        accuracy.value,
        accuracy.share_interval(),
    )


def _interval(marks: list[_Mark]) -> Interval | None:
    interval = _mean(marks, lambda mark: 100 * mark.regret).points_interval()
    return interval and (interval[0] / 100, interval[1] / 100)


def _mean(marks: list[_Mark], figure: Callable[[_Mark], float]) -> Mean:
    """The positions of one game are not independent, so they count as one deal."""
    by_game, mean = defaultdict(list), Mean()
    for mark in marks:
        by_game[mark.position.source].append(figure(mark))
    for figures in by_game.values():
        mean.add(sum(figures), len(figures))
    return mean
