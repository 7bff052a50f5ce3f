"""How long a player thinks, and how well it then plays."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import msgspec

from springtide._util.arguments import printable
from springtide.ai.arena import run_arena
from springtide.ai.briefing import briefed_on
from springtide.ai.match import play
from springtide.ai.players import Program, deciding_seat
from springtide.ai.specs import at_each_budget, player, simulations_of
from springtide.bench.tables import Row, rounded
from springtide.engine.game import Game
from springtide.engine.state import CHANCE
from springtide.errors import SpringtideError
from springtide.games.registry import title_of
from springtide.reports import plots
from springtide.reports.tables import Table

YARDSTICK = "mcts"
"""It is measured beside every player, to give the plot a scale."""

HEADINGS = ("Player", "Mean ms", "Median", "Slowest", "Win rate", "95% interval")

_TIMED_DECISIONS, _TIMED_GAMES = 30, 5


class Trial(msgspec.Struct, frozen=True):
    player: str
    """With the budget that it was given, if any."""
    mean_seconds: float
    """By the clock on the wall, for one decision that has a choice."""
    median_seconds: float
    slowest_seconds: float
    win_rate: float
    interval: tuple[float, float]
    """At 95%."""
    simulations: int | None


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


def entrants(
    specs: Sequence[str], times: Sequence[float], sims: Sequence[int] = ()
) -> dict[str, list[str]]:
    """Each player and the yardstick, at each of the budgets that it can be given."""
    return {spec: at_each_budget(spec, sims, times) for spec in (*specs, YARDSTICK)}


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as failure:
        raise SpringtideError(f"the player {name} failed: {failure!r}") from failure


def measure_strength(
    game: Game,
    players: dict[str, list[str]],
    opponent: str,
    games: int,
    on_game: Callable[[], None] = lambda: None,
) -> StrengthReport:
    """`players` is what `entrants` gives. Every trial plays the same deals."""
    rivals = [opponent] * (game.sides - 1)

    def trial(spec: str) -> Trial:
        arena = run_arena(game, [spec, *rivals], games, seed=0, on_game=on_game, teams=True)
        if arena.forfeits:
            first = arena.forfeits[0]
            culprit = opponent if first.player else spec
            raise SpringtideError(f"the player {culprit} forfeited a game: {first.cause}")
        with _blaming(spec):
            taken = thinking_times(game, spec)
        timings = statistics.mean(taken), statistics.median(taken), max(taken)
        won, sims = arena.results[0], simulations_of(spec, player(spec))
        return Trial(spec, *timings, won.win_rate, won.interval, sims)

    curves = [Curve(spec, list(map(trial, budgets))) for spec, budgets in players.items()]
    return StrengthReport(game.id, opponent if rivals else None, games, curves)


def thinking_times(game: Game, spec: str) -> list[float]:
    """The seconds that the player takes over each of a fixed sample of decisions."""
    choices = []
    for seed in range(_TIMED_GAMES):
        log = play(game, ["random"] * game.players, seed)
        choices += [
            (log, moves)
            for moves, state in enumerate(log.replay())
            if state.actor != CHANCE and len(state.legal_moves()) > 1
        ]
    bot, taken = player(spec), []
    for seed, (log, moves) in enumerate(random.Random(0).choices(choices, k=_TIMED_DECISIONS)):
        state = log.state_at(moves)
        seat = deciding_seat(state)
        briefed, world = briefed_on(bot, seat, partial(log.fork, moves)), state.resample(seat, seed)
        start = time.perf_counter()
        briefed.choose(world, seed)
        taken.append(time.perf_counter() - start)
    if isinstance(bot, Program):
        bot.close()
    return taken


def caption(report: StrengthReport) -> str:
    company = f"against {report.opponent}" if report.opponent else "in every seat"
    return f"{report.game}: win rate {company}, {report.games} games a trial"


def method(reports: Sequence[StrengthReport]) -> str:
    opponents = {report.opponent for report in reports}
    company = [f" The opponent is {one}." for one in opponents if one is not None]
    company += [" In a co-operative game the player has every seat."] * (None in opponents)
    return (
        f"Win rates in {reports[0].games} games on the same deals, with 95% intervals, and the mean"
        f" milliseconds for a decision.{''.join(company)}"
    )


def trial_row(trial: Trial) -> Row:
    seconds = trial.mean_seconds, trial.median_seconds, trial.slowest_seconds
    return (
        printable(trial.player),
        *(rounded(1000 * one) for one in seconds),
        f"{trial.win_rate:.0%}",
        "{:.0%} to {:.0%}".format(*trial.interval),
    )


def paper_table(reports: Sequence[StrengthReport]) -> Table:
    """A row for each player and budget, and two columns for each game."""
    headings, rows = ["Player"], defaultdict[str, list[str]](list)
    for report in reports:
        headings += [f"{title_of(report.game).name}: wins, %", "ms"]
        for trial in _trials(report):
            low, high = (100 * end for end in trial.interval)
            wins = f"{100 * trial.win_rate:.1f} ({low:.1f} to {high:.1f})"
            rows[trial.player] += [wins, rounded(1000 * trial.mean_seconds)]
    return Table(tuple(headings), [(name, *cells) for name, cells in rows.items()])


def csv_rows(reports: Sequence[StrengthReport]) -> Iterator[dict[str, object]]:
    for report in reports:
        for trial in _trials(report):
            figures = msgspec.structs.asdict(trial)
            low, high = figures.pop("interval")
            about = {"game": report.game, "opponent": report.opponent, "games": report.games}
            yield about | figures | {"win_rate_low": low, "win_rate_high": high}


def _trials(report: StrengthReport) -> Iterable[Trial]:
    """A budget that two curves share is listed once."""
    return {trial.player: trial for curve in report.curves for trial in curve.trials}.values()


def plot(*reports: StrengthReport) -> str:
    """Win rate against thinking time, and against simulations where those vary, as SVG."""
    charts = []
    for report in reports:
        charts.append(_chart(report, "milliseconds", lambda trial: 1000 * trial.mean_seconds))
        if len({trial.simulations for trial in _trials(report)} - {None}) > 1:
            charts.append(_chart(report, "simulations", lambda trial: trial.simulations))
    return plots.stacked("Win rate against budget", charts)


def _chart(report: StrengthReport, unit: str, across: Callable[[Trial], float | None]) -> str:
    curves = {
        curve.player: [
            plots.Measured(x, one.win_rate, *one.interval, f"{one.player}: {one.win_rate:.0%}")
            for one in curve.trials
            if (x := across(one)) is not None
        ]
        for curve in report.curves
    }
    label = f"{unit} a decision; the bands are 95% intervals"
    return plots.budget_chart(caption(report), curves, x_label=label, style=".0%", include=(0, 1))
