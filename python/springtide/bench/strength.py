"""How long a player thinks, and how well it then plays."""

import inspect
import random
import re
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

import msgspec

from springtide._util.arguments import printable
from springtide.ai.arena import run_arena
from springtide.ai.expert import Expert
from springtide.ai.mcts import Mcts
from springtide.ai.players import Player, name_of
from springtide.ai.specs import is_built_in, player
from springtide.bench.tables import Row, rounded
from springtide.bench.workloads import sample_positions
from springtide.engine.game import Game
from springtide.engine.state import CHANCE
from springtide.errors import SpringtideError, UsageError
from springtide.reports import plots

YARDSTICK = "mcts"
"""It is measured beside every player, to give the plot a scale."""

HEADINGS = ("Player", "Mean ms", "Median", "Slowest", "Win rate", "95% interval")

_TIMED_DECISIONS = 30


class Trial(msgspec.Struct, frozen=True):
    player: str
    """With the time that it was given, if any."""
    mean_seconds: float
    """By the clock on the wall, for one decision that has a choice."""
    median_seconds: float
    slowest_seconds: float
    win_rate: float
    interval: tuple[float, float]
    """At 95%."""


class Curve(msgspec.Struct, frozen=True):
    player: str
    trials: list[Trial]


class StrengthReport(msgspec.Struct, frozen=True):
    game: str
    opponent: str | None
    """On each other side. None in a co-operative game, where the player takes every seat."""
    games: int
    """For each trial."""
    curves: list[Curve]


class Entrant(NamedTuple):
    """A player at one budget."""

    name: str
    bot: Player


def entrants(specs: Sequence[str], times: Sequence[float]) -> dict[str, list[Entrant]]:
    """Each player and the yardstick, at each of the times if it can be given one."""
    return {spec: _at_each_time(spec, sorted(set(times))) for spec in (*specs, YARDSTICK)}


def _at_each_time(spec: str, times: Sequence[float]) -> list[Entrant]:
    bot = player(spec)
    if (name := name_of(bot)) == "human":
        raise UsageError("the benchmark is for bots; a person plays with `springtide play`")
    if is_built_in(spec):
        if isinstance(bot, Mcts | Expert) and not re.search("[:,](sims|time)=", name):
            timed = [f"{name}{',' if ':' in name else ':'}time={seconds:g}" for seconds in times]
            return [Entrant(one, player(one)) for one in timed]
    elif "time" in inspect.signature(make := cast(Any, type(bot))).parameters:
        with _blaming(spec):
            return [Entrant(f"{spec}(time={seconds:g})", make(time=seconds)) for seconds in times]
    return [Entrant(spec, bot)]


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as failure:
        raise SpringtideError(f"the player {name} failed: {failure!r}") from failure


def measure_strength(
    game: Game,
    players: dict[str, list[Entrant]],
    opponent: str,
    games: int,
    on_game: Callable[[], None] = lambda: None,
) -> StrengthReport:
    """`players` is what `entrants` gives. Every trial plays the same deals."""
    rivals = [opponent] * (game.sides - 1)

    def trial(name: str, bot: Player) -> Trial:
        entered = name if is_built_in(name) else bot
        arena = run_arena(game, [entered, *rivals], games, seed=0, on_game=on_game, teams=True)
        if arena.forfeits:
            first = arena.forfeits[0]
            culprit = opponent if first.player else name
            raise SpringtideError(f"the player {culprit} forfeited a game: {first.cause}")
        with _blaming(name):
            taken = thinking_times(game, bot)
        timings = statistics.mean(taken), statistics.median(taken), max(taken)
        return Trial(name, *timings, arena.results[0].win_rate, arena.results[0].interval)

    curves = [Curve(spec, [trial(*one) for one in budgets]) for spec, budgets in players.items()]
    return StrengthReport(game.id, opponent if rivals else None, games, curves)


def thinking_times(game: Game, bot: Player) -> list[float]:
    """The seconds that the player takes over each of a fixed sample of decisions."""
    taken = []
    choices = [
        (state, seat)
        for state in sample_positions(game)
        if (seat := state.actor) is not None and seat != CHANCE and len(state.legal_moves()) > 1
    ]
    for seed, (state, seat) in enumerate(random.Random(0).choices(choices, k=_TIMED_DECISIONS)):
        world, start = state.resample(seat, seed), time.perf_counter()
        bot.choose(world, seed)
        taken.append(time.perf_counter() - start)
    return taken


def caption(report: StrengthReport) -> str:
    company = f"against {report.opponent}" if report.opponent else "in every seat"
    return f"{report.game}: win rate {company}, {report.games} games a trial"


def trial_row(trial: Trial) -> Row:
    seconds = trial.mean_seconds, trial.median_seconds, trial.slowest_seconds
    return (
        printable(trial.player),
        *(rounded(1000 * one) for one in seconds),
        f"{trial.win_rate:.0%}",
        "{:.0%} to {:.0%}".format(*trial.interval),
    )


def plot(report: StrengthReport) -> str:
    """Win rate against thinking time, as SVG."""
    lines = []
    for curve in report.curves:
        trials = sorted(curve.trials, key=lambda trial: trial.mean_seconds)
        # A clock may be too coarse to see a quick decision, and 0 has no place on this axis.
        placed = [(max(trial.mean_seconds * 1000, 1e-4), trial) for trial in trials]
        band = [(ms, *trial.interval) for ms, trial in placed]
        if len(band) == 1:  # widened, to be seen at all
            ((ms, low, high),) = band
            band = [(ms / 1.1, low, high), (ms * 1.1, low, high)]
        marks = [
            plots.Mark(ms, trial.win_rate, f"{trial.player}: {trial.win_rate:.0%} at {ms:.3g} ms")
            for ms, trial in placed
        ]
        lines.append(plots.Line(curve.player, [(mark.x, mark.y) for mark in marks], marks, band))
    return plots.line_chart(
        caption(report),
        lines,
        x_label="milliseconds a decision; the bands are 95% intervals",
        style=".0%",
        include=(0, 1),
        log_x=True,
    )
